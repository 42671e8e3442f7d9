// Package list is the pane that lists one queue, with its filter and its selection.
package list

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/terminal/filter"
	"suspec-review/internal/terminal/view"
	"suspec-review/model"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// List is the list pane.
type List struct {
	// OnChange is told of the record under the cursor when it changes, moves or goes by itself.
	OnChange func(was *model.Item)

	env     *pane.Env
	backend *backend.Backend
	opened  time.Time // zero once the reviewer has touched a key or the mouse

	arranged              // what is on the screen
	wanted    arrangement // what should be
	started   arrangement
	cancel    context.CancelFunc
	behind    bool // the reviewer asked for other rows, and they have not come
	ownChange bool // the next rows differ by the reviewer's own decision

	Filter      pane.Input
	cursor, top int
	seek        string                 // the path to put the cursor on when the rows come
	lastPath    map[model.Queue]string // where the cursor was in each queue
	Selected    map[string]*model.Item // by path, as each was when selected
}

// New returns a list of the candidates.
func New(env *pane.Env, b *backend.Backend) *List {
	l := &List{
		env: env, backend: b, opened: env.Workspace.Now(), Filter: pane.NewInput(""),
		wanted: arrangement{queue: model.QueueCandidates, order: byRisk}, cancel: func() {},
		lastPath: map[model.Queue]string{}, Selected: map[string]*model.Item{},
	}
	l.Sync() // with no filter yet, it has no work to start
	return l
}

// Row returns the record at an offset from the cursor, or nil.
func (l *List) Row(offset int) *model.Item {
	if i := l.cursor + offset; i < len(l.rows) {
		return l.rows[i]
	}
	return nil
}

// Current returns the record under the cursor, or nil.
func (l *List) Current() *model.Item { return l.Row(0) }

// Queue returns the queue that was last asked for.
func (l *List) Queue() model.Queue { return l.wanted.queue }

// Behind reports whether the reviewer has asked for rows that have not come.
func (l *List) Behind() bool { return l.behind }

// Busy reports whether rows are being arranged.
func (l *List) Busy() bool { return l.wanted != l.arrangement }

// Touch records that the reviewer has begun, so that the cursor stays on its record from now on.
func (l *List) Touch() { l.opened = time.Time{} }

// Show turns to a queue. The selection stays, so that one batch can take records from several.
func (l *List) Show(queue model.Queue) {
	if queue == l.wanted.queue {
		return
	}
	if it := l.Current(); it != nil {
		l.lastPath[l.queue] = it.Path
	}
	l.wanted.queue, l.seek = queue, l.lastPath[queue]
}

// Admits reports whether the filter keeps a record, for all that can be told without reading its file.
func (l *List) Admits(it *model.Item) bool {
	return len(view.Match(context.Background(), filter.Parse(l.Filter.Value()), []*model.Item{it}, nil)) > 0
}

// Seek puts the cursor on a record once the rows have come.
func (l *List) Seek(path string) { l.seek = path }

// NextOrder goes on to the next way of ordering the rows.
func (l *List) NextOrder() {
	next := map[order]order{byRisk: byAge, byAge: byPath, byPath: byRisk, byGiven: byRisk}
	if l.wanted.queue == model.QueueActive {
		next[byPath] = byGiven
	}
	l.wanted.order = next[l.wanted.order]
	l.env.Tell("Ordered by %s.", l.wanted.order)
}

// Sync arranges the rows for the present snapshot, queue, order and filter.
func (l *List) Sync() tea.Cmd {
	l.wanted.snapshot, l.wanted.comparison, l.wanted.query = l.env.Snapshot, l.env.Comparison, l.Filter.Value()
	moving := l.seek != "" || l.ownChange
	if l.wanted == l.started && (!moving || l.Busy()) {
		l.behind = l.behind || moving
		return nil
	}
	l.cancel()
	l.started = l.wanted
	switch {
	case !l.Busy():
		l.receive(l.arranged)
		return nil
	case l.wanted.isPlain():
		l.receive(l.wanted.run(context.Background(), l.backend))
		return nil
	}
	l.behind = l.behind || moving || l.wanted.queue != l.queue || l.wanted.order != l.order || l.wanted.query != l.query
	ctx, cancel := l.backend.Job()
	wanted := l.wanted
	l.cancel = cancel
	return func() tea.Msg {
		if done := wanted.run(ctx, l.backend); ctx.Err() == nil {
			return pane.Finish(func() { l.receive(done) })
		}
		return nil
	}
}

// receive shows new rows. The cursor stays on its record or, if that has gone, at its place.
func (l *List) receive(a arranged) {
	if a.arrangement != l.wanted {
		return
	}
	was, last, seek, ownChange := l.Current(), l.arrangement, l.seek, l.ownChange
	l.arranged, l.behind, l.seek, l.ownChange = a, false, "", false
	if a.given.err != nil && a.order != last.order {
		l.env.Warn("Some counts may be too low: %v", a.given.err)
	}
	switch reload := a.queue == last.queue && a.query == last.query && a.order == last.order; {
	case l.moveTo(seek):
	case a.query != last.query && a.query != "", a.queue != last.queue, a.order != last.order:
		l.cursor, l.top = 0, 0
	case was == nil, ownChange:
	case !last.snapshot.Checked && !l.opened.IsZero():
		// The first check has put graver records first. A reviewer who has had time to read is told.
		l.cursor = 0
		if now := l.Current(); (now == nil || now.Path != was.Path) && l.env.Workspace.Now().Sub(l.opened) >= pane.ReactionTime {
			l.OnChange(was)
		}
	case !l.moveTo(was.Path) && reload, reload && l.Current().Digest != was.Digest:
		l.OnChange(was)
	}
	l.Move(0)
}

// moveTo puts the cursor on a record, if it is among the rows.
func (l *List) moveTo(path string) bool {
	it := l.snapshot.Item(path)
	if it == nil || it.Queue != l.queue {
		return false
	}
	var i int
	var found bool
	if l.grouped {
		i, found = slices.BinarySearchFunc(l.rows, it, model.ByRisk)
	} else {
		i = slices.Index(l.rows, it)
		found = i >= 0
	}
	if found {
		l.cursor = i
	}
	return found
}

// Move moves the cursor by a number of rows.
func (l *List) Move(by int) { l.cursor = max(0, min(l.cursor+by, len(l.rows)-1)) }

// Decided goes on from records that the reviewer has decided: to the next one, else the one before.
func (l *List) Decided(paths []string) {
	clear(l.Selected)
	l.ownChange, l.seek = true, ""
	decided := make(map[string]bool, len(paths))
	for _, path := range paths {
		decided[path] = true
	}
	for _, step := range []int{1, -1} {
		for i := l.cursor; l.seek == "" && i >= 0 && i < len(l.rows); i += step {
			if !decided[l.rows[i].Path] {
				l.seek = l.rows[i].Path
			}
		}
	}
}

// Toggle selects the rows, or lets them go if all are selected.
func (l *List) Toggle(rows ...*model.Item) {
	all := !slices.ContainsFunc(rows, func(it *model.Item) bool { return l.Selected[it.Path] == nil })
	for _, it := range rows {
		if all {
			delete(l.Selected, it.Path)
		} else {
			l.Selected[it.Path] = it
		}
	}
}

// ToggleGroup toggles the group under the cursor or, with a filter, every row.
func (l *List) ToggleGroup() {
	start, end := l.groupAround(l.cursor)
	if l.query != "" {
		start, end = 0, len(l.rows)
	}
	l.Toggle(l.rows[start:end]...)
}
