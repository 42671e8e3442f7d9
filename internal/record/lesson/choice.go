package lesson

import (
	"slices"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// Choice is a reviewer's say on what is delivered. A tick covers a section with
// its subsections, and Omit wins over Deliver.
type Choice struct {
	Deliver []string // the names of the sections that are given whole, whatever the budget
	Omit    []string // of those that are given by no route
	// DeliverIDs and OmitIDs say which sections those are, name by name. A name
	// without an id covers every section so called.
	DeliverIDs, OmitIDs []SectionID
}

func (c Choice) in() []tick  { return ticksOf(c.Deliver, c.DeliverIDs) }
func (c Choice) out() []tick { return ticksOf(c.Omit, c.OmitIDs) }

func ticksOf(names []string, ids []SectionID) []tick {
	ticks := make([]tick, max(len(names), len(ids)))
	for i, name := range names {
		ticks[i].name = name
	}
	for i, id := range ids {
		ticks[i].id = id
	}
	return ticks
}

func choiceOf(in, out []tick) (c Choice) {
	c.Deliver, c.DeliverIDs = namesAndIDs(in)
	c.Omit, c.OmitIDs = namesAndIDs(out)
	return c
}

func namesAndIDs(ticks []tick) (names []string, ids []SectionID) {
	for _, k := range ticks {
		names, ids = append(names, k.name), append(ids, k.id)
	}
	if !slices.ContainsFunc(ids, func(id SectionID) bool { return id != "" }) {
		return names, nil
	}
	return names, ids
}

// except returns those of the ticks that are not among others.
func except(ticks, others []tick) []tick {
	return slices.DeleteFunc(slices.Clone(ticks), func(k tick) bool { return slices.ContainsFunc(others, k.is) })
}

// IsEmpty reports whether no section is ticked.
func (c Choice) IsEmpty() bool { return len(c.in())+len(c.out()) == 0 }

// With returns the choice with further sections ticked in and out, by name.
func (c Choice) With(deliver, omit []string) Choice {
	in, out := ticksOf(deliver, nil), ticksOf(omit, nil)
	changed := slices.Concat(in, out)
	return choiceOf(append(except(c.in(), changed), in...), append(except(c.out(), changed), out...))
}

// Within returns the part of the choice that another, on the same text, agrees to.
func (c Choice) Within(other Choice) Choice {
	return choiceOf(except(c.in(), except(c.in(), other.in())), append(c.out(), except(other.out(), c.out())...))
}

// Releases names the sections that the choice gives agents and that another, on the same text, may keep from them.
func (c Choice) Releases(other Choice) []string {
	out := except(other.out(), c.out())
	names, _ := namesAndIDs(append(out, except(c.in(), slices.Concat(other.in(), out))...))
	return names
}

// Without returns a note as it would read if the sections that are ticked out had never been written.
func Without(n *note.Note, c Choice) *note.Note {
	omitted := parse(n, "").tick(c)
	return note.Without(n, func(b markdown.Block) bool { return slices.Contains(omitted[b.First:min(b.End, len(omitted))], true) })
}

// Unfound names the sections that a choice ticks out, and that are nowhere in a note.
func Unfound(n *note.Note, c Choice) (names []string) {
	if len(c.out()) == 0 {
		return nil
	}
	t := parse(n, "")
	known := t.identities()
	for _, k := range c.out() {
		if k.among(known) == nil && k.headingLines(t) == nil {
			names = append(names, k.name)
		}
	}
	return names
}

// headingLines seeks a name as version 2's hash reads headings, so that no edit which keeps such an approval releases a section.
func (k tick) headingLines(t *tree) (found []int) {
	for i, line := range t.note.Lines {
		if k.id == "" && line.Kind == outline.Heading && i != t.titleLine && k.names(identity{name: sectionName(line.Title()), fullName: line.Title()}) {
			found = append(found, i)
		}
	}
	return found
}

// tick marks the sections that a choice covers, and returns which of the note's lines are ticked out.
func (t *tree) tick(c Choice) []bool {
	omitted := make([]bool, len(t.note.Lines))
	if c.IsEmpty() {
		return omitted
	}
	omit := func(start, end int) {
		for i := start; i < min(end, len(omitted)); i++ {
			omitted[i] = true
		}
	}
	known := t.identities()
	for _, k := range c.in() {
		for _, i := range k.among(known) {
			t.all[i].tickedIn = true
		}
	}
	for _, k := range c.out() {
		for _, i := range k.among(known) {
			s := t.all[i]
			if s.omitted = true; i > 0 {
				omit(s.start, s.end)
			} else if len(s.blocks) > 0 {
				omit(s.blocks[0].start, s.end) // the title stays
			}
		}
		for _, i := range k.headingLines(t) {
			omit(i, outline.SectionEnd(t.note.Lines, i))
		}
	}
	return omitted
}

// settle works out which of a section's subsections may be delivered.
func (s *section) settle(brief bool) {
	for _, child := range s.children {
		child.omitted = child.omitted || s.omitted
		child.isField = child.isField || s.isField
		child.replaced = child.replaced || s.replaced
		child.forced = s.forced || child.isField || child.tickedIn
		child.skipped = !child.forced && (child.role == bookkeeping || child.replaced || brief && child.role != action)
		child.settle(brief)
	}
}
