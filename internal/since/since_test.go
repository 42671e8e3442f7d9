package since_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/internal/since"
	"suspec-review/model"
)

const (
	lockGo   = evidencetest.LockGo
	lockCode = evidencetest.LockCode
	noteMd   = evidencetest.NoteMd
)

type checkout = evidencetest.Checkout

// compare outlines what a change did since main.
func compare(t *testing.T, c *checkout) (lines []string) {
	t.Helper()
	set, err := since.Compare(t.Context(), git.Open(c.Root), "main", since.Present{Snapshot: c.Snapshot(), Layout: c.Layout, Rules: c.Rules(), Sources: c.Reader().Sources})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range set.Records {
		line := r.Item.Path + ": " + r.Summary()
		for _, p := range r.Problems {
			line += " " + string(p.Code)
		}
		for _, warning := range r.Warnings {
			line += " " + string(warning.Code)
		}
		if lines = append(lines, line); set.Record(r.Item.Path) != r {
			t.Errorf("%s is not found by its path", r.Item.Path)
		}
	}
	return slices.Concat(lines, set.Settings, set.Notices)
}

// onMain has an approved note, committed to main.
func onMain(t *testing.T, note string) *checkout {
	t.Helper()
	return evidencetest.New(t).Note(noteMd, "See "+note+".").Commit("Write").Approve(noteMd, model.Request{}).Commit("Approve")
}

func TestWhatAChangeDidToTheRecords(t *testing.T) {
	const draft = "findings/draft.md"
	propose := func(c *checkout) *checkout {
		return c.Note(draft, "Three tries are set by 'lockAfter'.").Commit("Propose")
	}
	for what, test := range map[string]struct {
		change func(*checkout)
		want   string
	}{
		"nothing":           {func(c *checkout) { c.Write("a.txt", "a") }, ""},
		"only a formatter":  {func(c *checkout) { c.Edit(noteMd, "# Locks\n", "# Locks\n\n") }, ""},
		"a new record":      {func(c *checkout) { propose(c) }, "findings/draft.md: added"},
		"an edit":           {func(c *checkout) { c.Edit(noteMd, "See", "Never see") }, "findings/locks.md: edited, disturbed edited"},
		"a deletion":        {func(c *checkout) { c.Write(noteMd, "") }, "findings/locks.md: deleted record-deleted"},
		"a move":            {func(c *checkout) { c.Git("mv", noteMd, "findings/locks.markdown") }, "findings/locks.markdown: renamed"},
		"the settings":      {func(c *checkout) { c.Write(model.ConfigFile, "policy: {approvals: 1}\n") }, model.ConfigFile},
		"a sparse checkout": {func(c *checkout) { c.Git("sparse-checkout", "set", "pay") }, "not compared: 1 record outside the sparse checkout"},
		"an approval by the author": {
			func(c *checkout) { propose(c).Approve(draft, model.Request{Reviewer: "author@example.com"}) }, "findings/draft.md: added, promoted self-approved",
		},
		"an approval in another's name": {
			func(c *checkout) { propose(c).Approve(draft, model.Request{}).Commit("Approve") }, "findings/draft.md: added, promoted approval-unconfirmed",
		},
	} {
		t.Run(what, func(t *testing.T) {
			c := onMain(t, "'lockCard'").Git("switch", "-c", "topic")
			test.change(c)
			if got := strings.Join(compare(t, c), "\n"); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestDriftCountsOnlyAgainstTheChangeThatCausedIt(t *testing.T) {
	for note, test := range map[string]struct{ old, with, code string }{
		"'pay/lock.go:5-7'":            {"many", "few", "source-changed"},
		"'lockCard'":                   {"lockCard", "freezeCard", "source-missing"},
		"'gateway.Freeze'":             {"many", "few", "source-changed"},
		"'lockCard', not 'unlockCard'": {"package pay", "package pay\nvar unlockCard int", "source-changed"},
	} {
		c := onMain(t, note).Git("switch", "-c", "topic").Edit(lockGo, test.old, test.with)
		caused := compare(t, c)
		older := compare(t, c.Git("switch", "main").Commit("Break").Git("switch", "-c", "later").Edit(lockGo, "= 3", "= 4"))
		if !slices.Equal(caused, []string{noteMd + ": disturbed " + test.code}) || older != nil {
			t.Errorf("%s: the change that broke it gives %q, and a later one %q", note, caused, older)
		}
	}
}

func TestCitedTextThatIsEditedAgainCounts(t *testing.T) {
	c := onMain(t, "'pay/lock.go:5-7'").Edit(lockGo, "many", "few").Commit("Break").Git("switch", "-c", "topic").Edit(lockGo, "few", "often")
	if diff := cmp.Diff([]string{noteMd + ": disturbed source-changed"}, compare(t, c)); diff != "" {
		t.Error(diff)
	}
}
