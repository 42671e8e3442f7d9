package evidence

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// A verdict is a record's drift, with all that was looked at to find it.
type verdict struct {
	Path   string
	Drifts []model.Drift

	Files    []string      // that were read
	Queries  []names.Query // that the index was asked
	Sought   bool          // cited text had left its file, so any other file may matter
	Unlisted bool          // some of the files have no blob id, so the tree's digest does not cover them

	// Digests of what the record, its files, the answers, the whole tree and the causes' history were.
	OfRecord, OfFiles, OfAnswers, OfTree, OfHead, OfCauses string
}

func (v verdict) record() string { return v.Path }

// judging says how [Reader.judge] may save work, and where it looks.
type judging struct {
	unchanged func(*model.Pin) bool // may be nil
	files     anchor.Tree           // where cited text is sought; by default the sources as they are
}

// judge compares what each item's approval watches with the sources.
func (r *Reader) judge(items []*model.Item, how judging) []verdict {
	pins := make([][]*model.Pin, len(items))
	for i, it := range items {
		for n := range it.Watched() {
			if pin := &it.Watched()[n]; how.unchanged == nil || !how.unchanged(pin) {
				pins[i] = append(pins[i], pin)
			}
		}
	}
	r.search.expect(func() []names.Query { return expectedQueries(items) })
	if how.files == nil {
		how.files = pinnedFiles{r}
	}
	results := anchor.LocateEach(how.files.Read, how.files, slices.Concat(pins...))
	verdicts := make([]verdict, len(items))
	for i, it := range items {
		verdicts[i].Path = it.Path
		for n, pin := range pins[i] {
			verdicts[i].Sought = verdicts[i].Sought || results[n].Verdict >= anchor.Changed && pin.Start > 0 ||
				results[n].Verdict == anchor.Missing || results[n].Now.Path != pin.Path
			if results[n].Verdict != anchor.Same {
				verdicts[i].Drifts = append(verdicts[i].Drifts, r.drift(pin, results[n]))
			}
		}
		results = results[len(pins[i]):]
	}
	index.InParallel(r.ctx, len(items), func(i int) {
		marks, _ := mention.Marks(items[i].WatchedMentions())
		view := r.newView(pinnedFiles{r}.Read)
		view.hides = r.noArrivals(marks)
		verdicts[i].complete(items[i], marks, view)
	})
	return verdicts
}

// noArrivals passes over submodules when looking for what was nowhere, since the approval may have gone without them.
func (r *Reader) noArrivals(marks []mention.Mark) func(names.Query, string) bool {
	return func(q names.Query, path string) bool {
		root, _ := r.tree.RootOf(path)
		return root.Submodule && wasNowhere(marks, q.Term)
	}
}

func wasNowhere(marks []mention.Mark, term mention.Term) bool {
	return slices.ContainsFunc(marks, func(m mention.Mark) bool { return m.Term == term && m.Path == "" })
}

// expectedQueries has all of each note's mentions, pinned or not, so that showing it later needs no pass of its own.
func expectedQueries(items []*model.Item) (queries []names.Query) {
	for _, it := range items {
		queries = append(queries, queriesOf(it.Mentions)...)
		for _, c := range it.WatchedConditions() {
			queries = append(queries, names.Query{Condition: c})
		}
	}
	return queries
}

// complete adds the drift of mentions and conditions to that of cited text.
func (v *verdict) complete(it *model.Item, marks []mention.Mark, view *codeView) {
	renamed := map[string]string{}
	for _, d := range v.Drifts {
		if d.Now.Path != d.Pin.Path && d.Pin.Start == 0 {
			renamed[d.Pin.Path] = d.Now.Path
		}
		v.Files = append(v.Files, d.Now.Path)
	}
	for _, drift := range mention.Judge(marks, renamed, view) {
		v.Drifts = append(v.Drifts, model.MentionDrift(drift))
	}
	for _, c := range it.WatchedConditions() {
		if outcome := view.evaluate(c); !outcome.holds {
			v.Drifts = append(v.Drifts, outcome.drift(c))
		}
	}
	// One flag says that some sources are not checked out, however many they are.
	notChecked := func(d model.Drift) bool { return d.NotChecked }
	if i := slices.IndexFunc(v.Drifts, notChecked); i >= 0 {
		v.Drifts = append(v.Drifts[:i+1], slices.DeleteFunc(v.Drifts[i+1:], notChecked)...)
	}
	for _, pin := range it.Watched() {
		v.Files = append(v.Files, pin.Path)
	}
	v.Files = slices.AppendSeq(v.Files, maps.Keys(view.contents))
	slices.Sort(v.Files)
	v.Files, v.Queries = slices.Compact(v.Files), view.asked
}

// drift applies what a pin is watched for, and tells a file that may not be read from one that is gone.
func (r *Reader) drift(pin *model.Pin, result anchor.Result) model.Drift {
	drift := model.Drift{Pin: pin, Result: result}
	switch loose := pin.Watch == anchor.Existence && r.watch != model.WatchFiles; {
	case result.Verdict == anchor.Missing:
		_, err := r.tree.ReadToCompare(r.ctx, pin.Path)
		if errors.Is(err, sources.ErrNotCheckedOut) || errors.Is(err, fs.ErrNotExist) && (sparseCheckout{r}).mayHaveLeftCheckout(pin) {
			drift.Result, drift.NotChecked = anchor.Result{Verdict: anchor.Nearby, Now: pin.Place}, true
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			drift.Unread = err.Error()
		}
	case result.Verdict == anchor.Changed && loose && result.Now.Path == pin.Path:
		drift.Verdict = anchor.Nearby
	case result.Verdict == anchor.Changed && loose:
		drift.Verdict = anchor.Moved
	}
	return drift
}
