package store

import (
	"context"
	"slices"

	"suspec-review/internal/evidence"
	"suspec-review/model"
)

// HeldBack returns the records that each setting of the policy keeps waiting, as
// [model.Item.HeldBackBy] has it. The workspace must have been checked.
func (w *Workspace) HeldBack(ctx context.Context, reviewer string) map[string][]*model.Item {
	op := w.begin(ctx, w.setup.Load())
	defer op.end()
	items := w.Snapshot().Items()
	candidates := slices.DeleteFunc(slices.Clone(items), func(it *model.Item) bool { return it.Queue != model.QueueCandidates || !it.NeedsSources() })
	sources := map[*model.Item][]model.Source{}
	for i, facts := range op.evidence.Facts(candidates, evidence.Needs{}) {
		sources[candidates[i]] = facts.Sources
	}
	held := map[string][]*model.Item{}
	for _, it := range items {
		for _, setting := range it.HeldBackBy(op.rules, reviewer, sources[it]) {
			held[setting] = append(held[setting], it)
		}
	}
	return held
}
