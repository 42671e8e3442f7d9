package render

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/text/termtext"
)

const (
	tabWidth = 4
	// minRoom is the least that a prefix must leave: one wide character.
	minRoom = 2
)

// Wrap makes text safe and wraps it in one style. The styled prefix first opens
// the first line, and rest opens the others; both count towards width.
func (Theme) Wrap(text string, style lipgloss.Style, width int, first, rest string) []string {
	return wrap([]span{{penOf(style), termtext.Block(text)}}, width, first, rest)
}

// wrap lays out spans that are already safe.
func wrap(spans []span, width int, first, rest string) []string {
	if width < 1 {
		return nil
	}
	if first+rest != "" && width-max(ansi.StringWidth(first), ansi.StringWidth(rest)) < minRoom {
		return wrap(append(parseSpans(first), spans...), width, "", "")
	}
	var rows []string
	for _, line := range splitLines(spans) {
		w := newWrapper(line)
		for more := true; more; more = w.at < len(w.text) {
			rows = append(rows, w.row(first, width))
			first = rest
		}
	}
	return rows
}

// wrapCode is wrap for one line of code. Its later rows keep its indentation, up
// to a third of the room, so that the shape of the code survives.
func wrapCode(line []span, width int, first, rest string) []string {
	line = expandTabs(line)
	text := joinText(line)
	indent := len(text) - len(strings.TrimLeft(text, " "))
	return wrap(line, width, first, rest+spaces(min(indent, (width-ansi.StringWidth(rest))/3)))
}

// wrapper hands out one line of spans a row at a time.
type wrapper struct {
	spans []span // those not yet painted
	text  string // the whole line
	at    int
}

func newWrapper(line []span) *wrapper {
	spans := expandTabs(line)
	return &wrapper{spans: spans, text: joinText(spans)}
}

// row paints as much as fits behind prefix.
func (w *wrapper) row(prefix string, width int) string {
	rest := w.text[w.at:]
	if rest == "" {
		return prefix
	}
	// A character that joins its neighbour can come apart from it at a change of
	// style, and take a cell more. So the row is measured after it is painted.
	for limit := width - ansi.StringWidth(prefix); limit > 0; limit-- {
		end := breakAt(rest, limit)
		if words := strings.TrimRight(rest[:end], " "); words != "" && end < len(rest) {
			end = len(words)
		}
		if row := prefix + w.paint(end); end > 0 && ansi.StringWidth(row) <= width {
			w.skip(len(rest) - len(strings.TrimLeft(rest[end:], " ")))
			return row
		}
	}
	char, _ := grapheme(rest) // It is wider than the whole row.
	w.skip(len(char))
	return prefix + "…"
}

// paint returns the next n bytes in their styles.
func (w *wrapper) paint(n int) string {
	var row strings.Builder
	for i := 0; n > 0; i++ {
		s := w.spans[i]
		row.WriteString(s.pen.paint(s.text[:min(n, len(s.text))]))
		n -= len(s.text)
	}
	return row.String()
}

func (w *wrapper) skip(n int) {
	w.at += n
	for n > 0 {
		s := &w.spans[0]
		part := min(n, len(s.text))
		s.text, n = s.text[part:], n-part
		if s.text == "" {
			w.spans = w.spans[1:]
		}
	}
}

// breakAt returns how many bytes of text go on a row of room cells. It breaks
// between words. A word too long for any row starts on this one, and breaks
// after punctuation if that wastes less than half of the row.
func breakAt(text string, room int) int {
	end, used := 0, 0
	gap, gapCells, mark := 0, 0, 0
	indented := true
	for end < len(text) {
		char, cells := grapheme(text[end:])
		if indented = indented && char == " "; !indented && (char == " " || cells > 1 && !isPunctuation(char)) {
			gap, gapCells = end, used
		}
		if used+cells > room {
			if gap > 0 && (used-gapCells < 2*tabWidth || wordFits(text[gap:], room)) {
				return gap
			}
			if mark > gap {
				return mark
			}
			if gapCells > room/2 {
				return gap
			}
			return end
		}
		end, used = end+len(char), used+cells
		if used > room/2 && strings.ContainsAny(char, "/-_.,&?") {
			mark = end
		}
	}
	return end
}

// isPunctuation reports whether a wide character must not begin a row.
func isPunctuation(char string) bool {
	return strings.ContainsAny(char, "、。，．：；！？）」』")
}

func wordFits(text string, room int) bool {
	text = strings.TrimLeft(text, " ")
	for used := 0; text != "" && text[0] != ' '; {
		char, cells := grapheme(text)
		if used += cells; used > room {
			return false
		}
		text = text[len(char):]
	}
	return true
}

// expandTabs returns a copy of line with spaces up to each tab stop.
func expandTabs(line []span) []span {
	expanded := append([]span(nil), line...)
	if !strings.Contains(joinText(line), "\t") {
		return expanded
	}
	column := 0
	for i, s := range line {
		var text strings.Builder
		for part := range strings.SplitAfterSeq(s.text, "\t") {
			part, tab := strings.CutSuffix(part, "\t")
			text.WriteString(part)
			column += ansi.StringWidth(part)
			if tab {
				text.WriteString(spaces(tabWidth - column%tabWidth))
				column = 0
			}
		}
		expanded[i].text = text.String()
	}
	return expanded
}
