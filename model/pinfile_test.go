package model_test

import (
	"fmt"
	"strings"
	"testing"

	"suspec-review/internal/analysis/mention"
	"suspec-review/model"
)

// withoutPinFiles has the desk decide as a program does that knows of no pin files.
func (d *desk) withoutPinFiles() *desk {
	d.pinFiles = nil
	return d
}

func (d *desk) pinPath() string { return d.item().LastApproval().PinPath() }

func TestADecisionAddsLittleHoweverMuchItWatches(t *testing.T) {
	const rationale = "Read."
	for _, c := range []struct{ path, text string }{
		{"findings/refunds.md", "# Refunds\n\nStop at three.\n"},
		{".claude/rules/refunds.md", "Stop at three.\n"},
	} {
		d := pinnedDesk(t)
		d.path, d.text = c.path, c.text
		d.evidence.Head, d.evidence.Added = strings.Repeat("a", 40), &model.Commit{SHA: strings.Repeat("b", 40)}
		for i := range 300 {
			d.evidence.Mentions = append(d.evidence.Mentions, mention.Pin(fmt.Sprintf("in pay/m%d.go: handleEvent%d@1", i, i)))
			d.evidence.Unwatched = append(d.evidence.Unwatched, fmt.Sprintf("pay/other%d.go", i))
		}
		growth := func(verb model.Verb) (lines, bytes int) {
			before := d.text
			d.must(model.Request{Verb: verb, Rationale: rationale})
			added := strings.ReplaceAll(d.text, rationale, "")
			return strings.Count(d.text, "\n") - strings.Count(before, "\n"), len(added) - len(before)
		}
		if lines, bytes := growth(model.Promote); lines > 16 || bytes > 700 {
			t.Errorf("an approval adds %d lines and %d bytes:\n%s", lines, bytes, d.text)
		}
		d.replace("three", "four")
		if lines, _ := growth(model.Reverify); lines > 4 {
			t.Errorf("a re-verification adds %d lines:\n%s", lines, d.text)
		}
		if approval := d.is("active+").item().Approval; len(approval.Pins) != 1 || len(approval.Mentions) != 300 || len(approval.Unwatched) != 300 {
			t.Errorf("%d pins, %d mentions and %d dropped names are read back", len(approval.Pins), len(approval.Mentions), len(approval.Unwatched))
		}
	}
}

func TestAPinFileThatIsNotAsWrittenIsAConflict(t *testing.T) {
	for name, c := range map[string]struct {
		change func(text string) string
		says   string
	}{
		"as git checks it out on Windows": {func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }, ""},
		"without its last line end":       {strings.TrimSpace, ""},
		"with another path":               {strings.NewReplacer("pay/", "billing/").Replace, "has been altered; restore it"},
		"emptied":                         {func(string) string { return "" }, "has been altered"},
		"missing":                         {nil, "is missing; commit it"},
	} {
		t.Run(name, func(t *testing.T) {
			d := pinnedDesk(t).play("promote")
			file := d.pinPath()
			if c.change == nil {
				delete(d.pinFiles, file)
			} else {
				d.pinFiles[file] = c.change(d.pinFiles[file])
			}
			if c.says == "" {
				d.is("active+")
				return
			}
			it := d.is("conflicts pins-missing").item()
			if !strings.Contains(it.Flags[0].Detail, file+" "+c.says) || it.Approval.Reviewer != maintainer {
				t.Errorf("got %v, approved by %q", it.Flags, it.Approval.Reviewer)
			}
			d.play("reverify").is("active+")
		})
	}
}

func TestOnlyTheStandingApprovalNeedsItsPinFile(t *testing.T) {
	d := pinnedDesk(t).play("promote")
	first := d.pinPath()
	delete(d.play("edit reverify").pinFiles, first)
	d.is("active+")
}

func TestACallerThatWritesNoPinFilesKeepsPinsInTheEntry(t *testing.T) {
	d := pinnedDesk(t).withoutPinFiles().play("promote").is("active+")
	if history := model.Read(d.path, "refunds.md", d.text).History; len(history[0].Pins) != 1 || history[0].PinPath() != "" {
		t.Errorf("got %+v", history[0])
	}
	d.replace(" text=", " test=").is("conflicts damaged-entry")
}

func TestEditedWordsAreNoticedAndAreNoDamage(t *testing.T) {
	for _, edit := range [][2]string{
		{"com: Read the loop.", "com: Read the *whole* loop, and `Refund` too."},
		{"com: Read the loop.", "com: `Refund` is right."},
		{"com: Read the loop.", "com: `a` and `b`"},
		{"com: Read the loop.", "com: Read the loop.\n  Twice."},
		{"was=candidate", "was=draft"},
	} {
		d := pinnedDesk(t).play("promote")
		before := d.doc()
		after := d.replace(edit[0], edit[1]).is("active+").doc()
		if lost := model.LostHistory(before.Record, after.Record); before.History[0].Reworded() || !after.History[0].Reworded() || !lost.Has(model.HistoryRewritten) {
			t.Errorf("%q is not noticed: %v", edit[1], lost)
		}
	}
}

func TestASearchAndReplaceDamagesNoDecision(t *testing.T) {
	d := pinnedDesk(t)
	d.text = "---\nfrom: acme-1\npaths: [acme/**]\n---\n# Refunds\n\n## The acme way\n\nLoop.\n\n## Fix\n\nCall `acme.Refund`.\n"
	d.must(model.Request{Verb: model.Promote, Rationale: "Read acme.Refund.", Omit: []string{"The acme way"}, Provenance: model.Provenance{Paths: []string{"acme/pay/**"}}})
	d.text = strings.NewReplacer("acme", "zenith", "refunds", "repayments").Replace(d.text)
	d.is("conflicts edited").play("reverify").is("active+")
	if answer := d.packet(model.Inquiry{}); strings.Contains(answer, "Loop") || !strings.Contains(answer, "zenith.Refund") {
		t.Errorf("got\n%s", answer)
	}
}

func TestTheWordsOfASignedEntryCannotBeEdited(t *testing.T) {
	d := pinnedDesk(t)
	d.sign = func([]byte) (string, error) { return "c2ln", nil }
	d.play("promote +181d reverify").is("active+").replace("com: Read the loop.", "com: Never read it.").is("conflicts damaged-entry edited")
}
