// Package lesson decides which of a note's text an agent is given: all of it if it
// fits, else an excerpt of whole paragraphs that leads with what to do.
//
// The choice depends on a note's words and structure, never on its wrapping, markers
// or padding, so a formatter that keeps an approval also keeps what is delivered.
package lesson

import (
	"fmt"
	"slices"

	"suspec-review/internal/record/note"
)

// Options say how much of a note to deliver.
type Options struct {
	Choice
	// Budget is the size, in estimated tokens, above which a note is excerpted. Zero sets no limit.
	Budget int
	// Title is what the agent is told the note is called. A title heading is not repeated.
	Title string
}

// Plan is what is delivered of one note.
type Plan struct {
	// Sections lists every part of the note that a reviewer can tick, in the note's order.
	Sections []Section
	// Text is the delivered Markdown. It is safe to print.
	Text string
	// Lead is the first paragraph of Text that is no heading.
	Lead string
	// Extra is the part of Text that a Suspec record's fields do not hold.
	Extra string
	// Brief says that the note is a Suspec record, which is delivered as a few fields.
	Brief bool
	// Excerpt says that an agent who asks for the record by its id gets more.
	Excerpt bool
	// Tokens estimates the size of Text, and FullTokens that of the text given on request.
	Tokens, FullTokens int
	// Warnings are sentences for the reviewer about their choice.
	Warnings []string

	lines []lineRange // in order
}

// lineRange is a run of a file's lines, counted from 0; end is excluded.
type lineRange struct{ start, end int }

// Section is a heading and all that is below it, or the text before the first heading.
type Section struct {
	Name        string
	ID          SectionID
	Depth       int // 0 unless it lies inside another section
	First, Last int // lines of the file, counted from 1
	Tokens      int
	State       State

	identity identity
}

// Ticked reports whether agents can get any of the section.
func (s Section) Ticked() bool { return s.State != Skipped && s.State != Omitted }

// State is how much of a section is delivered.
type State uint8

// The states of a section.
const (
	Whole     State = iota
	Part            // the excerpt holds some of its paragraphs
	OnRequest       // it goes only to an agent that asks for the record by its id
	Skipped         // it is bookkeeping, or no part of a Suspec record's lesson
	Omitted         // a reviewer ticked it out
)

func (s State) String() string {
	return [...]string{"delivered", "in part", "on request", "not delivered", "ticked out"}[s]
}

// New plans the delivery of a note by itself.
func New(n *note.Note, options Options) Plan {
	t := Read(n, options.Choice, options.Title)
	t.ChooseWithin(options.Budget)
	plan := t.Plan()
	plan.Sections, plan.Warnings = t.sections(), t.warnings()
	return plan
}

// Plan describes the paragraphs that are chosen. It leaves out Sections and Warnings, which are for reviewers.
func (t *Text) Plan() Plan {
	chosen := t.blocksWhere(func(b *block) bool { return b.chosen })
	plan := Plan{Brief: t.brief, Excerpt: len(chosen) < len(t.offered), Tokens: tokensOf(chosen), FullTokens: t.fullTokens, lines: linesOf(chosen)}
	plan.Text, plan.Lead = t.write(plan.Excerpt, func(*block) bool { return true })
	if plan.Brief {
		plan.Extra, _ = t.write(plan.Excerpt, func(b *block) bool { return !b.section.isField })
	}
	return plan
}

// Delivers reports whether a line of the file, counted from 1, is in the delivered text.
func (p Plan) Delivers(line int) bool {
	i, _ := slices.BinarySearchFunc(p.lines, line, func(r lineRange, line int) int { return r.end - line })
	return i < len(p.lines) && p.lines[i].start < line
}

// Summary says in a few words how much is delivered.
func (p Plan) Summary() string {
	switch {
	case p.Excerpt:
		return fmt.Sprintf("an excerpt, about %d of %d tokens", p.Tokens, p.FullTokens)
	case p.Brief:
		return fmt.Sprintf("its lesson, about %d tokens", p.Tokens)
	case slices.ContainsFunc(p.Sections, func(s Section) bool { return s.State == Omitted }):
		return fmt.Sprintf("the ticked sections, about %d tokens", p.Tokens)
	}
	return fmt.Sprintf("the whole note, about %d tokens", p.Tokens)
}

// linesOf returns the lines of some blocks and of the headings above them.
func linesOf(blocks []*block) []lineRange {
	var ranges []lineRange
	for _, b := range blocks {
		ranges = append(ranges, b.lineRange)
	}
	for s := range headingsOf(blocks) {
		ranges = append(ranges, lineRange{s.start, s.start + 1})
	}
	slices.SortFunc(ranges, func(a, b lineRange) int { return a.start - b.start })
	return ranges
}

// tokensOf returns the cost of some blocks and of the headings above them.
func tokensOf(blocks []*block) (tokens int) {
	for _, b := range blocks {
		tokens += b.tokens
	}
	for s := range headingsOf(blocks) {
		tokens += s.headingTokens
	}
	return tokens
}

func headingsOf(blocks []*block) map[*section]bool {
	headings := map[*section]bool{}
	for _, b := range blocks {
		for s := b.section; s != nil && !headings[s]; s = s.parent {
			if s.heading != "" {
				headings[s] = true
			}
		}
	}
	return headings
}
