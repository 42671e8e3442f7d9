package evidence

import (
	"context"
	"errors"
	"time"

	"suspec-review/internal/evidence/factcheck"
	"suspec-review/internal/evidence/history"
	"suspec-review/model"
)

// NewTextReader returns a reader for [Reader.CheckText]. It asks git when some files that are not records were written.
func NewTextReader(ctx context.Context, w Workspace, files []string) *Reader {
	r, logged := NewReader(ctx, w, time.Now()), w.Layout
	logged.Folders = files // git takes a file wherever it takes a folder
	r.History = history.NewReader(ctx, w.Repo, w.Tree, logged)
	r.origins.History, r.Citations.History = r.History, r.History
	return r
}

// CheckText gives a file such as AGENTS.md the fact check that a candidate gets.
func (r *Reader) CheckText(path, text string) (factcheck.Report, error) {
	doc := model.Read(path, path, text)
	if doc.Note == nil {
		return factcheck.Report{}, errors.New(doc.Faults[0].Detail)
	}
	it := model.Assess(doc.Record, &model.Rules{Config: model.DefaultConfig()}, nil)
	return r.FactCheck(doc, r.Open(doc, it, nil)), nil
}
