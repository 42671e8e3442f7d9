package ui

import (
	"fmt"
	"strings"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/termtext"
	"suspec-review/keymap"
	"suspec-review/ui/internal/pane"
)

func (r *runBrowser) hints() []pane.Hint {
	switch {
	case r.lines != nil:
		return []pane.Hint{r.env.HintAs(keymap.Select, "start a range"), r.env.HintAs(keymap.Promote, "make a record of it"), r.env.Hint(keymap.Back)}
	case len(r.rows) == 0:
		return []pane.Hint{r.env.Hint(keymap.Back)}
	case r.rows[r.cursor].Artifact.Name == "":
		return []pane.Hint{r.env.HintAs(keymap.Focus, "its proposals"), r.env.Hint(keymap.Back)}
	}
	return []pane.Hint{r.env.HintAs(keymap.Focus, "choose lines"), r.env.Hint(keymap.Back)}
}

func (r *runBrowser) listView(width, height int) []string {
	t := r.env.Theme
	var body []string
	if len(r.rows) == 0 && !r.loading {
		body = t.Wrap("\nNo runs on this machine.\n\nA workflow starts one with `suspec-review run start`. "+
			"What it stores appears here, to be turned into records.", t.Muted, width-render.FrameWidth, "", "")
	}
	for i := max(0, min(r.cursor-height/2, len(r.rows)-height+render.FrameHeight)); i < len(r.rows) && len(body) < height; i++ {
		row, style, pointer := r.rows[i], t.Text, "  "
		if i == r.cursor {
			style, pointer = t.Selected, t.Selected.Render("▸ ")
		}
		name, about := "  "+row.Artifact.Name, fmt.Sprintf("%d B", row.Artifact.Bytes)
		if row.Artifact.Name == "" {
			name, about, style = row.Run.ID, view.Age(r.env.Workspace.Now().Sub(row.Run.Started)), style.Bold(true)
			if row.Run.Broken != "" {
				about = "unreadable"
			}
		}
		body = append(body, pane.LeftAndRight(pointer+style.Render(termtext.Line(name)), t.Muted.Render(about), width-render.FrameWidth))
	}
	return t.Box(t.Title.Render("Runs"), "", body, width, height, r.lines == nil)
}

func (r *runBrowser) artifactView(width, height int, focused bool) []string {
	t := r.env.Theme
	inner, room := width-render.FrameWidth, height-render.FrameHeight
	if len(r.rows) == 0 {
		return t.Box("", "", nil, width, height, false)
	}
	row := r.rows[r.cursor]
	if r.lines == nil {
		body := append(t.Wrap(row.Run.ID, t.Title, inner, "", ""), t.Wrap(row.Run.About(), t.Muted, inner, "", "")...)
		body = append(body, "")
		for _, fact := range view.RunFacts(row.Run, row.Artifacts, row.Deliveries, r.env.Snapshot.Items()) {
			body = append(body, t.Wrap(fact.Text, t.Text, inner, t.Muted.Render(fmt.Sprintf("%-10s", fact.Label)), strings.Repeat(" ", 10))...)
		}
		return t.Box("", "", body, width, height, false)
	}

	selected, cursor, digits := r.at.Selected(), r.at.Line-1, len(fmt.Sprint(len(r.lines)))
	paint := func(i int) []string {
		gutter, style := t.Faint.Render(fmt.Sprintf("  %*d ", digits, i+1)), t.Text
		if selected.Has(i + 1) {
			gutter, style = t.Selected.Render(fmt.Sprintf("▌ %*d ", digits, i+1)), t.Accent
		}
		// No more of a line is wrapped than could fill the pane.
		text := r.lines[i][:min(len(r.lines[i]), 4*max(inner*room, 0))]
		if lines := t.Wrap(text, style, inner, gutter, strings.Repeat(" ", digits+3)); len(lines) > 0 {
			return lines
		}
		return []string{gutter}
	}
	// The pane fills outwards from the cursor, which so stays in sight however lines wrap.
	body := paint(cursor)
	for above, below := cursor-1, cursor+1; len(body) < room && (above >= 0 || below < len(r.lines)); above, below = above-1, below+1 {
		if above >= 0 {
			lines := paint(above)
			body = append(lines[max(0, len(lines)-(room-len(body))):], body...)
		}
		if below < len(r.lines) {
			body = append(body, paint(below)...)
		}
	}
	position := t.Muted.Render(fmt.Sprintf("lines %d–%d of %d", selected.Start, selected.End, len(r.lines)))
	return t.Box(t.Title.Render(termtext.Line(row.Artifact.Name)), position, body, width, height, focused)
}
