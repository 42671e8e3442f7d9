package evidence

import (
	"slices"
	"strings"

	"suspec-review/internal/evidence/approval"
	"suspec-review/internal/evidence/citation"
	"suspec-review/internal/evidence/factcheck"
	"suspec-review/model"
)

// Opened is one record's evidence, read once: what a reviewer is shown of it is what their approval pins.
type Opened struct {
	// Sources are its references, and Sites the other files that hold its mentions, with no text.
	Sources, Sites []citation.Source

	item   *model.Item
	survey *factcheck.Survey
}

// Open opens a record's evidence, and any sources that the reviewer supplies.
func (r *Reader) Open(doc *model.Document, it *model.Item, supplied []string) Opened {
	o := Opened{Sources: r.Citations.Open(doc, it, supplied), item: it}
	o.survey = factcheck.NewSurvey(r.Sources, it, o.Sources)
	for i, e := range o.Sources {
		if e.Watchable() && (e.Place.Start == 0 || e.Narrowed) {
			o.Sources[i].Mentioned = o.survey.LinesIn(e.Place.Path)
		}
	}
	o.Sites = o.survey.Sites()
	return o
}

// Digest tells one version of the opened files from another.
func (o Opened) Digest() string {
	var files strings.Builder
	for _, e := range slices.Concat(o.Sources, o.Sites) {
		if blob := citation.Blob(e); blob != "" {
			files.WriteString(e.Place.Path + " " + blob + "\n")
		}
	}
	return model.Digest(files.String())
}

// Blobs returns the blob id of each file that an approval can pin, by path.
func (o Opened) Blobs() map[string]string {
	byPath := map[string]string{}
	for _, e := range slices.Concat(o.Sources, o.Sites) {
		if e.Watchable() || e.Kind == model.SourceMention {
			byPath[e.Place.Path] = citation.Blob(e)
		}
	}
	return byPath
}

// FactCheck checks the mentions and conditions of an opened record's note against the code.
func (r *Reader) FactCheck(doc *model.Document, o Opened) factcheck.Report {
	return o.survey.Report(doc.Note, r.origins, r.History, r.layout)
}

// Plan returns what an approval of an opened record would watch under a request.
func (r *Reader) Plan(o Opened, request model.Request) *approval.Plan {
	in := approval.Input{
		Sources: o.Sources, Mentions: o.survey.Findings(r.origins), Conditions: o.survey.Conditions(request.HoldsWhile),
		Cited: o.survey.Cited, Partial: o.survey.IsPartial(), Rule: r.judge.Rule,
	}
	if last := o.item.LastApproval(); last != nil {
		in.Dropped = last.Unwatched
	}
	return approval.NewPlan(in, request)
}

// Basis is an approval's evidence without its pins: all that is needed to say what its provenance would be.
func (r *Reader) Basis(o Opened) model.ApprovalEvidence {
	evidence := model.ApprovalEvidence{Head: r.History.Head()}
	if log := r.History.RecordLog(o.item.Path); len(log) > 0 && !r.History.IsCutOff(log[len(log)-1].SHA) {
		evidence.Added = (*model.Commit)(log[len(log)-1].Commit)
	}
	for _, e := range o.Sources {
		evidence.Sources = append(evidence.Sources, e.Source)
	}
	tally := factcheck.Count(r.Sources.View(), o.item.Mentions, citation.Files(evidence.Sources))
	evidence.Sources = append(evidence.Sources, tally.Sources...)
	return evidence
}

// Approval returns all that an approval rests on under a request, what it watches, and why it cannot be given.
func (r *Reader) Approval(o Opened, request model.Request) (model.ApprovalEvidence, []approval.Watch, []model.Objection) {
	plan, evidence := r.Plan(o, request), r.Basis(o)
	pins, objections := plan.Pins(r.Sources.OtherFiles())
	evidence.Pins, evidence.Mentions, evidence.Unwatched = pins, plan.MentionPins(), plan.Unwatched()
	evidence.Screened = r.screenStored(evidence.Sources)
	return evidence, plan.Watches(), slices.Concat(plan.Objections, objections)
}
