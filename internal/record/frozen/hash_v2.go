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

// HashV2 returns version 2's record hash, which binds what a record says and not its
// layout, and the digests of its lesson. inferred is the claim of a note that states none.
func (f File) HashV2(id, inferred string) (string, LessonDigests) {
	body := f.reducedBody()
	return Digest(string(append(f.reducedHeaders(id), body...)), HashDigits), lessonDigests(f.Note, body, inferred)
}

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
			key := meaning.Key{Name: field.Key, Values: []string{field.Text()}, Typed: typed(field.First, field.Last+1)}
			if !field.IsScalar() {
				key.IsList, key.Values = true, field.List()
			}
			keys = append(keys, key)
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
	return append(out, "===\n"...)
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
