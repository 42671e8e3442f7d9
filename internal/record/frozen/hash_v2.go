package frozen

import (
	"fmt"
	"strconv"
	"strings"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/meaning"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
)

// This file makes version 2's reduced form, which holds what a record says and not its layout.

// reducedHeaders opens with the id, and gives each header with keys of the author's a part of its own.
func (f File) reducedHeaders(id string) []byte {
	n, own := f.Note, f.Note.Own()
	out := append(strconv.AppendQuoteToASCII([]byte("v2 "), id), '\n')
	for place, header := range n.Headers {
		var keys []meaning.Key
		var comments strings.Builder
		next := header.Open + 1
		typed := func(first, end int) string { return n.Text[n.Lines[first].Start:n.Lines[end-1].End] }
		for _, field := range header.Fields {
			if next < field.First {
				comments.WriteString(typed(next, field.First))
			}
			next = max(next, field.Last+1)
			if own.Holds(field.First) && note.IsSummaryKey(field.Key) {
				continue
			}
			keys = append(keys, keyOf(field, typed(field.First, field.Last+1)))
		}
		if next < header.Close {
			comments.WriteString(typed(next, header.Close))
		}
		if header.Format == frontmatter.Foreign { // its first and last lines may hold text too
			comments.WriteString(typed(header.Open, header.Close+1))
		}
		// A header's place counts, since only the first may set a scope.
		if reduced := meaning.Header(nil, keys, comments.String()); len(reduced) > 0 && header.Format == frontmatter.KeyBlock {
			out = append(append(out, "--- keys\n"...), reduced...)
		} else if len(reduced) > 0 {
			out = append(fmt.Appendf(out, "--- %d\n", place+1), reduced...)
		}
	}
	if reduced := reducedKeys(note.GivenKeys(n)); len(reduced) > 0 {
		out = append(append(out, "--- keys\n"...), reduced...)
	}
	return append(out, "===\n"...)
}

// reducedKeys gives the keys of a history the form that they would have in a key block, so that moving them changes no hash.
func reducedKeys(given frontmatter.Block) []byte {
	keys := make([]meaning.Key, len(given.Fields))
	for i, field := range given.Fields {
		keys[i] = keyOf(field, field.Key+field.Text())
	}
	return meaning.Header(nil, keys, "")
}

func keyOf(field frontmatter.Field, typed string) meaning.Key {
	if field.IsScalar() {
		return meaning.Key{Name: field.Key, Values: []string{field.Text()}, Typed: typed}
	}
	return meaning.Key{Name: field.Key, Values: field.List(), IsList: true, Typed: typed}
}

// reducedBody takes the history's heading and remarks only if there are remarks, so
// that a first decision changes no hash.
func (f File) reducedBody() []byte {
	n, inEntry := f.Note, f.EntryLines()
	lines := make([]outline.Line, 0, len(n.Lines))
	for i, line := range n.Lines {
		switch {
		case inEntry[i] || line.Kind == outline.FrontMatter:
			line = outline.Line{Kind: outline.Blank}
		case n.IsHistoryHeading(i):
			line.Kind, line.Level = outline.Heading, 2
		}
		lines = append(lines, line)
	}
	end := len(lines)
	for end > 0 && (isBlank(lines[end-1]) || n.IsHistoryHeading(end-1)) {
		end--
	}
	return meaning.Body(make([]byte, 0, len(n.Text)), lines[:end])
}
