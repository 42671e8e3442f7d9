package memory

import (
	"maps"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
	"suspec-review/model"
	"suspec-review/store"
)

// Suggestion is a file to offer before the others, with a few words on why.
type Suggestion struct{ File, Why string }

// FilesOf suggests the files that a record points at, the one that it points at most first.
// Those outside its paths come last, since they do not bring it.
func FilesOf(d *store.Inspection) []Suggestion {
	const citation = 3 // it counts as so many mentions
	weights := map[string]int{}
	for _, source := range d.Sources {
		if source.Kind == model.SourceFile && !source.Background {
			weights[source.Path] += citation
		}
	}
	for _, m := range d.Mentions {
		if m.State == mention.Found && m.Weak == "" && !m.Example {
			weights[m.Place.Path]++
		}
	}
	files := slices.Sorted(maps.Keys(weights))
	slices.SortStableFunc(files, func(a, b string) int { return weights[b] - weights[a] })
	var within, outside []Suggestion
	for _, file := range codeFirst(files) {
		if paths := d.Item.Paths; len(paths) == 0 || model.Matches(paths, file) {
			within = append(within, Suggestion{file, "this record"})
		} else {
			outside = append(outside, Suggestion{file, "outside its paths"})
		}
	}
	return append(within, outside...)
}

// codeFirst moves documents and hidden files to the end, since a reviewer seldom means one of those.
func codeFirst(files []string) []string {
	var code, others []string
	for _, file := range files {
		if mention.IsDocument(file) || strings.HasPrefix(file, ".") {
			others = append(others, file)
		} else {
			code = append(code, file)
		}
	}
	return append(code, others...)
}
