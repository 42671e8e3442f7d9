package related

import (
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/parallel"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/model"
)

const cacheName = "subjects"

// Subjects remembers what each record of a workspace is about. It is kept apart from the
// records, since only reviewers need it and a hook must not pay for it. It is safe for concurrent use.
type Subjects struct {
	mu       sync.Mutex
	known    []subject // of the records that were last asked about, in their order
	loaded   bool      // from the cache
	profiles []topic.Profile
	rarity   *topic.Rarity
}

type subject struct {
	Hash  string // of the record
	Terms topic.Terms
}

// Among prepares to compare records with some items. read returns nil for a file that is gone.
func (s *Subjects) Among(ctx context.Context, items []*model.Item, read func(path string) *model.Document, saved *cache.Folder) *Neighbours {
	s.mu.Lock()
	defer s.mu.Unlock()
	isFirst := !s.loaded
	if isFirst {
		s.known, s.loaded = cache.Load[[]subject](saved, cacheName), true
	}
	if !slices.EqualFunc(s.known, items, func(known subject, it *model.Item) bool { return known.Hash == it.HashV3 }) {
		// Reading a few files again is cheaper than writing the whole cache.
		if missed := s.learn(ctx, items, read); isFirst && missed > len(items)/100 && ctx.Err() == nil {
			cache.Save(saved, cacheName, s.known)
		}
	}
	if s.profiles == nil {
		s.weigh()
	}
	return &Neighbours{items: items, profiles: s.profiles, rarity: s.rarity, read: read}
}

// learn reads the records whose text is new, and returns how many there were.
func (s *Subjects) learn(ctx context.Context, items []*model.Item, read func(path string) *model.Document) int {
	byHash := make(map[string]topic.Terms, len(s.known))
	for _, known := range s.known {
		byHash[known.Hash] = known.Terms
	}
	s.known, s.profiles = make([]subject, len(items)), nil
	var unread []int
	for i, it := range items {
		if terms, ok := byHash[it.HashV3]; ok || it.HashV3 == "" {
			s.known[i] = subject{it.HashV3, terms}
		} else {
			unread = append(unread, i)
		}
	}
	// The work is kept for the next caller, so it is finished even if this one has left.
	parallel.Each(context.WithoutCancel(ctx), len(unread), func(n int) {
		if doc := read(items[unread[n]].Path); doc != nil && doc.HashV3 != "" {
			s.known[unread[n]] = subject{doc.HashV3, termsOf(doc)}
		}
	})
	return len(unread)
}

func (s *Subjects) weigh() {
	terms := make([]topic.Terms, len(s.known))
	for i, known := range s.known {
		terms[i] = known.Terms
	}
	s.rarity, s.profiles = topic.NewRarity(terms), make([]topic.Profile, len(terms))
	for i := range terms {
		s.profiles[i] = s.rarity.Subject(terms[i])
	}
}

func termsOf(doc *model.Document) topic.Terms { return topic.Join(passagesOf(doc)...) }

// passagesOf takes the whole note, with any sections that agents do not get. It leaves out what
// unrelated notes have in common: the headings of their template, and their lists of paths.
func passagesOf(doc *model.Document) []topic.Terms {
	if doc.Note == nil {
		return nil
	}
	parts := []topic.Terms{topic.Of(doc.Title + "\n" + doc.Claim)}
	for _, b := range note.Blocks(doc.Note) {
		if b.Kind == markdown.Code || b.Kind != markdown.Heading && b.IsProse() && hasWords(b) {
			parts = append(parts, topic.Of(b.Text))
		}
	}
	return parts
}

// hasWords reports whether a block has any outside its code spans.
func hasWords(b markdown.Block) bool {
	for start, end := range b.Prose {
		if strings.ContainsFunc(b.Text[start:end], unicode.IsLetter) {
			return true
		}
	}
	return false
}
