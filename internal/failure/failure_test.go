package failure_test

import (
	"strings"
	"testing"

	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/internal/failure"
	"suspec-review/model"
)

const (
	lockGo   = evidencetest.LockGo
	lockCode = evidencetest.LockCode
	noteMd   = evidencetest.NoteMd
)

type checkout = evidencetest.Checkout

func TestAProblemIsNarrowedToTheLinesThatWereEdited(t *testing.T) {
	for what, test := range map[string]struct {
		note         string
		change       func(*checkout)
		listed, want string
	}{
		"cited lines":       {"'pay/lock.go:5-7'", func(c *checkout) { c.Edit(lockGo, "= 3", "= 4").Edit(lockGo, "many", "few") }, "pay/lock.go:5-7", "pay/lock.go:6"},
		"a removed name":    {"'lockAfter'", func(c *checkout) { c.Edit(lockGo, "many", "few").Edit(lockGo, "lockAfter", "n") }, "", "pay/lock.go:3"},
		"a committed cause": {"'lockAfter'", func(c *checkout) { c.Edit(lockGo, "const lockAfter = 3\n", "").Commit("Drop") }, "", "pay/lock.go:3"},
		"a name that came":  {"'lockCard', not 'unlockCard'", func(c *checkout) { c.Write("a.go", "\nunlockCard()\n") }, "a.go:2", "a.go:2"},
	} {
		t.Run(what, func(t *testing.T) {
			c := evidencetest.New(t).Note(noteMd, "See "+test.note+".").Commit("Write").Approve(noteMd, model.Request{}).Commit("Approve")
			if failures := failure.List(c.Snapshot(), c.Reader().Sources); failures != nil {
				t.Fatalf("it fails before any change: %+v", failures)
			}
			test.change(c)
			r := c.Reader()
			failures := failure.List(c.Snapshot(), r.Sources)
			listed := failures[0].Problems[0].Source.String()
			failure.Pinpoint(failures, c.Layout, r.Sources, failure.BeforeDrift(r.History))
			if got := failures[0].Problems[0].Source.String(); listed != test.listed || got != test.want {
				t.Errorf("it is listed at %q and narrowed to %q, want %q and %q", listed, got, test.listed, test.want)
			}
		})
	}
}

func TestAProblemOfTheRecordPointsAtItsFirstEditedLine(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "See 'lockCard'.").Commit("Write").Approve(noteMd, model.Request{})
	approved := c.Document(noteMd).Text
	sources := c.Edit(noteMd, "See", "Never see").Reader().Sources
	failures := failure.List(c.Snapshot(), sources)
	failure.Pinpoint(failures, c.Layout, sources, func(string, *model.Drift) ([]byte, bool) { return []byte(approved), true })
	before, _, _ := strings.Cut(approved, "See")
	if p := failures[0].Problems[0]; p.Code != model.Edited || p.Edited != 1+strings.Count(before, "\n") {
		t.Errorf("got %+v", p)
	}
}
