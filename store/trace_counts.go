package store

import (
	"context"
	"errors"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/internal/disk/runs"
)

// TimesGiven returns how many conversations and runs on this machine were given each record, by its
// path. If part of a log cannot be read it returns the rest, and an error that says so.
func (w *Workspace) TimesGiven(ctx context.Context) (map[string]int, error) {
	if err := w.ensureLoaded(ctx); err != nil {
		return nil, err
	}
	type receipt struct{ path, conversation, run string }
	all, counted, times := newRecordSet(w.Snapshot().Items()), map[receipt]bool{}, map[string]int{}
	count := func(r receipt) {
		if !counted[r] {
			counted[r] = true
			times[r.path]++
		}
	}
	logErr := deliverylog.In(w.Root).Each(ctx, func(e deliverylog.Entry) {
		if e.Event != deliverylog.Given {
			return
		}
		for _, it := range all.versionOf(e.ID, e.Path, e.Hash) {
			count(receipt{path: it.Path, conversation: e.Conversation})
			if e.Run != "" { // the run's own log has it too
				counted[receipt{path: it.Path, run: e.Run}] = true
			}
		}
	})
	runsErr := w.Runs().EachReceived(func(run runs.Run, records []runs.Record) {
		for _, r := range records {
			for _, it := range all.versionOf(r.ID, r.Path, r.Hash) {
				count(receipt{path: it.Path, run: run.ID})
			}
		}
	})
	return times, errors.Join(logErr, runsErr)
}
