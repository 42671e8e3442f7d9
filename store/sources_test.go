package store_test

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/model"
)

func TestOnlyStoredEvidenceIsLeftOutOfSuggestedPaths(t *testing.T) {
	c := emptyFolder(t).write("court/evidence/pool.go", refundCode).write("findings/evidence/run.txt", "It locked.\n").
		write(refunds, "# Pools\n\nThe pool in `court/evidence/pool.go` locks, as `findings/evidence/run.txt` shows.\n")
	d := c.inspect()
	if want := []string{"court/evidence/pool.go"}; len(d.Sources) != 2 || !slices.Equal(d.Suggested, want) {
		t.Errorf("of %d sources, the paths are %v, want %v", len(d.Sources), d.Suggested, want)
	}
}

func TestASourceThatMovedHoldsNothingBack(t *testing.T) {
	c := committed(t).decide(model.Promote).move(refundGo, "billing/repay.go").commit("Move")
	c.decide(model.Reverify).decide(model.Quarantine).decide(model.Release)
	w := c.open()
	_, err := w.Check(t.Context())
	c.ok(err)
	if held := w.HeldBack(t.Context(), maintainer); len(held) > 0 {
		t.Errorf("held back: %v", held)
	}
	c.decide(model.Promote)
}

func TestStoredEvidenceIsLeftToCommitEvenAfterAnUndo(t *testing.T) {
	const log = "findings/evidence/run.txt"
	c := committed(t).write(log, "It locked.\n").write(refunds, citing("`"+log+"` and `pay/refund.go:4-11`"))
	w := c.decide(model.Promote).decide(model.Undo).open()
	_, err := w.Load(t.Context())
	c.ok(err)
	pins := w.Snapshot().Item(refunds).History[0].PinPath()
	if got, want := w.Uncommitted(t.Context(), []string{refunds}), []string{".suspec-review/.gitattributes", pins, log, refunds}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnIndexThatGitCannotReadIsSaid(t *testing.T) {
	c := committed(t).write(".git/index", "damaged")
	says := func(notice string) bool { return strings.Contains(notice, "index file smaller than expected") }
	if notices := c.check().Notices; !slices.ContainsFunc(notices, says) || !says(c.inspect().Notice) {
		t.Errorf("the notices are %q", notices)
	}
}
