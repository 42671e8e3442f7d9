package evidence

import (
	"path"
	"slices"
	"sync"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/disk/names"
	"suspec-review/internal/index"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// Facts finds out what the model needs to judge a few items, from the files as they
// are. For an approved record it starts no git, and lists the tree only if something
// has left its file or must be nowhere.
func (r *Reader) Facts(items []*model.Item) []model.Facts {
	facts := r.provenance(items)
	for i, v := range r.judge(items, judging{}) {
		facts[i].Drift = v.Drifts
	}
	tallier{r}.addTallies(items, facts, true)
	return facts
}

// AllFacts is [Reader.Facts] for a whole workspace, with the causes of its conflicts.
// It works out only what has changed since it last did. Gone names only inform, and
// can take much history to find, so a caller that does not show them may do without.
func (r *Reader) AllFacts(items []*model.Item, withGoneNames bool) []model.Facts {
	r.search.expect(func() []names.Query { return expectedQueries(items) })
	facts := r.provenance(items)
	for i, drifts := range r.rememberedDrift(items) {
		facts[i].Drift = drifts
	}
	tallier{r}.addTallies(items, facts, withGoneNames)
	return facts
}

// provenance resolves the evidence of the items that rest on no approval.
func (r *Reader) provenance(items []*model.Item) []model.Facts {
	facts := make([]model.Facts, len(items))
	committed := sync.OnceValue(r.History.committed)
	index.InParallel(r.ctx, len(items), func(i int) {
		if it := items[i]; it.NeedsSources() {
			facts[i].Sources = r.citations(it)
			facts[i].Committed = it.Origin == "" && !it.Suspec && committed()[it.Path]
			facts[i].Screened = r.screenEvidence(facts[i].Sources)
		}
	})
	return facts
}

// Sources resolves a record's evidence, found mentions included.
func (r *Reader) Sources(it *model.Item) []model.Source {
	r.search.expect(func() []names.Query { return queriesOf(it.Mentions) })
	cited := r.citations(it)
	return append(cited, tallier{r}.tallyOf(it, citedFiles(cited)).Sources...)
}

// citations resolves what a record cites. It adds the citations that name no file
// any more, and that the last approval followed to another.
func (r *Reader) citations(it *model.Item) []model.Source {
	refs := r.localRefs(it.Path, it.Evidence, it.LastApproval())
	found, approval := r.resolve(it, refs), it.LastApproval()
	if approval == nil {
		return found
	}
	for _, pin := range approval.Pins {
		cited := slices.ContainsFunc(refs, func(ref cite.Ref) bool { return ref.Text == pin.Cite })
		resolved := slices.ContainsFunc(found, func(s model.Source) bool { return s.Cite == pin.Cite && s.Counts() })
		if cited && !resolved && r.tree.List(r.ctx).Has(pin.Path) {
			found = append(found, r.fileSource(pin.Cite, pin.Path))
		}
	}
	return found
}

// screenEvidence screens the stored evidence among sources, as a record's own text is.
func (r *Reader) screenEvidence(sources []model.Source) model.Flags {
	var flags model.Flags
	for _, source := range sources {
		if source.Kind != model.SourceFile || !source.Stored {
			continue
		}
		if content, err := r.tree.List(r.ctx).Read(source.Path); err == nil {
			flags = append(flags, ScreenCopy(path.Base(source.Path), content)...)
		}
	}
	return flags
}

// ScreenCopy screens a copy of evidence. It gives its flags no line, since that would be taken for one of the record's.
func ScreenCopy(name string, content []byte) model.Flags {
	if unshowable(content) != "" {
		return nil
	}
	var flags model.Flags
	for _, flag := range model.Screen(string(content)) {
		flags = append(flags, model.Flag{Code: flag.Code, Detail: "in " + name + ", " + flag.Detail})
	}
	return flags
}

// PinnedFiles returns the sources as package anchor sees them.
func (r *Reader) PinnedFiles() anchor.Tree { return pinnedFiles{r} }
