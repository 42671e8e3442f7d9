package store

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"suspec-review/internal/parallel"
	"suspec-review/model"
)

// SourceFiles lists in order the files that a record can apply to: the sources, less the records.
func (w *Workspace) SourceFiles(ctx context.Context) ([]string, error) {
	op := w.begin(ctx, w.setup.Load())
	defer op.end()
	return slices.Clone(op.evidence.SourceFiles()), ctx.Err()
}

// deliveryWarnings says where a record that was just approved may not reach agents as its reviewer expects.
func (op *operation) deliveryWarnings(doc *model.Document, it *model.Item, evidence model.ApprovalEvidence) []string {
	warnings := doc.DeliveryPlan(it.SectionChoice(), op.config.Packet).Warnings
	if len(it.Paths) > 0 {
		globs := slices.Clone(it.Paths)
		for _, excluded := range it.Excludes {
			globs = append(globs, "!"+excluded)
		}
		return append(model.PathWarnings(globs, op.evidence.SourceFiles()), warnings...)
	}
	if len(it.Anchors.Cited) > 0 {
		return warnings
	}
	fit, source := model.FitOf(doc, evidence, it.SectionChoice(), op.index.Snapshot().Items()), op.sourceTexts()
	for _, home := range it.Anchors.Homes {
		if _, applies := fit.Of(home.File, source); applies {
			return warnings
		}
	}
	return append([]string{"it has no paths and points at no file, so the gate may never offer it; to be sure, give it paths"}, warnings...)
}

// Fitting is where a record with no paths applies.
type Fitting struct {
	// Files are those that it fits now, the best first.
	Files []string
	// Notice says if some of the sources were not looked at.
	Notice string
}

// maxFitted bounds the files that are read to find where a record fits.
const maxFitted = 20_000

// Fitting returns where a record would apply, once approved under a request, if it stated no paths. It reads all the sources.
func (w *Workspace) Fitting(ctx context.Context, path string, request model.Request) (Fitting, error) {
	if err := w.ensureLoaded(ctx); err != nil {
		return Fitting{}, err
	}
	op := w.beginLooking(ctx)
	defer op.end()
	doc := op.Document(path)
	if doc == nil || doc.Note == nil {
		return Fitting{}, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	it := model.Assess(doc.Record, op.rules, nil)
	evidence, _, _ := op.evidence.Approval(op.evidence.Open(doc, it, request.Sources), request)
	approved := doc
	if len(request.Sources) > 0 || request.Claim != "" || request.Scope != "" { // the approval writes these into the note
		approved = cmp.Or(w.asApproved(ctx, doc, request), doc)
	}
	fit := model.FitOf(approved, evidence, doc.ChooseSections(it.SectionChoice(), request.Deliver, request.Omit).Choice, w.Snapshot().Items())

	var fitting Fitting
	files := op.evidence.SourceFiles()
	if len(files) > maxFitted {
		fitting.Notice = fmt.Sprintf("only %d of the %d files were looked at, and those that it points at", maxFitted, len(files))
		files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(files[:maxFitted], fit.Likely()))))
	}
	fits, applies := make([]float64, len(files)), make([]bool, len(files))
	parallel.Each(ctx, len(files), func(i int) { fits[i], applies[i] = fit.Of(files[i], op.sourceTexts()) })
	scores := map[string]float64{}
	for i, file := range files {
		if applies[i] {
			fitting.Files, scores[file] = append(fitting.Files, file), fits[i]
		}
	}
	slices.SortStableFunc(fitting.Files, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return fitting, ctx.Err()
}
