package history

import "suspec-review/model"

// Earlier finds the version that the last decision was made on or, with no decision, the first.
func (r *Reader) Earlier(doc *model.Document, it *model.Item) *Earlier {
	log := r.RecordLog(doc.Path)
	read := func(text string) *model.Document { return model.Read(doc.Path, r.layout.NameOf(doc.Path), text) }
	decision := it.Latest
	switch {
	case it.State == model.StateQuarantined && it.Hold != nil:
		decision = it.Hold
	case it.Approval != nil:
		decision = it.Approval
	}
	if decision == nil && len(log) > 0 {
		added := log[len(log)-1]
		if first := read(r.RecordText(added)); first.Text != "" && !first.SaysSame(doc.Record) {
			return &Earlier{Since: "as added in " + (*model.Commit)(added.Commit).Short(), Content: first.Content()}
		}
	}
	if decision == nil || doc.Matches(decision) {
		return nil
	}

	since := "as " + decision.Verb.Past()
	if decision.Verb.IsApproval() {
		since = "as approved"
	}
	nearest := &Earlier{Since: since, Lost: true}
	for _, revision := range log[:min(len(log), MaxVersions)] {
		old := read(r.RecordText(revision))
		if old.Matches(decision) {
			return &Earlier{Since: since, Content: old.Content()}
		}
		if nearest.Lost && old.Text != "" && !old.SaysSame(doc.Record) && !revision.Time.After(decision.Time) {
			nearest = &Earlier{Since: "as committed in " + (*model.Commit)(revision.Commit).Short() + ", before the decision", Content: old.Content()}
		}
	}
	if staged, ok := r.Staged(doc.Path); ok {
		if old := read(string(staged)); old.Matches(decision) {
			return &Earlier{Since: since, Content: old.Content()}
		}
	}
	return nearest
}

// Earlier is a former version of a record, as [model.Document.Content] gives it.
type Earlier struct {
	Since   string // such as "as approved"
	Content string
	Lost    bool // git does not have it, and Content is empty
}
