// Package code is the pane beside a note. It shows the code of the mention
// under the note's cursor, or the hits of a search of the repository.
package code

import (
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/termtext"
	"suspec-review/keymap"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// Pane is the code pane. Its owner sets Area and Waiting, and then calls Sync.
type Pane struct {
	Area    image.Rectangle
	Waiting bool // the note has not been read yet
	env     *pane.Env
	backend *backend.Backend

	mention  file
	search   *repoSearch // nil unless the repository has been searched
	hit      *file       // nil unless a hit is open
	painting bool
}

// New returns an empty pane.
func New(env *pane.Env, b *backend.Backend) *Pane { return &Pane{env: env, backend: b} }

// shown returns the file that is in sight, or nil if the hits are.
func (p *Pane) shown() *file {
	if p.search == nil {
		return &p.mention
	}
	return p.hit
}

// Show sets what the note's cursor is on. The zero Target is nothing.
func (p *Pane) Show(target view.Target) { p.mention.show(target) }

// ListsHits reports whether the pane shows the list of hits.
func (p *Pane) ListsHits() bool { return p.shown() == nil }

// CloseSearch goes back to the mention.
func (p *Pane) CloseSearch() {
	if p.search != nil {
		p.search.cancel()
	}
	p.search, p.hit = nil, nil
}

// Back takes one step back within the pane, and reports whether there was one to take.
func (p *Pane) Back() bool {
	switch f := p.shown(); {
	case f != nil && f.Mark != 0:
		f.Mark = 0
	case p.hit != nil:
		p.hit = nil
	default:
		return false
	}
	return true
}

// Move moves the cursor by a number of lines or hits.
func (p *Pane) Move(by int) {
	if f := p.shown(); f != nil {
		f.move(by)
	} else {
		p.search.move(by)
	}
}

// Click puts the cursor on a row of the pane's body.
func (p *Pane) Click(y int) {
	if f := p.shown(); f != nil {
		f.Line = f.listing.Number(f.top + y - len(f.caption))
	} else {
		p.search.click(y)
	}
}

// ToggleRange begins a range of lines at the cursor, or lets the range go.
func (p *Pane) ToggleRange() {
	if f := p.shown(); f != nil {
		f.ToggleRange()
	}
}

// Query returns what the shown file is being searched for.
func (p *Pane) Query() string {
	if f := p.shown(); f != nil {
		return f.finder.Query
	}
	return p.search.finder.Query
}

// Find searches what is shown. An empty query ends the search.
func (p *Pane) Find(query string) {
	if f := p.shown(); f != nil {
		f.find(query)
	} else {
		p.search.find(query)
	}
	p.NextMatch(0)
}

// NextMatch moves by a number of matches.
func (p *Pane) NextMatch(by int) {
	if f := p.shown(); f == nil {
		if row, found := p.search.finder.Step(by); found {
			p.search.cursor = row
		}
	} else if row, found := f.finder.Step(by); found {
		f.Line, f.top = f.listing.Number(row), pane.Reveal(f.top, row, f.height)
	}
}

// Reload reads again a file that the pane opened itself, since it may have been edited.
func (p *Pane) Reload() {
	if f := p.shown(); f != nil && f.target.Text == nil {
		f.version++
	}
}

// Busy reports whether a search or a painting is under way.
func (p *Pane) Busy() bool { return p.painting || p.search != nil && p.search.running }

// Sync paints the file that is in sight, one job at a time.
func (p *Pane) Sync() tea.Cmd {
	width, height := render.Inside(p.Area).Dx(), render.Inside(p.Area).Dy()
	f := p.shown()
	if f == nil {
		p.search.layOut(height)
		return nil
	}
	f.layOut(p.env.Painter(width).Caption(f.target), height)
	key := paintKey{f.version, width, p.env.Dark}
	if p.painting || f.painted == key || f.target.Place.Path == "" {
		return nil
	}
	p.painting = true
	t, target := p.env.Theme, f.target
	return func() tea.Msg {
		var err error
		if target.Text == nil {
			target.Text, err = p.backend.OpenFile(target.Place.Path)
		}
		listing := t.Listing(target.Place.Path, target.Text, target.Place.Start, width)
		return pane.Finish(func() {
			if p.painting = false; key.version == f.version {
				f.painted, f.listing, f.err, f.scrolled = key, listing, err, false
				f.find(f.finder.Query)
			}
		})
	}
}

// View draws the pane.
func (p *Pane) View(focused bool) []string {
	t, width := p.env.Theme, render.Inside(p.Area).Dx()
	title, body, edge := "Code", []string(nil), ""
	switch f := p.shown(); {
	case f == nil:
		title = "Search " + termtext.Line(pane.Quoted(p.search.query))
		body, edge = p.search.view(t, width)
	case f.target.Label == "" && p.Waiting:
	case f.target.Label == "":
		body = t.Wrap(fmt.Sprintf("\nThere is no name or citation to look up here.\n\n%s searches the repository.", p.env.Key(keymap.Search)), t.Muted, width, "", "")
	default:
		if f.target.Past {
			title = "Code, as it was"
		}
		body, edge = f.rows(t, width, focused)
	}
	return t.Box(t.Title.Render(title), edge, body, p.Area.Dx(), p.Area.Dy(), focused)
}
