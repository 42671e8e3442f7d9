package pane

import (
	"slices"

	"suspec-review/model"
	"suspec-review/store"
)

// Comparison narrows the console to the records that one change touched. The zero Comparison narrows nothing.
type Comparison struct {
	Since   string           // the revision, as the user named it
	Changes *store.ChangeSet // nil until the comparison has been made
}

// Record returns what the change did to a record, or nil.
func (c Comparison) Record(path string) *store.RecordChange {
	if c.Changes == nil {
		return nil
	}
	return c.Changes.Record(path)
}

// Queue returns the records of a queue that the change touched, gravest first.
func (c Comparison) Queue(snapshot *store.Snapshot, queue model.Queue) []*model.Item {
	if c.Since == "" {
		return snapshot.Queue(queue)
	} else if c.Changes == nil {
		return nil
	}
	var items []*model.Item
	for _, change := range c.Changes.Records {
		if it := snapshot.Item(change.Item.Path); it != nil && it.Queue == queue {
			items = append(items, it)
		}
	}
	slices.SortFunc(items, model.ByRisk)
	return items
}
