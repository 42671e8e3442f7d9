package store_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"suspec-review/model"
	"suspec-review/store"
)

func TestADecisionIsRefusedIfWhatWasSeenHasChanged(t *testing.T) {
	for saying, change := range map[string]func(*checkout){
		"it has changed since":             func(c *checkout) { c.edit(refunds, "fourth", "fifth") },
		"a file that it cites has changed": func(c *checkout) { c.retryMore() },
		"it was last noted by main":        func(c *checkout) { c.decide(model.Note) },
		"its file is gone":                 func(c *checkout) { c.remove(refunds) },
	} {
		c, order := withoutGit(t), orderOf(model.Promote, refunds)
		order.Targets[0].Token = c.inspect().Token
		change(c)
		before := listing(c.check())
		err := c.try(order)
		if refusals := model.Refusals(err); len(refusals) != 1 || !refusals[0].Changed || listing(c.check()) != before {
			t.Errorf("%s: got %v", saying, err)
		}
		says(t, err, saying)
	}
}

// Signing happens between the plan and the write, so a signer can stand in for a racing editor.
func TestAChangeBetweenPlanAndWriteIsNotOverwritten(t *testing.T) {
	for _, file := range []string{refunds, refundGo} {
		c, order := withoutGit(t), orderOf(model.Promote, refunds)
		order.Sign = func([]byte) (string, error) {
			c.write(file, c.read(file)+"// saved just now\n")
			return "AAAA", nil
		}
		says(t, c.try(order), "changed since you looked")
		says(t, c.is("candidates").read(file), "saved just now")
	}
}

func TestADryRunWritesNothingAndGivesAToken(t *testing.T) {
	c, order := committed(t), orderOf(model.Promote, refunds)
	w := c.open()
	order.DryRun = true
	results, err := w.Decide(t.Context(), order)
	c.ok(err)
	c.is("candidates")
	order.DryRun, order.Targets[0].Token = false, results[0].Token
	_, err = w.Decide(t.Context(), order)
	if c.ok(err); c.read(refunds) != results[0].After || c.read(results[0].PinFiles[0].Path) != results[0].PinFiles[0].Text || verdict(w.Snapshot().Item(refunds)) != "active+" {
		t.Errorf("the dry run promised\n%s", results[0].After)
	}
	if status, _ := c.tryGit("status", "--porcelain"); status != "M "+refunds+"\n?? .suspec-review/" {
		t.Errorf("the checkout holds: %s", status)
	}
}

func TestAPreviewWaivesOnlyTheSignature(t *testing.T) {
	c, order := withoutGit(t).write(model.ConfigFile, "policy: {require_signature: true}"), orderOf(model.Promote, refunds)
	says(t, c.try(order), "policy.require_signature")
	order.Preview = true
	c.ok(c.try(order))
	says(t, c.is("candidates").write(model.ConfigFile, "policy: {min_sources: 2}").try(order), "policy.min_sources")
}

func TestUncommitted(t *testing.T) {
	c := withoutGit(t).write("findings/same.md", "# Same\n").init().commit("Start").decide(model.Note).write("findings/new.md", "# New\n")
	c.ok(os.Chtimes(c.path("findings/same.md"), c.now, c.now)) // which makes git want to refresh its index
	index := c.read(".git/index")
	got := c.open().Uncommitted(t.Context(), []string{"findings/new.md", refunds, "findings/same.md"})
	if !slices.Equal(got, []string{"findings/new.md", refunds}) || c.read(".git/index") != index {
		t.Errorf("got %v, or git's index was written", got)
	}
}

func TestABatchIsCheckedWholeAndUndoneAsOne(t *testing.T) {
	c := withoutGit(t).write("findings/a.md", finding("Ledgers close at midnight.", "")).write("findings/b.md", finding("", "#12"))
	all := []string{"findings/a.md", "findings/b.md", refunds}
	if refusals := model.Refusals(c.try(orderOf(model.Promote, all...))); len(refusals) != 2 {
		t.Errorf("got %v", refusals)
	}
	says(t, c.is("candidates").try(orderOf(model.Note, refunds, refunds)), "named twice")
	c.ok(c.try(orderOf(model.Quarantine, all...)))

	w := c.open()
	_, err := w.Load(t.Context())
	if c.ok(err); !slices.Equal(w.LastDecided(maintainer), all) {
		t.Errorf("the last decision was on %v", w.LastDecided(maintainer))
	}
	c.ok(c.try(orderOf(model.Undo, all...)))
	if n := len(c.check().Queue(model.QueueCandidates)); n != 3 {
		t.Errorf("%d came back", n)
	}
}

func TestRacingReviewersLoseNoDecision(t *testing.T) {
	c := withoutGit(t)
	var reviewers sync.WaitGroup
	for range 8 {
		w := c.open()
		reviewers.Go(func() {
			if _, err := w.Decide(t.Context(), orderOf(model.Note, refunds)); err != nil {
				t.Error(err)
			}
		})
	}
	if reviewers.Wait(); len(c.inspect().Item.History) != 8 {
		t.Errorf("got\n%s", c.read(refunds))
	}
}

func TestADecisionReadsTheConfigAfresh(t *testing.T) {
	c := withoutGit(t)
	w := c.open()
	for config, saying := range map[string]string{"policy: {min_sources: 2}": "policy.min_sources", "policy: {min_sauces: 2}": "unknown key"} {
		c.write(model.ConfigFile, config)
		_, err := w.Decide(t.Context(), orderOf(model.Promote, refunds))
		says(t, err, saying)
	}
}

func TestALongLivedWorkspaceSeesNewSources(t *testing.T) {
	c := committed(t).write(refunds, citing("`pay/new.go:4-11`"))
	w := c.open()
	_, err := w.Decide(t.Context(), orderOf(model.Promote, refunds))
	says(t, err, "no source reference")
	c.move(refundGo, "pay/new.go")
	_, err = w.Decide(t.Context(), orderOf(model.Promote, refunds))
	c.ok(err)
	c.move("pay/new.go", "pay/newer.go")
	_, err = w.Decide(t.Context(), orderOf(model.Reverify, refunds))
	c.ok(err)
	c.watches("pay/newer.go:4-11")
}

func TestLinkedRecordsAreListedAndNeverFollowed(t *testing.T) {
	outside := withoutGit(t)
	c := withoutGit(t).link("findings/link.md", outside.path(refunds)).link("findings/v1.2", outside.path("findings")).is("candidates")
	for _, path := range []string{"findings/link.md", "findings/v1.2"} {
		says(t, c.check().Item(path).Flags, "symbolic link")
		says(t, c.try(orderOf(model.Quarantine, path)), "symbolic link")
	}
	for _, path := range []string{"findings/v1.2/refunds.md", "findings/../pay/refund.go", "../" + refunds, outside.path(refunds)} {
		if _, err := c.open().Inspect(t.Context(), path); err == nil || c.try(orderOf(model.Quarantine, path)) == nil {
			t.Errorf("%s was opened", path)
		}
	}
	outside.is("candidates")
	if _, err := c.open().Inspect(t.Context(), "findings/gone.md"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestSupersedeNamesAnotherOpenRecord(t *testing.T) {
	c := withoutGit(t).write("findings/newer.md", "# Newer\n").write("findings/old.md", "---\nstatus: done\n---\n")
	for by, saying := range map[string]string{"refunds": "by itself", "old": "closed", "nothing": "no record is called"} {
		says(t, c.ask(model.Request{Verb: model.Supersede, By: by}), saying)
	}
	c.ok(c.ask(model.Request{Verb: model.Supersede, By: "new"}))
	says(t, c.is("closed").read(refunds), "superseded_by: newer\n")
}

func TestARealMergeIsSettledWithTheQuarantineKept(t *testing.T) {
	for _, style := range []string{"merge", "diff3"} {
		c := committed(t).git("switch", "-qc", "topic").decide(model.Quarantine).commit("Hold")
		c.git("switch", "-q", "main").decide(model.Promote).commit("Approve")
		_, err := c.tryGit("-c", "merge.conflictStyle="+style, "merge", "topic")
		says(t, err, "CONFLICT")
		c.is("conflicts merge-conflict").ok(c.ask(model.Request{Verb: model.Merge, Keep: model.Ours}))
		c.is("quarantined").commit("Merge").ok(c.ask(model.Request{Verb: model.Release, Promote: true}))
		c.is("active+").watches("pay/refund.go:4-11")
	}
}

func TestAnEditedRecordShowsWhatWasApproved(t *testing.T) {
	c := committed(t).decide(model.Promote).commit("Approve").edit(refunds, "fourth", "fifth").is("conflicts edited")
	says(t, *c.inspect().Earlier, "as approved", "fourth")
}

func TestProposalsCannotDisturbApprovedMemory(t *testing.T) {
	c := withoutGit(t).decide(model.Promote)
	c.write("findings/a.md", "---\nid: refunds\n---\nLedgers close at midnight.\n").write("findings/b.md", "---\ncontradicts: [refunds]\n---\nNot so.\n")
	c.write("findings/c.md", citing("#12")).is("active+")
	for path, code := range map[string]model.Code{"findings/a.md": model.DuplicateID, "findings/b.md": model.Contradiction, "findings/c.md": model.Duplicate} {
		says(t, verdict(c.check().Item(path)), string(code))
	}
	says(t, c.try(orderOf(model.Promote, "findings/a.md")), "has the same id")

	c.ok(c.try(orderOf(model.Promote, "findings/c.md")))
	c.is("conflicts+ duplicate").decide(model.Coexist).is("active+")
	c.edit("findings/c.md", "#12", "#13").ok(c.try(orderOf(model.Reverify, "findings/c.md")))
	c.is("conflicts+ duplicate")
}

func TestOneLessonSavedFiveTimesIsOneCluster(t *testing.T) {
	c := withoutGit(t)
	var copies []string
	for i, ending := range []string{"the fourth attempt", "a **fourth** attempt", "a fourth attempt (2026-03-01)", "a fourth attempt, as of 2 May 2026"} {
		copies = append(copies, fmt.Sprintf("findings/copy%d.md", i))
		c.write(copies[i], finding("The gateway locks the card on "+ending+".", "#12"))
	}
	c.ok(c.try(orderOf(model.Promote, append(copies, refunds)...)))
	queue := c.check().Queue(model.QueueConflicts)
	if len(queue) != 5 || queue[0].Group != queue[4].Group {
		t.Fatalf("got\n%s", listing(c.check()))
	}
	order := orderOf(model.Supersede, copies...)
	for i := range order.Targets {
		order.Targets[i].By = "refunds"
	}
	c.ok(c.try(order))
	c.is("active+")
}

func TestAnInterruptedBatch(t *testing.T) {
	for recovery, quarantined := range map[store.Recovery]int{store.Finish: 2, store.Discard: 1} {
		c := withoutGit(t).write("findings/one/a.md", "# A\n").write("findings/two/b.md", "# B\n").init()
		// A folder in the way of the second file's temporary name stops the batch there.
		sum := sha256.Sum256([]byte("b.md"))
		inTheWay := fmt.Sprintf("findings/two/.suspec-review-%x.tmp", sum[:8])
		c.write(inTheWay+"/x", "")
		says(t, c.try(orderOf(model.Quarantine, "findings/one/a.md", "findings/two/b.md", refunds)), "wrote 1 of 3")
		c.remove(inTheWay)
		says(t, c.edit(refunds, "fourth", "fifth").check().Notices, "2 of 3 decisions unwritten")

		steps, err := c.open().Interrupted(t.Context(), recovery)
		if c.ok(err); len(steps) != 3 || steps[0].Outcome != store.Written || steps[2].Outcome != store.Overtaken {
			t.Errorf("got %+v", steps)
		}
		if after := c.check(); len(after.Queue(model.QueueQuarantined)) != quarantined || strings.Contains(fmt.Sprint(after.Notices), "batch") {
			t.Errorf("got %v\n%s", after.Notices, listing(after))
		}
	}
}
