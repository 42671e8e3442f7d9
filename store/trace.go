package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/internal/disk/runs"
	"suspec-review/model"
)

// Trace is where a record has been on this machine, and what may have come of it.
type Trace struct {
	Runs          []TracedRun          // newest first
	Conversations []TracedConversation // the one that was told last comes first
	// Commits changed a file after the record was given for it. They are newest
	// first, and MoreCommits says that older ones were left out.
	Commits     []TracedCommit
	MoreCommits bool
	// Given are those of the traced records that reached anyone.
	Given []*model.Item
	// LogBegins is the time of the oldest delivery in the log, of any record. It is zero if there is none.
	LogBegins time.Time
	// Notice says why some of this may be lacking.
	Notice string
}

// TracedRun is a run that received a record.
type TracedRun struct {
	runs.Run
	// Proposed are the other records that came from the run, in any state.
	Proposed []*model.Item
}

// Trace returns the runs and conversations that received any version of the record at path.
func (w *Workspace) Trace(ctx context.Context, path string) (Trace, error) {
	return w.TraceAll(ctx, []string{path})
}

// TraceAll is [Workspace.Trace] for a batch: it finds whoever received any of the records.
func (w *Workspace) TraceAll(ctx context.Context, paths []string) (Trace, error) {
	if err := w.ensureLoaded(ctx); err != nil {
		return Trace{}, err
	}
	snapshot := w.Snapshot()
	items := make([]*model.Item, len(paths))
	for i, path := range paths {
		if items[i] = snapshot.Item(path); items[i] == nil {
			return Trace{}, &notFoundError{name: path}
		}
	}
	t := tracer{all: newRecordSet(snapshot.Items()), traced: newRecordSet(items), given: map[*model.Item]bool{}}
	t.note("some runs could not be read", t.findRuns(w.Runs(), snapshot))
	t.note("part of the log of deliveries could not be read", t.findConversations(ctx, deliverylog.In(w.Root)))
	t.note("the commits since could not be listed", t.findCommits(ctx, w.setup.Load().tree))
	t.Given = slices.DeleteFunc(items, func(it *model.Item) bool { return !t.given[it] })
	t.Notice = strings.Join(t.notices, "; ")
	return t.Trace, ctx.Err()
}

// tracer fills in one trace.
type tracer struct {
	Trace
	all, traced recordSet
	given       map[*model.Item]bool
	notices     []string
}

func (t *tracer) note(what string, err error) {
	if err != nil {
		t.notices = append(t.notices, what+": "+err.Error())
	}
}

// receives reports whether a version that was delivered is one of a traced record, which then counts as given.
func (t *tracer) receives(id, path, hash string) bool {
	items := t.traced.versionOf(id, path, hash)
	for _, it := range items {
		t.given[it] = true
	}
	return len(items) > 0
}

func (t *tracer) findRuns(folder runs.Folder, snapshot *Snapshot) error {
	byRun := map[string][]*model.Item{}
	for _, it := range snapshot.Items() {
		if it.Run != "" && !t.traced.has(it) {
			byRun[it.Run] = append(byRun[it.Run], it)
		}
	}
	return folder.EachReceived(func(run runs.Run, records []runs.Record) {
		received := false
		for _, r := range records {
			received = t.receives(r.ID, r.Path, r.Hash) || received
		}
		if received {
			t.Runs = append(t.Runs, TracedRun{Run: run, Proposed: byRun[run.ID]})
		}
	})
}

// Suspects returns the proposals that are neither quarantined nor closed: the batch to quarantine.
func (t Trace) Suspects() []*model.Item {
	var suspects []*model.Item
	add := func(proposed []*model.Item) {
		for _, it := range proposed {
			if it.State != model.StateQuarantined && len(it.Permits(model.Quarantine)) == 0 && !slices.Contains(suspects, it) {
				suspects = append(suspects, it)
			}
		}
	}
	for _, run := range t.Runs {
		add(run.Proposed)
	}
	for _, conversation := range t.Conversations {
		add(conversation.Proposed)
	}
	return suspects
}

// recordSet finds records by what a log says of them.
type recordSet struct{ byID, byPath, byHash map[string][]*model.Item }

func newRecordSet(items []*model.Item) recordSet {
	s := recordSet{map[string][]*model.Item{}, map[string][]*model.Item{}, map[string][]*model.Item{}}
	for _, it := range items {
		s.byID[it.ID], s.byPath[it.Path] = append(s.byID[it.ID], it), append(s.byPath[it.Path], it)
		if it.Hash != "" {
			s.byHash[it.Hash] = append(s.byHash[it.Hash], it)
		}
	}
	return s
}

func (s recordSet) has(it *model.Item) bool { return len(s.byPath[it.Path]) > 0 }

// versionOf returns the records that a logged one may have become. Any of its id, path and text may have changed since.
func (s recordSet) versionOf(id, path, hash string) []*model.Item {
	items := slices.Concat(s.byID[id], s.byPath[path], s.byHash[hash])
	slices.SortFunc(items, model.ByPath)
	return slices.Compact(items)
}
