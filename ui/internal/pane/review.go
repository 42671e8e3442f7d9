package pane

import (
	"slices"

	"suspec-review/model"
	"suspec-review/store"
)

// Review narrows the console to the records that one change touched. The zero Review narrows nothing.
type Review struct {
	Since   string           // the revision, as the user named it
	Changes *store.ChangeSet // nil until the comparison has been made
}

// Record returns what the change did to a record, or nil.
func (r Review) Record(path string) *store.RecordChange {
	if r.Changes == nil {
		return nil
	}
	return r.Changes.Record(path)
}

// Queue returns the records of a queue that are under review, gravest first.
func (r Review) Queue(snapshot *store.Snapshot, queue model.Queue) []*model.Item {
	if r.Since == "" {
		return snapshot.Queue(queue)
	} else if r.Changes == nil {
		return nil
	}
	var items []*model.Item
	for _, change := range r.Changes.Records {
		if it := snapshot.Item(change.Item.Path); it != nil && it.Queue == queue {
			items = append(items, it)
		}
	}
	slices.SortFunc(items, model.ByRisk)
	return items
}
