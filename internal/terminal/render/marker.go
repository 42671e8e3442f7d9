package render

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// marker finds the marks of one document.
type marker struct {
	marks []Mark
	pens  []pen
	exact map[string]int // by spelling
	// longestFirst holds each mark's index, so that a name does not hide a longer one that it is part of.
	longestFirst []int
	// budget is how many more bytes may be searched. It bounds a huge note with many marks.
	budget int
}

func newMarker(marks []Mark) *marker {
	m := &marker{marks: marks, exact: map[string]int{}, budget: 64 << 20}
	for i, mark := range marks {
		m.pens, m.longestFirst = append(m.pens, penOf(mark.Style)), append(m.longestFirst, i)
		if _, taken := m.exact[spelling(mark.Text)]; !taken && mark.Text != "" {
			m.exact[spelling(mark.Text)] = i
		}
	}
	slices.SortStableFunc(m.longestFirst, func(a, b int) int { return len(marks[b].Text) - len(marks[a].Text) })
	return m
}

// spelling is the same for code that differs only in white space, or in an empty call.
func spelling(code string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(code), " "), "()")
}

// part is where a mark stands in a text.
type part struct{ mark, from, to int }

// parts returns, in order, where the wanted marks stand in a text. They do not overlap.
func (m *marker) parts(text string, wanted func(index int) bool) (found []part) {
	const most = 64 // in one text
	for _, i := range m.longestFirst {
		word := m.marks[i].Text
		if word == "" || !wanted(i) {
			continue
		}
		if m.budget -= len(text); m.budget < 0 {
			break
		}
		for at := indexWord(text, word, 0); at >= 0 && len(found) < most; at = indexWord(text, word, at+len(word)) {
			next := part{i, at, at + len(word)}
			if !slices.ContainsFunc(found, func(p part) bool { return p.from < next.to && next.from < p.to }) {
				found = append(found, next)
			}
		}
	}
	slices.SortFunc(found, func(a, b part) int { return cmp.Compare(a.from, b.from) })
	return found
}

func (m *marker) sign(index int) span {
	return span{m.pens[index] + tag(signTag, 0), m.marks[index].Sign}
}

// paint returns text as the mark at an index, with its sign.
func (m *marker) paint(index int, text string) []span {
	return []span{{m.pens[index] + tag(markTag, index), text}, m.sign(index)}
}

// paintParts picks some parts out of styled text. inner says that the text is a line of code, or a mark itself.
func (m *marker) paintParts(spans []span, parts []part, inner bool) (painted []span) {
	text, at := joinText(spans), 0
	for _, p := range parts {
		marked := m.paint(p.mark, text[p.from:p.to])
		if inner && m.marks[p.mark].Quiet {
			marked = marked[:1]
		}
		painted, at = slices.Concat(painted, sliceSpans(spans, at, p.from), marked), p.to
	}
	return append(painted, sliceSpans(spans, at, len(text))...)
}

// paintWhole tags styled text as the mark at an index, and picks out the inner marks that it holds.
func (m *marker) paintWhole(index int, spans []span) []span {
	spans = m.paintParts(spans, m.parts(joinText(spans), func(i int) bool { return m.marks[i].Inner && i != index }), true)
	for i := range spans {
		spans[i].pen += tag(markTag, index)
	}
	return spans
}

// codeSpan paints a code span, whose text has its backticks. A sign follows
// the span only if it is about all of it, and else the name that it is about.
func (m *marker) codeSpan(s span) []span {
	index, whole := m.exact[spelling(s.text[1:len(s.text)-1])]
	if !whole {
		parts := m.parts(s.text, func(int) bool { return true })
		if len(parts) != 1 || strings.ContainsFunc(s.text[:parts[0].from]+s.text[parts[0].to:], inWord) {
			return m.paintParts([]span{s}, parts, false)
		}
		index = parts[0].mark
	}
	return append(m.paintWhole(index, []span{{m.pens[index], s.text}}), m.sign(index))
}

// codeLine paints a line of a code block. If the whole line is a mark, it also returns the sign for its gutter.
func (m *marker) codeLine(line []span) (painted []span, sign string) {
	text := joinText(line)
	index, whole := m.exact[spelling(text)]
	if !whole {
		return m.paintParts(line, m.parts(text, func(i int) bool { return m.marks[i].Inner }), true), ""
	}
	indent := len(text) - len(strings.TrimLeft(text, " \t"))
	return append(sliceSpans(line, 0, indent), m.paintWhole(index, sliceSpans(line, indent, len(text)))...), m.pens[index].paint(m.marks[index].Sign)
}

// prose calls plain for each stretch of text between bare marks, and marked for each mark.
func (m *marker) prose(text string, plain func(string), marked func(...span)) {
	at := 0
	for _, p := range m.parts(text, func(i int) bool { return m.marks[i].Bare }) {
		plain(text[at:p.from])
		marked(m.paint(p.mark, text[p.from:p.to])...)
		at = p.to
	}
	plain(text[at:])
}

// signLike are the characters that a reader could take for the sign of a mark.
const signLike = "✓✔☑✅🗸√✗✘∅○≠"

// withOwnSignsApart puts a blank before any such character that a document
// itself sets against a name. Only the sign of a mark may touch one.
func withOwnSignsApart(spans []span) []span {
	last := ' '
	for i, s := range spans {
		if !strings.Contains(string(s.pen), signTag) && strings.ContainsAny(s.text, signLike) {
			var text strings.Builder
			for at, char := range s.text {
				next, _ := utf8.DecodeRuneInString(s.text[at+utf8.RuneLen(char):])
				opensCode := last == '`' && next == '`'
				if strings.ContainsRune(signLike, char) && !strings.ContainsRune(" \t\n\"'([", last) && !opensCode && (!inWord(next) || !inWord(last)) {
					text.WriteByte(' ')
				}
				text.WriteRune(char)
				last = char
			}
			spans[i].text = text.String()
		} else if s.text != "" {
			last, _ = utf8.DecodeLastRuneInString(s.text)
		}
	}
	return spans
}

// indexWord is strings.Index, from an offset on, for a match that neither begins nor ends within a word.
func indexWord(text, word string, from int) int {
	for ; ; from++ {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return -1
		}
		from += i
		if !joinsWords(text[:from], word) && !joinsWords(word, text[from+len(word):]) {
			return from
		}
	}
}

func joinsWords(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return inWord(last) && inWord(first)
}
