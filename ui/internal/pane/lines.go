package pane

import (
	"cmp"

	"suspec-review/internal/terminal/render"
)

// LineCursor is a cursor on a line of a text, with which a range can be selected. Lines count from 1.
type LineCursor struct {
	Line int
	Mark int // the line on which the range began, or 0 if there is none
}

// ToggleRange begins a range at the cursor, or lets the range go.
func (c *LineCursor) ToggleRange() {
	if c.Mark == 0 {
		c.Mark = c.Line
	} else {
		c.Mark = 0
	}
}

// Selected returns the range or, without one, the cursor's line.
func (c *LineCursor) Selected() render.Range {
	mark := cmp.Or(c.Mark, c.Line)
	return render.Range{Start: min(mark, c.Line), End: max(mark, c.Line)}
}

// ClampTop returns the nearest top line at which a text of some lines still fills a pane.
func ClampTop(top, lines, height int) int { return max(0, min(top, lines-max(height, 1))) }

// Reveal returns top if a line is in sight from there, and else the top that puts it a third of the way down.
func Reveal(top, line, height int) int {
	if line >= top && line < top+height {
		return top
	}
	return max(0, line-height/3)
}
