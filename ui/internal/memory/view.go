package memory

import (
	"fmt"
	"image"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/filter"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
	"suspec-review/ui/internal/pane"
)

// areas returns where the list and the answer are. In a narrow terminal each has all the room.
func (s *Screen) areas() (list, answer image.Rectangle) {
	list, answer = s.Area, s.Area
	if s.env.Split() {
		list.Max.X = s.env.ListWidth()
		answer.Min.X = list.Max.X
	}
	return list, answer
}

// View draws the screen, as the columns that are in sight.
func (s *Screen) View() (columns [][]string) {
	list, answer := s.areas()
	if s.env.Split() || !s.reading {
		columns = append(columns, s.picker.view(s.env.Theme, list, !s.reading))
	}
	if s.env.Split() || s.reading {
		columns = append(columns, s.answer.view(s.env.Theme, answer, s.reading))
	}
	return columns
}

// Mouse takes a click or a turn of the wheel, which moves by some lines.
func (s *Screen) Mouse(mouse tea.Mouse, lines int) {
	at := image.Pt(mouse.X, mouse.Y)
	list, answer := s.areas()
	onList := at.In(list) && (s.env.Split() || !s.reading)
	switch row := s.picker.top + at.Y - render.Inside(list).Min.Y; {
	case !at.In(s.Area):
	case lines != 0 && onList:
		s.picker.move(lines)
	case lines != 0:
		s.answer.cursor.Scroll(lines)
	case !onList:
		cell := at.Sub(render.Inside(answer).Min)
		s.answer.cursor.Click(cell.X, cell.Y)
		s.reading = true
	case at.In(render.Inside(list)) && row < len(s.picker.shown):
		// A click on the file under the cursor opens it.
		s.picker.cursor, s.reading, s.search = row, row == s.picker.cursor, nil
	}
}

func (a *answer) view(t render.Theme, area image.Rectangle, focused bool) []string {
	stopWord := ""
	if _, inSight := a.cursor.StopInSight(); inSight && focused {
		stopWord = "record"
	}
	rows, position := a.cursor.Rows(t, stopWord)
	title := "What an agent gets"
	if a.file != "" {
		title += " for " + termtext.Line(path.Base(a.file))
	}
	if a.painted.file != a.file {
		rows = []string{t.Muted.Render("Asking…")}
	}
	return t.Box(t.Title.Render(title), position, rows, area.Dx(), area.Dy(), focused)
}

func (p *picker) view(t render.Theme, area image.Rectangle, focused bool) []string {
	width, query := render.Inside(area).Dx(), filter.Parse(p.query.Value())
	var rows []string
	for i := p.top; i < min(p.top+p.height, len(p.shown)); i++ {
		rows = append(rows, p.row(t, query, i, width))
	}
	position := fmt.Sprintf("%d of %d", p.cursor+1, len(p.shown))
	if len(p.shown) == 0 {
		rows, position = t.Wrap(p.whyEmpty(), t.Muted, width, "", ""), ""
	} else if p.restricted {
		position = "read-only: this record's files · " + position
	}
	return t.Box(t.Title.Render("Pick a file, to see what an agent gets"), pane.FrameText(t, position), rows, area.Dx(), area.Dy(), focused)
}

// row puts a file's name first, so that a long path cuts off only its folders.
func (p *picker) row(t render.Theme, query filter.Query, i, width int) string {
	folder, name := path.Split(termtext.Line(p.shown[i]))
	pointer, style := "  ", t.Text
	if i == p.cursor {
		pointer, style = t.Selected.Render("▸ "), t.Selected
	}
	left, why := pointer+t.Highlight(name, query.Offsets(name), style)+"  ", ""
	if at := slices.IndexFunc(p.suggested, func(s Suggestion) bool { return s.File == p.shown[i] }); at >= 0 {
		why = p.suggested[at].Why
	}
	// The last folders tell files of one name apart best.
	room := width - lipgloss.Width(left+why) - 1
	if room < len("…/folder/") {
		why, room = "", width-lipgloss.Width(left)
	}
	left += t.Muted.Render(render.CutLeft(folder, lipgloss.Width(folder)-room))
	if why == "" {
		return left
	}
	return pane.LeftAndRight(left, t.Accent.Render(why), width)
}

func (p *picker) whyEmpty() string {
	switch {
	case p.loading:
		return "Listing the files…"
	case p.restricted:
		return "Your key is read-only, so you can pick only a file that the record under the cursor points at."
	case len(p.files) == 0:
		return "The workspace has no source file."
	}
	return "No source file matches. Records, and what git ignores, are not listed."
}
