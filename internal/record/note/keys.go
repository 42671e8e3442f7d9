package note

import (
	"cmp"
	"strings"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/markdown"
)

// IsSummaryKey reports whether key is one that decisions write to summarise the
// history. Such keys are no part of what a note says, nor of its hash.
func IsSummaryKey(key string) bool {
	switch key {
	case "status", "reviewer", "reviewed", "rationale", "confidence", "content_hash", "reviewed_sha", "quarantine_reason":
		return true
	}
	return false
}

// Value returns the text of the first of the keys that has one. The older
// dialect may keep a key as a bullet under "## Provenance".
func (n *Note) Value(keys ...string) string {
	for _, key := range keys {
		field, _ := n.Field(key)
		if text := filled(field.Text()); text != "" && text != "[]" {
			return text
		}
		if text := n.provenanceBullet(key); text != "" && text != "[]" {
			return text
		}
	}
	return ""
}

// visibleValue is [Note.Value] for a key whose words go to agents.
func (n *Note) visibleValue(keys ...string) string {
	return strings.TrimSpace(markdown.Visible(n.Value(keys...)))
}

// Word returns a key whose value is a single word.
func (n *Note) Word(key string) string {
	field, _ := n.Field(key)
	return cmp.Or(filled(field.Word()), n.provenanceBullet(key))
}

// List returns the items of a key.
func (n *Note) List(key string) []string {
	field, _ := n.Field(key)
	items := field.List()
	if len(items) == 0 {
		items = frontmatter.FlowItems(n.provenanceBullet(key))
	}
	kept := items[:0]
	for _, item := range items {
		if filled(item) != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

// isProvenanceKey keeps a bullet such as "scope: the API" from acting as that key.
func isProvenanceKey(key string) bool {
	switch key {
	case "origin_traces", "origin_obligations", "reviewer_or_tool", "updated", "content_hash", "confidence",
		"applies_when", "from", "run", "sources", "paths", "reviewer", "reviewed", "created", "date":
		return true
	}
	return false
}

func (n *Note) provenanceBullet(key string) string {
	if !isProvenanceKey(key) {
		return ""
	}
	s, _ := n.section("provenance")
	for _, b := range n.blocks[s.first:s.last] {
		name, value, ok := strings.Cut(b.Text, ":")
		if ok && b.Kind == markdown.Paragraph && strings.EqualFold(strings.Trim(name, "*` "), key) {
			return filled(strings.Trim(value, "* "))
		}
	}
	return ""
}

// Unfilled reports whether text is still a template's {{placeholder}}. A sentence
// that quotes a template language, as in ${{ matrix.os }}, is not.
func Unfilled(text string) bool {
	if !strings.Contains(text, "{{") {
		return false
	}
	words, placeholders := 0, 0
	for {
		before, rest, opened := strings.Cut(text, "{{")
		_, after, closed := strings.Cut(rest, "}}")
		if !opened || !closed {
			return placeholders > 0 && words+len(strings.Fields(text)) < 3
		}
		words += len(strings.Fields(before))
		if !strings.HasSuffix(before, "$") && !strings.HasSuffix(before, "`") {
			placeholders++
		}
		text = after
	}
}

func filled(text string) string {
	if Unfilled(text) {
		return ""
	}
	return text
}
