package mention

import (
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// Bounds on the work that one note can cause. Real notes have under two hundred mentions.
const (
	MaxMentions  = 400
	maxLength    = 160 // of a mention, in bytes
	maxNoteLines = 16  // that are kept for each
)

// A Mention is something that a note says is, or will be, in the code.
type Mention struct {
	Text   string // as the note has it, with single spaces
	Term   Term
	Quoted bool  // it is a line of a code block
	Lines  []int // of the note, counted from one
	// Example says that the note shows it as old or wrong, so that it is expected to go.
	Example bool
}

// Extract returns a note's mentions in order of appearance, each term once, and
// how many more there were than [MaxMentions]. Lines of quoted code are left out first.
func Extract(n *note.Note) (mentions []Mention, leftOut int) {
	var set mentionSet
	for field := range n.Fields {
		if slices.Contains([]string{"claim", "description", "summary", "title"}, field.Key) {
			value := markdown.Inline(field.Text())
			value.First = field.First
			set.addSpans(value)
		}
	}
	for _, b := range note.Blocks(n) {
		if set.addSpans(b); b.Kind == markdown.Code {
			set.addCode(b)
		}
	}
	return set.bounded()
}

type mentionSet struct {
	list  []Mention
	index map[Term]int
}

func (s *mentionSet) addSpans(b markdown.Block) {
	for _, span := range b.Spans {
		if span.Kind == markdown.CodeSpan {
			text := singleSpaced(span.Value)
			term, callee := spanTerm(text)
			s.add(Mention{Text: text, Term: term}, b.LineAt(span.Start))
			s.add(Mention{Text: callee.Text, Term: callee}, b.LineAt(span.Start))
		}
	}
}

func (s *mentionSet) addCode(b markdown.Block) {
	for number, line := range b.CodeLines {
		text := singleSpaced(line)
		if b.Info == "diff" && (strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-")) {
			text = strings.TrimSpace(text[1:])
		}
		if text != "" {
			s.add(Mention{Text: text, Term: quotedTerm(text), Quoted: true}, number)
		}
	}
}

func (s *mentionSet) add(m Mention, line int) {
	if m.Term.Text == "" || len(m.Text) > maxLength {
		return
	}
	i, seen := s.index[m.Term]
	if !seen {
		if s.index == nil {
			s.index = map[Term]int{}
		}
		i, s.index[m.Term] = len(s.list), len(s.list)
		s.list = append(s.list, m)
	}
	if known := &s.list[i]; len(known.Lines) < maxNoteLines && !slices.Contains(known.Lines, line+1) {
		known.Lines = append(known.Lines, line+1)
	}
}

func (s *mentionSet) bounded() (kept []Mention, leftOut int) {
	room := MaxMentions
	for _, m := range s.list {
		if !m.Quoted {
			room--
		}
	}
	for _, m := range s.list {
		if m.Quoted {
			room--
		}
		if len(kept) < MaxMentions && (!m.Quoted || room >= 0) {
			kept = append(kept, m)
		}
	}
	return kept, len(s.list) - len(kept)
}

func singleSpaced(text string) string {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// NamedBy reports whether text, as a reviewer types it, stands for the term.
func (t Term) NamedBy(text string) bool {
	text = singleSpaced(strings.Trim(text, "`"))
	term, _ := spanTerm(text)
	return text == t.Text || term == t || quotedTerm(text) == t
}

// Terms is the terms of a note's mentions, packed so that a record that holds them is quick to load.
type Terms string

// TermsOf packs the terms of some mentions.
func TermsOf(mentions []Mention) Terms {
	var b strings.Builder
	for _, m := range mentions {
		b.WriteByte('0' + byte(m.Term.Kind))
		b.WriteString(m.Term.Text)
		b.WriteByte('\n')
	}
	return Terms(b.String())
}

// Has reports whether a term is among them.
func (t Terms) Has(term Term) bool {
	return strings.Contains("\n"+string(t), "\n"+string(TermsOf([]Mention{{Term: term}})))
}

// All yields each term.
func (t Terms) All(yield func(Term) bool) {
	for line := range strings.Lines(string(t)) {
		if len(line) > 2 && !yield(Term{Kind(line[0] - '0'), line[1 : len(line)-1]}) {
			return
		}
	}
}
