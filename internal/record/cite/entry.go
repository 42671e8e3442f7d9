package cite

import (
	"path"
	"strings"

	"suspec-review/internal/record/markdown"
)

// Entry reads a value that is a reference as a whole, such as an item of sources.
func Entry(text string) []Ref {
	text = strings.TrimSpace(markdown.Visible(text))
	// Paths come first, since docs/ADR-007.md is a file and not an id.
	if files := barePaths(text); files != nil {
		return files
	}
	var refs []Ref
	Scan(markdown.Inline(text), func(ref Ref) {
		if ref.Kind != Name {
			refs = append(refs, ref)
		}
	})
	if len(refs) > 0 {
		return refs
	}
	if c, ok := Parse(text); ok && isPathAlone(c.Path) {
		return []Ref{{Text: text, Kind: File}}
	}
	return []Ref{{Text: text, Kind: Remark}}
}

// barePaths reads "a.go" or "a.go, b.go:12", and gives nil for anything else.
func barePaths(text string) (files []Ref) {
	for part := range strings.SplitSeq(text, ", ") {
		if _, ok := Parse(part); !ok || strings.Contains(part, " ") || part[0] == '[' {
			return nil
		}
		files = append(files, Ref{Text: part, Kind: File})
	}
	return files
}

// isPathAlone tells "docs/release notes.md" from "I read docs/notes.md".
func isPathAlone(name string) bool {
	dir := path.Dir(name)
	return !strings.Contains(name, " ") || dir != "." && !strings.Contains(dir, " ")
}
