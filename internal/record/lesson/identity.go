package lesson

import (
	"slices"
	"strings"

	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
)

// SectionID is what a section is: a digest of its heading, a dot, and a digest of the text below that.
type SectionID string

func (id SectionID) split() (heading, text string) {
	heading, text, _ = strings.Cut(string(id), ".")
	return heading, text
}

// identity is all that a section can be known by.
type identity struct {
	id             SectionID
	name, fullName string // as in a section
	label          string // the name or, where only a number tells two sections apart, the full name
}

// identities describes each of the tree's sections. The ids come from the note's own
// blocks and not from the masked ones, since the rules of masking may change.
func (t *tree) identities() []identity {
	blocks := note.Blocks(t.note)
	from := func(line int) int {
		i, _ := slices.BinarySearchFunc(blocks, line, func(b markdown.Block, line int) int { return b.First - line })
		return i
	}
	fullNames := map[string]string{} // by name; empty if there are several
	for _, s := range t.all {
		if other, seen := fullNames[key(s.name)]; !seen {
			fullNames[key(s.name)] = letters(s.fullName)
		} else if other != letters(s.fullName) {
			fullNames[key(s.name)] = ""
		}
	}
	known := make([]identity, len(t.all))
	for i, s := range t.all {
		heading, below := "", blocks[from(s.start):from(max(s.start, s.end))]
		if len(below) > 0 && below[0].Kind == markdown.Heading {
			if i > 0 { // the title is no part of the opening
				heading = below[0].Text
			}
			below = below[1:]
		}
		known[i] = identity{id: SectionID(frozen.SectionID(heading, below)), name: s.name, fullName: s.fullName, label: s.name}
		if fullNames[key(s.name)] == "" {
			known[i].label = phrase.Clip(s.fullName, maxName)
		}
	}
	return known
}

// tick is one section that a reviewer ticked. A version 2 approval knows only its name.
type tick struct {
	name string
	id   SectionID
}

// among returns the indexes of the sections that a tick covers. If the section has been
// edited since, those are all that have its heading or its text.
func (k tick) among(sections []identity) []int {
	if k.id == "" {
		return indexesWhere(sections, k.names)
	}
	if same := indexesWhere(sections, func(s identity) bool { return s.id == k.id }); same != nil {
		return same
	}
	heading, text := k.id.split()
	return indexesWhere(sections, func(s identity) bool {
		ownHeading, ownText := s.id.split()
		return ownHeading == heading || ownText == text
	})
}

// names reports whether a section has the tick's name. Where a long name was clipped depends on its markup.
func (k tick) names(s identity) bool {
	if strings.HasSuffix(k.name, "…") || strings.HasSuffix(s.name, "…") {
		return strings.HasPrefix(key(k.name), key(s.name)) && strings.HasSuffix(s.name, "…") || strings.Contains(letters(s.fullName), key(k.name))
	}
	return key(s.name) == key(k.name) || letters(s.label) == letters(k.name)
}

// is reports whether two ticks on one text are of the same section.
func (k tick) is(other tick) bool {
	if k.id != "" && other.id != "" {
		return k.id == other.id
	}
	return key(sectionName(k.name)) == key(sectionName(other.name))
}

// letters is [key] with the number of a heading kept.
func letters(text string) string { return strings.Join(wordsOf(text), "") }

func indexesWhere(sections []identity, fits func(identity) bool) (found []int) {
	for i, s := range sections {
		if fits(s) {
			found = append(found, i)
		}
	}
	return found
}
