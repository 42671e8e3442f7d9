package evidence

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// Approval turns opened sources into what an approval rests on, with the reviewer's choices of what to watch.
func (r *Reader) Approval(it *model.Item, opened []OpenedSource, request model.Request) (model.ApprovalEvidence, []model.Objection) {
	plan := r.planWatch(it, opened, request)
	evidence := r.Basis(it, opened)
	evidence.Unwatched, evidence.Screened = plan.unwatched(), r.screenEvidence(evidence.Sources)
	evidence.Mentions = mention.Pins(plan.marks, plan.leftOut)
	objections := slices.Concat(checkSupplied(opened, request.Sources), plan.objections)
	for _, w := range plan.files {
		pin, err := anchor.Take(w.place, w.source.content)
		if err != nil {
			objections = append(objections, model.FieldUnwatch.Objection(err.Error()))
			continue
		}
		pin = anchor.Upgrade(pin, w.source.content)
		if pin.Watch = w.watch; w.source.Cite != pin.Place.String() {
			pin.Cite = w.source.Cite
		}
		evidence.Pins = append(evidence.Pins, pin)
	}
	anchor.NoteOthers(pinnedFiles{r}, evidence.Pins)
	evidence.Pins = append(evidence.Pins, plan.kept...)
	return evidence, objections
}

// Basis is an approval's evidence without its pins: all that is needed to say what its provenance would be.
func (r *Reader) Basis(it *model.Item, opened []OpenedSource) model.ApprovalEvidence {
	evidence := model.ApprovalEvidence{Head: r.History.head()}
	if life := r.History.Life(it.Path); len(life) > 0 && !r.History.isCutOff(life[len(life)-1].SHA) {
		evidence.Added = (*model.Commit)(life[len(life)-1].Commit)
	}
	for _, e := range opened {
		if e.Kind != model.SourceMention {
			evidence.Sources = append(evidence.Sources, e.Source)
		}
	}
	evidence.Sources = append(evidence.Sources, tallier{r}.tallyOf(it, citedFiles(evidence.Sources)).Sources...)
	return evidence
}

// checkSupplied keeps a mistyped path from passing as the reviewer's own observation.
func checkSupplied(opened []OpenedSource, supplied []string) []model.Objection {
	var objections []model.Objection
	for _, text := range supplied {
		citation, isPath := cite.Parse(text)
		if !isPath || strings.Contains(text, " ") || cite.Entry(text)[0].Kind != cite.File {
			continue
		}
		problem := "names no file among the sources"
		for _, e := range opened {
			switch {
			case e.Cite != text && !strings.HasSuffix("/"+e.Path, "/"+strings.TrimPrefix(citation.Path, "./")):
			case e.Kind == model.SourceAmbiguous:
				problem = "fits several files: " + strings.Join(e.Choices[:min(5, len(e.Choices))], ", ")
			case e.Kind == model.SourceOutside:
				problem = "is outside the sources"
			case e.Kind != model.SourceGone:
				problem = ""
			}
		}
		if problem != "" {
			objections = append(objections, model.FieldSource.Objection(fmt.Sprintf("the source %s %s", text, problem)))
		}
	}
	return objections
}
