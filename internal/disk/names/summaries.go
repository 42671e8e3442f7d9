package names

import (
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
)

const summariesCache = "words"

// summaries holds a summary of the words of each version of a file. They are large,
// so they are loaded only for a fresh query. A file that has none is simply read.
type summaries struct {
	byVersion map[string]mention.Summary // nil until loaded
	added     int
}

type summarized struct {
	Version string
	Summary mention.Summary
}

func (s *summaries) load(tree *Files) {
	if s.byVersion != nil {
		return
	}
	saved := cache.Load[[]summarized](tree.Cache, summariesCache)
	s.byVersion = make(map[string]mention.Summary, len(tree.List))
	for _, entry := range saved {
		s.byVersion[entry.Version] = entry.Summary
	}
}

func (s *summaries) add(version string, summary mention.Summary) {
	if s.byVersion != nil && summary != "" && s.byVersion[version] == "" {
		s.byVersion[version] = summary
		s.added++
	}
}

// save keeps those of the tree's files, once reading the files that lack one would cost more than saving.
func (s *summaries) save(tree *Files) {
	const worthSaving = 50
	if s.added < worthSaving {
		return
	}
	var kept []summarized
	for _, file := range tree.List {
		if summary := s.byVersion[file.Version]; summary != "" {
			kept = append(kept, summarized{file.Version, summary})
		}
	}
	cache.Save(tree.Cache, summariesCache, kept)
	s.added = 0
}
