package render

import (
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/text/termtext"
)

const (
	// FrameWidth is the cells that a [Theme.Box] takes of each line: an edge and a space on each side.
	FrameWidth = 4
	// FrameHeight is the lines that its edges take.
	FrameHeight = 2

	columnRule = " │ "
)

// Inside returns where the body of a [Theme.Box] is. Its size is negative if the box is too small to have one.
func Inside(box image.Rectangle) image.Rectangle {
	edge := image.Pt(FrameWidth/2, FrameHeight/2)
	return image.Rectangle{Min: box.Min.Add(edge), Max: box.Max.Sub(edge)}
}

// Fit pads one styled line, or cuts it with an ellipsis, to exactly width cells.
func Fit(styled string, width int) string {
	if width < 1 {
		return ""
	}
	styled, cells := truncate(styled, width)
	return styled + spaces(width-cells)
}

// CutLeft makes a line so many cells narrower, with an ellipsis at its start.
func CutLeft(styled string, cells int) string {
	if cells <= 0 {
		return styled
	}
	return ansi.TruncateLeft(styled, cells+1, "…")
}

// truncate returns at most width cells of a styled line, and how many. The count
// holds whatever is printed next to the line.
func truncate(styled string, width int) (cut string, cells int) {
	styled = padCombining(styled)
	cut, cells = styled, ansi.StringWidth(styled)
	// ansi.Truncate takes a keycap emoji for one cell, so it may need asking again.
	for limit := width; cells > width; limit-- {
		cut = ansi.Truncate(styled, limit, "…")
		cells = ansi.StringWidth(cut)
	}
	return cut, cells
}

// padCombining pads a combining character at either end of a line with a space,
// since it would otherwise join the cell beside the line.
func padCombining(line string) string {
	joins := func(pair string) bool {
		char, _ := grapheme(pair)
		return char == pair
	}
	if _, size := utf8.DecodeRuneInString(line); size > 1 && joins(" "+line[:size]) {
		line = " " + line
	}
	if _, size := utf8.DecodeLastRuneInString(line); size > 1 && joins(line[len(line)-size:]+" ") {
		line += " "
	}
	return line
}

// ColumnWidth returns the width at which to paint each block for [Theme.Columns].
func ColumnWidth(width int) int {
	return max(0, (width-ansi.StringWidth(columnRule))/2)
}

// Columns sets two blocks of styled lines side by side, with a rule between.
func (t Theme) Columns(left, right []string, width int) []string {
	if width < 1 {
		return nil
	}
	return beside(left, right, t.Border.Render(columnRule), width)
}

func beside(left, right []string, rule string, width int) []string {
	column := ColumnWidth(width)
	rows := make([]string, max(len(left), len(right)))
	for i := range rows {
		rows[i] = Fit(Fit(lineAt(left, i), column)+rule+Fit(lineAt(right, i), column), width)
	}
	return rows
}

func lineAt(lines []string, i int) string {
	if i < len(lines) {
		return lines[i]
	}
	return ""
}

// Box frames styled lines in exactly height lines of width cells. The styled title
// sits in the top edge and the styled footer at the right of the bottom edge.
func (t Theme) Box(title, footer string, body []string, width, height int, focused bool) []string {
	rows := make([]string, max(0, height))
	if width < FrameWidth || height < FrameHeight {
		for i := range rows {
			rows[i] = Fit(lineAt(body, i), width)
		}
		return rows
	}
	border := penOf(t.Border)
	if focused {
		border = penOf(t.BorderFocus)
	}
	title, fill := edgeLabel(title, width-FrameWidth)
	rows[0] = border.paint("╭─") + title + border.paint(fill+"─╮")
	side := border.paint("│")
	for i := range height - FrameHeight {
		rows[i+1] = side + " " + Fit(lineAt(body, i), width-FrameWidth) + " " + side
	}
	footer, fill = edgeLabel(footer, width-FrameWidth)
	rows[height-1] = border.paint("╰─"+fill) + footer + border.paint("─╯")
	return rows
}

// edgeLabel divides room cells of an edge between a label and the line.
func edgeLabel(styled string, room int) (label, fill string) {
	if styled != "" && room > 2 {
		cut, _ := truncate(styled, room-2)
		label = " " + cut + " "
	}
	return label, strings.Repeat("─", max(0, room-ansi.StringWidth(label)))
}

// Bar draws progress from 0 to 1 in exactly width cells. It is full only at 1.
func (t Theme) Bar(fraction float64, width int) string {
	if width < 1 {
		return ""
	}
	done := 0
	if fraction > 0 {
		done = int(math.Min(fraction, 1) * float64(width))
	}
	return penOf(t.Accent).paint(strings.Repeat("━", done)) + penOf(t.Border).paint(strings.Repeat("─", width-done))
}

// Highlight paints text on one line in base, and as a match each whole
// character that holds one of the byte offsets. Offsets mean nothing in a text
// that must change to be safe, so such a text is painted without matches: take
// the offsets from termtext.Line(text) to keep them.
func (t Theme) Highlight(text string, byteOffsets []int, base lipgloss.Style) string {
	safe, plain := termtext.Line(text), penOf(base)
	if len(byteOffsets) == 0 || len(safe) != len(text) {
		return plain.paint(safe)
	}
	match := penOf(t.Match.Inherit(base))
	offsets := slices.Sorted(slices.Values(byteOffsets))

	var line strings.Builder
	current, start := plain, 0
	for at := 0; at < len(safe); {
		char, _ := grapheme(safe[at:])
		wanted := plain
		if i, _ := slices.BinarySearch(offsets, at); i < len(offsets) && offsets[i] < at+len(char) {
			wanted = match
		}
		if wanted != current {
			line.WriteString(current.paint(safe[start:at]))
			current, start = wanted, at
		}
		at += len(char)
	}
	return line.String() + current.paint(safe[start:])
}
