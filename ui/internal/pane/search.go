package pane

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
)

// Search is a search within one pane. The zero Search is none.
type Search struct {
	Query   string
	matches []render.Spot
	current int
}

// NewSearch returns a search that stands on the first match from a line on, or else on the first of all.
func NewSearch(query string, matches []render.Spot, from int) Search {
	return Search{query, matches, max(0, slices.IndexFunc(matches, func(m render.Spot) bool { return m.Line >= from }))}
}

// Step moves by a number of matches, round the ends, and returns the line that it lands on.
func (s *Search) Step(by int) (line int, found bool) {
	if len(s.matches) == 0 {
		return 0, false
	}
	s.current = (s.current + by + len(s.matches)) % len(s.matches)
	return s.matches[s.current].Line, true
}

// Mark picks out the matches in the rows that are in sight, the first of which is line top.
func (s *Search) Mark(t render.Theme, rows []string, top int) {
	for i, match := range s.matches {
		switch y := match.Line - top; {
		case y < 0 || y >= len(rows):
		case i == s.current:
			rows[y] = t.Point(rows[y], match)
		default:
			rows[y] = t.Underline(rows[y], match)
		}
	}
}

// Status says which match this is, for a pane's edge.
func (s *Search) Status() string {
	switch {
	case s.Query == "":
		return ""
	case len(s.matches) == 0:
		return "no match for " + termtext.Line(Quoted(s.Query))
	}
	return fmt.Sprintf("match %d of %d", s.current+1, len(s.matches))
}

// Edge joins what a pane says in its bottom edge.
func Edge(t render.Theme, parts ...string) string {
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) == 0 {
		return ""
	}
	return t.Muted.Render(strings.Join(parts, " · "))
}
