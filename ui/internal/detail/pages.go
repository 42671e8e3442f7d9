package detail

import (
	"context"
	"errors"
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/store"
	"suspec-review/ui/internal/pane"
)

// page is what has been read and painted of one record.
type page struct {
	snapshot   *store.Snapshot // in which it was last found to be current
	inspection *store.Inspection
	err        error
	paints     map[View]*Page
	used       int
}

// pages keeps the records that were looked at last.
type pages struct {
	byPath map[string]*page
	clock  int
}

const maxPages = 8

// use returns a record's page, which it makes if need be, in place of the least recently used.
func (ps *pages) use(path string) *page {
	if ps.byPath[path] == nil {
		if len(ps.byPath) >= maxPages {
			delete(ps.byPath, slices.MinFunc(slices.Collect(maps.Keys(ps.byPath)), func(a, b string) int { return ps.byPath[a].used - ps.byPath[b].used }))
		}
		ps.byPath[path] = &page{paints: map[View]*Page{}}
	}
	ps.clock++
	ps.byPath[path].used = ps.clock
	return ps.byPath[path]
}

// Inspection returns a record as it was last read. Both results are nil until it has been.
func (p *Pane) Inspection(path string) (*store.Inspection, error) {
	if page := p.pages.byPath[path]; page != nil {
		return page.inspection, page.err
	}
	return nil, nil
}

// Forget has a record read again.
func (p *Pane) Forget(path string) { delete(p.pages.byPath, path) }

// Busy reports whether a record is being read or painted.
func (p *Pane) Busy() bool { return p.reading != "" || p.painting }

// Sync starts the reading and the painting that the subject calls for.
func (p *Pane) Sync() tea.Cmd {
	it := p.Item
	if it == nil || p.env.Width == 0 {
		p.path, p.Cursor, p.cursorPage = "", Cursor{}, nil
		return nil
	}
	page := p.pages.byPath[it.Path]
	if page != nil {
		p.pages.use(it.Path)
	}
	if it.Path != p.path {
		if p.expandedOn != it.Path {
			p.expandedOn = ""
		}
		p.path, p.confirmed = it.Path, page != nil && page.snapshot == p.env.Snapshot
		// What is known to be out of date is not shown even for a moment.
		if d, _ := p.Inspection(it.Path); d != nil && !p.Deciding && (d.Item.Digest != it.Digest || !slices.Equal(d.Item.Flags, it.Flags)) {
			p.Forget(it.Path)
		}
	}
	p.placeCursor()
	wanted := []string{it.Path}
	if p.Next != nil {
		wanted = append(wanted, p.Next.Path)
	}
	return tea.Batch(p.read(wanted), p.paint(wanted))
}

// placeCursor keeps the cursor on the page that is in sight. Another record or view starts at its top.
func (p *Pane) placeCursor() {
	if key := (cursorKey{p.Item.Path, p.Current()}); key != p.cursorOn {
		p.cursorOn, p.Cursor, p.cursorPage = key, Cursor{}, nil
	}
	p.Cursor.height = render.Inside(p.Area).Dy()
	if page := p.painted(); page == nil {
		p.Cursor.ready, p.Cursor.page, p.cursorPage = false, view.Page{}, nil
	} else if page != p.cursorPage {
		p.Cursor.setPage(page.Page)
		p.cursorPage = page
	}
}

func (p *Pane) read(wanted []string) tea.Cmd {
	b, snapshot := p.backend, p.env.Snapshot
	for i, path := range wanted {
		if page := p.pages.byPath[path]; page != nil && (i > 0 || page.snapshot == snapshot) {
			continue
		}
		if p.reading != "" {
			if i == 0 && p.reading != path {
				p.cancel()
			}
			return nil
		}
		ctx, cancel := b.Job()
		p.reading, p.cancel = path, cancel
		return func() tea.Msg {
			defer cancel()
			inspection, err := b.Inspect(ctx, path)
			return pane.Finish(func() { p.receive(path, snapshot, inspection, err) })
		}
	}
	return nil
}

// receive stores what was read of a record, as of a snapshot.
func (p *Pane) receive(path string, snapshot *store.Snapshot, inspection *store.Inspection, err error) {
	if p.reading = ""; errors.Is(err, context.Canceled) {
		return
	}
	page := p.pages.use(path)
	was := page.inspection
	if page.snapshot, page.err = snapshot, err; err != nil {
		page.inspection = nil
		clear(page.paints)
		return
	}
	page.inspection = inspection // the old painting stays in sight until the new one is done
	if p.Item != nil && p.Item.Path == path {
		if p.confirmed && was != nil && was.Token != inspection.Token && was.Item.Digest == inspection.Item.Digest {
			p.OnSourceChange(was.Token)
		}
		p.confirmed = true
	}
}
