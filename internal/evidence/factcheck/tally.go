package factcheck

import (
	"cmp"
	"math"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/code"
	"suspec-review/model"
)

// A Tally is as much of a record's fact check as a list needs. It takes no reading of files.
type Tally struct {
	Sources []model.Source // of kind SourceMention
	Found   int
	Missing []mention.Term // in no source now
}

// maxMentionSources bounds the mentions that are offered as a record's evidence, and their files as its paths.
const maxMentionSources = 40

// Count tallies the mentions of a note that cites some files. Of the files that hold them it offers as
// evidence those that the note most likely means; a common name means one only for want of any other.
func Count(view *code.View, terms mention.Terms, cited []string) (t Tally) {
	const few, many = 3, 30
	source := func(term mention.Term, best mention.Holder) model.Source {
		return model.Source{Cite: term.Text, Kind: model.SourceMention, Path: best.Path}
	}
	var likely []model.Source
	var first mention.Term
	for term := range terms.All {
		holders := view.HoldersFor(term, cited, many+1)
		switch {
		case len(holders) == 0:
			t.Missing = append(t.Missing, term)
			continue
		case term.Kind == mention.Path:
			continue
		case len(holders) <= many:
			if best := mention.Best(term, holders, cited); len(holders) <= few || best.Role == mention.Defines {
				likely = append(likely, source(term, best))
			}
		}
		t.Found, first = t.Found+1, cmp.Or(first, term)
	}
	if likely == nil && t.Found > 0 {
		likely = append(likely, source(first, mention.Best(first, view.HoldersFor(first, cited, math.MaxInt), cited)))
	}
	t.Sources = likely[:min(len(likely), maxMentionSources)]
	return t
}
