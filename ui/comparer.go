package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/list"
	"suspec-review/ui/internal/pane"
)

// comparer keeps the comparison with a revision current, one at a time.
type comparer struct {
	env      *pane.Env
	backend  *backend.Backend
	list     *list.List
	compared *store.Snapshot // the last that a comparison was started for
	running  bool
	err      error
}

func (c *comparer) sync() tea.Cmd {
	b, since := c.backend, c.env.Comparison.Since
	if since == "" || c.running || c.compared == c.env.Snapshot || !c.env.Snapshot.Checked {
		return nil
	}
	c.running, c.compared = true, c.env.Snapshot
	return func() tea.Msg {
		changes, err := b.Since(since)
		return pane.Finish(func() { c.receive(changes, err) })
	}
}

// receive stores a comparison. After the first, the list opens on the gravest queue that has a record.
func (c *comparer) receive(changes *store.ChangeSet, err error) {
	first := c.env.Comparison.Changes == nil
	if c.running, c.err = false, err; err != nil {
		return
	}
	c.env.Comparison.Changes = changes
	queues := []model.Queue{model.QueueConflicts, model.QueueActive, model.QueueCandidates, model.QueueQuarantined, model.QueueStale, model.QueueClosed}
	if i := slices.IndexFunc(queues, func(q model.Queue) bool { return len(c.env.Comparison.Queue(c.env.Snapshot, q)) > 0 }); first && i >= 0 {
		c.list.Show(queues[i])
	}
}

// notices say what the change did that no row shows.
func (c *comparer) notices() (notices []string) {
	if c.err != nil {
		notices = append(notices, "cannot compare with "+c.env.Comparison.Since+": "+c.err.Error())
	}
	changes := c.env.Comparison.Changes
	if changes == nil {
		return notices
	}
	var deleted []string
	for _, change := range changes.Records {
		if change.Deleted {
			deleted = append(deleted, pane.Quoted(change.Item.Title))
		}
	}
	if len(deleted) > 0 {
		notices = append(notices, "this change deletes "+phrase.Brief(deleted))
	}
	if len(changes.Settings) > 0 {
		notices = append(notices, "this change edits "+phrase.Brief(changes.Settings))
	}
	return append(notices, changes.Notices...)
}
