// Package filter owns the query language of the console's filter and of the
// list command: fuzzy words, and fields such as flag:secret or -path:"old docs".
// Every term must hold, and case never matters.
package filter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"suspec-review/internal/text/phrase"
)

// Subject is what a query can see of one record.
type Subject struct {
	Title, ID, Path, Scope, Reviewer, Run, State string

	Flags   []string
	Paths   []string // the globs that the record applies to, and the files that it cites
	Authors []string // who proposed it, and who committed it
	Commits []string // those that changed its file, and those behind its conflicts

	// Read, if set, returns the text of the file at Path.
	Read func(path string) string
}

// Query is a parsed filter. The zero Query matches everything.
type Query struct {
	words      []word
	conditions []condition
}

// Parse reads a query. It runs on every keystroke, so nothing is an error: an
// open quote runs to the end, a field with no value yet is ignored, and an
// unknown field is an ordinary word. Quoted words must occur exactly, anywhere in the note.
func Parse(text string) Query {
	var q Query
	for _, term := range terms(strings.ToLower(text)) {
		name, value, hasColon := strings.Cut(term, ":")
		name, negated := strings.CutPrefix(name, "-")
		if f := field(name); hasColon && f.known() {
			if value = unquote(value); value != "" {
				q.conditions = append(q.conditions, condition{f, value, negated})
			}
		} else if bare := unquote(term); bare != "" {
			q.words = append(q.words, newWord(bare, bare != term))
		}
	}
	return q
}

// Mistake says what is wrong with a flag or a state that begins none of the known ones.
func (q Query) Mistake(flags, states []string) error {
	for _, c := range q.conditions {
		known, fixed := map[field][]string{flagField: flags, stateField: states}[c.field]
		if !fixed || slices.ContainsFunc(known, c.begins) {
			continue
		}
		if nearest, ok := phrase.Nearest(c.value, known); ok {
			return fmt.Errorf("there is no %s %q; did you mean %s?", c.field, c.value, nearest)
		}
		return fmt.Errorf("there is no %s %q; there are %s", c.field, c.value, strings.Join(known, ", "))
	}
	return nil
}

// Empty reports whether the query asks for nothing.
func (q Query) Empty() bool {
	return len(q.words) == 0 && len(q.conditions) == 0
}

func (q Query) needsLists() bool {
	return slices.ContainsFunc(q.conditions, func(c condition) bool {
		return slices.Contains([]field{flagField, pathField, byField, commitField}, c.field)
	})
}

// terms splits text at the spaces that stand outside double quotes.
func terms(text string) []string {
	var found []string
	start, quoted := 0, false
	for i, r := range text {
		if r == '"' {
			quoted = !quoted
		} else if !quoted && unicode.IsSpace(r) {
			found = append(found, text[start:i])
			start = i + len(string(r))
		}
	}
	return append(found, text[start:])
}

func unquote(s string) string {
	return strings.ReplaceAll(s, `"`, "")
}
