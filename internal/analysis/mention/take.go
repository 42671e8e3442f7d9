package mention

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

// Bounds on the size of an approval.
const (
	MaxPinned  = 100 // terms
	mostPrints = 6   // lines of one term in one file
)

// Watchable reports whether an approval has a use for the finding. gone says that a missing term was once there.
func (f Finding) Watchable(gone bool) bool {
	switch {
	case gone:
		return true
	case f.Example, f.Incidental, f.Weak != "":
		return false
	case f.Sites == nil:
		return f.mayArrive()
	case f.Kind == Path:
		return !f.IsCitation()
	case f.IsName():
		return true
	}
	// A snippet that is all over the sources is an idiom, not a quotation.
	return f.rare || slices.ContainsFunc(f.Sites, func(s Site) bool { return s.Cited })
}

// mayArrive reports whether the arrival of an absent term would be news. That of a
// quoted line only bears the note out, and a few plain words arrive by chance.
func (f Finding) mayArrive() bool { return !f.Quoted() && !f.Part && !f.isPlain() }

// isPlain reports whether a term is only a few everyday words, such as "return nil, err".
func (t Term) isPlain() bool {
	const fewWords = 5
	words := wordList([]byte(t.Text))
	return t.Kind == Literal && len(words) <= fewWords && !strings.ContainsAny(t.Text, "-./\"'0123456789") && !slices.ContainsFunc(words, isCompound)
}

// Worth ranks a finding, so that if not all can be pinned, those that are kept say most:
// names before snippets, and both before what is absent.
func (f Finding) Worth() (worth int) {
	if f.Sites != nil && f.Weak == "" {
		worth += 2
	}
	if f.IsName() {
		worth++
	}
	return worth
}

// Marks returns what an approval keeps of the finding.
func (f Finding) Marks(gone bool) []Mark {
	switch {
	case gone:
		return []Mark{{Term: f.Term, Scope: KnownGone}}
	case f.Sites == nil:
		return []Mark{{Term: f.Term, Scope: Nowhere}}
	}
	var marks []Mark
	for _, site := range f.Sites {
		m := Mark{Term: f.Term, Scope: InFile, Path: site.Path, Line: site.Line()}
		if site.Cited && !f.Part { // a part may leave a cited file, so long as it is somewhere
			m.Scope = InCited
		}
		if f.hasTellingLines() && !IsDocument(site.Path) { // the lines of prose move with every edit
			m.Prints = printsOf(f.telling(site.Hits))
		}
		marks = append(marks, m)
	}
	return marks
}

// hasTellingLines reports whether a change to a line that holds the term is likely to be news. It is not if the
// term is common or plain, if the note only passes it by in other code, or if it is a library's name.
func (f Finding) hasTellingLines() bool {
	switch {
	case f.Kind == Value:
		return f.rare
	case !f.rare, f.Part, f.Quoted(), f.Kind == Task, f.isPlain() && !f.IsName():
		return false
	}
	isOwn := slices.ContainsFunc(f.Holders, func(h Holder) bool { return h.Role >= Assigns })
	return f.Kind != Name || isOwn || isUpperCase(f.Text) || f.isCalledOnce()
}

// isCalledOnce reports whether a single call uses the name. A note that names it is then about that call.
func (f Finding) isCalledOnce() bool {
	if len(f.Sites) != 1 {
		return false
	}
	hits := f.telling(f.Sites[0].Hits)
	return len(hits) == 1 && bytes.Contains(hits[0].Text, []byte(memberOf(f.Text)+"("))
}

// telling picks the lines whose change would say something about the term. A comment does not,
// nor does a label that repeats a name of the code, or one use among many. A line that is quoted whole is watched as a term already.
func (t Term) telling(hits []Hit) []Hit {
	inCode := t.Kind == Name && slices.ContainsFunc(hits, func(h Hit) bool { return h.Role > Comments && !h.InString })
	hits = slices.DeleteFunc(slices.Clone(hits), func(h Hit) bool {
		return h.Role < Uses || inCode && h.InString && h.Role == Uses || t.Kind == Literal && !t.IsName() && linePrint(bytes.TrimRight(h.Text, " {\r")) == linePrint([]byte(t.Text))
	})
	if len(hits) > mostPrints {
		hits = slices.DeleteFunc(hits, func(h Hit) bool { return h.Role < Defines })
	}
	return hits[:min(len(hits), mostPrints)]
}

func printsOf(hits []Hit) string {
	var prints []string
	for _, hit := range hits {
		prints = append(prints, linePrint(hit.Text))
	}
	slices.Sort(prints)
	return strings.Join(slices.Compact(prints), "")
}

// linePrint hashes a line less what a formatter may change in it: white space, the kind of quote, and a last comma or semicolon.
func linePrint(line []byte) string {
	text := withoutSpace(line)
	for i, c := range text {
		if isQuote(c) {
			text[i] = '"'
		}
	}
	for len(text) > 0 && (text[len(text)-1] == ',' || text[len(text)-1] == ';') {
		text = text[:len(text)-1]
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:printDigits/2])
}

// Arrange puts marks in the order in which they are written, and adds one for each cited file that holds no term.
func Arrange(marks []Mark, cited []string) []Mark {
	for _, file := range cited {
		if len(marks) > 0 && !slices.ContainsFunc(marks, func(m Mark) bool { return m.Path == file }) {
			marks = append(marks, Mark{Scope: InCited, Path: file})
		}
	}
	order := []Scope{InCited, InFile, KnownGone, Nowhere}
	slices.SortStableFunc(marks, func(a, b Mark) int {
		return cmp.Or(slices.Index(order, a.Scope)-slices.Index(order, b.Scope), strings.Compare(a.Path, b.Path))
	})
	return marks
}
