package store

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/sources"
	"suspec-review/model"
)

// Pinpoint narrows the Source of each problem to the lines that were edited since
// the approval, because a pull request shows an alert only on lines of its diff.
// For text that was removed it gives the line that now stands in its place.
// [Workspace.Since] has done this already, against the merge base.
func (w *Workspace) Pinpoint(ctx context.Context, failures []Failure) {
	op := w.begin(ctx, w.setup.Load())
	defer op.end()
	history := op.evidence.History
	op.pinpoint(failures, func(path string, drift *model.Drift) ([]byte, bool) {
		switch {
		case drift == nil:
			return nil, false
		case drift.OfPin():
			return history.Blob(path, drift.Pin.Blob)
		case drift.Cause == nil:
			return history.InCommit(history.Head(), path)
		}
		for _, revision := range history.Revisions(path, drift.Cause.Time) {
			if revision.SHA == drift.Cause.SHA {
				return history.Blob(path, revision.Before)
			}
		}
		return nil, false
	})
}

// pinpoint takes each file's earlier text from a function, which gets a nil drift for a record's own file.
func (op *operation) pinpoint(failures []Failure, earlier func(path string, drift *model.Drift) ([]byte, bool)) {
	for _, f := range failures {
		for i := range f.Problems {
			p := &f.Problems[i]
			switch {
			case p.drift == nil && p.Line == 0:
				was, known := earlier(f.Item.Path, nil)
				if doc := op.Document(f.Item.Path); known && doc != nil {
					if hunks := hunksOf(was, []byte(doc.Text)); len(hunks) > 0 {
						p.Edited = hunks[0].first
					}
				}
			case p.drift != nil && op.isOwn(p.drift.Now.Path):
				was, known := earlier(p.drift.Now.Path, p.drift)
				if is, err := op.evidence.Sources.Read(p.drift.Now.Path); known && err == nil {
					if place, found := editedLines(p.drift, hunksOf(was, is)); found {
						p.Source = place
					}
				}
			}
		}
	}
}

// A hunk is one run of edited lines. If it only removes, its lines are the one that now stands there.
type hunk struct {
	first, last int    // in the new text, from one
	removed     string // the old lines
}

func hunksOf(was, is []byte) []hunk {
	if bytes.IndexByte(is, 0) >= 0 || len(is) == 0 {
		return nil
	}
	old, text := string(sources.WithLF(was)), string(sources.WithLF(is))
	var hunks []hunk
	line, offset, end := 1, 0, countLines(text)
	for _, edit := range udiff.Lines(old, text) {
		line += strings.Count(old[offset:edit.Start], "\n")
		added := countLines(edit.New)
		hunks = append(hunks, hunk{first: min(line, end), last: min(line+max(added, 1)-1, end), removed: old[edit.Start:edit.End]})
		line, offset = line+added, edit.End
	}
	return hunks
}

func countLines(text string) int {
	if text == "" || strings.HasSuffix(text, "\n") {
		return strings.Count(text, "\n")
	}
	return strings.Count(text, "\n") + 1
}

// editedLines chooses the hunk nearest to a drift, among those that removed its text if any did.
func editedLines(d *model.Drift, hunks []hunk) (anchor.Place, bool) {
	place := d.Now
	if d.Mention.Event == mention.Arrived || d.Condition.Lacks {
		return place, true // the line that brought the text is known
	}
	if removing := slices.DeleteFunc(slices.Clone(hunks), func(h hunk) bool { return !holdsSubject(d, []byte(h.removed)) }); len(removing) > 0 {
		hunks = removing
	}
	if len(hunks) == 0 {
		return place, false
	}
	end := max(place.Start, place.End)
	distance := func(h hunk) int { return max(h.first-end, place.Start-h.last, 0) }
	h := slices.MinFunc(hunks, func(a, b hunk) int { return distance(a) - distance(b) })
	if distance(h) == 0 {
		h.first, h.last = max(h.first, place.Start), min(h.last, end)
	}
	return anchor.Place{Path: place.Path, Start: h.first, End: h.last}, true
}
