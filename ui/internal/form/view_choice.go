package form

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

// paintChoice marks the focus with ‹ and ›, so that it shows without colour.
func paintChoice(t render.Theme, field *field, focused bool, width int) []string {
	style, text := t.Text, field.value()
	if focused {
		style = t.Selected
	}
	if field.labels != nil {
		return paintListed(t, field, style, width)
	}
	if all := strings.Join(field.choices, "  "); field.spelled && len(all)+2*len(field.choices) <= width {
		words := make([]string, len(field.choices))
		for i, choice := range field.choices {
			if i == field.chosen {
				words[i] = style.Render("‹" + termtext.Line(choice) + "›")
			} else {
				words[i] = t.Faint.Render(" " + termtext.Line(choice) + " ")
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
	return t.Wrap(text, style, max(width, 1), "", "")
}

// paintListed gives each choice a row, and shows the few around the chosen one.
func paintListed(t render.Theme, field *field, style lipgloss.Style, width int) []string {
	const shown = 5
	first := max(0, min(field.chosen-shown/2, len(field.labels)-shown))
	var rows []string
	for i := first; i < min(first+shown, len(field.labels)); i++ {
		label := termtext.Line(field.labels[i])
		if i == field.chosen {
			rows = append(rows, render.Fit(style.Render("(•) "+label), width))
		} else {
			rows = append(rows, render.Fit(t.Muted.Render("( ) "+label), width))
		}
	}
	if len(field.labels) > shown {
		rows = append(rows, t.Faint.Render(fmt.Sprintf("%d of %d", field.chosen+1, len(field.labels))))
	}
	return rows
}
