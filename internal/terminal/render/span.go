package render

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// pen is the escape sequence that opens a style, and "" for none. Text is laid
// out as spans and given its escapes last, so that a style never crosses a line
// and lipgloss.Style.Render, which is slow, runs once a style and not once a word.
type pen string

type span struct {
	pen  pen
	text string
}

func penOf(style lipgloss.Style) pen {
	const probe = "x"
	for _, s := range parseSpans(style.Render(probe)) {
		if strings.Contains(s.text, probe) {
			return s.pen
		}
	}
	return ""
}

func (p pen) paint(text string) string {
	if p == "" || text == "" {
		return text
	}
	return string(p) + text + ansi.ResetStyle
}

// parseSpans splits text in which every escape is SGR.
func parseSpans(styled string) []span {
	var spans []span
	var current pen
	for styled != "" {
		text, rest, found := strings.Cut(styled, "\x1b[")
		if text != "" {
			spans = append(spans, span{current, text})
		}
		if !found {
			break
		}
		var parameters string
		if parameters, styled, _ = strings.Cut(rest, "m"); parameters == "" || parameters == "0" {
			current = ""
		} else {
			current += pen("\x1b[" + parameters + "m")
		}
	}
	return spans
}

// joinText returns the text of spans without their styles.
func joinText(spans []span) string {
	if len(spans) == 1 {
		return spans[0].text
	}
	var text strings.Builder
	for _, s := range spans {
		text.WriteString(s.text)
	}
	return text.String()
}

// sliceSpans returns the part of spans between two offsets in their text.
func sliceSpans(spans []span, from, to int) (part []span) {
	for _, s := range spans {
		if start, end := max(from, 0), min(to, len(s.text)); start < end {
			part = append(part, span{s.pen, s.text[start:end]})
		}
		from, to = from-len(s.text), to-len(s.text)
	}
	return part
}

// splitLines divides spans at their line ends.
func splitLines(spans []span) [][]span {
	lines := [][]span{nil}
	for _, s := range spans {
		for text := range strings.Lines(s.text) {
			text, ended := strings.CutSuffix(text, "\n")
			if last := len(lines) - 1; text != "" {
				lines[last] = append(lines[last], span{s.pen, text})
			}
			if ended {
				lines = append(lines, nil)
			}
		}
	}
	return lines
}

// grapheme returns the first character of text, as a reader counts them, and its width.
func grapheme(text string) (string, int) {
	if text[0] < 0x80 && (len(text) == 1 || text[1] < 0x80) {
		return text[:1], 1
	}
	return ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
}

func spaces(n int) string {
	return strings.Repeat(" ", max(0, n))
}
