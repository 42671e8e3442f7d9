package evidence_test

import (
	"slices"
	"testing"

	"suspec-review/internal/evidence"
	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/model"
)

const lockGo, noteMd = evidencetest.LockGo, evidencetest.NoteMd

func TestFactsGoAsFarAsTheyAreNeeded(t *testing.T) {
	const draft = "findings/draft.md"
	c := evidencetest.New(t).Note(noteMd, "'lockCard' has no 'unlockCard'.").Note(draft, "'lockCard' goes by 'lockAfter'.").Commit("Write")
	c.Approve(noteMd, model.Request{}).Edit(lockGo, "lockCard", "freezeCard").Commit("Rename").Write("unstaged.go", "unlockCard()")
	_, approved := c.Read(noteMd)
	_, candidate := c.Read(draft)
	type found struct{ conflicts, causes, names, gone int }
	for needs, want := range map[evidence.Needs]found{
		{}:                {conflicts: 2, names: 1},
		{Causes: true}:    {conflicts: 2, causes: 1, names: 1},
		{GoneNames: true}: {conflicts: 2, names: 1, gone: 1},
		{Staged: true}:    {conflicts: 1, names: 1},
	} {
		facts := c.Reader().Facts([]*model.Item{approved, candidate}, needs)
		caused := slices.DeleteFunc(slices.Clone(facts[0].Drift), func(d model.Drift) bool { return d.Cause == nil })
		if got := (found{len(facts[0].Drift), len(caused), facts[1].Names.Found, facts[1].Names.Gone}); got != want {
			t.Errorf("%+v: got %+v, want %+v", needs, got, want)
		}
	}
}

func TestAnApprovalPinsWhatWasOpened(t *testing.T) {
	c := evidencetest.New(t).Write("a.go", "var retryLimit = 3\n").Note(noteMd, "See 'retryLimit' and 'pay/lock.go:5-7'.").Commit("Write")
	doc, it := c.Read(noteMd)
	r := c.Reader()
	opened := r.Open(doc, it, nil)
	before, _, _ := r.Approval(opened, model.Request{})
	for _, file := range []string{"a.go", lockGo} {
		seen := c.Reader().Open(doc, it, nil).Digest()
		if c.Edit(file, "3", "4").Reader().Open(doc, it, nil).Digest() == seen || opened.Blobs()[file] == "" {
			t.Errorf("an edit to %s would go unnoticed", file)
		}
	}
	if after, _, _ := r.Approval(opened, model.Request{}); !slices.Equal(before.Pins, after.Pins) || !slices.Equal(before.Mentions, after.Mentions) {
		t.Errorf("it pinned %v and %v, which was not opened", after.Pins, after.Mentions)
	}
}
