package model

import (
	"cmp"
	"slices"
	"strings"

	"suspec-review/internal/analysis/rank"
	"suspec-review/internal/record/lesson"
	"suspec-review/internal/text/glob"
)

// matcher tests records against an Inquiry, whose query it has parsed once.
type matcher struct {
	*Inquiry
	terms rank.Query
	open  bool // the inquiry names nothing, so every record answers it
}

func newMatcher(q *Inquiry) matcher {
	open := strings.TrimSpace(q.Query)+q.Subsystem+q.ID == "" && len(q.Paths)+len(q.Outside) == 0
	return matcher{Inquiry: q, terms: rank.NewQuery(q.Query), open: open}
}

// relevance says in what way a record answers an inquiry. A greater value ranks higher.
type relevance int8

const (
	unrelated relevance = iota
	byWords
	bySubsystem
	byPathOrID
)

func (m matcher) relevance(r *Record) relevance {
	switch {
	case m.open && (m.Action == "" || m.Action == ActionRetry && r.Kind == FailurePattern):
		return byWords
	case m.ID != "" && r.answersTo(m.ID), slices.ContainsFunc(m.Paths, func(path string) bool { return m.covers(r, path) }):
		return byPathOrID
	case m.Subsystem != "" && strings.EqualFold(m.Subsystem, r.Subsystem):
		return bySubsystem
	case len(m.terms) == 0:
	case m.terms.Meets(r.Terms), r.Terms == "" && (m.terms.MeetsText(r.Title) || m.terms.MeetsText(r.Claim)):
		return byWords
	}
	return unrelated
}

// covers reports whether a record is scoped to a path or, if that is a folder, to something in it.
func (m matcher) covers(r *Record, path string) bool {
	return r.AppliesTo(path) || !m.FilesOnly && glob.ReachesInto(r.Paths, path) && !Matches(r.Excludes, path)
}

// precedence orders records by state and kind, before their relevance is considered.
type precedence int8

const (
	failedBefore precedence = iota
	fragile
	ordinary
	outdated
	namedOnly
)

// match is a record that may go into the packet.
type match struct {
	*Record
	choice      lesson.Choice
	order       precedence
	relevance   relevance
	score       float64
	specificity int
	index       int // its position among all records, which breaks ties
}

func (m matcher) newMatch(it *Item, relevance relevance, index int) match {
	c := match{Record: it.Record, choice: it.SectionChoice(), order: ordinary, relevance: relevance, index: index}
	switch {
	case it.State == StateQuarantined:
		c.order = namedOnly
	case it.State == StateStale:
		c.order = outdated
	case it.Kind == FailurePattern && m.Action == ActionRetry:
		c.order = failedBefore
	case it.Kind == FragileFile && m.Action != "":
		c.order = fragile
	}
	if relevance == byPathOrID {
		c.specificity = specificity(it.Paths, m.Paths)
	}
	return c
}

// specificity is the length of the longest literal prefix among the globs that match.
// It ranks a record about one file above a record about a whole folder.
func specificity(globs, paths []string) (most int) {
	for _, pattern := range globs {
		literal := len(pattern)
		if wild := strings.IndexAny(pattern, "*?[{"); wild >= 0 {
			literal = wild
		}
		if literal > most && !glob.IsExclusion(pattern) && slices.ContainsFunc(paths, func(path string) bool { return glob.Matches(pattern, path) }) {
			most = literal
		}
	}
	return most
}

// sort puts the most relevant first. A quarantined record's words do not affect the scores.
func (m matcher) sort(matches []match) {
	if len(m.terms) > 0 {
		bags := make([]rank.Bag, len(matches))
		for i, c := range matches {
			if c.order != namedOnly {
				bags[i] = c.Terms
			}
		}
		for i, score := range rank.Scores(m.Query, bags) {
			matches[i].score = score
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(int(a.order-b.order), int(b.relevance-a.relevance), cmp.Compare(b.score, a.score), b.specificity-a.specificity, a.index-b.index)
	})
}
