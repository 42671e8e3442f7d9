package list

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"suspec-review/internal/terminal/filter"
	"suspec-review/internal/terminal/view"
	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

type order string

const (
	byRisk order = "risk"
	byAge  order = "age"
	byPath order = "path"
	// byGiven is offered in the Active queue.
	byGiven order = "times given"
)

// arrangement is all that decides a list's rows.
type arrangement struct {
	snapshot   *store.Snapshot
	comparison pane.Comparison
	queue      model.Queue
	order      order
	query      string
}

// isPlain reports whether the rows need no sorting or filtering.
func (a arrangement) isPlain() bool { return a.order == byRisk && filter.Parse(a.query).Empty() }

// arranged is the rows of an arrangement.
type arranged struct {
	arrangement
	rows      []*model.Item
	grouped   bool // the rows are in the order that keeps groups together
	given     timesGiven
	elsewhere []string // if the filter matches none of them, what it matches in other queues
}

// run sorts and filters the rows. They are not whole if ctx has ended.
func (a arrangement) run(ctx context.Context, b *backend.Backend) arranged {
	done := arranged{arrangement: a, rows: a.comparison.Queue(a.snapshot, a.queue), grouped: a.order == byRisk}
	switch a.order {
	case byAge:
		done.rows = slices.SortedFunc(slices.Values(done.rows), model.ByAge)
	case byPath:
		done.rows = slices.SortedFunc(slices.Values(done.rows), model.ByPath)
	case byGiven:
		done.given.byPath, done.given.err = b.TimesGiven(ctx)
		done.rows = done.given.sorted(done.rows)
	}
	if query := filter.Parse(a.query); !query.Empty() {
		all := done.rows
		matches := view.Match(ctx, query, all, b.Text)
		done.rows, done.grouped = make([]*model.Item, len(matches)), done.grouped && slices.IsSorted(matches)
		for n, i := range matches {
			done.rows[n] = all[i]
		}
		for _, queue := range model.Queues() {
			if len(matches) > 0 || queue == a.queue {
				continue
			}
			if n := len(view.Match(ctx, query, a.comparison.Queue(a.snapshot, queue), b.Text)); n > 0 {
				done.elsewhere = append(done.elsewhere, fmt.Sprintf("%d in %s", n, pane.Capital(queue)))
			}
		}
	}
	return done
}

// groupAround returns the rows that share the group of row i. With no groups, that is all of them.
func (a *arranged) groupAround(i int) (start, end int) {
	if !a.grouped {
		return 0, len(a.rows)
	}
	group := a.rows[i].Group
	start = sort.Search(i, func(n int) bool { return a.rows[n].Group == group })
	return start, i + sort.Search(len(a.rows)-i, func(n int) bool { return a.rows[i+n].Group != group })
}

// RowHeight is a record's title and the line below it.
const RowHeight = 2

// heading returns the title of the group that row i opens, if it opens one. The
// first row on the screen always does, so its cause stays in sight.
func (a *arranged) heading(i, top int) string {
	group := a.rows[i].Group
	switch {
	case !a.grouped || i > top && a.rows[i-1].Group == group:
		return ""
	case group.Title == "" && a.rows[0].Group != group:
		return "The rest"
	}
	return group.Title
}

// linesOf returns how many lines row i takes, with any heading and the gap above that.
func (a *arranged) linesOf(i, top int) int {
	switch {
	case a.heading(i, top) == "":
		return RowHeight
	case i == top:
		return RowHeight + 1
	}
	return RowHeight + 2
}

// end returns the index after the last row that fits whole.
func (a *arranged) end(top, height int) int {
	i := top
	for ; i < len(a.rows) && a.linesOf(i, top) <= height; i++ {
		height -= a.linesOf(i, top)
	}
	return i
}
