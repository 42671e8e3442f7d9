package code

import (
	"bytes"
	"fmt"
	"slices"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/ui/internal/pane"
)

// file is one target's code, with a cursor on a line.
type file struct {
	target  view.Target
	version int // it goes up when the text to paint changes
	painted paintKey
	listing render.Listing
	err     error

	caption  []string
	height   int  // of what is left for the code
	top      int  // a row of the listing
	scrolled bool // top suits the present listing
	pane.LineCursor
	finder pane.Finder
}

// paintKey is all that decides a listing.
type paintKey struct {
	version, width int
	dark           bool
}

// show keeps the painting while the text is the same, and the cursor while the place is.
func (f *file) show(target view.Target) {
	was := f.target
	f.target = target
	if was.Place != target.Place || was.Label != target.Label {
		f.Line, f.Mark, f.scrolled, f.finder = max(target.Place.Start, 1), 0, false, pane.Finder{}
	}
	// The listing of a very long file holds only the lines around one place.
	unlisted := was.Place != target.Place && f.listing.Number(f.listing.Row(f.Line)) != f.Line
	if was.Place.Path != target.Place.Path || !bytes.Equal(was.Text, target.Text) || unlisted {
		f.version, f.listing, f.err = f.version+1, render.Listing{}, nil
	}
}

// layOut opens a little above the cursor's line, and from then on scrolls as little as keeps it in sight.
func (f *file) layOut(caption []string, height int) {
	f.caption, f.height = slices.Concat(caption, []string{""}), height-len(caption)-1
	if f.listing.Len() == 0 {
		return
	}
	row := f.listing.Row(f.Line)
	if !f.scrolled {
		f.top, f.scrolled = row-min(f.height/4, 6), true
	}
	f.top = pane.ClampTop(max(min(f.top, row), row-f.height+1), f.listing.Len(), f.height)
}

func (f *file) move(by int) {
	if f.listing.Len() > 0 {
		f.Line = f.listing.Number(f.listing.Row(f.Line + by))
	}
}

func (f *file) find(query string) {
	f.finder = pane.NewFinder(query, f.listing.Find(query), f.listing.Row(f.Line))
}

func (f *file) rows(t render.Theme, width int, focused bool) (rows []string, edge string) {
	if f.err != nil {
		return slices.Concat(f.caption, t.Wrap(pane.Sentence(f.err.Error()), t.Warn, width, "", "")), ""
	} else if f.listing.Len() == 0 {
		return f.caption, ""
	}
	gutter := render.Gutter{Cited: render.Range{Start: f.target.Place.Start, End: f.target.Place.End}}
	if focused {
		gutter.Cursor = f.Line
	}
	last := f.listing.Number(pane.PastTheEnd)
	position := fmt.Sprintf("line %d of %d", f.Line, last)
	if f.Mark != 0 {
		gutter.Selected = f.Selected()
		position = fmt.Sprintf("lines %d–%d of %d selected", gutter.Selected.Start, gutter.Selected.End, last)
	}
	rows = f.listing.Rows(f.top, f.height, gutter)
	f.finder.Mark(t, rows, f.top)
	return slices.Concat(f.caption, rows), pane.FrameText(t, f.finder.Status(), position)
}
