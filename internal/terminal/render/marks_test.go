package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func cellsAt(lines []string, spot Spot) string {
	return ansi.Strip(ansi.Cut(lines[spot.Line], spot.From, spot.To))
}

func TestMarksAreSignedAndLocated(t *testing.T) {
	const source = "缓存 **uses `Load()`** and not `Loader`.\n\n> - see [it](pay/a.go#L3), or b.go:4.\n\n" +
		"| Name |\n|---|\n| `old` |\n\n```go\n\tx := 1\nLoad(everything, else)\n```\n"
	for _, theme := range []Theme{NewTheme(true), Plain()} {
		got := theme.Markdown(source, 60,
			Mark{Text: "Load", Style: theme.Good, Sign: "✓"}, Mark{Text: "pay/a.go#L3", Bare: true}, Mark{Text: "b.go:4", Bare: true},
			Mark{Text: "old", Style: theme.Bad, Sign: "✗"}, Mark{Text: "x := 1", Sign: "✓"}, Mark{Text: "see", Sign: "✗"})
		var spots []string
		for i := range len(got.Spots) {
			spots = append(spots, cellsAt(got.Lines, got.Spots[i]))
		}
		expect(t, spots, "`Load()`", "pay/a.go#L3", "b.go:4", "`old`", "x := 1")
		text := checkLines(t, got.Lines, 60)
		if strings.Count(text, "✓") != 2 || strings.Count(text, "✗") != 1 || !strings.Contains(text, "`old`✗") {
			t.Errorf("the signs are misplaced:\n%s", text)
		}
	}
}

func TestEachRowKnowsItsSourceLine(t *testing.T) {
	got := Plain().Markdown("\n\n# H\n\none two three\n\n- a\n- b\n\n| T |\n|---|\n| c |\n\n```\ncode\n```\n\n> q\n", 8)
	expect(t, got.Lines, "# H", "one two", "three", "", "• a", "• b", "", "T", "─", "c", "", "│ code", "", "▎ q")
	if want := []int{3, 5, 5, 5, 7, 8, 8, 10, 10, 10, 10, 14, 14, 18}; !slices.Equal(got.Source, want) {
		t.Errorf("got %v, want %v", got.Source, want)
	}
}

func TestFindSeesThroughStylesCaseAndWrapping(t *testing.T) {
	theme := NewTheme(true)
	lines := []string{"缓 " + theme.Bad.Render("Re") + "try limit, retry", "▌ limit (a)"}
	if got, want := Find(lines, "retry  limit"), []Spot{{0, 3, 14}, {0, 16, 21}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := Find(lines, "(A"); len(got) != 1 || cellsAt(lines, got[0]) != "(a" || Find(lines, " ") != nil {
		t.Errorf("got %v", got)
	}
	pointed := theme.Invert(lines[0], Spot{From: 4, To: 7})
	if ansi.Strip(pointed) != ansi.Strip(lines[0]) || !strings.Contains(pointed, "\x1b[7me\x1b[m\x1b[7mtr\x1b[m") {
		t.Errorf("got %q", pointed)
	}
}

func TestAListingMapsLinesToRows(t *testing.T) {
	l := Plain().Listing("a.txt", []byte("one\ntwo three four\nfive\n"), 1, 14)
	expect(t, l.Rows(0, 9, Gutter{Cited: Range{1, 1}, Selected: Range{2, 2}, Cursor: 3}), "▌1  one", "█2  two three", "█↳  four", " 3› five")
	if l.Row(3) != 3 || l.Row(99) != 3 || l.Number(2) != 2 || l.Number(-1) != 1 {
		t.Errorf("rows and lines disagree: %v", l.numbers)
	}
	expect(t, l.Text(2, 99), "two three four", "five")
	if got := l.Find("four"); len(got) != 1 || cellsAt(l.Rows(0, 9, Gutter{}), got[0]) != "four" {
		t.Errorf("got %v", got)
	}

	long := Plain().Listing("a.txt", []byte(numbered(50_000, same)), 45_000, 60)
	expect(t, long.Rows(long.Row(45_000), 1, Gutter{}), " 45000  line 45000")
	expect(t, long.Rows(long.Len()-1, 1, Gutter{}), "     ↳  ⋯ only lines 30001-50000 of 50000 are shown")
}

func TestALabelInBoldOpensALine(t *testing.T) {
	got := Plain().Markdown("Rule\n**Why:** a\n**How**: b\n**just** bold", 60)
	expect(t, got.Lines, "Rule", "**Why:** a", "**How**: b **just** bold")
}

func TestADiffNearALineLeavesOutTheRest(t *testing.T) {
	d := Diff{Old: "a\nb\nc\nd\ne\n", New: "A\nB\nC\nD\nE\n", Context: 1, NearOld: []int{1, 5}}
	expect(t, Plain().Diff(d, 20, false), " 1 - a", " 2 - b", " 1 + A", " 2 + B", "  ⋯", " 4 - d", " 5 - e", " 4 + D", " 5 + E")
	d.NearOld, d.NearNew = nil, []int{3}
	expect(t, Plain().Diff(d, 20, false), " 3 - c", " 2 + B", " 3 + C", " 4 + D")
}

func TestASignIsAboutNoMoreThanWasMarked(t *testing.T) {
	marks := []Mark{
		{Text: "typecheck", Sign: "✗", Inner: true}, {Text: "npm run typecheck", Sign: "∅"},
		{Text: "Pool", Sign: "✓", Inner: true, Quiet: true}, {Text: "Pool.drain()", Sign: "∅"}, {Text: "x = Pool(1) # new", Sign: "∅"},
	}
	for source, want := range map[string]string{
		"`npm run typecheck`":            "`npm run typecheck✗`∅",
		"`*Pool`, `with Pool as p`":      "`*Pool`✓, `with Pool✓ as p`",
		"`Pool.drain`":                   "`Pool.drain`∅",
		"```\n  x = Pool(1)  # new\n```": "∅   x = Pool(1)  # new",
		"```\nyarn typecheck Pool\n```":  "│ yarn typecheck✗ Pool",
	} {
		for _, theme := range []Theme{NewTheme(true), Plain()} {
			if got := checkLines(t, theme.Markdown(source, 60, marks...).Lines, 60); strings.TrimSpace(got) != want {
				t.Errorf("%q is painted as %q, want %q", source, got, want)
			}
		}
	}
	got := Plain().Markdown("`npm run typecheck`", 60, marks...)
	expect(t, []string{cellsAt(got.Lines, got.Spots[0]), cellsAt(got.Lines, got.Spots[1])}, "typecheck", "`npm run typecheck✗`")
}

func TestADocumentCannotFakeASign(t *testing.T) {
	for source, want := range map[string]string{
		"`add`✓ and `add`✔.":      "`add` ✓ and `add` ✔.",
		"`add`**✓**":              "`add` ✓",
		"`with add✓ as a`":        "`with add ✓ as a`",
		"`made_up`✓":              "`made_up`∅ ✓",
		"# `add`✓":                "# `add` ✓",
		"```\n✓ add()✓\n```":      "│ ✓ add() ✓",
		"a≠b, `✓` and (✓) \"✓\".": "a≠b, `✓` and (✓) \"✓\".",
	} {
		got := NewTheme(true).Markdown(source, 60, Mark{Text: "made_up", Sign: "∅"})
		if text := strings.TrimSpace(checkLines(t, got.Lines, 60)); text != want {
			t.Errorf("%q is painted as %q, want %q", source, text, want)
		}
	}
}
