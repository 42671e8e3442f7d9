package factcheck

import (
	"cmp"
	"slices"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/code"
	"suspec-review/internal/evidence/origin"
	"suspec-review/model"
)

// A Tally is as much of a record's fact check as a list needs. It takes no reading of files.
type Tally struct {
	Sources []model.Source // of kind SourceMention
	// Found and Weak count the mentions that some source has a sound match for, in the right place and in the wrong one.
	Found, Weak int
	Missing     []Missing
}

// Missing is a mention that no source bears out now.
type Missing struct {
	mention.Query
	HasNamesake bool
}

// maxMentionSources bounds the mentions that are offered as a record's evidence, and their files as its paths.
const maxMentionSources = 40

// Count tallies the mentions of a note that cites some files. Of the files that hold them it offers as
// evidence those that the note most likely means; a common name means one only for want of any other.
func Count(view *code.View, terms mention.Terms, cited []string) (t Tally) {
	const few = 3
	source := func(term mention.Term, best mention.Holder) model.Source {
		return model.Source{Cite: term.Text, Kind: model.SourceMention, Path: best.Path}
	}
	var first mention.Term
	for _, l := range mention.Locate(terms.Queries, cited, view.Index) {
		switch {
		case l.Example, l.IsCitation():
		case l.IsMissing():
			t.Missing = append(t.Missing, Missing{l.Query, l.Weak != ""})
		case l.Weak != "":
			t.Weak++
		default:
			t.Found, first = t.Found+1, cmp.Or(first, l.Term)
			if best := mention.Best(l.Term, l.Holders, cited); len(l.Holders) <= few || len(l.Holders) <= mention.ManyFiles && best.Role == mention.Defines {
				t.Sources = append(t.Sources, source(l.Term, best))
			}
		}
	}
	if t.Sources == nil && t.Found > 0 {
		holders := slices.DeleteFunc(view.Holders(first), func(h mention.Holder) bool { return !first.Counts(h, cited) })
		t.Sources = append(t.Sources, source(first, mention.Best(first, holders, cited)))
	}
	t.Sources = t.Sources[:min(len(t.Sources), maxMentionSources)]
	return t
}

// WithoutOtherFiles leaves out of a record's missing mentions the paths of files that are there, but are no sources.
func (t Tally) WithoutOtherFiles(sources *code.Sources, record *model.Record) Tally {
	t.Missing = slices.DeleteFunc(slices.Clone(t.Missing), func(m Missing) bool { return namesOtherFile(m.Term, sources, record) })
	return t
}

// MissingTerms returns the terms whose origins [Tally.Counts] can use.
func (t Tally) MissingTerms() (terms []mention.Term) {
	for _, m := range t.Missing {
		terms = append(terms, m.Term)
	}
	return terms
}

// Counts sums up the tally. The missing mentions that were in the sources at their origins are gone, and it names them.
func (t Tally) Counts(origins map[mention.Term]origin.Origin) (counts model.NameCounts, gone []string) {
	counts = model.NameCounts{Found: t.Found, Weak: t.Weak}
	for _, m := range t.Missing {
		switch {
		case origins[m.Term].Held(m.Query):
			counts.Gone, gone = counts.Gone+1, append(gone, m.Text)
		case m.Part:
		case m.HasNamesake:
			counts.Weak++
		default:
			counts.Absent++
		}
	}
	return counts, gone
}
