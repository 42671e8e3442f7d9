package mention

import (
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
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
}

// Extract returns a note's mentions in order of appearance, each term once, and
// how many more there were than [MaxMentions]. Lines of quoted code are left out first.
func Extract(lines []outline.Line) (mentions []Mention, leftOut int) {
	var set mentionSet
	var block codeBlock
	describing := false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		if quoted, ok := strings.CutPrefix(strings.TrimSpace(line.Text), ">"); ok && line.Kind == outline.Prose && (block.fence != "" || opensFence(line)) {
			line.Text, line.Kind = strings.TrimLeft(quoted, "> "), outline.Code
		} else if line.Kind != outline.Code {
			block.fence = "" // the end of a block quote ends the code in it
		}
		switch line.Kind {
		case outline.Code:
			if text := block.next(line.Text); text != "" {
				set.add(Mention{Text: text, Term: quotedTerm(text), Quoted: true}, i)
			}
		case outline.FrontMatter:
			if end := strings.IndexAny(line.Text, ":="); end > 0 && (line.Text[0] != ' ' || line.Text[end-1] == '"') { // YAML, TOML or JSON
				describing = slices.Contains([]string{"claim", "description", "summary", "title"}, strings.Trim(line.Text[:end], `" `))
			}
			if describing {
				set.addSpans(lines, i, i+1)
			}
		case outline.Prose, outline.Heading:
			end := paragraphEnd(lines, i)
			set.addSpans(lines, i, end)
			i = end - 1
		default:
		}
	}
	return set.bounded()
}

// paragraphEnd finds the lines that a code span may be wrapped over.
func paragraphEnd(lines []outline.Line, first int) int {
	end := first + 1
	for lines[first].Kind == outline.Prose && end < len(lines) && lines[end].Kind == outline.Prose &&
		!outline.IsItem(lines[end].Text) && !strings.HasPrefix(lines[end].Text, "|") && !opensFence(lines[end]) {
		end++
	}
	return end
}

func opensFence(line outline.Line) bool {
	info, fenced := strings.CutPrefix(outline.Content(line.Text), "```")
	return fenced && !strings.Contains(strings.TrimLeft(info, "`"), "`")
}

type mentionSet struct {
	list  []Mention
	index map[Term]int
}

// addSpans takes the code spans of one paragraph.
func (s *mentionSet) addSpans(lines []outline.Line, first, end int) {
	var open, opened int // the length of the run of backticks that opened a span, and its line
	var text []byte
	for i := first; i < end; i++ {
		rest := lines[i].Text
		if open > 0 {
			rest = " " + strings.TrimLeft(rest, " \t>")
		}
		for rest != "" {
			before, _, _ := strings.Cut(rest, "`")
			after := strings.TrimLeft(rest[len(before):], "`")
			ticks := len(rest) - len(before) - len(after)
			switch {
			case open == 0:
				open, opened, text = ticks, i, text[:0]
			case ticks == open:
				s.addSpan(string(append(text, before...)), opened)
				open = 0
			default:
				text = append(text, rest[:len(before)+ticks]...)
			}
			rest = after
		}
	}
}

func (s *mentionSet) addSpan(text string, line int) {
	text = singleSpaced(text)
	term, callee := spanTerm(text)
	s.add(Mention{Text: text, Term: term}, line)
	s.add(Mention{Text: callee.Text, Term: callee}, line)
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

// A codeBlock follows the fences among a note's lines of code.
type codeBlock struct {
	fence, language string
}

// next returns the code in a line, or "" for a fence.
func (b *codeBlock) next(line string) string {
	if b.fence == "" {
		opener := outline.Content(line)
		info := strings.TrimLeft(opener, "`~")
		b.fence, b.language = opener[:len(opener)-len(info)], strings.TrimSpace(info)
		return ""
	}
	text := singleSpaced(line)
	switch {
	case strings.HasPrefix(text, b.fence) && strings.Trim(text, b.fence[:1]) == "":
		b.fence = ""
		return ""
	case b.language == "diff" && (strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-")):
		return strings.TrimSpace(text[1:])
	}
	return text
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
