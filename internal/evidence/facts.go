package evidence

import (
	"path"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/evidence/cause"
	"suspec-review/internal/evidence/citation"
	"suspec-review/internal/evidence/drift"
	"suspec-review/internal/evidence/factcheck"
	"suspec-review/internal/evidence/origin"
	"suspec-review/internal/parallel"
	"suspec-review/model"
)

// Needs says how much [Reader.Facts] is to find out. With none of these, it starts no git for an
// approved record, and lists the tree only if something has left its file or must be nowhere.
type Needs struct {
	// Causes names the commit behind each conflict.
	Causes bool
	// GoneNames tells the names that are gone from those that were never there, and dates the notes. Both can take much history.
	GoneNames bool
	// Steps finds out which packages and hosts that a note asks for are new to the sources.
	Steps bool
	// Staged lets drift rest on git's index for the files that no pin names, as a hook needs.
	Staged bool
}

// Facts finds out what the model needs to judge some items. It works out only what has changed since it last did.
func (r *Reader) Facts(items []*model.Item, needs Needs) []model.Facts {
	facts := make([]model.Facts, len(items))
	r.Sources.Expect(items...)
	var drifts [][]model.Drift
	// Drift goes before the names, since its pass over the files then serves both.
	parallel.Do(
		func() { drifts = r.drift(items, needs.Staged) },
		func() { r.addSources(items, facts) },
	)
	parallel.Do(
		func() {
			if needs.Causes {
				drifts = r.withCauses(items, drifts)
			}
		},
		func() { r.addNames(items, facts, needs.GoneNames) },
		func() {
			if needs.GoneNames {
				r.addAges(items, facts)
			}
		},
	)
	for i := range facts {
		facts[i].Drift = drifts[i]
	}
	if needs.Steps {
		r.addUnused(items, facts)
	}
	return facts
}

func (r *Reader) drift(items []*model.Item, asStaged bool) [][]model.Drift {
	judge := r.judge
	if asStaged {
		if staged, ok := r.Sources.Staged(r.History.Staged); ok {
			staged.Expect(items...)
			judge.Sources, judge.Memo, judge.Current = staged, r.memo.stagedDrift, &r.judge
		}
	}
	watched := make([]drift.Watched, len(items))
	for i, it := range items {
		watched[i] = drift.WatchedBy(it)
	}
	return judge.Drift(r.ctx, watched)
}

func (r *Reader) withCauses(items []*model.Item, drifts [][]model.Drift) [][]model.Drift {
	records := make([]cause.Record, len(items))
	for i, it := range items {
		if drifts[i] != nil {
			records[i] = cause.Record{Path: it.Path, Approved: it.Approval.Time, Drift: drifts[i]}
		}
	}
	return cause.Finder{History: r.History, Layout: r.layout, Disk: r.Sources, Memo: r.memo.causes}.Explain(records)
}

// addSources resolves the evidence of the items that rest on no approval.
func (r *Reader) addSources(items []*model.Item, facts []model.Facts) {
	parallel.Each(r.ctx, len(items), func(i int) {
		if it, f := items[i], &facts[i]; it.NeedsSources() {
			f.Sources = r.Citations.Resolve(it)
			f.Committed = it.Origin == "" && !it.Suspec && r.History.IsCommitted(it.Path)
			f.Screened = r.screenStored(f.Sources)
		}
	})
}

// addAges dates the items that no decision does.
func (r *Reader) addAges(items []*model.Item, facts []model.Facts) {
	parallel.Each(r.ctx, len(items), func(i int) {
		if items[i].Latest == nil {
			facts[i].Added = r.History.Written(items[i].Record)
		}
	})
}

// addNames counts the mentions of the same items, and adds those that are found to their sources.
func (r *Reader) addNames(items []*model.Item, facts []model.Facts, withGone bool) {
	tallies := make([]factcheck.Tally, len(items))
	parallel.Each(r.ctx, len(items), func(i int) {
		if it, f := items[i], &facts[i]; it.NeedsSources() && it.Mentions != "" {
			tallies[i] = r.tally(it, citation.Files(f.Sources)).WithoutOtherFiles(r.Sources, it.Record)
			f.Sources = append(f.Sources, tallies[i].Sources...)
			f.Names, _ = tallies[i].Counts(nil)
		}
	})
	if withGone {
		r.addGoneNames(items, facts, tallies)
	}
}

func (r *Reader) tally(it *model.Item, cited []string) factcheck.Tally {
	input := cache.KeyOf(append([]string{string(it.Mentions)}, cited...)...)
	tally, holds := r.memo.tallies.Get(r.Sources, it.Path, input)
	if !holds {
		view := r.Sources.View()
		tally = factcheck.Count(view, it.Mentions, cited)
		r.memo.tallies.Put(view, it.Path, input, tally)
	}
	return tally
}

// addGoneNames flags the missing names that were in the sources when their notes were written.
func (r *Reader) addGoneNames(items []*model.Item, facts []model.Facts, tallies []factcheck.Tally) {
	var requests []origin.Request
	var asking []int
	for i, it := range items {
		if len(tallies[i].Missing) > 0 && it.State != model.StateQuarantined {
			requests = append(requests, origin.Request{Record: it.Record, Cited: citation.Files(facts[i].Sources), Missing: tallies[i].MissingTerms()})
			asking = append(asking, i)
		}
	}
	for n, origins := range r.origins.Find(requests) {
		counts, gone := tallies[asking[n]].Counts(origins)
		f := &facts[asking[n]]
		f.Names, f.Flags = counts, append(f.Flags, counts.Flags(gone)...)
	}
}

// screenStored screens the stored evidence among sources, as a record's own text is.
func (r *Reader) screenStored(sources []model.Source) model.Flags {
	var flags model.Flags
	for _, source := range sources {
		if source.Kind != model.SourceFile || !source.Stored {
			continue
		}
		if content, err := r.Sources.Listing().Read(source.Path); err == nil {
			flags = append(flags, ScreenCopy(path.Base(source.Path), content)...)
		}
	}
	return flags
}

// ScreenCopy screens a copy of evidence. It gives its flags no line, since that would be taken for one of the record's.
func ScreenCopy(name string, content []byte) model.Flags {
	if mention.IsBinary(content) {
		return nil
	}
	var flags model.Flags
	for _, flag := range model.Screen(string(content)) {
		flags = append(flags, model.Flag{Code: flag.Code, Detail: "in " + name + ", " + flag.Detail})
	}
	return flags
}
