package evidence

import (
	"slices"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/names"
	"suspec-review/model"
)

// An origin says whether a term was in the sources when a note first mentioned it.
type origin struct {
	Term      mention.Term
	Commit    moment // in which the mention was written, or HEAD
	Committed bool
	// byDate marks a second origin, for a note that is dated well before it was committed, as an imported one is.
	ByDate   bool
	Answered bool
	// cursory says that path is only some file in which it stood, which is enough while it is still in the sources.
	Cursory bool
	Path    string // where it stood; empty if nowhere
}

// A moment is as much of a commit as it takes to put commits in order.
type moment struct {
	SHA  string
	Time int64
}

func momentOf(c *git.Commit) moment { return moment{c.SHA, c.Time.Unix()} }

// origins are those that have been asked for, of one record's mentions. An answer is about a commit, so it never goes out of date.
type origins struct {
	Path    string
	OfLife  string // digest of what the commits were chosen by
	OfCited string
	List    []origin
}

func (o origins) record() string { return o.Path }

// An originsAsk asks for the origins of some of a record's terms.
type originsAsk struct {
	item  *model.Item
	cited []string
	terms []mention.Term
	// present holds those of the terms that are in the sources now.
	present []mention.Term

	answer origins
}

// of returns a term's origin. It is unanswered if git could not tell.
func (a *originsAsk) of(term mention.Term) origin {
	var found origin
	for _, o := range a.answer.List {
		if o.Term == term && a.wants(o) && (!o.ByDate || found.Path == "" && o.Path != "") {
			found = o
		}
	}
	return found
}

// wants goes by HEAD, or by a note's date, only to find what is gone: code that came with the note has not appeared.
func (a *originsAsk) wants(o origin) bool {
	return slices.Contains(a.terms, o.Term) && (o.Committed || !slices.Contains(a.present, o.Term))
}

// stood returns the texts of the asked terms that were in the sources.
func (a *originsAsk) stood() (texts []string) {
	for _, term := range a.terms {
		if a.of(term).Path != "" {
			texts = append(texts, term.Text)
		}
	}
	return texts
}

func (a *originsAsk) answered() bool {
	return !slices.ContainsFunc(a.terms, func(term mention.Term) bool { return !a.of(term).Answered })
}

// An originFinder asks git what the sources held when notes were written.
type originFinder struct{ reader *Reader }

// findOrigins answers all asks in one walk back through the commits that they concern.
func (r originFinder) findOrigins(asks []*originsAsk) {
	if asks == nil || r.reader.History.head() == "" || r.reader.sparse() {
		return
	}
	memory := r.reader.memo.origins.open(r.reader.tree.Cache, "origins")
	var open []question
	var changed []*originsAsk
	for _, ask := range asks {
		old, asked, files := memory.get(ask.item.Path), false, map[[2]string][]byte{}
		ask.answer = r.datedOrigins(ask, old)
		for i := range ask.answer.List {
			o := &ask.answer.List[i]
			present := slices.Contains(ask.present, o.Term)
			if ask.wants(*o) && (!o.Answered || o.Cursory && !present) {
				o.Answered, o.Cursory, o.Path = false, false, ""
				if asked = true; !present || !r.answerCursorily(question{o, ask.cited}, files) {
					open = append(open, question{o, ask.cited})
				}
			}
		}
		if asked || ask.answer.OfLife != old.OfLife || len(ask.answer.List) != len(old.List) {
			changed = append(changed, ask)
		}
	}
	r.answerOrigins(open)
	for _, ask := range changed {
		if r.reader.sound() {
			memory.put(ask.answer)
		}
	}
}

// A question is an origin that has no answer yet.
type question struct {
	*origin
	cited []string
}

// answerCursorily looks for a term in a few of the files that hold it now, as they
// were then. It is nearly always there. files keeps what was read, by commit and path.
func (r originFinder) answerCursorily(q question, files map[[2]string][]byte) bool {
	const mostTried = 4
	holders := r.reader.search.counting(q.Term, q.cited, mostTried)
	for _, h := range holders[:min(len(holders), mostTried)] {
		key := [2]string{q.Commit.SHA, h.Path}
		if _, read := files[key]; !read {
			files[key], _ = r.reader.History.Objects(r.reader.History.repo).File(q.Commit.SHA, h.Path)
		}
		if files[key] != nil && (q.Term.Kind == mention.Path || mention.Hits(q.Term, files[key]) != nil) {
			q.Answered, q.Cursory, q.Path = true, true, h.Path
			break
		}
	}
	return q.Answered
}

// answerOrigins reads only the versions of files that differ from the present ones. The index answers for the rest.
func (r originFinder) answerOrigins(open []question) {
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
	past := r.newPastTree(terms)
	for sha := range past.walk(commits) {
		for _, q := range byCommit[sha] {
			counts := func(h mention.Holder) bool {
				return q.Term.Kind == mention.Path || !mention.IsDocument(h.Path) || slices.Contains(q.cited, h.Path)
			}
			holders := slices.DeleteFunc(r.reader.search.holders(names.Query{Term: q.Term}), func(h mention.Holder) bool { return past.differs(h.Path) || !counts(h) })
			known := true
			if len(holders) == 0 {
				holders, known = past.holders(q.Term)
				holders = slices.DeleteFunc(holders, func(h mention.Holder) bool { return !counts(h) })
			}
			if q.Answered = known || len(holders) > 0; len(holders) > 0 {
				q.Path = mention.Best(q.Term, holders, q.cited).Path
			}
		}
	}
}
