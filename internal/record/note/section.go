package note

import (
	"strings"

	"suspec-review/internal/record/markdown"
)

// section is a heading, and the blocks down to the next heading that is no deeper.
type section struct {
	name        string // without numbering or emphasis
	level       int
	first, last int // the blocks below the heading; last is excluded
}

func (s section) is(name string) bool {
	return len(s.name) == len(name) && strings.EqualFold(s.name, name)
}

func (s section) holds(block int) bool { return s.first <= block && block < s.last }

func sectionsOf(blocks []markdown.Block) (sections []section) {
	var open []int // indexes into sections, outermost first
	for i, b := range blocks {
		if b.Kind != markdown.Heading {
			continue
		}
		for len(open) > 0 && sections[open[len(open)-1]].level >= b.Level {
			sections[open[len(open)-1]].last, open = i, open[:len(open)-1]
		}
		name := strings.Trim(strings.ReplaceAll(b.Text, "\u00a0", " "), "0123456789.*_: ")
		open, sections = append(open, len(sections)), append(sections, section{name, b.Level, i + 1, len(blocks)})
	}
	return sections
}

// section returns the first section that has one of the names, tried in order.
func (n *Note) section(names ...string) (section, bool) {
	for _, name := range names {
		for _, s := range n.sections {
			if s.is(name) {
				return s, true
			}
		}
	}
	return section{}, false
}

// sectionBlocks returns a section's blocks, less placeholders and the footer below a rule.
func (n *Note) sectionBlocks(names ...string) (kept []markdown.Block) {
	s, _ := n.section(names...)
	for _, b := range n.blocks[s.first:s.last] {
		if b.Kind == markdown.Rule {
			break
		} else if b.Kind == markdown.Code || !Unfilled(b.Text) {
			kept = append(kept, b)
		}
	}
	return kept
}

func (n *Note) sectionText(names ...string) string {
	return filled(markdown.Write(n.sectionBlocks(names...)))
}
