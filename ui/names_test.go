package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnInventedNameShowsInTheSameWordsEverywhere(t *testing.T) {
	p := newProject(t)
	p.write("pay/void.go", "package pay\n\nfunc voidCharge() {}\n")
	p.withNote("safe", "# Voiding is safe\n\nEach order has passed `ensureSettled()`, so `voidCharge` needs no check.\n")
	const counts = "1 absent, 1 found"
	s := p.open(80, 24).goTo("voiding is safe").sees("With absent or weak names", "names: "+counts)
	s.press("enter").sees("· names: "+counts, "`ensureSettled()`∅", "`voidCharge`✓").seesNo("✓ claim")
	s.press("?").sees("∅ absent", "✓ found     in the code, which does not make the note true").press("esc")
	s.press("p").sees("Names      " + counts)
}

func TestOneScreenListsFortyNamesWithTheirCode(t *testing.T) {
	p := newProject(t)
	var code, names strings.Builder
	for i := range 35 {
		fmt.Fprintf(&code, "func stepNumber%d() {}\n", i)
		fmt.Fprintf(&names, "`stepNumber%d`, ", i)
	}
	p.write("pay/steps.go", "package pay\n"+code.String())
	p.withNote("steps", "# Many steps\n\nCall "+names.String()+"and then `madeUpStep`.\n")

	s := p.open(160, 45).goTo("many steps").press("L").sees("[Names]", "1 absent, 35 found", "mention 1/36")
	for i := range 35 {
		s.sees(fmt.Sprintf("│ func stepNumber%d() {}", i))
	}
	if screen := s.screen(); strings.Index(screen, "∅ madeUpStep") > strings.Index(screen, "✓ stepNumber0") {
		t.Errorf("the absent name is not first:\n%s", screen)
	}
	s.press("j", "j", "enter").sees("stepNumber1 · pay/steps.go:3", "[Names]").press("esc", "L").sees("[Evidence]")
	p.open(80, 24).goTo("many steps").press("L", "G").sees("stepNumber34", "mention 36/36").press("g").sees("1 absent, 35 found", "mention 1/36")
}

func TestAStandingNoticeTakesNoRowsOnceSeen(t *testing.T) {
	p := newProject(t)
	p.git("config", "remote.origin.promisor", "true")
	p.git("config", "extensions.partialClone", "origin")
	p.must(os.WriteFile(filepath.Join(p.dir, ".git", "objects", "pack", "pack-0.promisor"), nil, 0o666))
	s := p.reopen().open(140, 30).sees("This is a partial clone")
	s.press("j").seesNo("partial clone").sees("1 notice (?)")
	s.press("?").sees("Notice: This is a partial clone").press("esc").seesNo("partial clone")
}

func TestTheFooterKeepsTheMemoryKeyInEveryQueueAt80Columns(t *testing.T) {
	s := newProject(t).open(80, 24)
	for _, queue := range []string{"1", "2", "3", "4", "5", "6"} {
		s.press(queue).sees("M memory")
	}
}
