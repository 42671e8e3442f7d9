package store

import (
	"bytes"
	"context"
	"slices"

	"suspec-review/internal/disk/safefile"
	"suspec-review/internal/disk/sources"
	"suspec-review/model"
)

// Uncommitted returns, in order, those of the records, of their pin files and of the stored
// evidence that they pinned that differ from HEAD, or all of them if git cannot say. It compares
// them itself, since `git diff` may take the index's lock.
func (w *Workspace) Uncommitted(ctx context.Context, paths []string) []string {
	op := w.begin(ctx, w.setup.Load())
	defer op.end()
	paths = op.withEvidence(paths)
	history := op.evidence.History
	if history.Head() == "" {
		return paths
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		head, committed := history.InCommit(history.Head(), path)
		now, _, err := safefile.Read(w.OnDisk(path), sources.MaxSize)
		return committed && err == nil && bytes.Equal(sources.WithLF(head), sources.WithLF(now))
	})
}

func (op *operation) withEvidence(records []string) []string {
	paths, snapshot := slices.Clone(records), op.index.Snapshot()
	for _, record := range records {
		it := snapshot.Item(record)
		if it == nil {
			continue
		}
		for _, d := range it.History { // even if it was undone, the record still cites the copy
			if d.PinPath() != "" && d.PinProblem == "" {
				paths = append(paths, d.PinPath(), pinAttributes.Path)
			}
			for _, pin := range d.Pins {
				if op.IsEvidence(pin.Path) {
					paths = append(paths, pin.Path)
				}
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// warnOfIgnoredPins tells a reviewer, once for a batch, that colleagues would not get its pin files.
func (op *operation) warnOfIgnoredPins(order Order, results []Result) {
	i := slices.IndexFunc(results, func(r Result) bool { return len(r.PinFiles) > 0 })
	if i >= 0 && !order.Preview && op.evidence.History.IsIgnored(results[i].PinFiles[0].Path) {
		results[i].Warnings = append(results[i].Warnings, "git ignores "+model.PinFolder+", so other clones will withhold the record; take it out of .gitignore")
	}
}
