package model

import (
	"fmt"
	"slices"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/analysis/screening"
)

// Step is something that a note asks for and that deserves a second look, such as skipping a check.
type Step = screening.Step

// StepTerms returns the packages and hosts of the record's steps, as they are sought in the sources.
func (r *Record) StepTerms() (terms []mention.Term) {
	for _, step := range r.Steps {
		if step.Subject != "" {
			terms = append(terms, mention.Term{Kind: mention.Literal, Text: step.Subject})
		}
	}
	return terms
}

// checkSteps flags each step, but one about a package or a host only once that is known to be new.
func (it *Item) checkSteps(facts *Facts) {
	for _, step := range it.Steps {
		if step.Subject == "" || facts != nil && slices.Contains(facts.Unused, step.Subject) {
			it.RiskySteps = append(it.RiskySteps, step)
			it.Flags = append(it.Flags, Flag{Code: RiskyStep, Detail: fmt.Sprintf("line %d %s: %s", step.Line, step.Does(), step.Text), Line: step.Line})
		}
	}
}
