package list

import (
	"fmt"
	"strings"

	"suspec-review/internal/terminal/filter"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/termtext"
	"suspec-review/keymap"
	"suspec-review/ui/internal/pane"
)

// ScrollToCursor moves the window as little as will show the cursor and leave no room unused.
func (l *List) ScrollToCursor(height int) {
	l.top = max(min(l.top, l.cursor), l.cursor-max(height, 0)/RowHeight, 0)
	for l.top < l.cursor && l.end(l.top, height) <= l.cursor {
		l.top++
	}
	for l.top > 0 && l.end(l.top-1, height) == len(l.rows) {
		l.top--
	}
}

// Click puts the cursor on the row that is drawn on a line of the pane, and reports whether there is one.
func (l *List) Click(line int) bool {
	for i := l.top; i < len(l.rows) && line >= 0; i++ {
		if line -= l.linesOf(i, l.top); line < 0 {
			l.cursor = i
			return true
		}
	}
	return false
}

// Position says which row the cursor is on, of how many.
func (l *List) Position() string {
	if len(l.rows) == 0 {
		return ""
	}
	return l.env.Theme.Muted.Render(fmt.Sprintf("%d/%d ", l.cursor+1, len(l.rows)))
}

// View draws the pane. readers names the colleagues who are looking at a record.
func (l *List) View(width, height int, focused bool, readers func(path string) string) []string {
	t := l.env.Theme
	return t.Box(l.title(), l.selectedCount(), l.body(width-render.FrameWidth, height-render.FrameHeight, readers), width, height, focused)
}

func (l *List) selectedCount() string {
	if len(l.Selected) == 0 {
		return ""
	}
	count, elsewhere := fmt.Sprintf("%d selected", len(l.Selected)), 0
	for _, it := range l.Selected {
		if it.Queue != l.queue {
			elsewhere++
		}
	}
	if elsewhere > 0 {
		count += fmt.Sprintf(", %d in other queues", elsewhere)
	}
	return l.env.Theme.Selected.Render(count)
}

// body paints only the rows that are visible.
func (l *List) body(width, height int, readers func(path string) string) []string {
	t := l.env.Theme
	if len(l.rows) == 0 {
		return append([]string{""}, t.Wrap(l.whyEmpty(), t.Muted, width, "", "")...)
	}
	query := filter.Parse(l.query)
	var lines []string
	for i := l.top; i < max(l.end(l.top, height), l.top+1); i++ {
		if title := l.heading(i, l.top); title != "" && height > RowHeight {
			if i > l.top {
				lines = append(lines, "")
			}
			start, end := l.groupAround(i)
			lines = append(lines, pane.LeftAndRight(t.Title.Render(termtext.Line(title)), t.Muted.Render(fmt.Sprint(end-start)), width))
		}
		lines = append(lines, l.row(l.rows[i], query, readers(l.rows[i].Path), width)...)
	}
	return lines
}

func (l *List) title() string {
	t := l.env.Theme
	title := t.Title.Render(pane.Capital(l.queue))
	if l.comparison.Since != "" {
		title += t.Accent.Render(" since " + termtext.Line(l.comparison.Since))
	}
	if l.order != byRisk {
		title += t.Muted.Render(" by " + string(l.order))
	}
	if l.query != "" {
		title += " " + t.Accent.Render("/"+termtext.Line(l.query))
	}
	return title
}

func (l *List) whyEmpty() string {
	mistake := view.Mistake(filter.Parse(l.query))
	switch total := len(l.comparison.Queue(l.snapshot, l.queue)); {
	case !l.snapshot.Loaded:
		return "Reading the findings…"
	case l.comparison.Since != "" && l.comparison.Changes == nil:
		return "Comparing with " + l.comparison.Since + "…"
	case l.comparison.Since != "" && len(l.comparison.Changes.Records) == 0:
		return "No record was added, edited, decided or disturbed since " + l.comparison.Since + "."
	case l.comparison.Since != "" && total == 0:
		return "The change since " + l.comparison.Since + " touches no record of this queue."
	case len(l.snapshot.Items()) == 0:
		return "No findings yet.\n\nSave a lesson as a Markdown file in " + l.env.Workspace.Folders()[0] + "/ and it appears here. " +
			"An agent can do that with `suspec-review propose`.\n\nTo look around first, run `suspec-review demo`."
	case mistake != nil:
		return pane.Sentence(mistake.Error())
	case len(l.elsewhere) > 0:
		return fmt.Sprintf("None of the %d here matches the filter. It matches %s.\n\n%s clears it.", total, strings.Join(l.elsewhere, ", "), l.env.Key(keymap.Back))
	case total > 0:
		return fmt.Sprintf("None of the %d here matches the filter, nor does any other record.\n\n%s clears it.", total, l.env.Key(keymap.Back))
	case !l.snapshot.Checked:
		return "Still checking…"
	}
	return "Nothing here.\n\nThis queue holds " + pane.QueuePurpose(l.queue) + "."
}
