package model

import (
	"cmp"
	"slices"
	"time"
)

// Standing is what a record's history amounts to.
type Standing struct {
	// Latest is the standing decision: the last to set a state, undone ones aside.
	Latest *Decision
	// Hold is the decision that keeps the record in quarantine, if one does.
	Hold *Decision
	// Approval is the approval that stands, or stood until the record was marked stale.
	Approval *Decision
	// Snoozed is when the last snooze ends.
	Snoozed time.Time

	recorded  State
	approvals []*Decision // the unbroken run that Approval belongs to: that one, then the newest first
	beside    []*Decision // other approvals of its text that branches left last too
	tampered  bool        // an entry has been removed since the standing approval
	fates     []fate      // of each decision; nil if all stand
	unseen    []int       // decisions before Latest that it does not follow, as a merge leaves them
}

// fate is what later decisions did to one.
type fate uint8

const (
	undone   fate = 1 << iota
	setAside      // by a merge that kept the other side
	counted       // set aside, and still one of the approvals that are needed
	released
)

func (s *Standing) is(i int, f fate) bool { return s.fates != nil && s.fates[i]&f != 0 }

// Undone reports whether the decision at index i of the history was taken back.
func (s *Standing) Undone(i int) bool { return s.is(i, undone) }

// SetAside reports whether a merge kept the other side than that of the decision at index i.
func (s *Standing) SetAside(i int) bool { return s.is(i, setAside) }

// word returns the status that says what is recorded.
func (s *Standing) word(statuses Statuses) string {
	if s.recorded == StateClosed {
		return statuses.spell(s.Latest.Label)
	}
	return statuses.spell(string(cmp.Or(s.recorded, StateCandidate)))
}

// holds reports whether the decision starts a quarantine. Closing a quarantined record
// counts as one; otherwise closing and reopening would lift a quarantine typed by hand.
func (d *Decision) holds() bool {
	return d.Verb == Quarantine || d.Verb.leadsTo() == StateClosed && d.From == StateQuarantined
}

// outlasts reports whether a hold's window ends after another's.
func (d *Decision) outlasts(other *Decision) bool {
	return other == nil || d.Verb == Quarantine && (other.Verb != Quarantine || d.Time.After(other.Time))
}

func standingOf(r *Record) Standing {
	history, l := r.History, lineageOf(r.History)
	s := Standing{fates: fatesOf(history, l)}
	var buffer [8]int
	live := buffer[:0] // the decisions that set a state and still count, newest first
	for i := range slices.Backward(history) {
		d := &history[i]
		holding := d.holds() && !s.is(i, undone|released)
		if holding && d.outlasts(s.Hold) {
			s.Hold = d
		}
		switch {
		case !holding && s.is(i, undone|setAside):
		case d.Verb.leadsTo() != "":
			live = append(live, i)
		case len(live) == 0 && s.Snoozed.IsZero():
			s.Snoozed = d.Snooze
		}
	}

	// After a merge several decisions can be last. The strictest of them stands.
	latest := -1
	var last []*Decision
	for n, i := range live {
		if slices.ContainsFunc(live[:n], func(later int) bool { return l.follows(later, i) }) {
			continue
		}
		d := &history[i]
		if l.ancestors != nil {
			last = append(last, d)
		}
		state := stricter(s.recorded, d.Verb.leadsTo())
		if state != s.recorded || state == d.Verb.leadsTo() && r.Matches(d) && !r.Matches(s.Latest) {
			s.recorded, s.Latest, latest = state, d, i
		}
	}
	for i := range latest {
		if !l.follows(latest, i) {
			s.unseen = append(s.unseen, i)
		}
	}
	if s.Hold != nil && s.recorded != StateClosed {
		s.recorded = StateQuarantined
	}
	if s.recorded == StateAccepted || s.recorded == StateStale {
		s.findApprovals(history, live)
		s.beside = slices.DeleteFunc(last, func(d *Decision) bool { return d == s.Approval || !d.Verb.IsApproval() || !r.Matches(d) })
		s.tampered = slices.ContainsFunc(l.orphans, func(orphan int) bool { return !l.follows(latest, orphan) })
	}
	return s
}

func (s *Standing) findApprovals(history []Decision, live []int) {
	start := 0 // of the run
	for _, i := range live {
		if d := &history[i]; d.Verb.IsApproval() {
			s.approvals = append(s.approvals, d)
		} else if d.Verb != Stale || len(s.approvals) > 0 {
			start = i
			break
		}
	}
	if s.Latest.Verb.IsApproval() {
		s.Approval = s.Latest
	} else if len(s.approvals) > 0 {
		s.Approval = s.approvals[0]
	}
	if i := slices.Index(s.approvals, s.Approval); i > 0 {
		s.approvals = slices.Insert(slices.Delete(s.approvals, i, i+1), 0, s.Approval)
	}
	for i := len(s.fates) - 1; i >= start && s.Approval != nil; i-- {
		if s.is(i, counted) && !s.is(i, undone) && history[i].Verb.IsApproval() {
			s.approvals = append(s.approvals, &history[i])
		}
	}
}

// fatesOf works backwards, so that a decision's own fate is known before it acts.
func fatesOf(history []Decision, l lineage) []fate {
	if !slices.ContainsFunc(history, func(d Decision) bool { return d.Verb == Release || len(d.Undoes) > 0 }) {
		return nil
	}
	fates, byID := make([]fate, len(history)), indexByID(history)
	var holds []int // the quarantines that no release has been found for
	for i := range history {
		if history[i].holds() {
			holds = append(holds, i)
		}
	}
	// A decision that a merge set aside cannot undo or release one that the merge kept.
	reaches := func(i, target int) bool {
		return l.follows(i, target) && (fates[i]&setAside == 0 || fates[target]&setAside != 0)
	}
	for i := range slices.Backward(history) {
		d := &history[i]
		for _, id := range d.Undoes {
			switch target, ok := byID[id]; {
			case !ok || !reaches(i, target):
			case d.Verb == Merge:
				if fates[target] |= setAside; slices.Contains(d.Counts, id) && fates[i]&setAside == 0 {
					fates[target] |= counted
				}
			case d.Verb == Undo && SamePerson(d.Reviewer, history[target].Reviewer):
				fates[target] |= undone
			}
		}
		if d.Verb != Release || fates[i]&undone != 0 {
			continue
		}
		holds = slices.DeleteFunc(holds, func(target int) bool {
			if target < i && reaches(i, target) {
				fates[target] |= released
			}
			return target >= i || fates[target]&released != 0
		})
	}
	return fates
}
