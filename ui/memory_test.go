package ui

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/ui/internal/panetest"
)

func TestAnyFileCanBePickedFromAnEmptyQueue(t *testing.T) {
	s := newProject(t).open(80, 24).press("3").sees("M memory")
	s.send(panetest.Keys("M", "rfnd", "enter")...).sees("pay/refund.go", "3 lessons, about", "of 2000 tokens", "why: it cites this file", "source changed")
	s.press("/", "no other currency", "enter").sees("match 1 of 1", "No other currency reaches the gateway")
	s.press("esc", "esc", "ctrl+u", "cache", "enter").sees("is given no lesson", "Withheld: 3 unapproved.").seesNo("locale")
	s.press("M", "zzz").sees("No source file matches").press("enter", "esc").sees("[3 Stale 0]").seesNo("Pick a file")
}

func TestPickingStartsFromWhatTheReviewerIsLookingAt(t *testing.T) {
	s := newProject(t).withTour().open(140, 30).goTo("locale").press("M").sees("▸ cache.ts", "this record", "What an agent gets for cache.ts")
	s.press("esc").goTo(`"tour"`).press("M").sees("▸ refund.go", "outside its paths")
	s.press("esc", "enter", "M").sees("▸ cache.ts", "code pane")
	s.press("esc", ".", "M").sees("▸ refund.go", "code pane").press("esc").sees("mention 2/2")
}

func TestWhatIsLeftOutIsNamedAndCanBeOpened(t *testing.T) {
	p := newProject(t)
	p.write(".suspec-review.yaml", "packet:\n  budget: 400\n")
	for i := range 12 {
		name := fmt.Sprintf("rule%02d", i)
		p.write("findings/"+name+".md", fmt.Sprintf("---\nfrom: PR 1\npaths: [web/**]\n---\n# Convention %02d\n\nSee https://example.com/%d first.\n", i, i))
		p.decide(name, model.Request{Verb: model.Promote})
	}
	s := p.open(100, 50).press("M", "web util", "enter").sees("of 400 tokens", "Left out", "Convention 11", "rule11 · its paths cover this file")
	s.press(",", "enter").sees("[5 Active", "See https://example.com/11")
}

func TestADecisionShowsInWhatAFileGets(t *testing.T) {
	s := newProject(t).watch().open(140, 40).press("M", "refund", "enter", "/", "in euros", "enter", "esc").sees("3 lessons")
	s.decide("locks", model.Request{Verb: model.Stale})
	s.awaits("2 lessons").sees("Withheld: 1 stale.")

	s.press("x", "quite wrong", "enter").reads("open it first").sees("2 lessons")
	s.press("enter", "x", "Wrong.", "enter").sees("Quarantined")
	s.press("M").sees("▸ refund.go", "seen last", "1 lesson,", "1 quarantined, 1 stale")
}

func TestARecordOutsideTheChangeUnderReviewIsShownButNotOpened(t *testing.T) {
	s := newProject(t).open(120, 30, func(o *Options) { o.Since = "main" }).press("M", "refund", "enter").sees("3 lessons")
	s.press("enter").sees("only what has changed since main", "3 lessons")
}

func TestAReadOnlyKeyPicksOnlyWhatTheRecordPointsAt(t *testing.T) {
	var readOnly atomic.Bool
	s := newProject(t).open(140, 40, func(o *Options) { o.ReadOnly = readOnly.Load }).goTo("locale").press("M").sees("util.ts")
	readOnly.Store(true)
	s.press("down").sees("What an agent gets for cache.ts", "read-only").seesNo("util.ts").seesNo("refund.go")
	s.press("pay/refund.go", "enter").sees("Your key is read-only").seesNo("euros")
	s.press("esc", "3", "M").sees("Your key is read-only").seesNo("cache.ts")
}

func TestFilesAreClickedAndScrolled(t *testing.T) {
	s := newProject(t).open(80, 12).press("3", "M")
	above, _, _ := strings.Cut(s.screen(), "refund.go")
	y := strings.Count(above, "\n")
	s.send(tea.MouseClickMsg{X: 5, Y: y, Button: tea.MouseLeft}).sees("What an agent gets for refund.go", "1–7 of")
	s.send(tea.MouseWheelMsg{X: 5, Y: y, Button: tea.MouseWheelDown}).sees("4–10 of")
}
