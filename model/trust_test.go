package model_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"suspec-review/model"
)

// v1Desk holds a record that the first release approved.
func v1Desk(t *testing.T) *desk {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "testdata", "frozen", "v1", "undoable.md"))
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, "")
	d.text, d.rules.Now = string(text), time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	return d.is("active+")
}

func TestASecondHeaderIsAnEdit(t *testing.T) {
	for _, d := range []*desk{v1Desk(t), newDesk(t, "").play("promote")} {
		summary := regexp.MustCompile(`(?m)^(status|reviewer|reviewed|rationale|confidence|content_hash|reviewed_sha):.*\n`)
		d.text = "---\nstatus: accepted\n---\n" + summary.ReplaceAllString(d.text, "")
		d.is("conflicts edited")
	}
}

func TestARenameChangesNoIDOrTitle(t *testing.T) {
	d := newDesk(t, "")
	d.text = "---\nfrom: R\n---\n\nRetry three times at most.\n"
	if d.play("promote").item().Renamed() {
		t.Error("it counts as renamed in its own place")
	}
	it := model.Assess(model.Read("findings/old/Push to main.md", "old/Push to main.md", d.text).Record, &d.rules, &model.Facts{})
	if !it.Active || it.ID != "refunds" || it.Title != "refunds" || !it.Renamed() {
		t.Errorf("%s, id %q, title %q, renamed %v", verdict(it), it.ID, it.Title, it.Renamed())
	}
}

func TestADamagedQuarantineHoldsUntilItIsReleased(t *testing.T) {
	for _, damage := range [][2]string{
		{" record=", " wreck="}, {" do=quarantine", ""}, {"— quarantined —", "- quarantined -"}, {"10:12:07Z — q", "noon — q"},
		{"- decision: `", "- `"}, {"## Status history", "## History"}, {"## Status history", "## Status history\n```"},
		{"## Status history", "```\n## Status history"}, {"## Status history", "## Status history\n<!--"},
	} {
		t.Run(damage[1], func(t *testing.T) {
			d := newDesk(t, "").play("quarantine =candidate").replace(damage[0], damage[1])
			it := d.item()
			if line := strings.Split(d.text, "\n")[max(0, it.Flags[0].Line-1)]; it.Flags[0].Code != model.DamagedEntry || it.Queue != model.QueueConflicts || it.Flags[0].Line < 20 {
				t.Fatalf("%s, at %q", verdict(it), line)
			}
			d.play("!promote note !promote reject reopen !promote release")
			d.must(model.Request{Verb: model.Promote, Acknowledge: d.item().Flags.Screening()})
			if it := d.item(); !it.Active || it.Queue != model.QueueActive {
				t.Errorf("after a release: %v", it.Flags)
			}
		})
	}
}

func TestADamagedQuarantineKeepsItsWindow(t *testing.T) {
	d := newDesk(t, "policy: {quarantine_window: 7d}").play("quarantine =candidate").replace(" record=", " wreck=")
	d.play("!release quarantine").is("quarantined").play("!release +8d release promote").is("active+")
}

func TestAQuotedEntryIsNoDamage(t *testing.T) {
	_, entry, _ := strings.Cut(newDesk(t, "").play("quarantine").text, "## Status history\n\n")
	newDesk(t, "").replace("## Evidence", "```\n"+entry+"```\n\n## Evidence").is("candidates")
}

// reflow does to a history what formatters and linters do.
func reflow(text string, width int) string {
	before, history, _ := strings.Cut(text, "## Status history\n")
	history = regexp.MustCompile(` (\w+@example\.com|https://[^ \n]*\w)`).ReplaceAllStringFunc(history, func(address string) string { return " <" + address[1:] + ">" })
	var b strings.Builder
	for line := range strings.Lines(history) {
		indent := strings.Repeat("    ", (len(line)-len(strings.TrimLeft(line, " ")))/2)
		b.WriteString("\n" + indent + "*")
		for i, word := range strings.Split(strings.TrimSpace(line), " ")[1:] {
			if i > 0 && i%width == 0 && !strings.ContainsAny(word[:1], "-*+") {
				b.WriteString("\n   " + indent)
			}
			b.WriteString(" " + word)
		}
		b.WriteString("\n")
	}
	return before + "## Status history\n" + strings.ReplaceAll(b.String(), "\n*\n", "")
}

func TestEntriesSurviveFormatters(t *testing.T) {
	for _, rationale := range []string{"Read `loop`, see https://example.com/a_b too.", "It is *not* _that_  \\ <b> ``x`` - 1. `", "二行\n# 目"} {
		for width := 1; width < 40; width += 3 {
			d, _ := signingDesk(t)
			d.evidence = pinnedDesk(t).evidence
			d.must(model.Request{Verb: model.Promote, Rationale: rationale, Provenance: model.Provenance{Origin: "a *b*"}})
			d.text = reflow(d.text, width)
			if it := d.is("active+").item(); len(it.History) != 1 || it.History[0].Rationale != rationale {
				t.Fatalf("%q does not read back from\n%s", rationale, d.text)
			}
			d.play("quarantine").is("quarantined")
		}
	}
}

func TestVersion1EntriesSurviveFormatters(t *testing.T) {
	for _, width := range []int{1, 5, 1000} {
		d := v1Desk(t)
		d.text = reflow(d.text, width)
		d.is("active+")
	}
}

func TestAVersion1HistoryTakesNewEntries(t *testing.T) {
	d := v1Desk(t)
	_, history, _ := strings.Cut(d.text, "## Status history\n")
	d.play("note/second").is("active+").configure("policy: {approvals: 2}").is("candidates needs-approval")
	d.play("promote/second").is("active+").holds(history + "- 2027")
	if history := d.doc().History; history[0].Version != 1 || history[2].Version != 3 {
		t.Errorf("the versions are %d and %d", history[0].Version, history[2].Version)
	}
}

func TestApprovalsOnTwoBranchesAddUp(t *testing.T) {
	for theirSteps, want := range map[string]string{"promote/second": "active+", "edit promote/second": "candidates needs-approval"} {
		d := newDesk(t, "policy: {approvals: 2}")
		theirs := *d
		d.text = "<<<<<<< HEAD\n" + d.play("promote").text + "=======\n" + theirs.play(theirSteps).text + ">>>>>>> other\n"
		d.must(model.Request{Verb: model.Merge, Keep: model.Ours}).is(want)
	}
}

func TestWithholdingIsNeverRefusedForSize(t *testing.T) {
	approved := newDesk(t, "").play("promote")
	header := strings.Index(approved.text, "\n---\n")
	for name, padding := range map[string][2]string{
		"the file":   {"## Evidence", strings.Repeat("a", model.MaxRecordSize-len(approved.text)-10) + "\n\n## Evidence"},
		"the header": {"from:", "tags: " + strings.Repeat("a", 64<<10-header-10) + "\nfrom:"},
	} {
		for verb, want := range map[model.Verb]model.State{model.Quarantine: model.StateQuarantined, model.Stale: model.StateStale, model.Reject: model.StateClosed} {
			d := newDesk(t, "").replace(padding[0], padding[1]).play("promote")
			if it := d.must(model.Request{Verb: verb, Rationale: strings.Repeat("Wrong. ", 500)}).item(); it.State != want || it.IsBroken() {
				t.Errorf("at the limit of %s, %s gives %s: %v", name, verb, it.State, it.Flags)
			}
		}
	}
}

func TestAMonthLastsToItsEnd(t *testing.T) {
	newDesk(t, "").replace("from:", "expires: 2026-03\nfrom:").play("promote +27d").is("active+").play("+1d").is("stale+ overdue")
}

func TestReferencesPastTheLimitAreSaidToBeUnwatched(t *testing.T) {
	var many strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&many, "`pay/f%d.go`\n", i)
	}
	newDesk(t, "").replace("caps the loop.", many.String()).play("promote").is("active+ too-many-references")
}

func TestAnInferredClaimFollowsTheNote(t *testing.T) {
	d := newDesk(t, "")
	d.text = "---\nfrom: R\n---\n\n# Retries\n\nThe gateway allows three attempts.\n"
	d.must(model.Request{Verb: model.Promote, Provenance: model.Provenance{Claim: d.doc().Claim}})
	if claim := d.replace("three", "two").play("reverify").is("active+").doc().Claim; claim != "The gateway allows two attempts." {
		t.Errorf("the claim is %q", claim)
	}
}

func TestAVersion1ClaimThatLeftTheNoteIsPointedOut(t *testing.T) {
	d := v1Desk(t)
	if newer, ok := d.doc().NewerClaim(); ok {
		t.Fatalf("an untouched note is offered %q", newer)
	}
	old := d.doc().Claim
	newer, ok := d.replace("\n"+old, "\nTwo attempts are all that is allowed.").doc().NewerClaim()
	if !ok || !strings.HasPrefix(newer, "Two attempts") {
		t.Fatalf("got %q, %v", newer, ok)
	}
	if doc := d.must(model.Request{Verb: model.Reverify, Provenance: model.Provenance{Claim: newer}}).doc(); doc.Claim != newer || !doc.ClaimInferred {
		t.Errorf("the claim is still a key:\n%s", d.text)
	}
}
