package detail

import (
	"strings"

	"suspec-review/internal/terminal/render"

	"charm.land/lipgloss/v2"
)

const titleIndent = 3

// View draws the pane.
func (p *Pane) View(focused bool) []string {
	names := tabbedViews()
	if p.overlay != "" {
		names = []View{p.overlay}
	}
	labels := make([]string, len(names))
	for i, name := range names {
		labels[i] = p.label(name)
	}
	body, position := p.body(render.Inside(p.Area).Dx())
	return p.env.Theme.Box(strings.Join(labels, " "), position, body, p.Area.Dx(), p.Area.Dy(), focused)
}

// label marks the present view with brackets, which are also the keys that turn it.
func (p *Pane) label(name View) string {
	if name == p.Current() {
		return p.env.Theme.Selected.Render("[" + string(name) + "]")
	}
	return p.env.Theme.Muted.Render(" " + string(name) + " ")
}

// ViewAt returns the view whose label is at a column of the screen.
func (p *Pane) ViewAt(x int) (View, bool) {
	x -= p.Area.Min.X + titleIndent
	for _, name := range tabbedViews() {
		if x -= lipgloss.Width(p.label(name)) + 1; x < 0 {
			return name, p.overlay == ""
		}
	}
	return "", false
}

// body returns the visible lines, and where they are in the whole.
func (p *Pane) body(width int) (lines []string, position string) {
	t := p.env.Theme
	if p.Item == nil {
		return nil, ""
	}
	if !p.Cursor.ready {
		lines = append(p.env.Painter(width).Header(p.Item), "")
		if _, err := p.Inspection(p.Item.Path); err != nil {
			return append(lines, t.Wrap(err.Error(), t.Bad, width, "", "")...), ""
		}
		return append(lines, t.Muted.Render("Reading its evidence…")), ""
	}
	if p.Reading {
		return p.Cursor.Rows(t, "mention")
	}
	return p.Cursor.Rows(t, "")
}
