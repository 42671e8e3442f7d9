package model

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// Since returns when the record entered its state, or zero if nothing says. For a note with no decision
// that is when it was added, unless it is dated an earlier day: a date has no hour, and an import's is that of the import.
func (it *Item) Since() time.Time {
	switch {
	case it.Hold != nil && it.State == StateQuarantined:
		return it.Hold.Time
	case it.Latest != nil:
		return it.Latest.Time
	case it.Date.IsZero(), !it.Added.IsZero() && it.Added.Before(it.Date.Add(day)):
		return it.Added
	}
	return it.Date
}

// orderedSince is [Item.Since] for sorting. Undecided notes go by the day, so that those which came in together keep the order of their paths.
func (it *Item) orderedSince() time.Time {
	if it.Latest == nil {
		return it.Since().Truncate(day)
	}
	return it.Since()
}

// risk is the gravity of the gravest flag. Mild flags count as none, because they
// arrive after the first frame and would move rows while the reviewer reads.
func (it *Item) risk() int {
	if len(it.Flags) == 0 || it.Flags[0].Code.gravity() <= Incomplete.gravity() {
		return 0
	}
	return it.Flags[0].Code.gravity()
}

// ByRisk orders a queue by group, then gravest flag first, then newest first.
func ByRisk(a, b *Item) int { return a.riskKey().compare(b.riskKey()) }

// SortByRisk sorts as [ByRisk] does, but looks into each item only once.
func SortByRisk(items []*Item) {
	keys, order := make([]riskKey, len(items)), make([]*riskKey, len(items))
	for i, it := range items {
		keys[i], order[i] = *it.riskKey(), &keys[i]
	}
	slices.SortFunc(order, (*riskKey).compare)
	for i, key := range order {
		items[i] = key.item
	}
}

type riskKey struct {
	group Group
	risk  int
	since time.Time
	path  string
	item  *Item
}

func (it *Item) riskKey() *riskKey {
	return &riskKey{it.Group, it.risk(), it.orderedSince(), it.Path, it}
}

func (a *riskKey) compare(b *riskKey) int {
	if order := a.group.compare(b.group); order != 0 {
		return order
	}
	if order := cmp.Compare(b.risk, a.risk); order != 0 {
		return order
	}
	if order := b.since.Compare(a.since); order != 0 {
		return order
	}
	return strings.Compare(a.path, b.path)
}

// ByAge orders records by how long they have waited, longest first.
func ByAge(a, b *Item) int {
	last := func(it *Item) int { // snoozed records, and before them the undated
		switch {
		case it.snoozing:
			return 2
		case it.Since().IsZero():
			return 1
		}
		return 0
	}
	return cmp.Or(last(a)-last(b), a.orderedSince().Compare(b.orderedSince()), ByPath(a, b))
}

// ByPath orders records by their files.
func ByPath(a, b *Item) int { return strings.Compare(a.Path, b.Path) }

// AwaitsReview reports whether a record is kept from agents until a person looks at it,
// and nobody has put that off: a candidate, one that screening holds, or one that a conflict withholds.
func (it *Item) AwaitsReview() bool {
	screened := it.State == StateQuarantined && it.Hold != nil && it.Hold.Reviewer == Screener
	return !it.snoozing && !it.Active && (it.Queue == QueueCandidates || it.Queue == QueueConflicts || screened)
}
