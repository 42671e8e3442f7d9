package names

import (
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/disk/sources"
)

const summariesCache = "words"

// summaries holds a summary of the words of each version of a file. They are large,
// so they are loaded only for a fresh query. A file that has none is simply read.
type summaries struct {
	byBlob map[string]mention.Summary // nil until loaded
	added  int
}

func (s *summaries) load(folder *cache.Folder) {
	if s.byBlob == nil {
		s.byBlob = cache.Load[map[string]mention.Summary](folder, summariesCache)
	}
	if s.byBlob == nil {
		s.byBlob = map[string]mention.Summary{}
	}
}

func (s *summaries) add(blob string, summary mention.Summary) {
	if s.byBlob != nil && summary != "" && s.byBlob[blob] == "" {
		s.byBlob[blob] = summary
		s.added++
	}
}

// save keeps those of some files, once reading the files that lack one would cost more than saving.
func (s *summaries) save(folder *cache.Folder, files []sources.File) {
	const worthSaving = 50
	if s.added < worthSaving {
		return
	}
	kept := make(map[string]mention.Summary, len(files))
	for _, file := range files {
		kept[file.Blob] = s.byBlob[file.Blob]
	}
	cache.Save(folder, summariesCache, kept)
	s.added = 0
}
