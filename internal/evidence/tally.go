package evidence

import (
	"cmp"
	"math"
	"slices"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// A tally is as much of a record's fact check as a list needs. It takes no reading of files.
type tally struct {
	Path    string
	Sources []model.Source // of kind SourceMention
	Found   int
	Missing []mention.Term // in no source now
	Gone    []string       // those of them that once were

	// Digests of the record with its sources, of the index's answers and of the tree; and the commit at which gone was found.
	OfRecord, OfAnswers, OfTree, OfHead string
}

func (t tally) record() string { return t.Path }

// maxMentionSources bounds the mentions that are offered as a record's evidence, and their files as its paths.
const maxMentionSources = 40

// A tallier makes tallies from the index of names.
type tallier struct{ reader *Reader }

// tallyOf counts a record's mentions. Of the files that hold them it offers as
// evidence those that the note most likely means; a common name means one only for want of any other.
func (r tallier) tallyOf(it *model.Item, cited []string) tally {
	const few, many = 3, 30
	t := tally{Path: it.Path}
	source := func(term mention.Term, best mention.Holder) model.Source {
		return model.Source{Cite: term.Text, Kind: model.SourceMention, Path: best.Path}
	}
	var likely []model.Source
	var first mention.Term
	for term := range it.Mentions.All {
		holders := r.reader.search.counting(term, cited, many+1)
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
		likely = append(likely, source(first, mention.Best(first, r.reader.search.counting(first, cited, math.MaxInt), cited)))
	}
	t.Sources = likely[:min(len(likely), maxMentionSources)]
	return t
}

// citedFiles returns the files among a record's sources, less stored evidence, which only quotes the code.
func citedFiles(sources []model.Source) (files []string) {
	for _, s := range sources {
		if s.Kind == model.SourceFile && !s.Stored && !slices.Contains(files, s.Path) {
			files = append(files, s.Path)
		}
	}
	return files
}

// currentTally returns an old tally if it stands, or else a new one, and whether that
// is worth remembering. With byTree it spares the index while no file changes, which pays only for many records.
func (r tallier) currentTally(t tally, it *model.Item, cited []string, byTree bool) (tally, bool) {
	ofRecord, ofTree := digest(append([]string{r.reader.digests.ofRecord(it)}, cited...)...), ""
	if byTree {
		if ofTree = r.reader.listing().digest(); t.OfRecord == ofRecord && t.OfTree == ofTree {
			return t, false
		}
	}
	ofAnswers := r.reader.digests.ofAnswers(queriesOf(it.Mentions))
	if t.OfRecord != ofRecord || t.OfAnswers != ofAnswers {
		t = r.tallyOf(it, cited)
	}
	t.OfRecord, t.OfAnswers, t.OfTree = ofRecord, ofAnswers, ofTree
	return t, byTree
}

// addTallies adds the fact check to the facts of the records that rest on no
// approval. Telling gone from absent can take reading much history, so it may be left out.
func (r tallier) addTallies(items []*model.Item, facts []model.Facts, withGone bool) {
	var at []int
	for i, it := range items {
		if it.NeedsSources() && it.Mentions != "" {
			at = append(at, i)
		}
	}
	if at == nil {
		return
	}
	const few = 8
	memory := r.reader.memo.tallies.open(r.reader.tree.Cache, "tallies")
	tallies, fresh := make([]tally, len(at)), make([]bool, len(at))
	index.InParallel(r.reader.ctx, len(at), func(n int) {
		it, cited := items[at[n]], citedFiles(facts[at[n]].Sources)
		tallies[n], fresh[n] = r.currentTally(memory.get(it.Path), it, cited, len(at) > few)
	})
	if head := r.reader.History.head(); withGone && head != "" && !r.reader.sparse() {
		var asks []*originsAsk
		var asked []int
		for n, t := range tallies {
			if it := items[at[n]]; t.OfHead != head && t.Missing != nil && it.State != model.StateQuarantined {
				asks, asked = append(asks, &originsAsk{item: it, cited: citedFiles(facts[at[n]].Sources), terms: t.Missing}), append(asked, n)
			}
		}
		originFinder(r).findOrigins(asks)
		for i, n := range asked {
			if tallies[n].Gone = asks[i].stood(); asks[i].answered() {
				tallies[n].OfHead, fresh[n] = head, len(at) > few
			}
		}
	}
	for n, t := range tallies {
		if fresh[n] && r.reader.sound() {
			memory.put(t)
		}
		f := &facts[at[n]]
		f.Sources, f.Names.Found = append(f.Sources, t.Sources...), t.Found
		if withGone {
			f.Names.Gone = len(t.Gone)
			f.Flags = append(f.Flags, f.Names.Flags(t.Gone)...)
		}
	}
}
