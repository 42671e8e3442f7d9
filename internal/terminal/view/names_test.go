package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/analysis/mention"
	"suspec-review/model"
	"suspec-review/store"
)

// withEachSign returns a note that has a mention of every kind.
func withEachSign() *store.Inspection {
	d := inspected("# T\n\nCall `loadAll`, not `loadOne`,\nuntil `loadLazily` exists. See `libFunc` and `os.close`.\n\n```\nloadOld(all)\nloadNew(all)\n```\n")
	code := []byte("package a\n\nfunc loadAll() {}\nfunc loadLazily() {}\nfunc (s *state) close() {}\n")
	d.Mentions = []store.Mention{
		{Text: "loadAll", State: mention.Found, Place: at("a.go", 3), Source: code},
		{Text: "loadOne", State: mention.Gone, Place: at("a.go", 1), Source: []byte("func loadOne() {}\n"), NewName: "loadSingle"},
		{Text: "loadLazily", State: mention.Appeared, Place: at("a.go", 4), Source: code},
		{Text: "libFunc", State: mention.Absent},
		{Text: "os.close", State: mention.Found, Weak: mention.NoOwner, Place: at("a.go", 5), Source: code},
		{Text: "loadOld(all)", State: mention.Absent, Quoted: true, Example: true},
		{Text: "loadNew(all)", State: mention.Absent, Quoted: true},
	}
	d.Limits = []string{"There is no history."}
	return d
}

func stopsOf(page Page) (stops []string) {
	for _, stop := range page.Stops {
		stops = append(stops, fmt.Sprint(ansi.Cut(page.Lines[stop.Spot.Line], stop.Spot.From, stop.Spot.To), " ", stop.Place, " ", stop.Trouble, stop.Past))
	}
	return stops
}

func TestEachMentionIsSignedAndHasAStop(t *testing.T) {
	d := withEachSign()
	page := plain().Note(d)
	shows(t, page.Lines, "· names: 1 gone, 1 weak, 2 absent, 2 found; a limited check\n  ✗ loadOne  + loadLazily  ~ os.close  ∅ libFunc\n",
		"`loadAll`✓", "`loadOne`✗", "`loadLazily`+", "`libFunc`∅", "`os.close`~", "○ loadOld(all)", "∅ loadNew(all)", "There is no history.", "!func loadAll")
	shows(t, stopsOf(page), "`loadAll` a.go:3 false false", "`loadOne` a.go:1 true true", "`loadLazily` a.go:4 true false", "`libFunc`  false", "loadNew(all)  false")
	shows(t, plain().Caption(page.Stops[1].Target), "loadOne · a.go:1", "renamed to `loadSingle`")
	shows(t, plain().Caption(page.Stops[4].Target), "os.close · a.go:5", "weak match", string(mention.NoOwner))
	shows(t, plain().Evidence(d).Lines, "Call `loadAll`", "\n✗ loadOne", "\n~ os.close · a.go:5", "\n∅ libFunc · absent", "✓ loadAll · a.go:3", "func loadAll() {}", "○ loadOld(all) · example")
}

func TestTheTableOfNamesHasTheDoubtfulFirst(t *testing.T) {
	page := plain().Names(withEachSign())
	shows(t, page.Lines, "names: 1 gone, 1 weak, 2 absent, 2 found", "There is no history.",
		"✗ loadOne     │ func loadOne() {}", "a.go:1\n  probably renamed to `loadSingle`", "+ loadLazily",
		"weak · "+string(mention.NoOwner), "~ os.close    │ func (s *state) close() {}", "∅ libFunc     “See `libFunc` and `os.close`.”", "∅ loadNew(all)",
		"✓ loadAll     │ func loadAll() {}", "○ loadOld(all)")
	if len(page.Stops) != 7 || page.Stops[0].Label != "loadOne" {
		t.Errorf("the stops are %q", stopsOf(page))
	}
}

func TestTheTableOfNamesFitsAnyWidthAndKeepsANameInSight(t *testing.T) {
	d := withEachSign()
	d.Mentions[0].Place, d.Mentions[0].Source = at("a/very/deep/folder/\x1b[2J/缓存/load.go", 1), []byte(strings.Repeat("x = ", 40)+"loadAll()\x1b[2J\n")
	p := plain()
	shows(t, p.Names(d).Lines, "x = loadAll", "…/缓存/load.go:1")
	for p.Width = 1; p.Width < 130; p.Width++ {
		for _, line := range p.Names(d).Lines {
			if ansi.StringWidth(line) > p.Width || strings.Contains(line, "\x1b") {
				t.Fatalf("at a width of %d: %q", p.Width, line)
			}
		}
	}
}

func TestNothingButAFoundNameHasATick(t *testing.T) {
	d := inspected("---\nfrom: PR 1\npaths: [a/**]\n---\n# T\n\nIt is so, as https://example.com says.\n")
	d.Sources = []store.OpenedSource{{Source: model.Source{Cite: "https://example.com", Kind: model.SourceURL}}}
	p := plain()
	shows(t, p.Evidence(d).Lines, "drift not watched", "!✓", "!claim")
	p.Expanded = true
	shows(t, p.Evidence(d).Lines, "· claim      inferred", "!✓")
}

func TestANameWithAnInvisibleCharacterIsMarkedWhereItStands(t *testing.T) {
	d := inspected("# T\n\nCall `load\u200bAll`.\n")
	d.Mentions = []store.Mention{{Text: "load\u200bAll", State: mention.Absent}}
	shows(t, plain().Note(d).Lines, "`load<U+200B>All`∅")
}
