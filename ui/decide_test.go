package ui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/ui/internal/panetest"
)

func TestKeyTypeEnterIsAWholePromotion(t *testing.T) {
	s := newProject(t).open(80, 24).press("j", "p")
	s.sees("Without the locale", "as "+maintainer, "web/**  only for 2 files", "[x] web/cache.ts:1-3")
	s.press("Read the key.", "enter")
	s.holds("findings/locale.md", "status: accepted   # candidate | accepted", maintainer+": Read the key.")
	s.holds(s.pins("findings/locale.md"), "pin: web/cache.ts:1-3")
	s.sees("Promoted. Wrote findings/locale.md; u undoes it.", "▸ Pages stay cached")

	want := []string{"1 decision:", "  promoted      Cache keys include the locale", "", "Left to commit:", "  " + s.pins("findings/locale.md"), "  findings/locale.md"}
	if got := s.console.Summary(t.Context()); !slices.Equal(got, want) {
		t.Errorf("summary = %q", got)
	}
}

func TestAQuickTypistsKeysLandInOrder(t *testing.T) {
	s := newProject(t).open(80, 24)
	s.send(panetest.Keys("/", "locale", "enter", "p", "First.", "enter", "esc", "/", "mondays", "enter", "d", "Second.", "enter")...)
	s.holds("findings/locale.md", "accepted — "+maintainer+": First.")
	s.holds("findings/mondays.md", "rejected — "+maintainer+": Second.")
}

func TestKeysTypedAfterARefusedDecisionAreDropped(t *testing.T) {
	s := newProject(t).open(80, 24).goTo("mondays")
	s.send(panetest.Keys("p", "Fine.", "enter", "esc", "esc", "x", "Meant for the next.", "enter")...)
	s.sees("Promote", "Fine.").seesNo("Meant for")
	s.lacks("findings/mondays.md", "Status history")
}

func TestTheFormAsksForWhatIsMissing(t *testing.T) {
	s := newProject(t).open(120, 40).goTo("mondays").press("p", "Seen it twice.", "enter")
	s.sees("It has no source reference (policy.min_sources)", "Origin *", "Source *").seesNo("Paths *")
	s.lacks("findings/mondays.md", "status")

	s.press("PR #44", "ctrl+r", "tab", "timed it myself", "enter")
	s.holds("findings/mondays.md", `from: "PR #44"`, `- "**"`, "- timed it myself", "status: accepted")
	s.press("esc", "5").sees("drift not watched")
}

func TestABlankRationaleWritesNothing(t *testing.T) {
	s := newProject(t).open(80, 24).press("j", "p", "space", "enter").sees("Say why")
	s.lacks("findings/locale.md", "Status history")
}

func TestSourcesCanBePickedWidenedAndUnticked(t *testing.T) {
	s := newProject(t).open(120, 40).goTo("five minutes").press("p", "Checked.")
	s.sees("web/cache.ts:5 ttl", "util.ts could be 2 files")
	s.tabTo("‹none of them›").press("right", "right", "tab", "left").sees("watch web/util.ts", "[x] web/cache.ts: any change", "[x] web/util.ts", "now 2 files: ")
	s.press("enter")
	s.holds("findings/ttl.md", "from: commit ")
	s.holds(s.pins("findings/ttl.md"), "pin: web/cache.ts v=2 watch=all", "pin: web/util.ts")
	s.lacks("findings/ttl.md", "paths:")

	s.goTo("locale").press("p", "Checked.").tabTo("space drop").press("space").sees("[ ] web/cache.ts:1-3").press("enter")
	s.holds(s.pins("findings/locale.md"), "unwatch: web/cache.ts:1-3")
	s.lacks("findings/locale.md", "pin:")
}

func TestScopeAndKindAreSetInTheForm(t *testing.T) {
	s := newProject(t).open(80, 24).goTo("locale").press("p", "Checked.", "tab", "tab", "tab", "space", "tab", "right", "tab", "ctrl+u", "class:web", "enter")
	s.holds("findings/locale.md", "kind: fragile-file", "confidence: high", "scope: class:web")
	s.press("5").goTo("scope:class:web").sees("Cache keys include", "class:web").seesNo("euros")
}

func TestScreeningMustBeAcknowledged(t *testing.T) {
	s := newProject(t).open(120, 40).sees("Flagged by screening", "[hidden text]")
	s.press("p", "It is a joke.", "enter").sees("is not acknowledged")
	s.lacks("findings/planted.md", "Status history")
	s.press("space", "tab", "space", "enter")
	s.holds("findings/planted.md", "ack=", "instruction", "hidden-text", "status: accepted")
}

func TestQuarantineAndRelease(t *testing.T) {
	p := newProject(t)
	p.write(model.ConfigFile, "policy: {quarantine_window: 3d}\n")
	s := p.open(80, 24).goTo("mondays").press("x").sees("‹unsupported›").press("No evidence.", "enter", "2")
	s.sees("unsupported · 3d left").press("p").reads("It is quarantined; release it first.")
	s.press("r", "Now.", "enter").sees("(policy.quarantine_window)")

	s.press("esc").seesNo("edited since")
	s.edit("findings/mondays.md", "probably", "certainly")
	s.wait(73 * time.Hour)
	s = s.open(80, 24).press("2").sees("edited since").press("]").sees("as quarantined → now", "+ Timeouts there are certainly")
	s.press("r", "Mended.", "enter").sees("Released")
	s.holds("findings/mondays.md", "status: candidate")
	s.lacks("findings/mondays.md", "quarantine_reason")
}

func TestAReleaseCanGoOnToPromote(t *testing.T) {
	p := newProject(t)
	p.decide("locale", model.Request{Verb: model.Quarantine, Reason: model.ReasonSuspicious})
	s := p.open(80, 24).press("2", "r", "It is sound.").seesNo("Claim").press("tab", "right").sees("Claim").press("enter")
	s.holds("findings/locale.md", "do=release", "do=promote")
	s.press("u", "enter").sees("[2 Quarantined 1]")
}

func TestOneCommitsConflictsAreSettledAndUndoneAsOne(t *testing.T) {
	s := newProject(t).open(160, 45).press("4").sees("Raise the retry limit", "Three was too few", "-     for i := 0; i < 3", "+     for i := 0; i < 5")
	s.press("a").sees("2 selected").press("s", "Five now.", "enter").sees("Marked stale 2 records", "3 Stale 2")
	s.press("u").sees("Undo: 2 records").press("enter").sees("[4 Conflicts 2]")
	s.holds("findings/retries.md", "status: accepted", "do=undo")
	s.press("u").sees("is not undone")

	s.press("a", "v", "up").sees("Decided by mistake.").press("up").sees("Five now.").press("enter").sees("5 Active 3")
}

func TestEscKeepsTheDraft(t *testing.T) {
	s := newProject(t).open(80, 24).press("j", "p", "Half a thought", "tab", "ctrl+u", "A better claim.", "esc").sees("draft is kept")
	s.press("j", "p").seesNo("Half a thought").press("esc", "k", "p").sees("Half a thought", "A better claim.")
}

func TestTheDiffShowsThePendingPatch(t *testing.T) {
	newProject(t).open(160, 45).press("j", "x", "Not so.", "ctrl+t").sees("what this decision writes", "+ status: quarantined", "+ rationale: Not so.")
}

func TestAKeyThatDoesNotApplySaysWhy(t *testing.T) {
	s := newProject(t).open(80, 24)
	s.press("r").reads("only a quarantined record is released").press("v").reads("promote it instead").press("u").sees("you have made no decision")
	s.press("3", "p").reads("There is no record here to promote").press("1").goTo("zzz").sees("None of the 5").press("x").reads("no record here")
	s.press("esc", "z").sees("That key does nothing")
	s.open(80, 24, func(o *Options) { o.Reviewer = "" }).press("p").sees("No reviewer is named")
	s.open(80, 24, func(o *Options) { o.ReadOnly = func() bool { return true } }).seesNo("promote").press("x").sees("read-only")
}

func TestPastedTextIsText(t *testing.T) {
	s := newProject(t).open(80, 24).send(tea.PasteMsg{Content: "dgone\rq"}).sees("not run as keys")
	s.press("n").send(tea.PasteMsg{Content: "one\nstatus: accepted\rtwo"}).sees("Note")
	s.lacks("findings/planted.md", "Status history")
	s.press("tab", "right", "right", "enter").sees("Snoozed")
	s.holds("findings/planted.md", ": one status: accepted two\n", "snooze=")
}

func TestAFailedWriteKeepsTheRationale(t *testing.T) {
	s := newProject(t).open(80, 24).press("j", "x", "Worth keeping.")
	file := filepath.Join(s.dir, "findings", "locale.md")
	s.must(os.Chmod(file, 0o444))
	s.press("enter").sees("read-only", "Worth keeping.")
	s.must(os.Chmod(file, 0o644))
	s.press("enter").holds("findings/locale.md", "Worth keeping.")
}

func TestAMissingKeyFailsBeforeAnythingIsWritten(t *testing.T) {
	p := newProject(t)
	p.write(model.ConfigFile, "policy: {require_signature: true}\n")
	s := p.open(120, 40, func(o *Options) {
		o.Signer = func(context.Context) (func([]byte) (string, error), func(), error) {
			return nil, nil, errors.New("no agent")
		}
	})
	s.goTo("locale").press("x", "Odd.", "ctrl+t").sees("signing as", "what this decision writes").seesNo("must be signed")
	s.press("enter").sees("No agent", "Odd.")
	s.lacks("findings/locale.md", "Status history")
}

func TestDuplicatesAreSettledByOneDecision(t *testing.T) {
	p := newProject(t)
	for _, name := range []string{"copy1", "copy2"} {
		p.write("findings/"+name+".md", strings.Replace(p.read("findings/locale.md"), "id: locale", "id: "+name, 1))
	}
	s := p.open(160, 45).goTo("flag:duplicate").sees("This record", "│ Cache keys include the locale").press("S").sees("Keep one: 3 records")
	s.press("The first says it.", "enter").sees("Superseded 2 records")
	s.holds("findings/copy1.md", "superseded_by: locale")
	s.lacks("findings/locale.md", "Status history")

	s.press("u", "enter", "b", "Both are useful.", "enter").press("b", "This too.", "enter").sees("None of the 7")
}

func TestAHalfMergedFileIsSettledByChoosingASide(t *testing.T) {
	p := newProject(t)
	p.git("switch", "-q", "-c", "other")
	p.decide("locale", model.Request{Verb: model.Reject})
	p.commit("Reject it")
	p.git("switch", "-q", "main")
	p.decide("locale", model.Request{Verb: model.Promote})
	p.commit("Promote it")
	p.mergeWithConflicts("other")

	s := p.open(160, 45).press("4").goTo("flag:merge-conflict").sees("ours (checked out): accepted", "theirs (coming in): rejected")
	s.press("p").reads("settle the merge first").press("m", "They knew more.").sees("(•) theirs: rejected by "+colleague, "( ) ours: accepted")
	s.press("tab", "down").sees("(•) ours").press("up", "enter").sees("It is in Closed", "git add")
	s.holds("findings/locale.md", "status: rejected", "do=promote", "do=reject", "do=merge")
}

func TestADecisionAndAnEditAreBothKeptByDefault(t *testing.T) {
	p := newProject(t)
	p.git("switch", "-q", "-c", "other")
	p.decide("locale", model.Request{Verb: model.Promote})
	p.commit("Promote it")
	p.git("switch", "-q", "main")
	p.write("findings/locale.md", p.read("findings/locale.md")+"\nAlso key it by currency.\n")
	p.commit("Say more")
	p.mergeWithConflicts("other")

	s := p.open(80, 24).press("4").goTo("flag:merge-conflict").press("m", "Both count.")
	s.sees("(•) both: edited, so it needs a review", "( ) ours: not reviewed", "( ) theirs: accepted by "+colleague).press("enter").sees("It is in Conflicts")
	s.holds("findings/locale.md", "by currency.\n\n## Status history", "do=promote", "do=merge")
}

func TestALostTickIsSettledInTheForm(t *testing.T) {
	p := newProject(t).withNote("giveup", retryNote)
	p.decide("giveup", model.Request{Verb: model.Promote, Omit: []string{"Problem"}})
	p.edit("findings/giveup.md", "## Problem", "## What went wrong")
	p.edit("findings/giveup.md", "all night", "all day")
	s := p.open(120, 40).press("4").goTo(`"give up"`).press("v", "Read it.", "enter").sees("cannot be found", "[?] Problem: was out")
	s.press("down", "space").sees("[-] Problem", "[ ] What went wrong").press("enter").sees("Re-verified")
	s.holds("findings/giveup.md", "omit=What%20went%20wrong")
}

func TestADecisionOpensOnTheEvidenceOfItsOwnRecord(t *testing.T) {
	s := newProject(t).open(120, 40).press("[").sees("[History]").press("j").sees("[History]").press("p").sees("[Evidence]")
	s.press("esc", "[", "x").sees("[History]").press("Odd.", "enter").sees("[Evidence]")
}

func TestABatchCanGoOnWithoutTheRefused(t *testing.T) {
	s := newProject(t).open(120, 40).press("j", "a").sees("[x] Cache keys", "[ ] Warm the cache").press("p").sees("For 3, no paths are set").seesNo("paths are inferred")
	s.press("All read.", "enter").sees("Nothing was written", "[ ] the 1 refused, and promote the other 3")
	s.lacks("findings/locale.md", "Status history")
	s.press("space", "enter").sees("Promoted 3 records")
	s.lacks("findings/mondays.md", "Status history")
}

func TestAProposalDoesNotDisplaceApprovedMemoryByDefault(t *testing.T) {
	p := newProject(t)
	p.write("findings/again.md", "---\nfrom: TASK-1\npaths: [pay/**]\ncontradicts: [euro]\n---\n# Dollars work too\n\nThe gateway takes them: `pay/refund.go:16`.\n")
	s := p.open(160, 45).goTo("dollars").press("p").sees("the approved “All amounts are in euros” will both be in Conflicts")
	s.press("esc", "S").sees("(•) accepted euro: All amounts").press("It is wrong.", "enter")
	s.holds("findings/again.md", "superseded_by: euro")
}

func TestManySourcesAreFoldedUntilReached(t *testing.T) {
	p := newProject(t)
	p.write("findings/many.md", "# Many sources\n\nSee `pay/util.ts`, `web/util.ts`, `web/cache.ts:5` and `pay/refund.go:1`.\n")
	s := p.open(120, 40).goTo(`"many"`).press("p").sees("2 whole files, 2 cited places").seesNo("[x]")
	s.tabTo("space drop").sees("[x] pay/util.ts", "[x] pay/refund.go:1")
}
