package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/terminal/render"
	"suspec-review/model"
	"suspec-review/store"
)

// A Sign says what the check found of a mention or a citation. Its glyph says the same as its colour.
type Sign struct {
	Glyph, Word, Meaning string
	tone                 tone
}

type tone uint8

const (
	muted tone = iota
	good
	doubtful
	bad
)

// signKind is the place of a sign in [Signs].
type signKind uint8

const (
	gone signKind = iota
	changed
	appeared
	unclear
	weak
	absent
	found
	example
)

// Signs returns every sign, the most doubtful first.
func Signs() []Sign {
	return []Sign{
		gone:     {"✗", "gone", "in the code when the note was written, and not now", bad},
		changed:  {"≠", "changed", "not as it was when approved or cited", doubtful},
		appeared: {"+", "appeared", "in the code now, and not when the note was written", doubtful},
		unclear:  {"?", "unclear", "a path that fits several files, or may not be opened", doubtful},
		weak:     {"~", "weak", "only something like it was found; it is not watched", doubtful},
		absent:   {"∅", "absent", "not in the code: a library's, an illustration, or made up", doubtful},
		found:    {"✓", "found", "in the code, which does not make the note true", good},
		example:  {"○", "example", "shown as old or wrong, so neither counted nor watched", muted},
	}
}

// Style returns the sign's colour.
func (s Sign) Style(t render.Theme) lipgloss.Style {
	return [...]lipgloss.Style{muted: t.Muted, good: t.Good, doubtful: t.Warn, bad: t.Bad}[s.tone]
}

// lead paints the sign as the start of a line.
func (s Sign) lead(t render.Theme) string { return s.Style(t).Render(s.Glyph + " ") }

func signOf(m store.Mention) Sign { return Signs()[kindOf(m)] }

func kindOf(m store.Mention) signKind {
	switch {
	case m.State == mention.Gone:
		return gone
	case m.State == mention.Appeared && m.Weak == "":
		return appeared
	case len(m.Changes) > 0:
		return changed
	case m.Example:
		return example
	case m.Weak != "":
		return weak
	case m.State == mention.Found:
		return found
	}
	return absent
}

// signOfSource returns the sign of a citation that is in trouble.
func signOfSource(source store.OpenedSource) Sign {
	switch {
	case source.Kind == model.SourceGone:
		return Signs()[gone]
	case source.Change != nil:
		return Signs()[changed]
	}
	return Signs()[unclear]
}

// byDoubt returns mentions with the most doubtful first. Among equals, names come before quoted lines.
func byDoubt(mentions []store.Mention) []store.Mention {
	quoted := map[bool]int{true: 1}
	return slices.SortedStableFunc(slices.Values(mentions), func(a, b store.Mention) int {
		return cmp.Or(cmp.Compare(kindOf(a), kindOf(b)), quoted[a.Quoted]-quoted[b.Quoted], cmp.Compare(a.Weak, b.Weak))
	})
}

// CountNames counts an opened record's mentions as [model.Item.Names] counts those of a candidate.
func CountNames(mentions []store.Mention) (n model.NameCounts) {
	for _, m := range mentions {
		switch {
		case m.Example:
		case m.State == mention.Gone:
			n.Gone++
		case m.State == mention.Absent:
			n.Absent++
		case m.Weak != "":
			n.Weak++
		default:
			n.Found++
		}
	}
	return n
}

// NameCounts paints the sum of a name check, as in "3 gone, 1 weak, 4 found", or gives "" if nothing was
// checked. Every screen and command words it so. The doubts come first, since a narrow row loses its end.
func NameCounts(t render.Theme, n model.NameCounts) string {
	var parts []string
	for kind, count := range []int{gone: n.Gone, weak: n.Weak, absent: n.Absent, found: n.Found} {
		sign := Signs()[kind]
		if sign.tone == good { // green would praise the note
			sign.tone = muted
		}
		if count > 0 {
			parts = append(parts, sign.Style(t).Render(fmt.Sprintf("%d %s", count, sign.Word)))
		}
	}
	return strings.Join(parts, t.Muted.Render(", "))
}
