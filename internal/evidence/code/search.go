package code

import (
	"context"
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
	"suspec-review/model"
)

// nameSearch asks the finder of names for one operation. Asking it something new takes a
// pass over the files, so the first such query brings along all that are expected.
type nameSearch struct {
	ctx    context.Context
	finder *names.Finder
	files  func() *Files

	mu       sync.Mutex
	expected []func() []names.Query
	results  atomic.Pointer[names.Results] // the latest
}

// Expect says that the mentions and conditions of some records may be asked about. It takes
// each note's mentions, pinned or not, so that showing the note later needs no pass of its own.
func (s *Sources) Expect(items ...*model.Item) {
	s.search.expect(func() (queries []names.Query) {
		for _, it := range items {
			for term := range it.Mentions.All {
				if term.Kind != mention.Path {
					queries = append(queries, term)
				}
			}
			queries = append(queries, it.StepTerms()...)
			for _, c := range it.WatchedConditions() {
				queries = append(queries, names.QueryOf(c))
			}
		}
		return queries
	})
}

// Skipped counts the files that were too large or too minified to search.
func (v *View) Skipped() int { return v.sources.search.results.Load().Skipped() }

func (n *nameSearch) expect(queries func() []names.Query) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.expected = append(n.expected, queries)
}

// answering returns results that cover a query. They are empty once the operation has been given up.
func (n *nameSearch) answering(q names.Query) *names.Results {
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.results.Load().Answers(q) {
		n.results.Store(n.finder.Search(n.ctx, n.files().regular(), q, func() (queries []names.Query) {
			for _, expected := range n.expected {
				queries = slices.Concat(queries, expected())
			}
			n.expected = nil
			return queries
		}))
	}
	return n.results.Load()
}

// digest tells one set of a query's holders from another. It is empty, and starts no pass, for a query that is new.
func (n *nameSearch) digest(q names.Query) string {
	digest, known := n.results.Load().Digest(q)
	if !known && n.finder.Knows(q) {
		digest, known = n.answering(q).Digest(q)
	}
	if !known {
		return ""
	}
	return string(binary.LittleEndian.AppendUint64(nil, digest))
}
