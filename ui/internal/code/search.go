package code

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/terminal/view"
	"suspec-review/store"
	"suspec-review/ui/internal/pane"
)

// repoSearch is a search of the repository, and its list of hits.
type repoSearch struct {
	query   string
	running bool
	cancel  context.CancelFunc
	store.Matches
	err error

	rows        []int       // the hit on each row of the list, or fileRow
	cursor      int         // a hit
	top, height int         // in rows
	finder      pane.Finder // for text in the list itself
}

// Search looks for text in the repository, and lists the hits.
func (p *Pane) Search(query string) tea.Cmd {
	p.CloseSearch()
	ctx, cancel := p.backend.Job()
	s := &repoSearch{query: query, running: true, cancel: cancel}
	p.search = s
	return func() tea.Msg {
		defer cancel()
		matches, err := p.backend.Search(ctx, query)
		return pane.Finish(func() { s.receive(matches, err) })
	}
}

func (s *repoSearch) receive(matches store.Matches, err error) {
	s.running, s.Matches, s.err = false, matches, err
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
