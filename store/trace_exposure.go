package store

import (
	"cmp"
	"slices"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/internal/related"
	"suspec-review/model"
)

// exposures says which of some quarantined records the proposer of another had been given.
// That is no flag, since only this machine's logs tell of it.
func (op *operation) exposures(it *model.Item, quarantined recordSet) (found []Suspicion) {
	if len(quarantined.byPath) == 0 || it.State == model.StateClosed {
		return nil
	}
	seen := []string{it.Path}
	add := func(receiver, id, path, hash string) {
		for _, given := range quarantined.versionOf(id, path, hash) {
			if !slices.Contains(seen, given.Path) {
				seen, found = append(seen, given.Path), append(found, related.Exposure(receiver, given))
			}
		}
	}

	log := deliverylog.In(op.Root)
	proposals, fault := log.Proposals()
	for _, proposal := range proposals {
		if proposal.ID != it.ID && proposal.Path != it.Path {
			continue
		}
		fault = cmp.Or(fault, log.EachOf(op.ctx, proposal.Conversation, func(e deliverylog.Entry) {
			if e.Event == deliverylog.Given && !e.At.After(proposal.At) {
				add("conversation", e.ID, e.Path, e.Hash)
			}
		}))
	}
	if _, err := op.runs().Get(it.Run); it.Run != "" && err == nil { // else it was a run on another machine
		deliveries, err := op.runs().Deliveries(it.Run)
		fault = cmp.Or(fault, err)
		for _, delivery := range deliveries {
			for _, r := range delivery.Records {
				add("run", r.ID, r.Path, r.Hash)
			}
		}
	}
	if fault != nil {
		found = append(found, Suspicion{Kind: related.Exposed, Detail: "what its proposer had been given is not all known: " + fault.Error(), IDs: []string{}})
	}
	return found
}
