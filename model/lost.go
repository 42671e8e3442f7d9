package model

import (
	"fmt"
	"slices"
	"time"
)

// LostHistory returns a flag for each decision of a record that its later version
// lacks or has altered. later is nil if the record was deleted.
func LostHistory(earlier, later *Record) Flags {
	switch {
	case earlier == later || len(earlier.History) == 0:
		return nil
	case later == nil:
		return Flags{{Code: RecordDeleted, Detail: "the record was deleted, with its history; restore it, and reject it instead"}}
	case later.IsBroken() && !earlier.IsBroken() && len(later.History) == 0:
		return nil // its entries may well be there, and it fails as broken
	}
	kept := make(map[string]bool, len(later.History))
	for i := range later.History {
		kept[later.History[i].entry().Wording()] = true
	}
	byID := indexByID(later.History)
	var lost Flags
	for i := range earlier.History {
		d := &earlier.History[i]
		if kept[d.entry().Wording()] {
			continue
		}
		code, fate := HistoryRemoved, "removed, or damaged"
		if _, there := byID[d.ID]; there {
			code, fate = HistoryRewritten, "rewritten"
		} else if len(later.Damage) > len(earlier.Damage) { // an altered entry is no longer read
			code, fate = HistoryRewritten, "altered, or removed"
		}
		detail := fmt.Sprintf("the entry for %s by %s on %s was %s", d.Verb, d.Reviewer, d.Time.Format(time.DateOnly), fate)
		lost = append(lost, Flag{Code: code, Detail: detail})
	}
	return lost
}

// NewDecisions returns the decisions of a record that its earlier version lacks. earlier is nil if the record is new.
func NewDecisions(earlier, later *Record) []Decision {
	if earlier == nil {
		return later.History
	}
	had := indexByID(earlier.History)
	return slices.DeleteFunc(slices.Clone(later.History), func(d Decision) bool { _, old := had[d.ID]; return old })
}
