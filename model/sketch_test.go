package model_test

import (
	"testing"

	"suspec-review/internal/analysis/similar"
	"suspec-review/model"
)

func TestANoteThatStatesNoClaimIsADuplicateOnlyAsAWhole(t *testing.T) {
	const title, fact, rule = "# Cart limit\n\n", "The provider refuses carts of over forty items.\n\n", "Raise the limit for staff.\n\n"
	const stated = "---\nclaim: The provider refuses large carts.\n---\n"
	for name, c := range map[string]struct {
		a, b      string
		duplicate bool
	}{
		"paragraphs in another order": {title + fact + rule, title + rule + fact, true},
		"paragraphs as a list":        {title + fact + rule, title + "- " + fact + "- " + rule, true},
		"saved on two days":           {title + fact + "Checked on 2026-03-01.", title + fact + "Checked on 2026-04-02.", true},
		"a negation further down":     {title + fact + rule, title + fact + "Never raise the limit for staff.", false},
		"a negation in the title":     {"# Limit anheben\n\n" + fact, "# Limit nicht anheben\n\n" + fact, false},
		"one stated claim":            {stated + fact, stated + "It answered 413.", true},
	} {
		pairs := similar.Pairs([]similar.Item{{Sketch: model.Read("a.md", "a.md", c.a).Sketch}, {Sketch: model.Read("b.md", "b.md", c.b).Sketch}})
		if got := len(pairs) == 1 && pairs[0].Kind == similar.Duplicate; got != c.duplicate {
			t.Errorf("%s: got %v, want duplicate=%v", name, pairs, c.duplicate)
		}
	}
}
