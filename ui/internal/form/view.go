package form

import (
	"fmt"
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
	"suspec-review/ui/internal/pane"
)

const (
	labelWidth = 11
	inlineRoom = 8 // what a field that shares a row needs beyond its label and value
	// A long text shows this many lines, and says that there is more. That leaves room for what is said of it.
	focusedLines, unfocusedLines = 6, 2
)

func (d *decision) title() string {
	action := map[model.Verb]string{
		model.Note: "Note on", model.Undo: "Undo", model.Merge: "Settle the merge of", model.Supersede: "Keep one",
	}[d.verb]
	switch {
	case d.excerpt != nil:
		return fmt.Sprintf("New record from lines %d–%d", d.excerpt.From, d.excerpt.To)
	case action == "", d.verb == model.Supersede && len(d.records) == 1:
		action = capital(d.verb.Phrase())
	}
	if len(d.records) > 1 {
		return strings.TrimSuffix(strings.TrimSuffix(action, " on"), " of") + ": " + phrase.Count(len(d.records), "record")
	}
	return action + " " + termtext.Line(pane.Quoted(d.records[0].Title))
}

// painter draws a form's rows.
type painter struct{ *Form }

// paint returns the form's rows, the row that has the focus, and the text cursor if there is one.
func (f painter) paint(t render.Theme, width int) (rows []string, focusRow int, cursor *tea.Position) {
	if f.intro != "" {
		intro := t.Wrap(f.intro, t.Muted, width, "", "")
		rows = intro[:min(len(intro), 3)]
	}
	var last *field
	for i, field := range f.fields {
		focused := i == f.focus
		if !f.asks(field) || field.optional && !focused && field.given() == "" || field.isListed() && last != nil && last.id == field.id {
			continue
		}
		if field.isListed() {
			focused = f.fields[f.focus].id == field.id
		}
		lead := label(t, field, focused, last)
		if field.inline && len(rows) > 0 && lipgloss.Width(rows[len(rows)-1]+field.label()+field.initial)+inlineRoom <= width {
			lead = rows[len(rows)-1] + "  " + labelStyle(t, field, focused).Render(field.label()) + " "
			rows = rows[:len(rows)-1]
		}
		indent := lipgloss.Width(lead)
		lines, at := f.paintValue(t, field, focused, width-indent)
		if focused {
			focusRow = len(rows) + at.Y
			if field.choices == nil {
				cursor = &tea.Position{X: indent + at.X, Y: focusRow}
			}
		}
		for _, line := range lines {
			rows, lead = append(rows, lead+line), strings.Repeat(" ", indent)
		}
		last = field
		if field.id == model.FieldRationale {
			rows = append(rows, f.paintProblems(t, width)...)
		}
		if focused && field.choices == nil { // what is said of a text is below it
			focusRow = len(rows) - 1
		}
	}
	if f.inspection != nil && f.approves() && f.fields.get(model.FieldWatch) == nil {
		rows = append(rows, t.Muted.Render(fmt.Sprintf("%-*snothing, so drift is not noticed", labelWidth, "Watch")))
	}
	return rows, focusRow, cursor
}

func labelStyle(t render.Theme, field *field, focused bool) lipgloss.Style {
	switch {
	case focused:
		return t.Selected
	case field.isUnanswered():
		return t.Warn
	}
	return t.Muted
}

func label(t render.Theme, field *field, focused bool, last *field) string {
	text := field.label()
	switch {
	case last != nil && last.id == field.id && !focused:
		text = ""
	case field.isUnanswered():
		text += " *"
	}
	return render.Fit(labelStyle(t, field, focused).Render(text), labelWidth)
}

func (f painter) paintProblems(t render.Theme, width int) []string {
	style := t.Warn
	if f.problems.refused {
		style = t.Bad
	}
	var rows []string
	for _, warning := range slices.Concat(f.warnings, f.plan.Warnings, stillLoaded(f.preview.loaded)) {
		rows = append(rows, t.Wrap(pane.Sentence(warning), t.Warn, width, t.Warn.Render("? "), "  ")...)
	}
	for _, problem := range f.problems.lines {
		rows = append(rows, t.Wrap(pane.Sentence(problem), style, width, style.Render("! "), "  ")...)
	}
	return rows
}

func (f painter) paintValue(t render.Theme, field *field, focused bool, width int) ([]string, tea.Position) {
	if field.isListed() {
		lines, row := f.paintList(t, f.fields.all(field.id), f.fields[f.focus], width)
		return lines, tea.Position{Y: row}
	} else if field.choices != nil {
		return paintChoice(t, field, focused, width), tea.Position{}
	}
	lines, at := field.text.Paint(t.Text, width)
	if field.text.Empty() {
		lines = []string{t.Faint.Render(termtext.Line(field.placeholder))}
	}
	if total := len(lines); !focused && total > unfocusedLines {
		lines = append(lines[:unfocusedLines-1], lines[unfocusedLines-1]+t.Muted.Render("…"))
	} else if total > focusedLines {
		top := pane.Within(at.Y-focusedLines/2, total, focusedLines)
		position := fmt.Sprintf("lines %d–%d of %d", top+1, top+focusedLines, total)
		lines, at.Y = append(lines[top:top+focusedLines], t.Muted.Render(position)), at.Y-top
	}
	if field.id == model.FieldPaths {
		lines = f.paintPathNotes(t, field, focused, lines, width)
	}
	return lines, at
}

// paintPathNotes adds to the paths how they can be completed, or else what they match.
func (f painter) paintPathNotes(t render.Theme, paths *field, focused bool, lines []string, width int) []string {
	last := len(lines) - 1
	if focused && len(f.paths.choices) > 0 {
		lines[last] += t.Faint.Render(termtext.Line(f.paths.completion))
		return append(lines, t.Muted.Render(termtext.Line(f.paths.listed())))
	}
	if len(f.preview.globs) == 0 || !slices.Equal(f.preview.globs, f.fields.globs()) {
		return lines
	}
	count := "matches " + phrase.Count(f.preview.matches, "file")
	if name := f.paths.stepName(paths); name != "" {
		count = name + ": " + count
	}
	switch room := width - len(count) - 2; {
	case lipgloss.Width(lines[last]) <= room:
		lines[last] += "  " + t.Muted.Render(count)
	case !focused && last > 0 && room > 0:
		lines[last] = render.Fit(lines[last], room) + "  " + t.Muted.Render(count)
	default:
		lines = append(lines, t.Muted.Render(count))
	}
	for _, warning := range f.preview.warnings {
		lines = append(lines, t.Wrap(pane.Sentence(warning), t.Warn, width, t.Warn.Render("? "), "  ")...)
	}
	return lines
}

// Height returns how many lines the form takes at a width, with its frame.
func (f *Form) Height(width int) int {
	rows, _, _ := painter{f}.paint(f.env.Theme, width-pane.FrameWidth)
	return len(rows) + pane.FrameHeight
}

// View draws the form, and says where on the screen its text cursor is.
func (f *Form) View(area image.Rectangle) ([]string, *tea.Position) {
	t := f.env.Theme
	rows, focusRow, cursor := painter{f}.paint(t, area.Dx()-pane.FrameWidth)
	height := max(area.Dy()-pane.FrameHeight, 1)
	top := max(0, focusRow-height+1)
	if cursor != nil {
		top = min(top, cursor.Y)
	}
	edge := "as " + termtext.Line(f.env.Reviewer)
	if f.session.signs() {
		edge = "signing " + edge
	}
	if below := len(rows) - top - height; below > 0 {
		edge = fmt.Sprintf("↓ %d more · %s", below, edge)
	}
	if f.state != editing {
		edge, cursor = "writing…", nil
	}
	if cursor != nil {
		cursor = &tea.Position{X: area.Min.X + 2 + cursor.X, Y: area.Min.Y + 1 + cursor.Y - top}
	}
	return t.Box(t.Selected.Render(f.title()), t.Muted.Render(edge), rows[min(top, len(rows)):], area.Dx(), area.Dy(), true), cursor
}
