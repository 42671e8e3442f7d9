package anchor

import "slices"

// A candidate is a copy of the pinned text that may be the text itself. It is doubtful
// if the copy may be new since the pin, and the original edited where it stood.
//
// A pin counts the look-alikes of its three marks: the two surroundings and the
// definition's name. One more than that, away from the copy, is a mark that the
// text has left behind.
type candidate struct {
	occurrences
	text            extent
	copiesElsewhere []extent
}

func (s occurrences) candidateAt(from int, copies []int) candidate {
	c := candidate{occurrences: s, text: extent{from, from + s.Size}}
	for _, at := range copies {
		if at != from {
			c.copiesElsewhere = append(c.copiesElsewhere, extent{at, at + s.Size})
		}
	}
	return c
}

// isDoubtful reports whether some place without the text is as likely to be where it stood.
func (c candidate) isDoubtful() bool {
	own, left := c.contextAt(c.text.from), c.leftSurroundings(false)
	// A whole definition between its old neighbours has only gained an overload.
	overloaded := c.Closed && c.inOwner(c.text) && own.both() && !left.either()
	if c.leftOwner() && !overloaded {
		return true
	}
	// If the text holds a name, the edit may have been to that, and then the
	// original is no longer in the definition that the pin knows.
	if named, _ := c.doc.definitionsIn(c.doc.placeOf(c.text)); c.ownerRemains() && (!named || !left.both()) {
		left = c.leftSurroundings(true)
	}
	// A surrounding that an end of the file cuts short goes to whatever is put there.
	whole := sides{own.before && c.text.from >= contextSize, own.after && c.text.to+contextSize <= len(c.doc.shape)}
	switch {
	case whole.either():
		return (left.before || !whole.before) && (left.after || !whole.after)
	case own.either() || !left.either() || c.closedUp():
		return false
	}
	gap, hasGap := c.gap()
	return !hasGap || !gap.overlaps(c.text)
}

// hasExtra reports whether there are more marks than the pin knew of, apart from
// the text's own and those that unedited new copies have brought.
func (c candidate) hasExtra(known, marks int, marked func(extent) bool) bool {
	brought := 0
	for _, peer := range c.copiesElsewhere {
		if marked(peer) {
			brought++
		}
	}
	if marked(c.text) {
		marks--
	}
	return marks-min(brought, max(0, len(c.copiesElsewhere)-c.Twins)) > known
}

// leftOwner reports whether a definition named as the text's is now without it.
func (c candidate) leftOwner() bool {
	return c.Within != "" && c.hasExtra(c.Namesakes, len(c.doc.named(c.Within)), c.inOwner)
}

// leftSurroundings says which surroundings are now beside other text. With
// inOwner, that text must be in the pinned text's definition, since a
// definition that moves leaves its neighbours behind.
func (c candidate) leftSurroundings(inOwner bool) sides {
	// A surrounding begins at offset from the text, and the text's nearest byte at edge from it.
	left := func(marks []int, known, offset, edge int) bool {
		marked := func(e extent) bool {
			_, found := slices.BinarySearch(marks, e.from+offset)
			return found
		}
		owned := func(at int) bool {
			return at != c.text.from+offset && 0 <= at+edge && at+edge < len(c.doc.shape) && c.inOwner(extent{at + edge, at + edge + 1})
		}
		return c.hasExtra(known, outside(c.text, marks), marked) && (!inOwner || slices.ContainsFunc(marks, owned))
	}
	return sides{left(c.befores, c.Leads, -contextSize, contextSize), left(c.afters, c.Trails, c.Size, -1)}
}

// closedUp reports whether the two surroundings now meet, as when the text is
// cut out. They overlap if a line that went with it, such as a closing brace,
// is also the line above. Either may be short, having been at an end of the file.
func (s occurrences) closedUp() bool {
	if len(s.befores) == 1 && len(s.afters) == 1 && s.befores[0] < s.afters[0] && s.afters[0] <= s.befores[0]+contextSize {
		return true
	}
	prints, end := s.doc.prints(), len(s.doc.shape)
	for size := 1; size <= contextSize; size++ {
		follows := func(at int) bool {
			from := at + contextSize
			return from < end && prints.of(from, from+size) == s.after
		}
		precedes := func(at int) bool { return at > 0 && prints.of(at-size, at) == s.before }
		if slices.ContainsFunc(s.befores, follows) || slices.ContainsFunc(s.afters, precedes) {
			return true
		}
	}
	return false
}
