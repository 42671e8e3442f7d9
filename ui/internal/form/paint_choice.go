package form

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
	"suspec-review/ui/internal/pane"
)

// choice marks the focus with ‹ and ›, so that it shows without colour.
func (p painter) choice(field *field, focused bool, width int) []string {
	style, text := p.Text, field.value()
	if focused {
		style = p.Selected
	}
	if field.labels != nil {
		return p.choiceRows(field, style, width)
	}
	if all := strings.Join(field.choices, "  "); field.showsAll && len(all)+2*len(field.choices) <= width {
		words := make([]string, len(field.choices))
		for i, choice := range field.choices {
			if i == field.chosen {
				words[i] = style.Render("‹" + termtext.Line(choice) + "›")
			} else {
				words[i] = p.Faint.Render(" " + termtext.Line(choice) + " ")
			}
		}
		return []string{strings.Join(words, " ")}
	}
	switch {
	case field.id == model.FieldDeliver:
		text = field.placeholder
	case text == widened:
		text = "[x] " + field.placeholder
	case field.isTickBox():
		text = "[" + text + "] " + field.placeholder
	case focused:
		text = strings.TrimSpace(field.placeholder + " ‹" + text + "›")
	default:
		text = strings.TrimSpace(field.placeholder + " " + text)
	}
	if focused && (field.isTickBox() || field.id == model.FieldDeliver) {
		text += " ‹"
	}
	return p.Wrap(text, style, max(width, 1), "", "")
}

// choiceRows gives each choice a row, and shows the few around the chosen one.
func (p painter) choiceRows(field *field, style lipgloss.Style, width int) []string {
	first := pane.ClampTop(field.chosen-listRows/2, len(field.labels), listRows)
	var rows []string
	for i := first; i < min(first+listRows, len(field.labels)); i++ {
		label := termtext.Line(field.labels[i])
		if i == field.chosen {
			rows = append(rows, render.Fit(style.Render("(•) "+label), width))
		} else {
			rows = append(rows, render.Fit(p.Muted.Render("( ) "+label), width))
		}
	}
	if len(field.labels) > listRows {
		rows = append(rows, p.Faint.Render(fmt.Sprintf("%d of %d", field.chosen+1, len(field.labels))))
	}
	return rows
}

// listRows is how many rows of a list are in sight at once.
const listRows = 5

// list draws fields that share a label, such as what is watched. Until tab reaches
// it, a long list is one line, to leave room for the evidence.
func (p painter) list(list fields, width int) (rows []string, focusRow int) {
	at := slices.Index(list, p.focused)
	switch id := list[0].id; {
	case at >= 0:
	case id == model.FieldDeliver:
		return []string{termtext.Line(p.plan.Summary())}, 0
	case id == model.FieldWatch && len(list) > 2:
		return p.Wrap(watchSummary(p.watches), p.Text, width, "", ""), 0
	case id == fieldPick && len(list) > 1:
		return []string{fmt.Sprintf("a file for each of %d names, to watch it", len(list))}, 0
	}
	first := pane.ClampTop(at-listRows/2, len(list), listRows)
	for _, field := range list[first:min(first+listRows, len(list))] {
		lines := p.choice(field, field == p.focused, width)
		if field == p.focused {
			focusRow = len(rows) + len(lines) - 1
		} else if len(lines) > 1 {
			lines = []string{render.Fit(lines[0]+" "+lines[1], width)}
		}
		rows = append(rows, lines...)
	}
	var below []string
	if len(list) > listRows {
		below = append(below, fmt.Sprintf("%d of %d", at+1, len(list)))
	}
	if list[0].id == model.FieldDeliver {
		below = append(below, p.plan.Summary())
	}
	if below != nil {
		rows = append(rows, p.Muted.Render(strings.Join(below, " · ")))
	}
	return rows, max(focusRow, min(len(rows)-1, listRows))
}
