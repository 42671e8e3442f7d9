package view

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// foldedSteps is how many steps are quoted until the view is unfolded, so that the note stays in sight.
const foldedSteps = 3

// steps lists what a note asks for that deserves a second look.
func (p *page) steps(steps []model.Step) {
	if len(steps) == 0 {
		return
	}
	style, mark := Tone(p.Theme, model.RiskyStep)
	p.hang(style.Render(mark+" "), style, "it asks for "+phrase.Count(len(steps), "risky step")+":")
	for i, step := range steps {
		if rest := steps[i:]; i == foldedSteps && len(rest) > 1 && !p.Expanded {
			p.hang(style.Render("  - "), p.Theme.Text, fmt.Sprintf("and %d more: %s%s", len(rest), kindsOf(rest), p.unfoldHint()))
			break
		}
		p.hang(style.Render("  - "), p.Theme.Text, fmt.Sprintf("line %d %s: %s", step.Line, step.Does(), step.Text))
	}
}

func kindsOf(steps []model.Step) string {
	var kinds []string
	for _, step := range steps {
		if kind := strings.ReplaceAll(string(step.Kind), "-", " "); !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return strings.Join(kinds, ", ")
}
