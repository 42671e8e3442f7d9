package ui

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/ui/internal/panetest"
)

// withTour adds a note that cites two places, with much text between them.
func (p *project) withTour() *project {
	var filler strings.Builder
	for i := range 30 {
		fmt.Fprintf(&filler, "Paragraph %02d says little.\n\n", i)
	}
	p.write("findings/tour.md", "---\nfrom: PR 7\npaths: [pay/**]\n---\n# A tour\n\nIt starts at `web/cache.ts:5`.\n\n"+filler.String()+"It ends at `pay/refund.go:16`.\n")
	p.commit("Add a tour")
	return p
}

func TestAWideTerminalShowsTheNoteBesideItsCode(t *testing.T) {
	s := newProject(t).withTour().open(140, 30).goTo(`"tour"`).press("enter").sees("It starts at", "export const ttl", "mention 1/2").seesNo("─ Candidates")
	s.press(".").sees("It ends at", `return "EUR"`, "mention 2/2").press(".").sees("export const ttl")
	s.press("G").sees(`return "EUR"`) // the code follows the scrolling
	s.press("esc").sees("─ Candidates")
}

func TestANarrowTerminalFlipsBetweenNoteAndCode(t *testing.T) {
	s := newProject(t).withTour().open(80, 24).goTo(`"tour"`)
	s.send(panetest.Keys(".", "c")...).sees("─ Code", `return "EUR"`).seesNo("It ends at")
	s.press(",").sees("export const ttl").press("c").sees("It starts at").seesNo("─ Code")
}

func TestAPaneIsSearchedAndNIsANoteAgainAfterwards(t *testing.T) {
	s := newProject(t).withTour().open(140, 24).goTo(`"tour"`).press("enter", "/", "paragraph 2").sees("match 1 of 10", "Paragraph 20")
	s.press("enter", "N").sees("match 10 of 10", "Paragraph 29").press("n", "n").sees("match 2 of 10")
	s.press("esc").seesNo("match").press("c", "/", "zzz").sees("no match").press("esc", "n").sees("Note on")
}

func TestLinesOfAHitBecomeASourceAndACondition(t *testing.T) {
	s := newProject(t).open(140, 40).goTo("mondays")
	s.send(panetest.Keys("F", "gave up", "enter")...).sees("pay/refund.go", "›   12  return errors", "1 of 1 hit")
	s.send(panetest.Keys("enter", "H", "j", "j", "j", "space", "j", "j", "C")...).sees("lines 15–17 of 17 selected")
	s.press("F", "FIXME", "enter").sees("No source file holds").press("H", "esc").sees("1 source, 2 conditions")
	s.lacks("findings/mondays.md", "holds_while")

	s.press("p").sees("pay/refund.go:15-17", "** lacks FIXME").press("Seen.", "enter", "PR 4", "tab", "ctrl+r", "enter")
	s.holds("findings/mondays.md", "status: accepted", "lacks FIXME", "pay/refund.go has return errors.New(")
	s.holds(s.pins("findings/mondays.md"), "pin: pay/refund.go:15-17")
}

func TestWhatGitIgnoresIsNotSearched(t *testing.T) {
	p := newProject(t)
	p.write(".gitignore", "local.env\n")
	p.write("local.env", "GREETING=bonjour\n")
	p.open(140, 40).press("F", "bonjour", "enter").sees("No source file holds").seesNo("local.env").
		press("F", "local.env:1", "enter").sees("No source file holds").seesNo("bonjour")
}

func TestAFileIsOpenedByItsPath(t *testing.T) {
	newProject(t).open(140, 40).press("F", "pay/refund.go:16", "enter").sees(`16  return "EUR"`).press("enter").sees("line 16 of 17")
}

func TestAKeyStopsWatchingWhatChanged(t *testing.T) {
	s := newProject(t).open(140, 40).press("4").goTo("three times").press("U").sees("no longer watched once you approve with v")
	s.press("U").sees("Took back").press("U", "v", "The limit is beside the point.", "enter").sees("Re-verified")
	s.holds(s.pins("findings/retries.md"), "unwatch: pay/refund.go:6-13")
}

func TestWhatWasPickedCountsInABatch(t *testing.T) {
	s := newProject(t).open(140, 40).press("4", "U", "esc", "a", "v").sees("For 1, what you picked").press("Fine.", "enter").sees("5 Active 3")
	if both := s.read(s.pins("findings/retries.md")) + s.read(s.pins("findings/locks.md")); strings.Count(both, "unwatch: ") != 1 {
		t.Errorf("one of the two should have stopped watching:\n%s", both)
	}
}

func TestTheCodeCannotBeEditedOverSSH(t *testing.T) {
	s := newProject(t).open(140, 40, func(o *Options) { o.Remote = true }).goTo("locale")
	s.press("E").sees("no editor over SSH").press("c", "e").sees("no editor over SSH")
}

func TestAFollowerSeesTheMentionAndTheSearch(t *testing.T) {
	leader, follower := newProject(t).withTour().pair(140, 24)
	follower.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	leader.goTo(`"tour"`).press("enter")
	follower.awaits("on “A tour").press("f").sees("It starts at")
	leader.press(".")
	follower.awaits("It ends at")
	leader.press("c", "k")
	follower.awaits("line 15 of 17").sees(`return "EUR"`)
	leader.press("F", "locale", "enter", "j")
	follower.awaits("2 of 2 hits")
	leader.press("enter")
	follower.awaits("line 2 of 5")
}

func TestOnlyOneChangeIsUnderReview(t *testing.T) {
	p := newProject(t)
	p.git("switch", "-q", "-c", "topic")
	p.edit("findings/ttl.md", "at once", "for a while")
	p.write("findings/fonts.md", "# Fonts load late\n\nThey are fetched last.\n")
	p.git("rm", "-q", "findings/mondays.md")
	p.commit("Work on the notes")
	s := p.watch().start(140, 40, func(o *Options) { o.Since = "main" }).awaits("[1 Candidates 2]")
	s.sees("since main", "Conflicts 0", "added", "deletes “Staging is slow").seesNo("Cache keys")
	s.goTo("five minutes").sees("edited", "[Provenance diff]", "for a while", "merge base")

	s.edit("pay/refund.go", `"EUR"`, `"USD"`)
	s.awaits("Conflicts 1").press("esc", "4").sees("All amounts", "source changed")
}

func TestAQuarantineSaysWhereItDoesNotHold(t *testing.T) {
	p := newProject(t)
	p.write("findings/MEMORY.md", "# Memory\n\n- [Staging](mondays.md): timeouts are not yours\n")
	s := p.open(100, 30).goTo(`"staging is slow"`).press("x").sees("still get it from findings/MEMORY.md:3", "ctrl+o edit the first place")
	s.press("Untrue.", "enter", "2").sees("! still loaded", "E edit where it is loaded")
}

func TestOneDecisionPromotesARevisionAndSupersedesTheOld(t *testing.T) {
	p := newProject(t)
	_, err := p.ws.Propose(t.Context(), model.Draft{Title: "Amounts are in euro cents", Revises: "euro", Provenance: model.Provenance{
		Claim: "The gateway is sent whole cents.", Origin: "PR 9", Sources: []string{"pay/refund.go:15-17"},
	}})
	p.must(err)
	s := p.open(160, 45).goTo("cents").sees("revision", "[Provenance diff]").press("p").sees("“All amounts are in euros” is closed as superseded")
	s.press("More exact.", "enter").sees("Promoted “Amounts are in euro cents”, and superseded “All amounts")
	s.holds("findings/euro.md", "superseded_by:")
	s.press("u", "enter").sees("[1 Candidates 6]", "5 Active 1")
}

func TestAReadOnlyKeyReadsOnlyWhatRecordsPointAt(t *testing.T) {
	s := newProject(t).open(140, 40, func(o *Options) { o.ReadOnly = func() bool { return true } }).goTo("locale")
	s.press("c").sees("export function key").press("F").sees("cannot search").press("C").sees("read-only")
}

func TestBothPanesAreRepaintedForALightTerminal(t *testing.T) {
	p, light := newProject(t), tea.BackgroundColorMsg{Color: color.White}
	early := p.open(140, 30).send(light).goTo("locale").press("enter")
	late := p.start(140, 30).goTo("locale").press("enter")
	dark := late.console.View().Content
	if got := late.send(light).console.View().Content; got == dark || got != early.console.View().Content {
		t.Errorf("some of the dark palette is left:\n%q", got)
	}
}
