package code

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/terminal/view"
	"suspec-review/store"
	"suspec-review/ui/internal/pane"
)

// search is a search of the repository, and its list of hits.
type search struct {
	query   string
	running bool
	cancel  context.CancelFunc
	store.Matches
	err error

	rows        []int       // the hit on each row of the list, or fileRow
	cursor      int         // a hit
	top, height int         // in rows
	within      pane.Search // a search of the list itself
}

// Searched is the end of a search of the repository.
type Searched struct {
	search  *search
	matches store.Matches
	err     error
}

// Search looks for text in the repository, and lists the hits.
func (p *Pane) Search(query string) tea.Cmd {
	p.CloseSearch()
	b := p.backend
	ctx, cancel := b.Job()
	s := &search{query: query, running: true, cancel: cancel}
	p.search = s
	return func() tea.Msg {
		defer cancel()
		matches, err := b.Search(ctx, query)
		return Searched{s, matches, err}
	}
}

// Apply gives the hits to the search that asked for them.
func (m Searched) Apply() {
	s := m.search
	s.running, s.Matches, s.err = false, m.matches, m.err
	for i, hit := range s.Hits {
		if i == 0 || s.Hits[i-1].Path != hit.Path {
			s.rows = append(s.rows, fileRow)
		}
		s.rows = append(s.rows, i)
	}
}

// OpenHit shows the file of the hit under the cursor.
func (p *Pane) OpenHit() {
	if s := p.search; p.ListsHits() && s.cursor < len(s.Hits) {
		p.open(s.Hits[s.cursor].Path, s.Hits[s.cursor].Line)
	}
}

func (p *Pane) open(path string, line int) {
	p.hit = &file{}
	p.hit.show(view.Target{Label: p.search.query, Place: anchor.Place{Path: path, Start: line, End: line}})
}
