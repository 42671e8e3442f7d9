package store

import (
	"cmp"
	"context"
	"slices"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/model"
)

// Exposure says that whoever proposed a record had been given another, which is now quarantined.
// It informs a reviewer and is no flag, since only this machine's logs tell of it.
type Exposure struct {
	Quarantined *model.Item
	// Run or Conversation is the id of the one that was given it.
	Run, Conversation string
}

// exposures returns a record's exposures, and a sentence if some may be lacking.
func (w *Workspace) exposures(ctx context.Context, it *model.Item) (found []Exposure, notice string) {
	quarantined := slices.DeleteFunc(slices.Clone(w.Snapshot().Items()), func(other *model.Item) bool {
		return other.State != model.StateQuarantined || other.Path == it.Path
	})
	if len(quarantined) == 0 || it.State == model.StateClosed {
		return nil, ""
	}
	suspects := newRecordSet(quarantined)
	add := func(e Exposure, id, path, hash string) {
		for _, e.Quarantined = range suspects.versionOf(id, path, hash) {
			if !slices.ContainsFunc(found, func(known Exposure) bool { return known.Quarantined == e.Quarantined }) {
				found = append(found, e)
			}
		}
	}

	log := deliverylog.In(w.Root)
	proposals, fault := log.Proposals()
	for _, proposal := range proposals {
		if proposal.ID != it.ID && proposal.Path != it.Path {
			continue
		}
		fault = cmp.Or(fault, log.EachOf(ctx, proposal.Conversation, func(e deliverylog.Entry) {
			if e.Event == deliverylog.Given && !e.At.After(proposal.At) {
				add(Exposure{Conversation: e.Conversation}, e.ID, e.Path, e.Hash)
			}
		}))
	}
	if _, err := w.Runs().Get(it.Run); it.Run != "" && err == nil { // else it was a run on another machine
		deliveries, err := w.Runs().Deliveries(it.Run)
		fault = cmp.Or(fault, err)
		for _, delivery := range deliveries {
			for _, r := range delivery.Records {
				add(Exposure{Run: it.Run}, r.ID, r.Path, r.Hash)
			}
		}
	}
	if fault != nil {
		notice = "what its proposer had been given is not all known: " + fault.Error()
	}
	return found, notice
}
