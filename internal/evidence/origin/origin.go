// Package origin asks git whether a term was in the sources when a note first
// mentioned it. That tells a name that is gone from one that was never there.
package origin

import (
	"slices"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/evidence/code"
	"suspec-review/internal/evidence/history"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// An Origin says whether a term was in the sources at the commit that wrote its mention.
type Origin struct {
	Term      mention.Term
	Commit    moment // in which the mention was written, or else HEAD
	Committed bool   // the mention is in a commit
	// ByDate marks a second origin, for a note that is dated well before it was committed, as an imported one is.
	ByDate bool

	Answered bool         // false if git could not tell
	Path     string       // where it stood; empty if nowhere
	Role     mention.Role // that it had there
	// AnyPath says that Path is only some file in which it stood, which is enough while it is still in the sources.
	AnyPath bool
}

// Held reports whether the sources then bore out a mention that is missing now.
func (o Origin) Held(q mention.Query) bool { return o.Path != "" && o.Role >= q.Least }

// A moment is as much of a commit as it takes to put commits in order.
type moment struct {
	SHA  string
	Time int64
}

// A Request asks for the origins of some of a record's terms.
type Request struct {
	Record *model.Record
	Cited  []string
	// Missing are terms that are in no source now, and Present terms that are in some.
	Missing, Present []mention.Term
}

// wants goes by HEAD, or by a note's date, only to find what is gone: code that came with the note has not appeared.
func (r Request) wants(o Origin) bool {
	return slices.Contains(r.Missing, o.Term) || o.Committed && slices.Contains(r.Present, o.Term)
}

// Finder finds origins.
type Finder struct {
	Sources *code.Sources
	History *history.Reader
	Layout  index.Layout
	Memo    Memo
}

// A Memo remembers the origins that have been asked for. An answer is about a commit, so it never goes out of date.
type Memo = *cache.Table[remembered]

// NewMemo returns the memo that a folder keeps.
func NewMemo(folder *cache.Folder) Memo { return cache.NewTable[remembered](folder, "origins") }

type remembered struct {
	Origins []Origin
	Dating  cache.Key // of what their commits were chosen by
	Scope   cache.Key // of which files count
}

// A question is an origin that has no answer yet.
type question struct {
	*Origin
	cited []string
}

// Find answers all requests in one walk back through the commits that they concern.
// A term has no origin if git has no commit, or if the checkout is sparse.
func (f Finder) Find(requests []Request) []map[mention.Term]Origin {
	found := make([]map[mention.Term]Origin, len(requests))
	if requests == nil || f.History.Head() == "" || f.Sources.IsSparse() {
		return found
	}
	known, changed := make([]remembered, len(requests)), make([]bool, len(requests))
	var open []question
	for i, r := range requests {
		known[i], changed[i] = f.date(r)
		texts := map[fileAt][]byte{}
		for n := range known[i].Origins {
			o := &known[i].Origins[n]
			present := slices.Contains(r.Present, o.Term)
			if r.wants(*o) && (!o.Answered || o.AnyPath && !present) {
				o.Answered, o.AnyPath, o.Path, changed[i] = false, false, "", true
				if q := (question{o, r.Cited}); !present || !f.tryPresentHolders(q, texts) {
					open = append(open, q)
				}
			}
		}
	}
	f.answer(open)
	for i, r := range requests {
		if changed[i] && f.History.Err() == nil {
			f.Memo.Put(r.Record.Path, known[i])
		}
		found[i] = map[mention.Term]Origin{}
		for _, o := range known[i].Origins {
			if r.wants(o) && (!o.ByDate || found[i][o.Term].Path == "" && o.Path != "") {
				found[i][o.Term] = o
			}
		}
	}
	return found
}

type fileAt struct{ commit, path string }

// tryPresentHolders looks for a term in a few of the files that hold it now, as they
// were then. It is nearly always there. texts keeps what was read.
func (f Finder) tryPresentHolders(q question, texts map[fileAt][]byte) bool {
	const mostTried = 4
	tried := 0
	for _, h := range f.Sources.View().Holders(q.Term) {
		if !q.Term.Counts(h, q.cited) {
			continue
		} else if tried++; tried > mostTried {
			break
		}
		at := fileAt{q.Commit.SHA, h.Path}
		if _, read := texts[at]; !read {
			texts[at], _ = f.History.InCommit(at.commit, at.path)
		}
		if texts[at] != nil && (q.Term.Kind == mention.Path || mention.Holds(q.Term, texts[at])) {
			q.Answered, q.AnyPath, q.Path = true, true, h.Path
			break
		}
	}
	return q.Answered
}

// answer reads only the versions of files that differ from the present ones. The present holders answer for the rest.
func (f Finder) answer(open []question) {
	if open == nil {
		return
	}
	byCommit := map[string][]question{}
	var commits []moment
	var terms []mention.Term
	for _, q := range open {
		if byCommit[q.Commit.SHA] == nil {
			commits = append(commits, q.Commit)
		}
		byCommit[q.Commit.SHA], terms = append(byCommit[q.Commit.SHA], q), append(terms, q.Term)
	}
	now, past := f.Sources.View(), newPastTree(f.History, terms, func(path string) bool {
		// A file that git now ignores may be a .env that was committed by mistake.
		return f.Layout.IsCode(path) && !f.Sources.IsPassedOver(path)
	})
	for _, path := range slices.Concat(f.Sources.Unstaged(), f.History.StagedPaths()) {
		past.set(path, inHead+path)
	}
	for sha := range past.walk(commits) {
		for _, q := range byCommit[sha] {
			ignore := func(h mention.Holder) bool { return !q.Term.Counts(h, q.cited) }
			holders := slices.DeleteFunc(now.Holders(q.Term), func(h mention.Holder) bool { return past.differs(h.Path) || ignore(h) })
			complete := true
			if len(holders) == 0 {
				holders, complete = past.holders(q.Term)
				holders = slices.DeleteFunc(holders, ignore)
			}
			if q.Answered = complete || len(holders) > 0; len(holders) > 0 {
				best := mention.Best(q.Term, holders, q.cited)
				q.Path, q.Role = best.Path, best.Role
			}
		}
	}
}
