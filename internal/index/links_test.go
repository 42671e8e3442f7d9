package index_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"suspec-review/internal/index"
	"suspec-review/model"
)

// randomRecord draws from few ids and claims, so that most records concern another.
func randomRecord(t *testing.T, random *rand.Rand, n int, rules *model.Rules) *model.Record {
	t.Helper()
	claims := []string{
		"The gateway locks the card after 3 failed refund attempts.",
		"The gateway locks the card after 5 failed refund attempts.",
		"Cache keys must include the locale of the shopper.",
		"Cache keys must not include the locale of the shopper.",
	}
	header := fmt.Sprintf("id: F%d\nfrom: R\npaths: [pay]\n", random.IntN(12))
	if random.IntN(3) == 0 {
		header += fmt.Sprintf("contradicts: [F%d]\n", random.IntN(12))
	}
	name := fmt.Sprintf("%02d.md", n)
	doc := model.Read("findings/"+name, name, "---\n"+header+"---\n\n# T\n\n"+claims[random.IntN(len(claims))]+"\n")
	histories := [][]model.Verb{
		nil, {model.Promote}, {model.Promote}, {model.Promote}, {model.Quarantine},
		{model.Promote, model.Stale}, {model.Promote, model.Reject}, {model.Promote, model.Quarantine},
	}
	for _, verb := range histories[random.IntN(len(histories))] {
		c := model.Case{Doc: doc, Item: model.Assess(doc.Record, rules, &model.Facts{}), Rules: rules}
		c.Evidence.Sources = []model.Source{{Cite: "seen", Kind: model.SourceRemark}}
		outcome, err := model.Decide(c, model.Request{Verb: verb, Reviewer: "maintainer@example.com", Rationale: "Read it.", Reason: model.ReasonSuspicious})
		if err != nil {
			t.Fatal(err)
		}
		doc = outcome.Doc
	}
	return doc.Record
}

func TestTheGateAndCheckRaiseTheSameFlags(t *testing.T) {
	rules := &model.Rules{Config: model.DefaultConfig(), Now: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)}
	seen := map[model.Code]bool{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		records, files := make([]*model.Record, 8), make([]index.File, 8)
		for n := range records {
			records[n] = randomRecord(t, random, n, rules)
			files[n].Record = records[n]
		}
		x := index.New(rules.Config)
		pass := x.Begin(index.Layout{}, rules)
		x.Replace(pass, files)
		items, facts := x.Unpaired(), make([]model.Facts, len(records))
		for i := range items {
			items[i] = model.Assess(records[i], rules, &facts[i])
		}
		x.ApplyCheck(pass, items, facts, index.Compare(items), nil)

		linker := index.NewLinker(records, rules)
		for _, it := range items {
			if !it.UnchangedSinceApproval() {
				continue // the gate judges no other record
			}
			gate, check := it.Among(linker.Links(it)), x.Snapshot().Item(it.Path)
			if !slices.Equal(gate.Flags, check.Flags) || gate.Active != check.Active {
				t.Fatalf("seed %d, %s:\ngate:  %v\ncheck: %v", seed, it.Path, gate.Flags, check.Flags)
			}
			for _, code := range gate.Flags.Codes() {
				seen[code] = true
			}
		}
	}
	if !seen[model.DuplicateID] || !seen[model.Duplicate] || !seen[model.Contradiction] {
		t.Errorf("the records raised only %v", seen)
	}
}
