package code

import (
	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/pairing/room"
)

// Position says what the pane shows, for colleagues who follow.
func (p *Pane) Position() (at room.Code) {
	if f := p.shown(); f != nil {
		at.Line = f.Line
	}
	if p.search != nil {
		at.Search, at.Hit = p.search.query, p.search.cursor
	}
	if p.hit != nil {
		at.File = p.hit.target.Place.Path
	}
	return at
}

// Follow shows what a colleague sees. It searches and opens files afresh, under the same rules.
func (p *Pane) Follow(at room.Code) (cmd tea.Cmd) {
	if at.Search == "" {
		p.CloseSearch()
	} else {
		if p.search == nil || p.search.query != at.Search {
			cmd = p.Search(at.Search)
		}
		if p.search.cursor = at.Hit; at.File == "" {
			p.hit = nil
		} else if p.hit == nil || p.hit.target.Place.Path != at.File {
			p.open(at.File, at.Line)
		}
	}
	if f := p.shown(); f != nil && at.Line > 0 {
		f.Line = at.Line
	}
	return cmd
}
