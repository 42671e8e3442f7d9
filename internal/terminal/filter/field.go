package filter

import (
	"slices"
	"strings"

	"suspec-review/internal/text/glob"
)

type field string

const (
	flagField     field = "flag"
	pathField     field = "path"
	scopeField    field = "scope"
	reviewerField field = "reviewer"
	runField      field = "run"
	stateField    field = "state"
	byField       field = "by"
	commitField   field = "commit"
)

func (f field) known() bool {
	return slices.Contains([]field{flagField, pathField, scopeField, reviewerField, runField, stateField, byField, commitField}, f)
}

// condition is one field:value term. Its value is in lower case.
type condition struct {
	field   field
	value   string
	negated bool
}

func (c condition) holds(s *Subject) bool {
	found := false
	switch c.field {
	case flagField:
		found = slices.ContainsFunc(s.Flags, c.begins)
	case stateField:
		found = c.begins(s.State)
	case pathField: // either side may be the glob: path:*.go finds pay/refund.go, and path:pay/refund.go finds pay/**
		found = c.names(s.Path) || slices.ContainsFunc(s.Paths, c.names) || glob.Covers(lowered(s.Paths), c.value)
	case scopeField:
		found = c.within(s.Scope)
	case reviewerField:
		found = c.within(s.Reviewer)
	case runField:
		found = c.within(s.Run)
	case byField:
		found = slices.ContainsFunc(s.Authors, c.within)
	case commitField:
		found = slices.ContainsFunc(s.Commits, c.begins)
	}
	return found != c.negated
}

// begins matches by prefix, which suits fixed names: a half-typed name matches,
// and "active" does not find "inactive".
func (c condition) begins(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), c.value)
}

func (c condition) within(text string) bool {
	return strings.Contains(strings.ToLower(text), c.value)
}

// names reports whether the value is part of a path, or a glob that covers it.
func (c condition) names(path string) bool {
	return !glob.IsExclusion(path) && (c.within(path) || glob.Matches(c.value, strings.ToLower(path)))
}

func lowered(texts []string) []string {
	lower := make([]string, len(texts))
	for i, text := range texts {
		lower[i] = strings.ToLower(text)
	}
	return lower
}
