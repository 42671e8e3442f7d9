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

// review keeps the comparison with a revision current, one at a time.
type review struct {
	env      *pane.Env
	backend  *backend.Backend
	list     *list.List
	compared *store.Snapshot // the last that a comparison was started for
	running  bool
	err      error
}

func (r *review) sync() tea.Cmd {
	b, since := r.backend, r.env.Review.Since
	if since == "" || r.running || r.compared == r.env.Snapshot || !r.env.Snapshot.Checked {
		return nil
	}
	r.running, r.compared = true, r.env.Snapshot
	return func() tea.Msg {
		changes, err := b.Since(since)
		return pane.Finish(func() { r.receive(changes, err) })
	}
}

// receive stores a comparison. After the first, the list opens on the gravest queue that has a record.
func (r *review) receive(changes *store.ChangeSet, err error) {
	first := r.env.Review.Changes == nil
	if r.running, r.err = false, err; err != nil {
		return
	}
	r.env.Review.Changes = changes
	queues := []model.Queue{model.QueueConflicts, model.QueueActive, model.QueueCandidates, model.QueueQuarantined, model.QueueStale, model.QueueClosed}
	if i := slices.IndexFunc(queues, func(q model.Queue) bool { return len(r.env.Review.Queue(r.env.Snapshot, q)) > 0 }); first && i >= 0 {
		r.list.Show(queues[i])
	}
}

// notices say what the change did that no row shows.
func (r *review) notices() (notices []string) {
	if r.err != nil {
		notices = append(notices, "cannot compare with "+r.env.Review.Since+": "+r.err.Error())
	}
	changes := r.env.Review.Changes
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
