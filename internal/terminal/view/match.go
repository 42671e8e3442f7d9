package view

import (
	"context"
	"slices"

	"suspec-review/internal/record/cite"
	"suspec-review/internal/terminal/filter"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// Match returns the indexes of the records that a filter keeps, in the order to show them.
// read returns the text of a record's file, and is called only for words in quotes.
func Match(ctx context.Context, query filter.Query, items []*model.Item, read func(path string) string) []int {
	return query.Run(ctx, len(items), func(i int, withLists bool) filter.Subject {
		s := subject(items[i], withLists)
		s.Read = read
		return s
	})
}

// subject returns what the filter language can see of a record. Its lists,
// which take work to make, are there only if withLists is set.
func subject(it *model.Item, withLists bool) filter.Subject {
	s := filter.Subject{Title: it.Title, ID: it.ID, Path: it.Path, Scope: it.Scope, Run: it.Run, State: string(it.State)}
	if it.Latest != nil {
		s.Reviewer = it.Latest.Reviewer
	}
	if !withLists {
		return s
	}
	for _, code := range it.Flags.Codes() {
		s.Flags = append(s.Flags, string(code))
	}
	s.Authors = []string{it.ProposedBy}
	for _, c := range append([]*model.Commit{it.Arrival.Commit}, it.Arrival.Later...) {
		if c != nil {
			s.Authors, s.Commits = append(s.Authors, c.Author, c.Email), append(s.Commits, c.SHA)
		}
	}
	for _, drift := range it.Drift {
		if drift.Cause != nil && drift.IsConflict() {
			s.Commits = append(s.Commits, drift.Cause.SHA)
		}
	}
	s.Paths = slices.Clone(it.Paths)
	for _, pin := range it.Watched() {
		s.Paths = append(s.Paths, pin.Path)
	}
	for _, ref := range it.Evidence {
		if citation, ok := cite.Parse(ref.Text); ok && ref.Kind == cite.File {
			s.Paths = append(s.Paths, citation.Path)
		}
	}
	return s
}

// Mistake says what is wrong with a filter that names a flag or a state that there is not.
func Mistake(query filter.Query) error {
	return query.Mistake(phrase.Words(model.Codes()), phrase.Words(model.States()))
}
