package factcheck

import (
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/citation"
)

// Condition is an entry of a record's holds_while, evaluated.
type Condition struct {
	Text  string
	Holds bool
	// Problem says why it does not hold, cannot be read, or was not checked.
	Problem string
	// Place is the line that has the text, which for "lacks" is the offending one, or else a file that the glob fits.
	Place  anchor.Place
	Source []byte // the whole file at Place
	// Change is set when it has failed since the approval.
	Change *citation.Change
}

// Conditions evaluates the record's conditions, and any that a reviewer adds.
func (s *Survey) Conditions(added []string) []Condition {
	var conditions []Condition
	for _, text := range slices.Concat(s.item.HoldsWhile, added) {
		c, err := mention.ParseCondition(text)
		if err != nil {
			conditions = append(conditions, Condition{Text: text, Problem: err.Error()})
			continue
		}
		if slices.ContainsFunc(conditions, func(other Condition) bool { return other.Text == c.String() }) {
			continue
		}
		outcome := s.view.Evaluate(c)
		condition := Condition{Text: c.String(), Holds: outcome.Holds, Place: outcome.At}
		if outcome.At.Path != "" {
			condition.Source, _ = s.view.Read(outcome.At.Path)
		}
		if outcome.Unknown {
			condition.Problem = "its files are not checked out here, so it cannot be checked"
		} else if !outcome.Holds {
			condition.Problem = outcome.Drift(c).Failure()
		}
		conditions = append(conditions, condition)
	}
	return conditions
}
