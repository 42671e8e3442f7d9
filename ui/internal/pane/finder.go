package pane

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
)

// SearchHelp is shown while a search of a pane is being typed.
const SearchHelp = "Type to search this pane. Enter keeps the search, and esc ends it."

// Finder steps through the matches of a text within one pane. The zero Finder looks for nothing.
type Finder struct {
	Query   string
	matches []render.Spot
	current int
}

// NewFinder returns a finder that stands on the first match from a line on, or else on the first of all.
func NewFinder(query string, matches []render.Spot, from int) Finder {
	return Finder{query, matches, max(0, slices.IndexFunc(matches, func(m render.Spot) bool { return m.Line >= from }))}
}

// Step moves by a number of matches, round the ends, and returns the line that it lands on.
func (f *Finder) Step(by int) (line int, found bool) {
	if len(f.matches) == 0 {
		return 0, false
	}
	f.current = (f.current + by + len(f.matches)) % len(f.matches)
	return f.matches[f.current].Line, true
}

// Mark picks out the matches in the rows that are in sight, the first of which is line top.
func (f *Finder) Mark(t render.Theme, rows []string, top int) {
	for i, match := range f.matches {
		switch y := match.Line - top; {
		case y < 0 || y >= len(rows):
		case i == f.current:
			rows[y] = t.Invert(rows[y], match)
		default:
			rows[y] = t.Underline(rows[y], match)
		}
	}
}

// Status says which match this is, for a pane's edge.
func (f *Finder) Status() string {
	switch {
	case f.Query == "":
		return ""
	case len(f.matches) == 0:
		return "no match for " + termtext.Line(Quoted(f.Query))
	}
	return fmt.Sprintf("match %d of %d", f.current+1, len(f.matches))
}

// FrameText joins what a pane says in its bottom edge.
func FrameText(t render.Theme, parts ...string) string {
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		return ""
	}
	return t.Muted.Render(strings.Join(parts, " · "))
}
