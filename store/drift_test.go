package store_test

import (
	"os"
	"strings"
	"testing"

	"suspec-review/model"
)

func (c *checkout) retryMore() *checkout { return c.edit(refundGo, "range 3", "range 5") }

func (c *checkout) shift() *checkout {
	return c.edit(refundGo, "package pay\n", "package pay\n\nvar limit = 3\n")
}

// shows checks whether the reviewer is given the approved text beside the present one.
func (c *checkout) shows(oldText bool, notice string) *checkout {
	c.t.Helper()
	inspection := c.inspect()
	if change := inspection.Sources[0].Change; change == nil || strings.Contains(string(change.Text), "range 3") != oldText {
		c.t.Errorf("old text should be shown: %v; got %+v", oldText, change)
	}
	says(c.t, inspection.Notice, notice)
	return c
}

func TestDrift(t *testing.T) {
	refund := refundCode[strings.Index(refundCode, "// Refund"):strings.Index(refundCode, "func Charge")]
	for name, test := range map[string]struct {
		change       func(*checkout)
		want, saying string
	}{
		"lines added above": {func(c *checkout) { c.shift() }, "active+ source-moved", "moved to pay/refund.go:6-13"},
		"renamed":           {func(c *checkout) { c.move(refundGo, "billing/back.go") }, "active+ source-moved", "moved to billing/back.go:4-11"},
		"moved to another file": {
			func(c *checkout) { c.edit(refundGo, refund, "").write("pay/back.go", "package pay\n\n"+refund) }, "active+ source-moved", "pay/back.go:4-11",
		},
		"reformatted":    {func(c *checkout) { c.write(refundGo, strings.ReplaceAll(refundCode, "\t", "  ")) }, "active+ source-moved", "only reformatted"},
		"line ends":      {func(c *checkout) { c.write(refundGo, strings.ReplaceAll(refundCode, "\n", "\r\n")) }, "active+", ""},
		"edited nearby":  {func(c *checkout) { c.edit(refundGo, "amount int", "amount int64") }, "active+ source-nearby", ""},
		"uncommitted":    {func(c *checkout) { c.retryMore() }, "conflicts+ source-changed", "(uncommitted)"},
		"changed back":   {func(c *checkout) { c.retryMore().commit("Try").write(refundGo, refundCode) }, "active+", ""},
		"a copy remains": {func(c *checkout) { c.write(refundGo, refundCode+"\n"+refund).retryMore() }, "conflicts+ source-changed", ""},
		"deleted":        {func(c *checkout) { c.remove("pay").commit("Drop refunds") }, "conflicts+ source-missing", "Drop refunds"},
		"only quoted now": {
			func(c *checkout) { c.move(refundGo, "findings/evidence/refund.go") }, "conflicts+ source-missing", "(uncommitted)",
		},
		"the cause among other commits": {func(c *checkout) {
			c.shift().commit("Add a limit").retryMore().commit("Retry more").edit(refundGo, "amount int", "amount int64").commit("Widen")
			c.edit(refundGo, "limit = 3", "limit = 4")
		}, "conflicts+ source-changed", "Retry more"},
		"the cause on a merged branch": {func(c *checkout) {
			c.git("switch", "-qc", "topic").retryMore().commit("Retry more")
			c.git("switch", "-q", "main").edit(refundGo, "amount int", "amount int64").commit("Widen").git("merge", "-q", "--no-edit", "topic")
		}, "conflicts+ source-changed", "Retry more"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := committed(t).decide(model.Promote).commit("Approve")
			test.change(c)
			c.is(test.want, test.saying)
		})
	}
}

func TestChangesThatOnlyLookLikeFormatting(t *testing.T) {
	const code = "def pair(x):\n    label = 'a b'\n    if x:\n        log(label)\n    return (x,)\n"
	c := emptyFolder(t).write("pair.py", code).write(refunds, citing("`pair.py:1-5`")).decide(model.Promote)
	for old, with := range map[string]string{"(x,)": "(x)", "    return": "        return", "a b": "a  b"} {
		c.write("pair.py", code).edit("pair.py", old, with).is("conflicts+ source-changed")
	}
}

func TestDriftWithLittleHistory(t *testing.T) {
	const changed = "conflicts+ source-changed"
	t.Run("no git", func(t *testing.T) {
		withoutGit(t).decide(model.Promote).retryMore().is(changed).shows(false, "not a git checkout")
	})
	t.Run("no commits", func(t *testing.T) {
		withoutGit(t).init().decide(model.Promote).retryMore().is(changed, "(uncommitted)").shows(false, "no commits")
	})
	t.Run("git is not installed", func(t *testing.T) {
		c := committed(t).decide(model.Promote)
		t.Setenv("PATH", "")
		c.is("active+").retryMore().is(changed).shows(false, "git is not installed")
	})
	t.Run("approved on a dirty tree", func(t *testing.T) {
		c := committed(t).shift().decide(model.Promote).is("active+")
		c.retryMore().is(changed, "(uncommitted)").shows(true, "").commit("Retry more").is(changed, "Retry more")
	})
	t.Run("squashed", func(t *testing.T) {
		c := committed(t).git("switch", "-qc", "topic").edit(refundGo, "ErrLocked", "ErrGaveUp").commit("Rename").decide(model.Promote).commit("Approve")
		c.retryMore().commit("Retry more").git("switch", "-q", "main").git("merge", "-q", "--squash", "topic").commit("Squashed")
		c.git("branch", "-qD", "topic").is(changed, "Squashed").shows(true, "")
		c.git("reflog", "expire", "--expire=all", "--all").git("prune").is(changed, "Squashed").shows(false, "")
	})
	t.Run("shallow", func(t *testing.T) {
		origin := committed(t).decide(model.Promote).commit("Approve").retryMore().commit("Retry more").write("other.txt", "x").commit("Unrelated")
		emptyFolder(t).git("clone", "-q", "--depth=1", "file://"+origin.dir, ".").is(changed, "Changes to pay/refund.go").shows(false, "shallow clone")
	})
}

func TestReverifyingRecordsTheNewPlaceForEveryClone(t *testing.T) {
	c := committed(t).decide(model.Promote).shift().move(refundGo, "billing/back.go").commit("Move")
	c.decide(model.Reverify).watches("billing/back.go:6-13").commit("Verify")
	clone := emptyFolder(t).git("clone", "-q", "-c", "core.autocrlf=true", c.dir, ".").is("active+")
	clone.edit("billing/back.go", "range 3", "range 5").is("conflicts+ source-changed", "(uncommitted)")
	clone.decide(model.Reverify).is("active+").watches("billing/back.go:6-13")
	clone.decide(model.Quarantine).is("quarantined").decide(model.Release).is("candidates names-gone").decide(model.Promote).watches("billing/back.go:6-13")
}

func TestACandidatesLinesAreThoseItsAuthorMeant(t *testing.T) {
	c := committed(t).shift().commit("Add a limit").edit(refunds, "fourth", "4th").commit("Reword")
	if e := c.inspect().Sources[0]; e.Place.String() != "pay/refund.go:6-13" || e.Change.IsConflict() {
		t.Errorf("got %v, %+v", e.Place, e.Change)
	}
	c.retryMore().commit("Retry more").shows(true, "")
	if change := c.inspect().Sources[0].Change; !change.IsConflict() || change.Commits[0].Subject != "Retry more" {
		t.Errorf("got %+v", change)
	}
	c.decide(model.Promote).watches("pay/refund.go:6-13")

	committed(t).shift().commit("Add a limit").edit(refunds, "4-11", "3-4").decide(model.Promote).watches("pay/refund.go:3-4")
	committed(t).move(refundGo, "billing/back.go").commit("Move").decide(model.Promote).watches("billing/back.go:4-11")
}

func TestChoosingWhatIsWatched(t *testing.T) {
	c := withoutGit(t).write(model.ConfigFile, "policy:\n  watch: files\n")
	c.write(refunds, citing("`Refund` in `refund.go` caps the loop; see #12.")).decide(model.Promote).watches("pay/refund.go:4-11")
	c.edit(refundGo, "amount int", "amount int64").is("active+ source-nearby")
	c.ok(c.ask(model.Request{Verb: model.Reverify, Whole: []string{refundGo}}))
	c.watches(refundGo).edit(refundGo, "int64", "int32").is("conflicts+ source-changed")
	c.ok(c.ask(model.Request{Verb: model.Reverify, Unwatch: []string{refundGo}}))
	c.watches("").retryMore().is("active+").decide(model.Stale).decide(model.Reverify).watches("")
	c.ok(c.ask(model.Request{Verb: model.Reverify, Watch: []string{refundGo}}))
	c.watches("pay/refund.go:4-11")
	says(t, c.ask(model.Request{Verb: model.Reverify, Unwatch: []string{"pay/typo.go"}}), "not among its sources")
}

func TestAWidenedFileStaysWhole(t *testing.T) {
	c := withoutGit(t).write(refunds, citing("`pay/refund.go:4-11` and `pay/refund.go:13-15`"))
	c.ok(c.ask(model.Request{Verb: model.Promote, Whole: []string{refundGo}}))
	c.watches(refundGo).decide(model.Stale).decide(model.Reverify).shift().is("conflicts+ source-changed source-moved")
}

func TestTheReviewerPicksAmongNamesakes(t *testing.T) {
	c := withoutGit(t).write("old/refund.go", "package old\n").write(refunds, citing("`refund.go:4-11`")).is("candidates incomplete")
	says(t, c.inspect().Sources[0].Choices, "old/refund.go pay/refund.go")
	with := func(source string) error {
		return c.ask(model.Request{Verb: model.Promote, Provenance: model.Provenance{Sources: []string{source}}})
	}
	says(t, with("refund.go"), "fits several files")
	says(t, with("pay/refnud.go"), "names no file")
	c.ok(with(refundGo))
	c.watches("pay/refund.go:4-11")
}

func TestBinaryAndHugeSourcesAreWatchedByHash(t *testing.T) {
	for remark, content := range map[string]string{"binary": "\x89PNG\x00a", "larger than 8 MiB": strings.Repeat("a line\n", 1<<20+1<<18)} {
		c := emptyFolder(t).write("data/table.bin", content).write(refunds, citing("`data/table.bin:1`")).init().commit("Start")
		if e := c.inspect().Sources[0]; e.Text != nil || !strings.Contains(e.Remark, remark) {
			t.Errorf("%s: got %q", remark, e.Remark)
		}
		c.decide(model.Promote).is("active+").write("data/table.bin", content+"b").commit("Grow").is("conflicts+ source-changed")
		if drift := c.inspect().Item.Drift[0]; drift.Uncommitted {
			t.Errorf("a committed change to a %s file is called uncommitted", remark)
		}
	}
}

func TestAnOrdinaryNoteGetsItsProvenanceFromGit(t *testing.T) {
	c := withoutGit(t).write(refunds, "# Refund retries\n\nThe loop in `pay/refund.go` must stop at three attempts.\n").init()
	c.is("candidates incomplete", "where it came from").commit("Start").is("candidates").decide(model.Promote).is("active+")
	if says(t, c.read(refunds), "\nfrom: commit "); strings.Contains(c.read(refunds), "paths") {
		t.Errorf("paths that nobody set were written:\n%s", c.read(refunds))
	}
}

func TestTheTextOfAVersion1ApprovalIsFoundInACommitFromBeforeIt(t *testing.T) {
	approved, err := os.ReadFile("../testdata/frozen/v1/undoable.md")
	c := emptyFolder(t)
	c.ok(err)
	before, _, _ := strings.Cut(string(approved), "\n## Status history")
	c.write(refunds, before).init().commit("Start").write(refunds, strings.Replace(string(approved), "# The limit\n\nIt is three", "# The limit\n\nIt is four", 1))
	if earlier := c.inspect().Earlier; earlier == nil || earlier.Since != "as approved" || !strings.Contains(earlier.Content, "\nIt is three") {
		t.Errorf("got %+v", earlier)
	}
}
