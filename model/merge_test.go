package model_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"suspec-review/model"
)

// merged plays each branch's steps from the desk's text, and leaves what git makes of the two.
func (d *desk) merged(ourSteps, theirSteps string, options ...string) *desk {
	d.t.Helper()
	return d.mergedAfter(func(ours *desk) { ours.play(ourSteps) }, func(theirs *desk) { theirs.play(theirSteps) }, options...)
}

func (d *desk) mergedAfter(ourWork, theirWork func(*desk), options ...string) *desk {
	d.t.Helper()
	ours, theirs, dir := *d, *d, d.t.TempDir()
	ourWork(&ours)
	theirWork(&theirs)
	for name, text := range map[string]string{"HEAD": ours.text, "base": d.text, "topic": theirs.text} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			d.t.Fatal(err)
		}
	}
	git := exec.Command("git", append(append([]string{"merge-file", "--stdout"}, options...), "HEAD", "base", "topic")...)
	git.Dir = dir
	text, err := git.Output()
	if len(text) == 0 { // its exit status is the number of conflicts
		d.t.Fatal(err)
	}
	d.text, d.merging = string(text), &model.MergeVersions{Base: d.text, Ours: ours.text, Theirs: theirs.text}
	return d
}

func TestMergingTwoBranches(t *testing.T) {
	for _, c := range []struct{ base, ours, theirs, keepOurs, keepTheirs string }{
		{"", "promote", "reject/second", "active+", "closed"},
		{"", "promote", "promote/second", "active+", "active+"},
		{"", "promote", "quarantine/second", "quarantined", "quarantined"},
		{"", "quarantine", "reject/second", "quarantined", "quarantined"},
		{"", "promote", "=quarantined", "quarantined", "quarantined"},
		{"", "promote", "quarantine/second release/second", "active+", "candidates"},
		{"", "quarantine release+promote", "quarantine/second", "quarantined", "quarantined"},
		{"", "promote", "quarantine/second reject/second", "closed", "closed"},
		{"", "note", "reject/second", "candidates", "closed"},
		{"promote", "note", "supersede/second", "active+", "closed"},
		{"promote", "stale", "+181d reverify/second", "stale", "active+"},
		{"promote", "note", "quarantine/second", "quarantined", "quarantined"},
		{"promote", "note", "stale/second", "active+", "stale"},
		{"promote", "note", "undo", "active+", "candidates"},
		{"quarantine", "release+promote", "note/second", "active+", "quarantined"},
	} {
		for _, style := range []string{"--no-diff3", "--diff3", "--zdiff3"} {
			t.Run(c.base+","+c.ours+","+c.theirs+style, func(t *testing.T) {
				half := pinnedDesk(t).play(c.base).merged(c.ours, c.theirs, style).is("conflicts merge-conflict").play("!promote !release !note")
				for side, want := range map[model.Side]string{model.Ours: c.keepOurs, model.Theirs: c.keepTheirs} {
					d := *half
					d.must(model.Request{Verb: model.Merge, Keep: side, Reviewer: third}).is(want).play("!undo/third")
					if got, both := len(d.doc().History), len(half.doc().History); got != both+1 {
						t.Errorf("keeping %s leaves %d of %d decisions", side, got-1, both)
					}
				}
			})
		}
	}
}

func TestAMergeKeepsTheLongerQuarantine(t *testing.T) {
	for _, side := range []model.Side{model.Ours, model.Theirs} {
		d := newDesk(t, "policy: {quarantine_window: 7d}").merged("quarantine", "+5d quarantine/second").play("+8d")
		d.must(model.Request{Verb: model.Merge, Keep: side}).play("!release +5d release").is("candidates")
	}
}

func TestHistoriesJoinedByHandTakeTheStricterSide(t *testing.T) {
	for theirs, want := range map[string]string{"quarantine/second": "quarantined", "reject/second": "closed", "promote/second": "active+"} {
		approved, other := newDesk(t, "").play("promote"), newDesk(t, "").play(theirs)
		_, entry, _ := strings.Cut(other.text, "## Status history\n\n")
		first, last := *approved, *approved
		first.replace("## Status history\n\n", "## Status history\n\n"+entry).is(want)
		last.text += entry + entry
		if history := last.is(want).play("note").doc().History; len(history) != 3 || len(history[2].After) != 2 {
			t.Errorf("the next decision should follow both: %+v", history)
		}
	}
}

func TestAMergeLeavesQuotedMarkersAlone(t *testing.T) {
	const example = "```\n<<<<<<< HEAD\nmine\n=======\nyours\n>>>>>>> topic\n```\n"
	d := newDesk(t, "").replace("## Evidence\n", "## Evidence\n"+example).merged("promote", "reject/second")
	d.must(model.Request{Verb: model.Merge, Keep: model.Ours}).is("active+").holds(example)
}

func TestMarkersThatWereHalfRemoved(t *testing.T) {
	d := newDesk(t, "").merged("promote", "reject/second").replace("=======\n", "")
	d.is("conflicts merge-conflict").refuses(model.Request{Verb: model.Merge, Keep: model.Ours}, "in an editor")
}

const twoSections = "## Old\n\nLoop.\n\n## Fix\n\nStop.\n"

func TestTheSideThatIsKeptKeepsAllItsChoices(t *testing.T) {
	strict := func(d *desk) {
		d.must(model.Request{Verb: model.Promote, Omit: []string{"Old"}, Confidence: model.Low})
	}
	loose := func(d *desk) { d.must(model.Request{Verb: model.Promote, Reviewer: second, Confidence: model.High}) }
	for side, want := range map[model.Side]struct{ words, reviewer string }{model.Ours: {"-Loop Stop", maintainer}, model.Theirs: {"Loop Stop", second}} {
		d := deskWith(t, "", twoSections).mergedAfter(strict, loose).must(model.Request{Verb: model.Merge, Keep: side, Reviewer: third}).is("active+").gives(want.words)
		if d.holds("reviewer: " + want.reviewer); d.item().Approval.Reviewer != want.reviewer {
			t.Errorf("keeping %s leaves the approval of %s", side, d.item().Approval.Reviewer)
		}
	}
	// Both approvals count towards what both of them released.
	half := deskWith(t, "policy: {approvals: 2}", twoSections).mergedAfter(strict, loose)
	ours, theirs := *half, *half
	ours.must(model.Request{Verb: model.Merge, Keep: model.Ours}).is("active+").gives("-Loop")
	theirs.must(model.Request{Verb: model.Merge, Keep: model.Theirs}).is("candidates needs-approval")
	// With no word on which side stands, a section goes out only if both released it.
	deskWith(t, "", twoSections).replace("from:", "globs: '*'\nfrom:").play("note").mergedAfter(strict, loose, "--union").is("active+").gives("-Loop Stop")
}

func TestKeepingAnUnreviewedSideLeavesNothingOfTheOthersApproval(t *testing.T) {
	approve := func(d *desk) {
		d.must(model.Request{Verb: model.Promote, Reviewer: second, Provenance: model.Provenance{Paths: []string{"**"}}})
	}
	for name, edit := range map[string]func(*desk){
		"at the end":    func(d *desk) { d.text += "\nAlso log it.\n" },
		"in the header": func(d *desk) { d.replace("from: R\n", "from: R\ntags: [log]\n") },
	} {
		d := deskWith(t, "", twoSections).mergedAfter(edit, approve).is("conflicts merge-conflict")
		if _, label := d.doc().Merging(*d.merging).SideState(model.Ours, nil); label != "not reviewed" {
			t.Errorf("%s: our side is called %q", name, label)
		}
		if it := d.must(model.Request{Verb: model.Merge, Keep: model.Ours}).is("candidates").item(); it.LastApproval() != nil || it.Paths != nil {
			t.Errorf("%s: their approval, or its paths, are left in\n%s", name, d.text)
		}
	}
}

func TestKeepingBothKeepsTheEditAndApprovesNothingUnseen(t *testing.T) {
	const plain = "# Retries\n\nLoop.\n\nStop.\n"
	for _, c := range []struct{ name, path, base, before, old, with string }{
		{"added to its end", "findings/refunds.md", plain, "", "Stop.\n", "Stop.\n\nLog.\n"},
		{"its last line", "findings/refunds.md", plain, "", "Stop.\n", "Log.\n"},
		{"with no last line end", "findings/refunds.md", strings.TrimSpace(plain), "", "Stop.", "Stop.\n\nLog."},
		{"its title", "findings/refunds.md", plain, "", "# Retries", "# Log"},
		{"its last key", "findings/refunds.md", "---\ntags: [a]\n---\n" + plain, "", "[a]", "[Log]"},
		{"below its history", "findings/refunds.md", plain, "note", "$", "\n## More\n\nLog.\n"},
		{"in another tool's folder", ".claude/rules/refunds.md", plain, "", "Stop.\n", "Log.\n"},
	} {
		for _, decider := range []model.Side{model.Ours, model.Theirs} {
			t.Run(c.name+","+string(decider), func(t *testing.T) {
				d := deskAt(t, c.path, "")
				d.text = c.base
				edited := strings.TrimSuffix(strings.Replace(d.play(c.before).text+"$", c.old, c.with, 1), "$")
				works := []func(*desk){func(d *desk) { d.play("promote") }, func(d *desk) { d.text = edited }}
				if decider == model.Theirs {
					slices.Reverse(works)
				}
				d.mergedAfter(works[0], works[1]).is("conflicts merge-conflict")
				d.must(model.Request{Verb: model.Merge, Keep: model.Both}).is("conflicts edited").gives("-Log").holds("do=promote", strings.TrimSpace(c.with))
				if strings.Contains(d.text, "Stop.") != strings.Contains(edited, "Stop.") || d.doc().Origin == "" {
					t.Errorf("the merge of\n%s\nis\n%s", edited, d.text)
				}
				d.play("reverify").is("active+")
			})
		}
	}
}

func TestBothCannotBeKeptIfTheyDisagree(t *testing.T) {
	both := model.Request{Verb: model.Merge, Keep: model.Both}
	newDesk(t, "").merged("promote", "reject/second").refuses(both, "both sides have decided")
	newDesk(t, "").merged("promote", "=quarantined").refuses(both, "the same lines")
	newDesk(t, "").mergedAfter(func(d *desk) { d.replace("fourth", "fifth").play("promote") }, func(d *desk) { d.replace("fourth", "sixth") }).refuses(both, "the same lines")
}
