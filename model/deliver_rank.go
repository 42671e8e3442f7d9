package model

import (
	"cmp"
	"slices"

	"suspec-review/internal/text/glob"
)

// precedence orders records by state and kind, before their relevance is considered.
type precedence int8

const (
	failedBefore precedence = iota
	fragile
	ordinary
	outdated
	namedOnly
)

func (q *Inquiry) precedenceOf(it *Item) precedence {
	switch {
	case it.State == StateQuarantined:
		return namedOnly
	case it.State == StateStale:
		return outdated
	case it.Kind == FailurePattern && q.Action == ActionRetry:
		return failedBefore
	case it.Kind == FragileFile && q.Action != "":
		return fragile
	}
	return ordinary
}

const (
	// A main record scores this share of the best, and one that applies by its paths alone also this much.
	mainShare, minMainFit = 0.4, 0.1
	// minEditScore is how much a note must be about an edit for its paragraphs to be read, and editTrials how many are.
	minEditScore, editTrials = 0.1, 6
)

// shortlist puts the matches that are worth reading in order. Up to few of them are main.
func shortlist(matches []match, few int) []match {
	where := func(test func(match) bool) []match {
		return slices.DeleteFunc(slices.Clone(matches), func(c match) bool { return !test(c) })
	}
	anyFits := slices.ContainsFunc(matches, func(c match) bool { return c.order != namedOnly && (c.reason == fitsFile || c.reason == citesFile) })
	for i, c := range matches {
		if c.reason == nearFile && !anyFits {
			matches[i].reason = matchesEdit // only an edit could bring it now
		}
	}
	cued := best(where(func(c match) bool { return c.reason == matchesPrompt || c.reason == matchesFailure }), cueTrials, func(c match) float64 { return c.score })
	edited := best(where(func(c match) bool { return c.editScore >= minEditScore }), editTrials, func(c match) float64 { return c.editScore })
	applying := rank(where(func(c match) bool { return !c.reason.needsReading() }), few)

	var rest []match
	for _, c := range applying {
		if i := slices.IndexFunc(edited, func(e match) bool { return e.Record == c.Record }); i >= 0 {
			edited[i] = c
		} else {
			c.editScore = 0
			rest = append(rest, c)
		}
	}
	return slices.Concat(cued, edited, rest)
}

func best(matches []match, most int, score func(match) float64) []match {
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(score(b), score(a)) })
	return matches[:min(len(matches), most)]
}

// rank puts the most relevant first, and marks as main up to so many.
func rank(matches []match, few int) []match {
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(a.compareClass(b), cmp.Compare(b.score, a.score), a.compareStated(b))
	})
	top := 0.0
	for i := range matches[:min(len(matches), few)] {
		c := &matches[i]
		if i == 0 || c.compareClass(matches[i-1]) != 0 {
			top = c.score
		}
		c.main = c.score >= top*mainShare && (c.score >= minMainFit || !c.reason.isByPathsAlone() || c.order < ordinary)
	}
	// Conventions come next, in an order that no file's text changes, so that the next file does not bring the next few.
	const mainRecord, convention, other = 0, 1, 2
	place := func(c match) int {
		switch {
		case c.main:
			return mainRecord
		case c.reason.isByPathsAlone():
			return convention
		}
		return other
	}
	slices.SortStableFunc(matches, func(a, b match) int {
		if order := cmp.Or(a.compareClass(b), place(a)-place(b)); order != 0 || place(a) != convention {
			return order
		}
		return a.compareStated(b)
	})
	return matches
}

func (c match) compareClass(other match) int {
	return cmp.Or(cmp.Compare(c.order, other.order), cmp.Compare(other.reason.tier(), c.reason.tier()))
}

// compareStated ranks a record about one file above a record about a whole folder.
func (c match) compareStated(other match) int {
	return cmp.Or(other.specificity()-c.specificity(), c.index-other.index)
}

// specificity is the length of the longest literal prefix among the globs that match.
func (c match) specificity() (most int) {
	for _, pattern := range c.Paths {
		if literal := len(glob.Prefix(pattern)); literal > most && c.file != nil && glob.Matches(pattern, c.file.path) {
			most = literal
		}
	}
	return most
}

func countFunc[T any](list []T, counts func(T) bool) (n int) {
	for _, value := range list {
		if counts(value) {
			n++
		}
	}
	return n
}
