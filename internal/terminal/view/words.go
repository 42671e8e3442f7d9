package view

import (
	"fmt"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

// Age words a length of time in its largest unit, as in 5h or 2d.
func Age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "now"
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < day:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d < 90*day:
		return fmt.Sprintf("%dd", d/day)
	case d < 730*day:
		return fmt.Sprintf("%dmo", d/(30*day))
	}
	return fmt.Sprintf("%dy", d/(365*day))
}

func (p Painter) ago(t time.Time) string {
	if age := Age(p.Now.Sub(t)); age != "now" {
		return age + " ago"
	}
	return "just now"
}

// WindowLeft words how much of a record's quarantine window is left, or gives "" if none is.
func (p Painter) WindowLeft(it *model.Item) string {
	if it.Hold == nil || it.State != model.StateQuarantined {
		return ""
	}
	left := p.Policy.ReleaseTime(it.Hold).Sub(p.Now)
	switch {
	case left <= 0:
		return ""
	case left > 24*time.Hour:
		left += 24*time.Hour - 1 // rounded up, so that nobody comes back too early
	case left > time.Hour:
		left += time.Hour - 1
	default:
		left += time.Minute - 1
	}
	return Age(left) + " left"
}

// Label words a flag's code for people.
func Label(code model.Code) string { return strings.ReplaceAll(string(code), "-", " ") }

// Tone returns the style and the mark of a flag. The mark says the same as the colour.
func Tone(t render.Theme, code model.Code) (lipgloss.Style, string) {
	switch {
	case code.IsConflict(), code.IsScreening():
		return t.Bad, "!"
	case code.IsMild():
		return t.Muted, "·"
	}
	return t.Warn, "?"
}

// PlaceName words a place, with the definition that it is.
func PlaceName(place anchor.Place) string {
	if place.Symbol == "" {
		return place.String()
	}
	return place.String() + " " + place.Symbol
}

// shortPlace makes a path safe, and drops its start until it fits a width.
func shortPlace(place string, width int) string {
	place = termtext.Line(place)
	if over := lipgloss.Width(place) - width; over > 0 {
		return ansi.TruncateLeft(place, over+1, "…")
	}
	return place
}
