package render

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/text/termtext"
)

// Mark is a text to pick out wherever a document quotes it as code.
type Mark struct {
	Text  string
	Style lipgloss.Style
	Sign  string // follows the text, so that the mark does not rely on colour
	// Bare also picks the text out of prose and of link targets, as a citation needs.
	Bare bool
}

// Marked is a painted document that knows where its parts came from.
type Marked struct {
	Lines []string
	// Source holds, for each line, the source line on which its block begins, counted from 1.
	Source []int
	// Spots holds where each mark first appears, by its index. One that never does is absent.
	Spots map[int]Spot
}

// Positions are only known after wrapping, so marks and blocks carry a tag
// through the layout. A tag looks like a style, so it takes no room, and safe
// text cannot forge one. [untag] takes the tags out again.
const (
	markTag  = "\x1b[?"
	blockTag = "\x1b[="
)

func tag(kind string, number int) pen { return pen(kind + strconv.Itoa(number) + "m") }

// cutTag takes a tag out of styled text, and returns its number.
func cutTag(styled, kind string) (rest string, number int, found bool) {
	before, after, found := strings.Cut(styled, kind)
	if !found {
		return styled, 0, false
	}
	digits, after, _ := strings.Cut(after, "m")
	number, _ = strconv.Atoi(digits)
	return before + after, number, true
}

func untag(rows []string) Marked {
	m := Marked{Lines: rows, Source: make([]int, len(rows)), Spots: map[int]Spot{}}
	block := 1
	for y, row := range rows {
		for strings.Contains(row, blockTag) { // A nested block's tag comes last, and wins.
			row, block, _ = cutTag(row, blockTag)
		}
		if strings.Contains(row, markTag) {
			row = m.locate(row, y)
		}
		rows[y], m.Source[y] = row, block
	}
	return m
}

// locate records the marks on row y, and returns the row without their tags.
func (m Marked) locate(row string, y int) string {
	var clean strings.Builder
	x := 0
	for _, s := range parseSpans(row) {
		style, index, tagged := cutTag(string(s.pen), markTag)
		end := x + ansi.StringWidth(s.text)
		if _, seen := m.Spots[index]; tagged && !seen {
			m.Spots[index] = Spot{Line: y, From: x, To: end}
		}
		clean.WriteString(pen(style).paint(s.text))
		x = end
	}
	return clean.String()
}

// marker finds the marks of one document.
type marker struct {
	marks []Mark
	pens  []pen
	exact map[string]int
	// budget is how many more bytes may be searched. It bounds a huge note with many marks.
	budget int
}

func newMarker(marks []Mark) *marker {
	m := &marker{marks: marks, pens: make([]pen, len(marks)), exact: map[string]int{}, budget: 64 << 20}
	for i, mark := range marks {
		m.pens[i] = penOf(mark.Style)
		if _, taken := m.exact[mark.Text]; !taken {
			m.exact[mark.Text] = i
		}
	}
	return m
}

// find returns the first mark that is wanted and stands in text, and its offset.
func (m *marker) find(text string, wanted func(Mark) bool) (index, offset int, found bool) {
	for i, mark := range m.marks {
		if mark.Text == "" || !wanted(mark) {
			continue
		}
		if m.budget -= len(text); m.budget < 0 {
			break
		}
		if at := indexWord(text, mark.Text); at >= 0 {
			return i, at, true
		}
	}
	return 0, 0, false
}

// inCode returns the mark that is the code or, failing that, is a part of it of some least size.
func (m *marker) inCode(code string, least int) (int, bool) {
	if i, ok := m.exact[strings.TrimSpace(code)]; ok {
		return i, true
	}
	i, _, ok := m.find(code, func(mark Mark) bool { return len(mark.Text) >= least })
	return i, ok
}

// paint returns text as the mark at an index, with its sign.
func (m *marker) paint(index int, text string) []span {
	return []span{{m.pens[index] + tag(markTag, index), text}, {m.pens[index], m.marks[index].Sign}}
}

// codeSpan paints a code span, whose text has its backticks.
func (m *marker) codeSpan(s span) []span {
	if i, ok := m.inCode(s.text[1:len(s.text)-1], 1); ok {
		return m.paint(i, s.text)
	}
	return []span{s}
}

// codeLine paints a line of a code block. A name within the line does not mark
// it, or every line of an example would be marked.
func (m *marker) codeLine(line []span) []span {
	text := joinText(line)
	code := strings.TrimSpace(text)
	i, ok := m.inCode(code, len(code)/2)
	if !ok || code == "" {
		return line
	}
	painted := m.paint(i, code)
	indent, _, _ := strings.Cut(text, code)
	return []span{{text: indent}, painted[0], {text: " "}, painted[1]}
}

// prose calls plain for each stretch of text between bare marks, and marked for each mark.
func (m *marker) prose(text string, plain func(string), marked func(...span)) {
	i, at, ok := m.find(text, func(mark Mark) bool { return mark.Bare })
	if !ok {
		plain(text)
		return
	}
	end := at + len(m.marks[i].Text)
	m.prose(text[:at], plain, marked)
	marked(m.paint(i, text[at:end])...)
	m.prose(text[end:], plain, marked)
}

// indexWord is strings.Index for a match that neither begins nor ends within a word.
func indexWord(text, word string) int {
	for from := 0; ; from++ {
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

// HasWord reports whether a word stands in a text, and not as part of a longer word.
func HasWord(text, word string) bool { return word != "" && indexWord(text, word) >= 0 }

// Quote paints a sentence behind a bar, with one text in it picked out.
func (t Theme) Quote(sentence, text string, width int) []string {
	plain, bar := penOf(t.Text.Italic(t.styled)), t.Accent.Render("▎")+" "
	sentence = termtext.Line(sentence)
	spans := []span{{plain, sentence}}
	if before, after, found := strings.Cut(sentence, text); found {
		spans = []span{{plain, before}, {penOf(t.Selected), text}, {plain, after}}
	}
	return wrap(spans, width, bar, bar)
}
