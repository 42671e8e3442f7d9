package ui

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/ui/internal/panetest"

	tea "charm.land/bubbletea/v2"
)

func TestALongRationaleIsRefusedInSightAtEverySize(t *testing.T) {
	p, paste := newProject(t), tea.PasteMsg{Content: strings.Repeat("word ", 1000) + "THEEND"}
	for _, size := range [][2]int{{80, 24}, {160, 45}, {60, 14}} {
		s := p.open(size[0], size[1]).press("j", "p").send(paste).sees("THEEND", "longer than 4000 bytes")
		s.press("enter").sees("THEEND", "longer than 4000 bytes").wellFormed()
	}
	p.lacks("findings/locale.md", "Status history")
}

func TestEveryInputSaysWhenAPasteDoesNotFit(t *testing.T) {
	p, paste := newProject(t), tea.PasteMsg{Content: strings.Repeat("z", 100_000)}
	for _, opening := range [][]string{{"/"}, {"F"}, {"enter", "/"}, {"x"}} {
		p.open(120, 40).press(opening...).press("kept").send(paste).sees("too long for the field", "kept").seesNo("zz")
	}
}

func TestASentenceWithNoFormToGoInIsNotRunAsKeys(t *testing.T) {
	s := newProject(t).open(80, 24).press("j", "x", "Odd.", "enter", "3")
	// As keys, its u would open an undo, which its enter would confirm.
	s.press("p", "It is trux", "backspace", "e.", "enter").sees("no record here to promote. Typing is ignored until you press")
	s.press("1", "r", "It is true.", "enter").sees("only a quarantined record is released", "[1 Candidates 4]")
	s.lacks("findings/locale.md", "do=undo")
}

func TestOnAnEmptyListASentenceIsIgnoredEvenAfterAPause(t *testing.T) {
	s := newProject(t).open(80, 24).press("3", "p").reads("no record here").press("Read 1 file").reads("Typing is ignored")
	s.press("Made sure.", "enter").sees("[3 Stale 0]", "Typing is ignored").press("esc", "R").seesNo("Nothing here")
}

func TestKeysCountAgainAfterAPauseOrAKeyThatIsNoText(t *testing.T) {
	s := newProject(t).open(80, 24).press("3", "p").reads("no record here").press("1").sees("[1 Candidates")
	s.press("r", "tab").sees("[2 Quarantined").press("1", "r", "esc", "p").sees("Promote “")
}

func TestKeysPastThoseThatCanWaitAreNotDroppedInSilence(t *testing.T) {
	s := newProject(t).open(80, 24)
	// The keys wait for the filter's rows. The end of the sentence is lost, so the enter that follows must not count.
	flood := slices.Repeat(panetest.Keys("left"), maxWaitingKeys)
	s.send(slices.Concat(panetest.Keys("/", "locale", "enter", "x", "It is"), flood, panetest.Keys(" not so."))...)
	s.press("enter").sees("the last were dropped", "It is")
	s.lacks("findings/locale.md", "Status history")
}

func TestAConditionFromAClippedHitHolds(t *testing.T) {
	p := newProject(t)
	p.write("web/long.ts", "const names = ['"+strings.Repeat("a, ", 200)+"needle"+strings.Repeat(", b", 200)+"'];\n")
	p.commit("Add a long line")
	s := p.open(140, 40).goTo("locale").send(panetest.Keys("F", "needle", "enter", "H")...).press("p", "Read it.", "enter").sees("Promoted")
	s.lacks("findings/locale.md", "…")
	s.holds("findings/locale.md", "web/long.ts has ", "needle")
}
