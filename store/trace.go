package store

import (
	"context"

	"suspec-review/internal/disk/runs"
	"suspec-review/model"
)

// Trace is where a record has been on this machine, and what may have come of it.
type Trace struct {
	Runs []TracedRun // newest first
	// Notice says why some runs may be lacking.
	Notice string
}

// TracedRun is a run that received a record.
type TracedRun struct {
	runs.Run
	// Proposed are the other records that came from the run, in any state.
	Proposed []*model.Item
}

// Trace returns the runs that received any version of the record at path.
func (w *Workspace) Trace(ctx context.Context, path string) (Trace, error) {
	if err := w.ensureLoaded(ctx); err != nil {
		return Trace{}, err
	}
	snapshot := w.Snapshot()
	traced := snapshot.Item(path)
	if traced == nil {
		return Trace{}, &notFoundError{name: path}
	}
	var trace Trace
	received, err := w.Runs().Received(traced.ID, path)
	if err != nil {
		trace.Notice = "some runs could not be read: " + err.Error()
	}
	byRun := map[string][]*model.Item{}
	for _, it := range snapshot.Items() {
		if it.Run != "" && it != traced {
			byRun[it.Run] = append(byRun[it.Run], it)
		}
	}
	for _, run := range received {
		trace.Runs = append(trace.Runs, TracedRun{Run: run, Proposed: byRun[run.ID]})
	}
	return trace, nil
}

// Suspects returns the proposals that are neither quarantined nor closed: the batch to quarantine.
func (t Trace) Suspects() []*model.Item {
	var suspects []*model.Item
	for _, run := range t.Runs {
		for _, it := range run.Proposed {
			if it.State != model.StateQuarantined && len(it.Permits(model.Quarantine)) == 0 {
				suspects = append(suspects, it)
			}
		}
	}
	return suspects
}
