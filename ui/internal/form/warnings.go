package form

import (
	"fmt"
	"slices"

	"suspec-review/internal/text/phrase"
	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/pane"
)

// pairWarning says what approving one of a pair does to the other, if that is approved.
func (s *Session) pairWarning(it *model.Item) []string {
	for _, path := range it.Partners() {
		if other := s.env.Snapshot.Item(path); other != nil && other.Active {
			return []string{fmt.Sprintf("this and the approved %s will both be in Conflicts until you keep one (%s) or let both stand (%s)",
				pane.Quoted(other.Title), s.env.Key(keymap.Supersede), s.env.Key(keymap.Coexist))}
		}
	}
	return nil
}

func (s *Session) titleOf(id string) string {
	items := s.env.Snapshot.Items()
	if i := slices.IndexFunc(items, func(it *model.Item) bool { return it.ID == id }); i >= 0 {
		return pane.Quoted(items[i].Title)
	}
	return id
}

// batchWarnings say what a batch covers that its form, unlike that of one record, cannot show.
func (s *Session) batchWarnings(verb model.Verb, records []*model.Item) (warnings []string) {
	var inferred, unbounded, gone, unsure, risky, revisions, amended, disturbed int
	var causes []string
	tally := func(n *int, counts bool) {
		if counts {
			*n++
		}
	}
	for _, it := range records {
		tally(&inferred, it.Queue == model.QueueCandidates && it.ClaimInferred)
		tally(&unbounded, it.Queue == model.QueueCandidates && len(it.Paths) == 0)
		tally(&gone, it.Flags.Has(model.NamesGone))
		tally(&risky, it.Flags.Has(model.RiskyStep))
		tally(&unsure, it.Names.Absent+it.Names.Weak > 0)
		tally(&revisions, it.Revises != "" && verb == model.Promote)
		tally(&amended, s.Amendments(it) != "")
		tally(&disturbed, len(it.OtherCauses()) > 0)
		causes = append(causes, it.OtherCauses()...)
	}
	warn := func(n int, text string) {
		if n > 0 {
			warnings = append(warnings, fmt.Sprintf("for %d, %s", n, text))
		}
	}
	slices.Sort(causes)
	warn(disturbed, "other changes are involved too: "+phrase.Brief(slices.Compact(causes)))
	if verb.IsApproval() {
		warn(risky, "the note asks for a risky step")
		warn(gone, "names in the note are gone from the code")
		warn(unsure, "names in the note are absent or weak")
		warn(inferred, "the claim is inferred from the note's text")
		warn(unbounded, "no paths are set, so the record applies wherever it fits")
		warn(revisions, "the record that it revises is closed as superseded")
		warn(amended, "what you picked in the code pane is applied")
	}
	return warnings
}

func stillLoaded(places []store.LoadedPlace) (warnings []string) {
	const shown = 2
	for _, place := range places[:min(len(places), shown)] {
		warnings = append(warnings, "agents will still get it from "+place.String())
	}
	if more := len(places) - shown; more > 0 {
		warnings = append(warnings, "and from "+phrase.Count(more, "more place"))
	}
	return warnings
}
