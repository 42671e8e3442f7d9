package since

import (
	"slices"
	"strings"

	"suspec-review/internal/failure"
	"suspec-review/model"
)

// RecordChange is what one change did to one record.
type RecordChange struct {
	// Item is the record as it stands or, if it was deleted, as it stood.
	Item    *model.Item
	Deleted bool
	// Before is the record at the merge base, judged by the settings of that time but
	// without its sources. It is nil if the change added the record.
	Before *model.Item
	// Doc and BeforeDoc hold the text of the two versions. Each is nil if there is no such text.
	Doc, BeforeDoc *model.Document

	// Decisions are the entries that the change added to the history.
	Decisions []model.Decision
	// Problems are the conflicts that the change caused, and the history that it lost.
	Problems []failure.Problem
	// Warnings point out an approval by the change's own author, or one that someone else committed unsigned.
	Warnings model.Flags
}

// Approvals returns the approvals that the change added, and that stand.
func (r *RecordChange) Approvals() []model.Decision {
	return slices.DeleteFunc(slices.Clone(r.Decisions), func(d model.Decision) bool {
		if !d.Verb.IsApproval() || r.Item.State != model.StateAccepted || !r.Item.Matches(&d) {
			return true
		}
		return r.Item.Undone(slices.IndexFunc(r.Item.History, func(entry model.Decision) bool { return entry.ID == d.ID }))
	})
}

// Added reports whether the record is new.
func (r *RecordChange) Added() bool { return r.Before == nil }

// Edited reports whether the record says something else than before. A decision
// edits it only if it supplies provenance, such as paths.
func (r *RecordChange) Edited() bool {
	return !r.Added() && (!r.Before.SaysSame(r.Item.Record) || r.Item.IsBroken() && r.Before.Digest != r.Item.Digest)
}

// Told reports whether agents will be given a text that they were not given before.
func (r *RecordChange) Told() bool {
	if !r.isActive() || !r.wasActive() {
		return r.isActive()
	}
	return r.Edited() || len(r.Reach()) > 0
}

// Withdrawn reports whether agents were given the record, and no longer are.
func (r *RecordChange) Withdrawn() bool { return r.wasActive() && !r.isActive() }

func (r *RecordChange) isActive() bool  { return !r.Deleted && r.Item.Active }
func (r *RecordChange) wasActive() bool { return !r.Added() && r.Before.Active }

// Events says what happened in a few words, such as "added" and "promoted".
func (r *RecordChange) Events() []string {
	if r.Deleted {
		return []string{"deleted"}
	}
	var events []string
	add := func(happened bool, word string) {
		if happened && !slices.Contains(events, word) {
			events = append(events, word)
		}
	}
	add(r.Added(), "added")
	add(!r.Added() && r.Before.Path != r.Item.Path, "renamed")
	add(r.Edited(), "edited")
	for _, d := range r.Decisions {
		add(true, d.Verb.Past())
	}
	for _, change := range r.Reach() {
		add(change.Widens, change.What)
	}
	add(!r.Added() && len(r.Decisions) == 0 && r.Before.Status != r.Item.Status, "status changed")
	add(len(r.Problems) > 0, "disturbed")
	add(len(events) == 0 && r.Told(), "now active")
	add(len(events) == 0 && r.Withdrawn(), "now withheld")
	return events
}

// Summary gives the Events as one phrase.
func (r *RecordChange) Summary() string { return strings.Join(r.Events(), ", ") }

// Suspicions returns the screening flags and risky steps of a text that the change brings, or gives to agents.
func (r *RecordChange) Suspicions() model.Flags {
	if r.Deleted || !r.Added() && !r.Edited() && !r.Told() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Item.Flags), func(f model.Flag) bool { return !f.Code.IsSuspicion() })
}

// Flags returns the record's own flags, with those that only the comparison shows.
func (r *RecordChange) Flags() model.Flags {
	var flags model.Flags
	for _, p := range r.Problems {
		if !slices.Contains(r.Item.Flags, p.Flag) {
			flags = append(flags, p.Flag)
		}
	}
	return slices.Concat(flags, r.Warnings, r.Item.Flags)
}
