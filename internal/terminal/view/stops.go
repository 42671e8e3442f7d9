package view

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/terminal/render"
	"suspec-review/model"
	"suspec-review/store"
)

// Target is something that a note points at, as a code pane needs it.
type Target struct {
	Label string // as the note has it
	// Place has no Path if there is nothing to open, and no Start for a whole file.
	Place anchor.Place
	// Text is the whole file. If it is nil and Place has a Path, open the file.
	Text []byte
	// Past says that Text is not a file of the work tree, but such as an old version of one.
	Past    bool
	Remark  string
	Trouble bool   // it is gone, has changed or has failed
	Watch   string // what names it in [model.Request.Unwatch]; empty if it is not watched
}

// Stop is a target and the place on a page where it is named.
type Stop struct {
	Spot render.Spot
	Target
}

// pointer is a target with the way that the note's text shows it.
type pointer struct {
	Target
	mark   render.Mark
	placed bool // it has a stop
}

// pointersOf lists what a note points at: its mentions, and then its citations.
func pointersOf(t render.Theme, d *store.Inspection) []pointer {
	pointers := mentionPointers(t, d)
	for _, source := range d.Sources {
		target := sourceTarget(source)
		if target.Place.Path == "" && !target.Trouble {
			continue
		}
		mark := render.Mark{Text: source.Cite, Style: t.Accent, Bare: true}
		if sign := signOfSource(source); target.Trouble {
			mark.Style, mark.Sign = sign.Style(t), sign.Glyph
		}
		pointers = append(pointers, pointer{Target: target, mark: mark})
	}
	return pointers
}

func sourceTarget(source store.OpenedSource) Target {
	target := Target{Label: source.Cite, Remark: source.Remark, Past: source.Kind != model.SourceFile}
	if source.Text != nil {
		target.Place, target.Text = source.Place, source.Text
		if source.Place.Start == 0 && len(source.Mentioned) > 0 {
			target.Place.Start, target.Place.End = source.Mentioned[0], source.Mentioned[0]
		}
	}
	if source.Watchable() && !source.Unwatched && !source.Background {
		target.Watch = source.Cite
	}
	switch change := source.Change; {
	case change != nil && change.IsConflict() && change.Verdict == anchor.Missing && change.Text != nil:
		target.Place, target.Text, target.Past = change.Then, change.Text, true
		target.Trouble, target.Remark = true, source.Remark+" It is shown "+change.Since+"."
	case isBusyFile(source):
		target.Remark = cmp.Or(source.Remark, busyRemark)
	case change != nil && change.IsConflict():
		target.Trouble, target.Remark = true, cmp.Or(source.Remark, "No longer "+change.Since+"; the provenance diff shows how.")
	case source.Kind == model.SourceAmbiguous:
		target.Trouble, target.Remark = true, strings.TrimSpace(source.Remark+" "+choicesOf(source))
	case source.Kind == model.SourceGone, source.Kind == model.SourceOutside:
		target.Trouble = !source.Background
	}
	if target.Trouble && source.Change != nil && source.Change.Approved {
		target.Watch = source.Cite
	}
	return target
}

const busyRemark = "The file has changed since the note was written."

// isBusyFile reports whether a file that is cited whole has changed since the note
// was written. Most have, so that alone is no reason to doubt the note.
func isBusyFile(source store.OpenedSource) bool {
	change := source.Change
	return change != nil && !change.Approved && change.Verdict == anchor.Changed && (source.Place.Start == 0 || source.Narrowed)
}

func choicesOf(source store.OpenedSource) string {
	const maxChoices = 8
	return strings.Join(source.Choices[:min(len(source.Choices), maxChoices)], ", ")
}

// stop makes the whole of the line at an index a stop.
func (p *page) stop(line int, target Target) {
	if line < len(p.Lines) {
		p.Stops = append(p.Stops, Stop{render.Spot{Line: line, To: lipgloss.Width(p.Lines[line])}, target})
	}
}

func sortStops(stops []Stop) {
	slices.SortStableFunc(stops, func(a, b Stop) int {
		return cmp.Or(a.Spot.Line-b.Spot.Line, a.Spot.From-b.Spot.From)
	})
}

// stopAtHeading makes the title of the last heading a stop.
func (p *page) stopAtHeading(target Target) {
	if line := p.Parts[len(p.Parts)-1]; line < len(p.Lines) {
		title, _, _ := strings.Cut(ansi.Strip(p.Lines[line]), " ─")
		p.Stops = append(p.Stops, Stop{render.Spot{Line: line, To: lipgloss.Width(title)}, target})
	}
}
