package lesson

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
)

// Choice is a reviewer's say on what is delivered, as names of sections. A name
// covers every section so called, with its subsections. Omit wins over Deliver.
type Choice struct {
	Deliver []string // given whole, whatever the budget
	Omit    []string // given by no route
}

// With returns the choice with further sections ticked in and out.
func (c Choice) With(deliver, omit []string) Choice {
	changed := slices.Concat(deliver, omit)
	return Choice{Deliver: distinct(append(without(c.Deliver, changed), deliver...)), Omit: distinct(append(without(c.Omit, changed), omit...))}
}

// Toggle moves a section to its next state: from a part, or nothing, to all of it,
// and from all of it to ticked out. A section inside a ticked-out one stays out.
func (p Plan) Toggle(c Choice, name string) Choice {
	i := slices.IndexFunc(p.Sections, func(s Section) bool { return key(s.Name) == key(name) })
	switch {
	case i < 0:
		return c
	case p.Sections[i].State == Whole, p.Sections[i].State == Part && names(c.Deliver, name):
		return c.With(nil, []string{name})
	}
	return c.With([]string{name}, nil)
}

// Resolve returns the name of the section that typed stands for: its whole name, or
// the start of only one. Case and punctuation do not count.
func (p Plan) Resolve(typed string) (string, error) {
	var all, starting []string
	want := key(sectionName(typed))
	for _, s := range p.Sections {
		if key(s.Name) == want {
			return s.Name, nil
		}
		if all = append(all, s.Name); strings.HasPrefix(key(s.Name), want) {
			starting = append(starting, s.Name)
		}
	}
	switch starting = distinct(starting); len(starting) {
	case 0:
		return "", fmt.Errorf("it has no section %q; it has %s", typed, quoted(distinct(all)))
	case 1:
		return starting[0], nil
	}
	return "", fmt.Errorf("%q could be %s", typed, quoted(starting))
}

// Without returns a note as it would be if the omitted sections had never been written.
func Without(n *note.Note, omit []string) *note.Note {
	dropped := parse(n, "").omittedLines(n, omit)
	var b strings.Builder
	for i, line := range n.Lines {
		if !dropped[i] || line.Kind == outline.FrontMatter {
			b.WriteString(line.Text)
		}
		b.WriteByte('\n')
	}
	if rest, err := note.Parse(b.String()); err == nil {
		return rest
	}
	return &note.Note{} // what is left cannot be read, so none of it is given
}

// omittedLines marks the lines of the sections that have one of the names. It also takes
// them as the record hash reads them, so that no edit which keeps an approval can release one.
func (t *tree) omittedLines(n *note.Note, omit []string) []bool {
	dropped := make([]bool, len(n.Lines))
	drop := func(start, end int) {
		for i := start; i < end; i++ {
			dropped[i] = true
		}
	}
	for _, s := range t.all {
		if s.name == Opening && names(omit, s.name) && len(s.blocks) > 0 {
			drop(s.blocks[0].start, s.end) // the title stays
		} else if names(omit, s.name) {
			drop(s.start, s.end)
		}
	}
	for i, line := range n.Lines {
		if len(omit) > 0 && line.Kind == outline.Heading && i != t.titleLine && names(omit, sectionName(line.Title())) {
			drop(i, outline.SectionEnd(n.Lines, i))
		}
	}
	return dropped
}

// applyChoice settles which of a section's subsections may be delivered.
func (s *section) applyChoice(c Choice, brief bool) {
	for _, child := range s.children {
		child.omitted = s.omitted || names(c.Omit, child.name)
		child.isField = child.isField || s.isField
		child.replaced = child.replaced || s.replaced
		child.forced = s.forced || child.isField || names(c.Deliver, child.name)
		child.skipped = !child.forced && (child.role == bookkeeping || child.replaced || brief && child.role != action)
		child.applyChoice(c, brief)
	}
}

// warnings says where a choice may not do what its reviewer meant.
func (t *tree) warnings(c Choice) (warnings []string) {
	for _, name := range c.Omit {
		if !slices.ContainsFunc(t.all, func(s *section) bool { return key(s.name) == key(name) }) {
			warnings = append(warnings, fmt.Sprintf("%q was ticked out, but no section has that name now", name))
		}
	}
	for _, s := range t.all {
		if s.omitted && names(c.Deliver, s.name) {
			warnings = append(warnings, fmt.Sprintf("%q is ticked in, but lies in a section that is ticked out", s.name))
		}
	}
	count := func(r role, omitted bool) int {
		return len(t.blocksWhere(func(b *block) bool { return b.role == r && b.section.omitted == omitted }))
	}
	if count(action, true) > 0 && count(action, false) == 0 && count(problem, false) > 0 {
		warnings = append(warnings, "agents will get the problem without its resolution, which is ticked out")
	}
	return warnings
}

func names(list []string, name string) bool {
	return slices.ContainsFunc(list, func(listed string) bool { return key(listed) == key(name) })
}

func without(list, dropped []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return names(dropped, name) })
}

func distinct(list []string) (kept []string) {
	seen := map[string]bool{}
	for _, name := range list {
		if !seen[key(name)] {
			kept, seen[key(name)] = append(kept, name), true
		}
	}
	return kept
}

func quoted(names []string) string {
	const most = 12
	var list []string
	for _, name := range names[:min(len(names), most)] {
		list = append(list, fmt.Sprintf("%q", name))
	}
	if len(names) > most {
		list = append(list, "and "+phrase.Count(len(names)-most, "other"))
	}
	return strings.Join(list, ", ")
}
