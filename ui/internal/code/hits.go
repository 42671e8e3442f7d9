package code

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/ui/internal/pane"
)

// fileRow is a row of the list of hits that names the file of those below it.
const fileRow = -1

func (s *repoSearch) move(by int) { s.cursor = max(0, min(s.cursor+by, len(s.Hits)-1)) }

// hitAt returns the hit on a row or, for a file's row, its first.
func (s *repoSearch) hitAt(row int) int {
	if s.rows[row] == fileRow {
		row++
	}
	return s.rows[row]
}

func (s *repoSearch) click(y int) {
	if row := s.top + y; y >= 0 && row < len(s.rows) {
		s.cursor = s.hitAt(row)
	}
}

// layOut keeps the cursor in sight, with the row above it.
func (s *repoSearch) layOut(height int) {
	s.height = height
	if s.Notice != "" {
		s.height--
	}
	row := slices.Index(s.rows, s.cursor)
	s.top = pane.ClampTop(max(min(s.top, row-1), row-s.height+1), len(s.rows), s.height)
}

func (s *repoSearch) find(query string) {
	lines := make([]string, len(s.Hits))
	for i, hit := range s.Hits {
		lines[i] = termtext.Line(hit.Path + " " + hit.Text)
	}
	s.finder = pane.NewFinder(query, slices.CompactFunc(render.Find(lines, query), func(a, b render.Spot) bool { return a.Line == b.Line }), s.cursor)
}

func (s *repoSearch) view(t render.Theme, width int) (rows []string, edge string) {
	switch {
	case s.running:
		return []string{t.Muted.Render("Searching…")}, ""
	case s.err != nil:
		return t.Wrap(pane.Sentence(s.err.Error()), t.Warn, width, "", ""), ""
	case len(s.Hits) == 0:
		rows = t.Wrap("No source file holds this text. Records are not searched.", t.Text, width, "", "")
	default:
		edge = pane.FrameText(t, s.finder.Status(), fmt.Sprintf("%d of %s in %s", s.cursor+1, phrase.Count(len(s.Hits), "hit"), phrase.Count(s.Files, "file")))
		if s.Notice != "" {
			edge += t.Warn.Render(", not all")
		}
	}
	for row := s.top; row < min(s.top+s.height, len(s.rows)); row++ {
		// The top row always names its file, unless the cursor is on it.
		if i := s.hitAt(row); s.rows[row] == fileRow || row == s.top && i != s.cursor {
			path := termtext.Line(s.Hits[i].Path)
			rows = append(rows, t.Accent.Render(render.CutLeft(path, lipgloss.Width(path)-width)))
		} else {
			rows = append(rows, s.hitRow(t, i, width))
		}
	}
	if s.Notice != "" {
		rows = append(rows, t.Warn.Render(termtext.Line(pane.Sentence(s.Notice))))
	}
	return rows, edge
}

// hitRow cuts the start of a long line, if that brings its match into sight.
func (s *repoSearch) hitRow(t render.Theme, i, width int) string {
	gutter := t.Faint.Render(fmt.Sprintf("  %4d  ", s.Hits[i].Line))
	if i == s.cursor {
		gutter = t.Selected.Render(fmt.Sprintf("› %4d  ", s.Hits[i].Line))
	}
	text, room := termtext.Line(strings.TrimSpace(s.Hits[i].Text)), width-lipgloss.Width(gutter)
	if spots := render.Find([]string{text}, s.query); len(spots) > 0 && spots[0].To >= room {
		text = render.CutLeft(text, min(spots[0].From-room/4, lipgloss.Width(text)-room))
	}
	for _, spot := range render.Find([]string{text}, s.query) {
		text = t.Underline(text, spot)
	}
	return gutter + text
}
