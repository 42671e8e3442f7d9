package form

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

// listRows is how many rows of a list are in sight at once.
const listRows = 5

// paintList draws fields that share a label, such as what is watched. Until tab reaches
// it, a long list is one line, to leave room for the evidence. focused is nil until then.
func (f painter) paintList(t render.Theme, list fields, focused *field, width int) (rows []string, focusRow int) {
	at := slices.Index(list, focused)
	switch id := list[0].id; {
	case at >= 0:
	case id == model.FieldDeliver:
		return []string{termtext.Line(f.plan.Summary())}, 0
	case id == model.FieldWatch && len(list) > 2:
		return t.Wrap(watchSummary(f.watches), t.Text, width, "", ""), 0
	case id == fieldPick && len(list) > 1:
		return []string{fmt.Sprintf("a file for each of %d names, to watch it", len(list))}, 0
	}
	first := max(0, min(at-listRows/2, len(list)-listRows))
	for _, field := range list[first:min(first+listRows, len(list))] {
		lines := paintChoice(t, field, field == focused, width)
		if field == focused {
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
		below = append(below, f.plan.Summary())
	}
	if below != nil {
		rows = append(rows, t.Muted.Render(strings.Join(below, " · ")))
	}
	return rows, max(focusRow, min(len(rows)-1, listRows))
}
