package since

import (
	"slices"
	"strings"

	"suspec-review/internal/record/audience"
)

// ReachChange is a change in who is given a record, where, or which parts of it. Its text may be just as it was.
type ReachChange struct {
	What    string // such as "scope widened"
	Subject string // the scopes, the paths or the sections, in the record's words
	Widens  bool
}

// Reach returns how the change altered the reach of a record that had been approved before.
func (r *RecordChange) Reach() (changes []ReachChange) {
	if r.Added() || r.Deleted || r.Doc == nil || r.Before.LastApproval() == nil || r.Item.IsBroken() {
		return nil
	}
	add := func(happened bool, what, subject string, widens bool) {
		if happened {
			changes = append(changes, ReachChange{what, subject, widens})
		}
	}
	was, is := r.Before, r.Item
	scopes := was.Scope + " → " + is.Scope
	add(was.Scope != is.Scope && was.Scope != audience.Common, "scope widened", scopes, true) // some agent reads it that did not
	add(was.Scope != is.Scope && was.Scope == audience.Common, "scope narrowed", scopes, false)
	add(!slices.Equal(was.Paths, is.Paths), "paths changed", pathsOf(was.Paths)+" → "+pathsOf(is.Paths), false)
	if is.LastApproval() == nil || !is.Matches(is.LastApproval()) {
		return changes // its ticks are still those of the earlier text
	}
	before, now := r.Doc.ChooseSections(was.SectionChoice(), nil, nil), r.Doc.ChooseSections(is.SectionChoice(), nil, nil)
	released, withheld := now.Releases(before.Choice), before.Releases(now.Choice)
	add(len(released) > 0, "section released", strings.Join(released, ", "), true)
	add(len(before.Lost) > 0, "ticked-out section gone", strings.Join(before.Lost, ", "), true)
	add(len(withheld) > 0, "section ticked out", strings.Join(withheld, ", "), false)
	return changes
}

func pathsOf(globs []string) string {
	if len(globs) == 0 {
		return "wherever it fits"
	}
	return strings.Join(globs, ", ")
}
