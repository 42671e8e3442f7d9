package similar

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/text/glob"
)

// nearIdentical is the least percentage of their terms that contradicting claims share.
const nearIdentical = 80

// judge gives the verdict on two items with valid sketches.
func judge(items []Item, i, j int) (Pair, bool) {
	a, b := items[i].Sketch, items[j].Sketch
	var c comparison
	c.compare(a, b)
	if c.ownName[0] && c.ownName[1] {
		return Pair{}, false
	}
	if a.wording() == b.wording() {
		return Pair{i, j, Duplicate, "differs at most in layout, order or a date"}, !a.thin()
	}
	claims := likeness(c.inClaims, a.claimSize()+b.claimSize(), c.pathsInClaims)
	if claims < nearIdentical || c.fillsTemplate(a.claimSize(), b.claimSize()) || c.swapsSubjects(a.claimSize(), b.claimSize()) {
		return Pair{}, false
	}
	x, y := differingNumbers(a.numbers(), b.numbers(), claims == 100 && c.inOrder(a.claimSize()))
	negated := c.negates(a, b, claims == 100)
	if negated == (x != "") { // with both, as in "not 3" and "5", they may well agree
		return Pair{}, false
	}
	why := "differs by a negation"
	if !negated {
		why = fmt.Sprintf("differs by a number (%s, %s)", x, y)
	}
	return Pair{i, j, Contradiction, why}, glob.MayOverlap(items[i].Paths, items[j].Paths)
}

// likeness is the percentage of two texts' terms that are shared. It leaves out those
// that they share only as words of a path: two lessons about one file are not alike for that.
func likeness(shared, total, inPaths int) int {
	if total == 2*inPaths {
		return 100
	}
	return 200 * (shared - inPaths) / (total - 2*inPaths)
}

// A comparison is how the terms of two sketches line up. Its pairs hold a
// value for each of them.
type comparison struct {
	inClaims      int     // terms in both claims
	pathsInClaims int     // how many of those are only words of paths
	ownName       [2]bool // it names something that the other never mentions, even in its title
	deniedOnly    [2]bool // it alone denies a shared term

	// By place in the text. A byte can hold any place, so none is out of range.
	partner [256]uint8   // for the first claim: one past the place in the second, or 0
	named   [2][256]bool // the term there is part of a name
}

func (c *comparison) compare(a, b Sketch) {
	const end = ^term(0)
	for i, j := 0, 0; i < a.size() || j < b.size(); {
		s, t, p, q := end, end, 0, 0
		if i < a.size() {
			s, p = a.term(i)
			c.named[0][p] = s&named != 0
		}
		if j < b.size() {
			t, q = b.term(j)
			c.named[1][q] = t&named != 0
		}
		switch {
		case j == b.size() || i < a.size() && s.id() < t.id():
			c.ownName[0] = c.ownName[0] || s&named != 0
			i++
		case i == a.size() || t.id() < s.id():
			c.ownName[1] = c.ownName[1] || t&named != 0
			j++
		default:
			if p < a.claimSize() && q < b.claimSize() {
				c.share(s, t, p, q)
			}
			i, j = i+1, j+1
		}
	}
}

func (c *comparison) share(s, t term, p, q int) {
	c.inClaims++
	if (s|t)&worded == 0 {
		c.pathsInClaims++
	}
	c.partner[p] = uint8(q + 1)
	c.deniedOnly[0] = c.deniedOnly[0] || s&^t&denied != 0
	c.deniedOnly[1] = c.deniedOnly[1] || t&^s&denied != 0
}

// negates reports whether one claim denies what the other states.
func (c *comparison) negates(a, b Sketch, sameTerms bool) bool {
	x, y := c.deniedOnly[0], c.deniedOnly[1]
	return x && y || a.denials() != b.denials() && (x || y || sameTerms) || a.condition().opposes(b.condition())
}

// inOrder reports whether the shared terms come in the same order in both.
func (c *comparison) inOrder(sizeA int) bool {
	var last uint8
	for _, q := range c.partner[:sizeA] {
		if q != 0 && q < last {
			return false
		}
		last = max(last, q)
	}
	return true
}

// fillsTemplate reports whether the claims are one sentence about two subjects.
// Someone who says a thing again in other words moves, adds and drops them; a
// template keeps its order, and changes only what is in its blanks.
func (c *comparison) fillsTemplate(sizeA, sizeB int) bool {
	if !c.inOrder(sizeA) {
		return false
	}
	lastP, lastQ := -1, -1
	for p := 0; p <= sizeA; p++ {
		q := sizeB
		if p < sizeA {
			if q = int(c.partner[p]) - 1; q < 0 {
				continue
			}
		}
		gapA, gapB := p-lastP > 1, q-lastQ > 1
		if gapA && gapB || gapA && c.extendsName(0, lastP, lastQ) || gapB && c.extendsName(1, lastQ, lastP) {
			return true
		}
		lastP, lastQ = p, q
	}
	return false
}

// swapsSubjects is fillsTemplate for a sentence whose clauses have moved: all
// that differs is a word or two, each in front of the same word as its rival.
func (c *comparison) swapsSubjects(sizeA, sizeB int) bool {
	if sizeA != sizeB || c.inClaims == sizeA {
		return false
	}
	for p, q := range c.partner[:sizeA] {
		if q != 0 {
			continue
		}
		next := int(c.partner[p+1]) // one past the place of the next word, in the second claim
		if next < 2 || slices.Contains(c.partner[:sizeA], uint8(next-1)) {
			return false
		}
	}
	return true
}

// extendsName reports whether one side goes on with a name that both began,
// as getUserName does with getUser.
func (c *comparison) extendsName(side, place, otherPlace int) bool {
	return place >= 0 && c.named[side][place] && c.named[side][place+1] && c.named[1-side][otherPlace]
}

// differingNumbers returns a number from each list that the other lacks, or
// nothing: a claim that only adds a number does not disagree. In claims that
// are otherwise word for word the same, order counts too.
func differingNumbers(a, b string, wordForWord bool) (x, y string) {
	if a == b || a == "" || b == "" {
		return "", ""
	}
	as, bs := strings.Fields(a), strings.Fields(b)
	byPlace := wordForWord && len(as) == len(bs)
	for i, n := range as {
		if byPlace {
			if n != bs[i] {
				return n, bs[i]
			}
		} else if j := slices.Index(bs, n); j >= 0 {
			bs = slices.Delete(bs, j, j+1)
		} else if x == "" {
			x = n
		}
	}
	if x == "" || len(bs) == 0 {
		return "", ""
	}
	return x, bs[0]
}
