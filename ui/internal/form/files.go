package form

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/store"
	"suspec-review/ui/internal/detail"
	"suspec-review/ui/internal/pane"
)

// FileList is the pane that lists where a record applies. It lies over the record while
// the cursor is in the paths, so the reviewer's place in the record is kept. Its owner sets Area.
type FileList struct {
	Area   image.Rectangle
	Cursor detail.Cursor

	env       *pane.Env
	dismissed bool // the reviewer has turned back to the record
	painted   fileListKey
	painting  bool
}

// fileListKey is all that decides how the list is painted.
type fileListKey struct {
	fitting *store.Fitting
	matched *pathMatches
	width   int
	dark    bool
}

// sync paints the list off the key loop, since a glob can match every file of a large tree.
func (l *FileList) sync(fitting *store.Fitting, matched *pathMatches) tea.Cmd {
	key := fileListKey{fitting, matched, render.Inside(l.Area).Dx(), l.env.Dark}
	if l.Cursor.SetHeight(render.Inside(l.Area).Dy()); l.painting || key == l.painted {
		return nil
	}
	l.painting = true
	painter := l.env.Painter(key.width)
	return func() tea.Msg {
		page := painter.Fitting(fitting)
		if len(matched.globs) > 0 {
			page = painter.Boundary(matched.files, matched.outside(fitting))
		}
		return pane.Finish(func() {
			l.painting, l.painted = false, key
			l.Cursor.SetPage(page)
		})
	}
}

// View draws the pane.
func (l *FileList) View() []string {
	t := l.env.Theme
	rows, position := l.Cursor.Rows(t, "")
	return t.Box(t.Title.Render("Where it applies"), position, rows, l.Area.Dx(), l.Area.Dy(), false)
}
