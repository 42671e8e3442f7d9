package model

import (
	"strings"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/text/glob"
)

// reason is why a record answers an inquiry.
type reason uint8

const (
	unrelated reason = iota
	askedForAll
	matchesQuery
	matchesPrompt
	matchesFailure
	inSubsystem
	// The reasons from here on rank alike, and above the others.
	matchesEdit
	nearFile // it does not quite fit, and goes only beside a record that does
	appliesEverywhere
	inFolder
	coversFile
	fitsFile
	citesFile
	askedByID
)

func (r reason) tier() reason { return min(r, matchesEdit) }

// needsReading reports whether only a look at a record's paragraphs can tell if it answers.
func (r reason) needsReading() bool {
	return r == matchesEdit || r == matchesPrompt || r == matchesFailure
}

// isByPathsAlone reports whether a record applies because a person said so, and not for what the file holds.
func (r reason) isByPathsAlone() bool { return r == coversFile || r == appliesEverywhere }

// match is a record that may go into the packet.
type match struct {
	*Record
	reason reason
	file   *askedFile // the one that it fits best, if its reason is a path
	// score is how much it is about the files and the words that were asked about, and editScore how much about the edit.
	score, editScore float64

	order precedence
	main  bool // it is one of the few that are most about the subject
	index int  // its position among all records, which breaks ties
}

// matcher tests records against an Inquiry, whose texts it has read once.
type matcher struct {
	*Inquiry
	open   bool // the inquiry names nothing, so every record answers it
	rarity *topic.Rarity
	files  []*askedFile
	// words is the query, the prompt or the failure.
	words, edit *topic.Profile
}

// maxReadFiles is how many of an inquiry's paths are ranked by their text. The others go by their names.
const maxReadFiles = 16

// newMatcher takes the terms of the records that the asker may have. No other affects what is rare.
func newMatcher(q *Inquiry, readable func() []topic.Terms) matcher {
	words := strings.TrimSpace(q.Query + "\n" + q.Prompt + "\n" + q.Failure)
	m := matcher{Inquiry: q, open: q.namesNothing() && q.Prompt+q.Failure == ""}
	if words == "" && len(q.Paths) == 0 {
		return m
	}
	m.rarity = topic.NewRarity(readable())
	for i, path := range q.Paths {
		source := q.Source
		if source == nil || i >= maxReadFiles {
			source = func(string) string { return "" }
		}
		m.files = append(m.files, newAskedFile(path, source, m.rarity))
	}
	if words != "" {
		m.words = new(m.rarity.Profile(topic.Of(words)))
	}
	if q.Edit != "" {
		m.edit = new(m.rarity.Profile(topic.Of(q.Edit)))
	}
	return m
}

// match says why a record answers the inquiry, and how well.
func (m matcher) match(r *Record) match {
	c := m.matchFiles(r)
	switch {
	case m.open && (m.Action == "" || m.Action == ActionRetry && r.Kind == FailurePattern):
		c.reason = askedForAll
	case m.ID != "" && r.answersTo(m.ID):
		c.reason = askedByID
	case c.reason <= nearFile && m.Subsystem != "" && strings.EqualFold(m.Subsystem, r.Subsystem):
		c = match{Record: r, reason: inSubsystem}
	}
	if m.words == nil {
		return c
	}
	terms := r.Terms
	if terms == "" && m.Query != "" { // it was never approved, and will only be counted
		terms = topic.Of(r.Title + "\n" + r.Claim)
	}
	words := m.words.Match(terms)
	switch {
	case c.reason != unrelated && c.reason != nearFile:
		c.score += words.Score
	case m.Query != "" && words.Terms > 0:
		c = match{Record: r, reason: matchesQuery, score: words.Score}
	case m.Prompt != "" && words.Terms >= minCueTerms:
		c = match{Record: r, reason: matchesPrompt, score: words.Score}
	case m.Failure != "" && words.Terms >= minCueTerms:
		c = match{Record: r, reason: matchesFailure, score: words.Score}
	}
	return c
}

// matchFiles gives a record the strongest reason that any of the paths gives it.
func (m matcher) matchFiles(r *Record) match {
	c := match{Record: r}
	for _, file := range m.files {
		why, fit := file.match(r)
		switch {
		case why > nearFile:
		case !m.FilesOnly && r.reachesInto(file.path):
			why = inFolder
		case why == unrelated && m.edit != nil && r.Terms != "" && r.mayApplyTo(file.path):
			why = matchesEdit
		}
		if why > c.reason || why == c.reason && why != unrelated && fit > c.score {
			c.reason, c.score, c.file = why, fit, file
		}
	}
	if c.file != nil && m.edit != nil {
		// A long note as a whole is little like a small edit, even if it has every name in it.
		edit := m.edit.Match(r.Terms)
		c.editScore = max(edit.Score, edit.NameCover/5) + c.score/10
		if edit.Names > 0 && c.reason > nearFile { // one name is enough to look into a note that applies anyway
			c.editScore = max(c.editScore, minEditScore)
		}
	}
	return c
}

// reachesInto reports whether a record's paths, or without any its citations, name something inside a folder.
func (r *Record) reachesInto(folder string) bool {
	if len(r.Paths) == 0 {
		return glob.ReachesInto(r.Anchors.Cited, folder) && !Matches(r.Excludes, folder)
	}
	return glob.ReachesInto(r.Paths, folder) && !Matches(r.Excludes, folder)
}
