package evidence

import (
	"slices"

	"suspec-review/model"
)

// rememberedDrift is the drift of many records, with its causes. It judges again
// only those for which a file that was read, or an answer of the index, has changed.
func (r *Reader) rememberedDrift(items []*model.Item) [][]model.Drift {
	l := r.listing()
	unchanged := func(pin *model.Pin) bool { file, _ := l.file(pin.Path); return file.Blob == pin.Blob }
	memory := func() *remembered[verdict] { return r.memo.verdicts.open(r.tree.Cache, "verdicts") }
	verdicts := make([]verdict, len(items))
	var stale []*model.Item
	var staleAt []int
	for i, it := range items {
		if !watchesMore(it) && !slices.ContainsFunc(it.Watched(), func(pin model.Pin) bool { return !unchanged(&pin) }) {
			continue
		}
		if verdicts[i] = memory().get(it.Path); !r.stands(verdicts[i], it) {
			stale, staleAt = append(stale, it), append(staleAt, i)
		}
	}
	for n, v := range r.judge(stale, judging{unchanged: unchanged}) {
		v.OfRecord, v.OfFiles, v.OfAnswers = r.digests.ofRecord(stale[n]), r.digests.ofFiles(v.Files), r.digests.ofAnswers(v.Queries)
		v.Unlisted = slices.ContainsFunc(v.Files, func(path string) bool { file, _ := l.file(path); return file.Blob == "" })
		if old := verdicts[staleAt[n]]; old.OfRecord == v.OfRecord && old.OfFiles == v.OfFiles && slices.EqualFunc(old.Drifts, v.Drifts, sameButForCause) {
			v.Drifts, v.OfHead, v.OfCauses = old.Drifts, old.OfHead, old.OfCauses
		}
		verdicts[staleAt[n]] = v
	}

	changed := r.History.refreshCauses(items, verdicts)
	drifts := make([][]model.Drift, len(items))
	for i, v := range verdicts {
		drifts[i] = v.Drifts
		if v.Path != "" && (changed[i] || v.OfTree != l.digest()) && r.sound() {
			v.OfTree = l.digest()
			memory().put(v)
		}
	}
	return drifts
}

func sameButForCause(a, b model.Drift) bool {
	samePin := *a.Pin == *b.Pin
	a.Pin, a.Cause, a.Uncommitted = b.Pin, b.Cause, b.Uncommitted
	return samePin && a == b
}

func watchesMore(it *model.Item) bool { return len(it.WatchedMentions())+len(it.HoldsWhile) > 0 }

// isWide reports whether the verdict depends on files that were not read for it.
func (v verdict) isWide() bool { return v.Sought || v.Queries != nil }

// sound reports whether what this operation found may be remembered.
func (r *Reader) sound() bool { return r.ctx.Err() == nil && r.History.err() == nil }

func (r *Reader) stands(v verdict, it *model.Item) bool {
	switch {
	case v.OfRecord != r.digests.ofRecord(it):
		return false
	case v.OfTree == r.listing().digest():
		return !v.Unlisted || v.OfFiles == r.digests.ofFiles(v.Files)
	}
	return !v.Sought && v.OfFiles == r.digests.ofFiles(v.Files) && v.OfAnswers == r.digests.ofAnswers(v.Queries)
}
