package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/ui/internal/panetest"
)

const retryNote = `---
from: PR 12
---
# Loops give up

## Problem
A worker spun all night.

## Solution
Keep ` + "`pay/refund.go:7`" + ` small.

## Gossip
The gateway team was rude about it.
`

func (p *project) withNote(name, text string) *project {
	p.write("findings/"+name+".md", text)
	p.commit("Add " + name)
	return p
}

// tabTo moves through a form until the footer offers a hint.
func (s *session) tabTo(hint string) *session {
	s.Helper()
	for range 20 {
		if strings.Contains(s.screen(), hint) {
			break
		}
		s.press("tab")
	}
	return s.sees(hint)
}

func TestASectionCanBeTickedOut(t *testing.T) {
	s := newProject(t).withNote("giveup", retryNote).open(80, 24).goTo(`"give up"`).press("p", "Read it.").sees("Agents get the whole note, about")
	s.tabTo("tick in or out").sees("[x] Gossip: ", "tokens").press("down", "down", "space").sees("[ ] Gossip: ", "was rude", "the ticked sections")
	s.press("enter", "5").send(tea.WindowSizeMsg{Width: 120, Height: 60}).press("A").sees("small").seesNo("rude")
}

func TestAnIncompleteCandidateCanBePreviewed(t *testing.T) {
	newProject(t).open(120, 40).goTo("mondays").press("A").sees("they will get", "probably not yours")
}

func TestOneKeyWidensThePaths(t *testing.T) {
	s := newProject(t).withNote("giveup", retryNote).open(80, 24).goTo(`"give up"`).press("p")
	s.press("ctrl+r").sees("pay/refund.go  these files: only for 1 file")
	s.press("ctrl+r").sees("pay/**  their folders: only for 2 files").press("ctrl+r").sees("**/*.go  all .go files")
	s.press("ctrl+r").sees("**  everywhere").press("ctrl+r", "ctrl+r").sees("pay/refund.go  these files")
}

// withHandlers adds so many files that a note about settling a ledger fits, and that note.
func (p *project) withHandlers(n int) *project {
	for i := range n {
		p.write(fmt.Sprintf("ledger/handler%03d.go", i), "package ledger\n\nfunc settle() { reconcileLedger(openBalance) }\n")
	}
	return p.withNote("ledger", "# Reconcile the ledger before you settle\n\nCall `reconcileLedger` on the `openBalance`.\n")
}

func TestEveryFileThatANoteFitsCanBeRead(t *testing.T) {
	s := newProject(t).withHandlers(300).open(80, 24).goTo(`"reconcile"`).sees("Reconcile").press("p")
	s.sees("none, so it applies wherever it fits", "now 300 files: handler", "(tab here for all)")
	s.press("Read it.").tabTo("offer paths").sees("Where it applies", "fits 300 files", "handler000.go", "pgdn scroll").seesNo("handler299.go")
	for range 20 {
		if !strings.Contains(s.screen(), "handler299.go") {
			s.press("pgdown")
		}
	}
	s.sees("handler299.go").press("enter").sees("Promoted").lacks("findings/ledger.md", "paths:")
}

func TestPathsSayWhatTheyKeepOut(t *testing.T) {
	s := newProject(t).withHandlers(12).open(120, 40).goTo(`"reconcile"`).press("p").tabTo("offer paths")
	s.press("ctrl+r").sees("these files: only for 8 files", "keep it from 4 files that it fits", "Paths are a boundary", "Outside the paths")
	s.press("ctrl+r").sees("ledger/**  their folders: only for 12 files").seesNo("keep it from")
}

func TestTheListOfFilesKeepsTheReviewersPlaceInTheNote(t *testing.T) {
	s := newProject(t).withTour().open(80, 24).goTo(`"tour"`).press("enter", "/", "paragraph 08", "enter", "esc", "p").sees("Paragraph 08")
	s.tabTo("offer paths").sees("Within the paths").press("pgdown", "ctrl+t").sees("Paragraph 08")
	s.press("tab", "shift+tab").sees("Within the paths").press("tab").sees("Paragraph 08")
}

func TestTypedPathsCompleteAndAreWarnedAbout(t *testing.T) {
	p := newProject(t)
	p.write("docs/guide.md", "# Guide\n")
	s := p.withNote("giveup", retryNote).open(80, 24).goTo(`"give up"`).press("p").tabTo("offer paths")
	s.press("ctrl+u", "w", "right").sees("cache.ts  util.ts").press("c", "right").sees("web/cache.ts  only for 1 file")
	s.press("ctrl+u", "docs/**").sees("Only documents match").press("ctrl+u", "nowhere/**").sees("the gate will never offer it")
}

func TestASourceJustTypedIsListedAsWatchedAndCanBeDropped(t *testing.T) {
	s := newProject(t).open(120, 40).goTo("mondays").press("p", "Seen.").sees("drift is not noticed")
	s.press("tab", "tab", "web/cache.ts:5").sees("[x] web/cache.ts:5")
	s.tabTo("space drop").press("space").sees("[ ] web/cache.ts:5").press("enter", "PR 4", "enter")
	s.holds(s.pins("findings/mondays.md"), "unwatch: web/cache.ts:5")
}

func TestAConditionThatFailsIsSaidBeforeEnter(t *testing.T) {
	s := newProject(t).open(120, 40).goTo("locale").press("p", "Read it.").tabTo("GLOB has TEXT")
	s.press("pay/** lacks EUR").sees("does not hold").press("enter").lacks("findings/locale.md", "Status history")
	s.press("ctrl+u", "pay/** lacks USD").sees("that pay/** lacks USD").press("enter").holds("findings/locale.md", "holds_while:")
}

func TestAGoneNameShowsInTheListTheNoteAndTheCode(t *testing.T) {
	p := newProject(t)
	p.write("pay/void.go", "package pay\n\nfunc voidCharge() {}\n\nfunc settleBatch() {}\n")
	p.withNote("void", "# Void before settling\n\nCall `settleBatch` only after `voidCharge`.\n")
	p.edit("pay/void.go", "func voidCharge() {}\n", "")
	p.commit("Stop voiding")
	s := p.open(140, 30).goTo("void").sees("names: 1 gone, 1 found").press("enter").sees("Code, as it was", "func voidCharge", "mention 2/2")
	s.press("c", "C").sees("not a file of the work tree").press(".").sees("func settleBatch").seesNo("as it was")
}

func TestAGroupSaysWhenOtherCommitsAreInvolved(t *testing.T) {
	p := newProject(t)
	p.withNote("both", "---\nfrom: PR 1\npaths: [pay/**]\n---\n# Two places\n\nSee `web/cache.ts:5` and `web/util.ts:1`.\n")
	p.withNote("one", "---\nfrom: PR 2\npaths: [pay/**]\n---\n# A constant\n\nIt is at `web/util.ts:1` and at `web/cache.ts:5`, twice over.\n")
	p.decide("both", model.Request{Verb: model.Promote})
	p.decide("one", model.Request{Verb: model.Promote})
	p.commit("Approve")
	p.edit("web/cache.ts", "300", "600")
	p.commit("Cache longer")
	p.edit("web/util.ts", "1", "2")
	p.commit("Count on")
	p.open(160, 45).press("4").sees("+1 other commit").press("G", "k", "space", "space", "v").sees("For 2, other changes are involved too")
}

func TestAClaimThatTheNoteNoLongerMakesIsOfferedAnew(t *testing.T) {
	p := newProject(t)
	frozen, err := os.ReadFile(filepath.Join("..", "testdata", "frozen", "v1", "undoable.md"))
	p.must(err)
	p.write("findings/old.md", strings.Replace(string(frozen), "\nIt is three", "\nIt is five", 1))
	s := p.open(120, 40).press("4").goTo("path:old.md").press("v", "Counted again.").sees("[ ] its claim is no longer in the note; use")
	s.press("tab", "space", "enter").sees("Re-verified").lacks("findings/old.md", "\nclaim: ")
}

func TestASectionIsTickedWhileAChangedRecordIsReadAgain(t *testing.T) {
	s := newProject(t).withNote("giveup", retryNote).open(120, 40).goTo(`"give up"`).press("p", "Read it.").tabTo("tick in or out")
	s.edit("findings/giveup.md", "all night", "all day")
	s.deliver(panetest.Keys("enter")[0])
	for !strings.Contains(s.screen(), "changed since you looked") {
		s.deliver(<-s.inbox)
	}
	s.send(panetest.Keys("space")...).sees("[ ] Problem")
}
