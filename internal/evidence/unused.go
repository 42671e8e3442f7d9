package evidence

import (
	"slices"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/parallel"
	"suspec-review/model"
)

// addUnused finds the packages and hosts that notes ask for, and that no source file names.
func (r *Reader) addUnused(items []*model.Item, facts []model.Facts) {
	parallel.Each(r.ctx, len(items), func(i int) {
		if terms := items[i].StepTerms(); terms != nil {
			facts[i].Unused = r.unused(items[i], terms)
		}
	})
}

func (r *Reader) unused(it *model.Item, terms []mention.Term) []string {
	input := cache.KeyOf(it.Digest)
	unused, holds := r.memo.unused.Get(r.Sources, it.Path, input)
	if holds {
		return unused
	}
	view := r.Sources.View()
	// Tests and documents are full of made-up hosts, and a package that only tests use is in a manifest too.
	uses := func(h mention.Holder) bool { return !mention.IsTest(h.Path) && !mention.IsDocument(h.Path) }
	for _, term := range terms {
		if !slices.ContainsFunc(view.Holders(term), uses) {
			unused = append(unused, term.Text)
		}
	}
	r.memo.unused.Put(view, it.Path, input, unused)
	return unused
}
