package form_test

import (
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/ui/internal/form"
	"suspec-review/ui/internal/panetest"
)

func TestWhatTheReviewerLeavesAloneIsNotWritten(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "retries").sees("A fourth locks the card", "pay/**  only for 1 file", "[x] pay/refund.go:3")
	r.types("Read it.", "enter").sees("Promoted “Three attempts at most”. Wrote findings/retries.md")
	r.findsIn("retries", "status: accepted", "paths: [pay/**]", "pin: pay/refund.go:3", "not: \nclaim:", "not: \nscope:")
}

func TestNoFormOpensForADecisionThatCannotBeMade(t *testing.T) {
	r := newReviewer(t, "")
	r.opens(model.Release, "retries").sees("only a quarantined record is released", "not: Why")
	r.opens(model.Stale, "retries", "ttl").sees("Cannot mark stale “", "not: Why")
	r.opens(model.Promote, "nothing").sees("There is no record here to promote.", "not: Why")
	r.Env.Reviewer = ""
	r.opens(model.Promote, "retries").sees("--reviewer", "not: Why")
	r.Env.ReadOnly = func() bool { return true }
	r.opens(model.Note, "retries").sees("Your key is read-only.", "not: Why")
}

func TestARefusalGoesToTheFieldThatAnswersIt(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "mondays").sees("Origin *", "Source *", "not: Paths *", "not: Claim *", "not: ! ")
	r.types("Seen twice.", "enter").sees("! It does not say where it came from.").findsIn("mondays", undecided)
	// Each enter leaves the cursor in the next field that is missing.
	r.types("PR 4", "enter", "timed it myself", "enter")
	r.findsIn("mondays", "from: PR 4", "not: paths:", "- timed it myself", "status: accepted")
}

func TestPathsCanBeCorrectedButNotEmptied(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "retries").types("Read it.").tabsTo("Paths").types("ctrl+u", "tab", "enter")
	r.sees("not left empty", "removed only in its file", "not: wherever it fits").findsIn("retries", undecided)
	r.types("pay/refund.go", "enter").findsIn("retries", "- pay/refund.go", "status: accepted")
}

const twoTopics = `-- findings/topics.md --
---
from: PR 5
---
# Deploys are slow to show

## Lesson
Wait before you look.

## Aside
See ` + "`pay/refund.go:3`" + `.
`

func TestWhereItFitsFollowsTheSectionsAndTheSources(t *testing.T) {
	r := newReviewer(t, twoTopics).opens(model.Promote, "topics").sees("now 1 file: pay/refund.go")
	r.tabsTo("Scope").types("tab", "down", "space").sees("[ ] Aside", "It fits no file now")
	r.tabsTo("Source").types("web/cache.ts:1").sees("now 1 file: web/cache.ts", "not: fits no file")
}

func TestADecisionDoesNotWaitToLearnWhereItFits(t *testing.T) {
	r := newReviewer(t, twoTopics).opens(model.Promote, "topics").types("Read it.").tabsTo("Source")
	r.form.Update(tea.PasteMsg{Content: "web/cache.ts:1"})
	search := r.form.Sync() // it is not run until the form has closed
	r.sees("looking where that is").types("enter").findsIn("topics", "status: accepted", "not: paths:")
	panetest.Run(search)
}

func TestEscKeepsADraftButNotAnAcknowledgement(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "planted").types("Harmless.", "tab", "space").sees("[x] the instruction flag")
	r.types("esc").sees("Your draft is kept.").opens(model.Reject, "planted").sees("not: Harmless.")
	r.types("esc").opens(model.Promote, "planted").sees("Harmless.", "[ ] the instruction flag")
	r.types("enter").sees("is not acknowledged").findsIn("planted", undecided)
	r.types("space", "enter", "space", "enter").findsIn("planted", "ack=", "hidden-text", "instruction")
}

func TestAnEnterBeforeTheEvidenceIsReadWaitsForIt(t *testing.T) {
	r := newReviewer(t, "")
	r.form = r.forms.Open(model.Promote, form.Selection{Item: r.Find("retries")})
	for _, key := range panetest.Keys("Read it.", "enter") {
		if cmd, _ := r.form.Update(key); cmd != nil {
			t.Fatal("the write began before the evidence was read")
		}
	}
	r.settle(nil).findsIn("retries", "status: accepted")
}

func TestAChangeIsConfirmedOnlyAfterAPause(t *testing.T) {
	for file, text := range map[string]string{"findings/retries.md": "fourth", "pay/refund.go": "= 3"} {
		r := newReviewer(t, "").opens(model.Promote, "retries").types("Read it.")
		r.Edit(file, text, text+"0")
		r.types("enter").sees("changed since you looked", "Read it.").types("enter").sees("too soon to count")
		r.Now = r.Now.Add(time.Minute)
		r.sends(tea.KeyPressMsg{Code: tea.KeyEnter, IsRepeat: true}).findsIn("retries", undecided)
		r.Now = r.Now.Add(time.Second)
		r.types("enter").findsIn("retries", "status: accepted")
	}
}

func TestOnlyAnApprovalIsStoppedByASourceThatChangedJustBeforeItsKey(t *testing.T) {
	for verb, want := range map[model.Verb]string{model.Promote: undecided, model.Quarantine: "status: quarantined"} {
		r := newReviewer(t, "")
		seen, err := r.Backend.Inspect(t.Context(), "findings/retries.md")
		if err != nil {
			t.Fatal(err)
		}
		r.Edit("pay/refund.go", "= 3", "= 5")
		r.form = r.forms.Open(verb, form.Selection{Item: r.Find("retries"), Token: seen.Token})
		r.settle(nil).types("Read it.", "enter").findsIn("retries", want)
	}
}

func TestABatchIsBoundToTheSourcesThatItsPreviewSaw(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "retries", "ttl").types("Both read.")
	r.Edit("web/cache.ts", "300", "600")
	r.types("enter").sees("“Pages stay cached”: ", "has changed").findsIn("retries", undecided).findsIn("ttl", undecided)
}

func TestABatchLeavesOutTheRefusedOnlyWhenTold(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "retries", "mondays").types("Both read.", "enter", "enter")
	r.sees("Nothing was written.", "[ ] the 1 refused, and promote the other 1").findsIn("retries", undecided)
	r.types("space", "enter").findsIn("retries", "status: accepted").findsIn("mondays", undecided)
}

func TestWhatWasPickedInTheCodeGoesToItsOwnRecord(t *testing.T) {
	for _, names := range [][]string{{"retries"}, {"retries", "ttl"}} {
		r := newReviewer(t, "")
		r.forms.Amend(r.Find("retries"), model.FieldSource, "pay/refund.go:5")
		r.forms.Amend(r.Find("retries"), model.FieldWatch, "pay/refund.go:3")
		for range 2 { // the second time takes it back
			r.forms.Amend(r.Find("retries"), model.FieldHoldsWhile, "pay/** lacks USD")
		}
		r.opens(model.Promote, names...).types("Read it.", "enter")
		r.findsIn("retries", "pin: pay/refund.go:5", "unwatch: pay/refund.go:3", "not: USD").findsIn("ttl", "not: refund.go")
	}
}

func TestAReleaseAsksForProvenanceOnlyIfItPromotes(t *testing.T) {
	r := newReviewer(t, "").opens(model.Quarantine, "mondays").types("Unsure.", "enter")
	r.opens(model.Release, "mondays").types("Mended.", "tab").sees("not: Origin").types("right").sees("Origin *")
	r.types("left", "enter").findsIn("mondays", "status: candidate")
}

func TestUndoTakesBackTheLastBatchWhereverTheCursorIs(t *testing.T) {
	r := newReviewer(t, "").opens(model.Reject, "retries", "ttl").types("Old.", "enter")
	r.opens(model.Undo, "mondays").sees("You rejected 2 records").types("enter")
	r.findsIn("retries", "do=undo", "Decided by mistake.").findsIn("ttl", "do=undo").findsIn("mondays", undecided)
	if r.forms.CanUndo() {
		t.Error("the undo can be undone")
	}
}

func TestAWithheldRecordSaysWhereAgentsStillGetIt(t *testing.T) {
	r := newReviewer(t, "-- CLAUDE.md --\n@findings/ttl.md\n")
	r.opens(model.Quarantine, "ttl").sees("Agents will still get it from CLAUDE.md:1").types("esc")
	r.opens(model.Promote, "ttl").sees("not: CLAUDE.md")
}
