package render

import (
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// maxSpots bounds a search of a pane. Nobody steps through more.
const maxSpots = 10_000

// Spot is some cells of one painted line: From up to, and without, To.
type Spot struct{ Line, From, To int }

// Find returns each place where painted lines hold the text, whatever its case.
// A phrase is found even where it is wrapped, and its spot is its first part.
func Find(lines []string, text string) []Spot {
	pattern := phrasePattern(text)
	if pattern == nil {
		return nil
	}
	plain := ansi.Strip(strings.Join(lines, "\n"))
	var spots []Spot
	y, lineStart := 0, 0
	for _, match := range pattern.FindAllStringIndex(plain, maxSpots) {
		passed := plain[lineStart:match[0]]
		y += strings.Count(passed, "\n")
		lineStart += strings.LastIndexByte(passed, '\n') + 1
		found, _, _ := strings.Cut(plain[match[0]:match[1]], "\n")
		from := ansi.StringWidth(plain[lineStart:match[0]])
		spots = append(spots, Spot{Line: y, From: from, To: from + ansi.StringWidth(found)})
	}
	return spots
}

// phrasePattern matches the words of a text with blanks, or a line end and a gutter, between them.
func phrasePattern(text string) *regexp.Regexp {
	words := strings.Fields(strings.ToValidUTF8(text, ""))
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	pattern, err := regexp.Compile(`(?i)` + strings.Join(words, `(?: +| *\n[ ▌▎│┃↳]*)`))
	if err != nil || len(words) == 0 {
		return nil
	}
	return pattern
}

// Invert shows a spot of a painted line in reverse video, as a cursor.
func (t Theme) Invert(line string, spot Spot) string { return t.overlay(line, spot, "\x1b[7m") }

// Underline underlines a spot of a painted line.
func (t Theme) Underline(line string, spot Spot) string {
	return t.overlay(line, spot, penOf(t.Match))
}

// overlay adds a style to the one that each cell of a spot has.
func (t Theme) overlay(line string, spot Spot, over pen) string {
	if !t.styled {
		return line
	}
	var painted strings.Builder
	x := 0
	for _, s := range parseSpans(line) {
		from, to := 0, 0
		for at := 0; at < len(s.text); {
			char, cells := grapheme(s.text[at:])
			at += len(char)
			if x < spot.From {
				from, to = at, at
			} else if x < spot.To {
				to = at
			}
			x += cells
		}
		painted.WriteString(s.pen.paint(s.text[:from]) + (s.pen + over).paint(s.text[from:to]) + s.pen.paint(s.text[to:]))
	}
	return painted.String()
}
