package lesson

import (
	"cmp"
	"slices"
	"strings"
)

// gapMark stands between two paragraphs of a section that are not neighbours in the note.
const gapMark = "[…]"

// writer joins chosen blocks into Markdown.
type writer struct {
	strings.Builder
	excerpt bool
	keep    func(*block) bool
	last    *block // nil after a heading
	first   string // the text of the first block
}

// write joins the chosen blocks that keep accepts, and also returns the first. A whole
// note stays in its own order. In an excerpt, the sections that say what to do move up, and gaps are marked.
func (t *tree) write(excerpt bool, keep func(*block) bool) (text, lead string) {
	w := writer{excerpt: excerpt, keep: func(b *block) bool { return b.chosen && keep(b) }}
	w.section(t.root)
	return w.String(), w.first
}

func (w *writer) section(s *section) {
	if !slices.ContainsFunc(s.allBlocks(), w.keep) {
		return
	}
	if s.heading != "" {
		w.paragraph(s.heading)
	}
	for i, b := range s.blocks {
		if w.keep(b) {
			w.block(b)
		} else if i > 0 && w.keep(s.blocks[i-1]) && (b.intro != nil || b.kind == item || slices.ContainsFunc(s.blocks[i:], w.keep)) {
			w.paragraph(gapMark)
		}
	}
	children := slices.Clone(s.children)
	if w.excerpt {
		order := make(map[*section]int, len(children))
		for _, child := range children {
			order[child] = w.order(child)
		}
		slices.SortStableFunc(children, func(a, b *section) int { return order[a] - order[b] })
	}
	for _, child := range children {
		w.section(child)
	}
}

// order puts first the opening and the sections that say what to do, and then a summary and those that hold such a part.
func (w *writer) order(s *section) int {
	switch {
	case s.role == action, s.level == maxLevel && s.name == Opening:
		return 0
	case s.role == summary, slices.ContainsFunc(s.allBlocks(), func(b *block) bool { return w.keep(b) && b.role == action }):
		return 1
	}
	return 2
}

func (w *writer) block(b *block) {
	if w.last != nil && (b.kind == item && w.last.kind == item || b.kind == tableRow) {
		w.WriteString("\n" + b.text)
	} else {
		w.paragraph(b.text)
	}
	w.last, w.first = b, cmp.Or(w.first, b.text)
}

func (w *writer) paragraph(text string) {
	if w.Len() > 0 {
		w.WriteString("\n\n")
	}
	w.WriteString(text)
	w.last = nil
}
