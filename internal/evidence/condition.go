package evidence

import (
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
	"suspec-review/model"
)

// An outcome is a condition, evaluated.
type outcome struct {
	holds   bool
	unknown bool         // the files that would settle it are not checked out
	at      anchor.Place // as [model.ConditionDrift] takes it
}

func (o outcome) drift(c mention.Condition) model.Drift {
	drift := model.ConditionDrift(c, o.at)
	if o.unknown {
		drift.Verdict, drift.NotChecked = anchor.Nearby, true
	}
	return drift
}

// evaluate fails a condition whose glob fits no file, even for "lacks": after a
// rename or with a mistyped path it would otherwise hold for ever.
func (v *codeView) evaluate(c mention.Condition) outcome {
	// Most conditions name one file, and need no list of them.
	if content, known := v.Read(c.Glob); content != nil {
		line := c.Line(content)
		return outcome{holds: (line == 0) == c.Lacks, at: lineOf(c.Glob, line)}
	} else if !known && c.Prefix() == c.Glob && v.reader.listing().all.Partial() {
		return outcome{unknown: true}
	}
	if holders := v.ask(names.Query{Condition: c}); len(holders) > 0 {
		content, _ := v.Read(holders[0].Path)
		return outcome{holds: !c.Lacks, at: lineOf(holders[0].Path, c.Line(content))} // with no line if it is binary
	}
	first := v.reader.listing().firstCovered(c)
	holds := c.Lacks && first != ""
	return outcome{holds: holds, unknown: !holds && (v.Partial() || first == "" && v.reader.listing().all.Partial()), at: anchor.Place{Path: first}}
}

func (l *listing) firstCovered(c mention.Condition) string {
	files := l.searched().List
	prefix := c.Prefix()
	first, _ := slices.BinarySearchFunc(files, prefix, func(f names.File, prefix string) int { return strings.Compare(f.Path, prefix) })
	for _, f := range files[first:] {
		if !strings.HasPrefix(f.Path, prefix) {
			break
		} else if c.Covers(f.Path) {
			return f.Path
		}
	}
	return ""
}

// conditions evaluates the entries of a holds_while.
func (v *codeView) conditions(texts []string) []Condition {
	var conditions []Condition
	for _, text := range texts {
		c, err := mention.ParseCondition(text)
		if err != nil {
			conditions = append(conditions, Condition{Text: text, Problem: err.Error()})
			continue
		}
		if slices.ContainsFunc(conditions, func(other Condition) bool { return other.Text == c.String() }) {
			continue
		}
		outcome := v.evaluate(c)
		condition := Condition{Text: c.String(), Holds: outcome.holds, Place: outcome.at}
		if outcome.at.Path != "" {
			condition.Source, _ = v.Read(outcome.at.Path)
		}
		if outcome.unknown {
			condition.Problem = "its files are not checked out here, so it cannot be checked"
		} else if !outcome.holds {
			condition.Problem = outcome.drift(c).Failure()
		}
		conditions = append(conditions, condition)
	}
	return conditions
}
