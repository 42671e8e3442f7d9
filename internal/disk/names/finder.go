// Package names knows which source files hold which names. It remembers its
// answers by each file's version, in memory and in the cache, so that only files
// that have changed are read again. A name that is new to it is sought only in the
// files whose summary may have it.
package names

import (
	"context"
	"crypto/sha512"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"sync"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/disk/sources"
)

// Files is the sources at one moment. It must not change once it has been searched.
type Files struct {
	List []sources.File // in order of path
	// Read is called from several goroutines. It may use buf's memory.
	Read func(path string, buf []byte) ([]byte, error)
}

// A Query is a term to look for, of any kind but [mention.Path], or else is made by [QueryOf].
type Query = mention.Term

// conditionKind is that of no term.
const conditionKind mention.Kind = math.MaxUint8

// QueryOf returns the query for the files that a condition covers and that have its text.
func QueryOf(c mention.Condition) Query { return Query{Kind: conditionKind, Text: c.String()} }

// Finder answers queries. It is safe for concurrent use.
type Finder struct {
	cache *cache.Folder

	mu        sync.Mutex
	tree      *Files // that the table is up to date with
	table     table
	positions map[Query]int // in table.answers
	places    []int32       // in tree.Files, by a file's number; -1 for one that is no more
	summaries summaries
	unsaved   bool
}

// NewFinder returns a finder that keeps its answers in a folder.
func NewFinder(folder *cache.Folder) *Finder { return &Finder{cache: folder} }

// table holds the answer to every query for every file.
type table struct {
	Files   []numbered // in order of path
	Next    int        // a number that no file has had
	Answers []answer
}

// numbered is a file that has been read. Its number is never used for another
// version, so an answer need not be rewritten when the file changes.
type numbered struct {
	Path, Version string
	Number        int
	Bulk          bool // too large or too minified to search
}

type answer struct {
	Query   Query
	Holders string // for each file a varint of its number and role
	Digest  uint64 // the sum of the pathHashes of those that are still there
}

// entries yields each holder's number and role.
func (a *answer) entries(yield func(int, mention.Role) bool) {
	for rest := a.Holders; rest != ""; {
		entry, size := binary.Uvarint([]byte(rest[:min(len(rest), binary.MaxVarintLen64)]))
		if rest = rest[size:]; !yield(int(entry>>roleBits), mention.Role(entry%(1<<roleBits))) { //nolint:gosec // it was an int
			return
		}
	}
}

// pathHashes holds a hash of one path for each role.
type pathHashes [1 << roleBits]uint64

func hashesOf(path string) (hashes pathHashes) {
	sum := sha512.Sum512([]byte(path))
	for role := range hashes {
		hashes[role] = binary.LittleEndian.Uint64(sum[8*role:])
	}
	return hashes
}

const roleBits = 3

// Results are the answers to all the queries so far, for one list of files. They never change. The nil Results answer nothing.
type Results struct {
	files     []sources.File
	places    []int32
	positions map[Query]int
	table     table
}

func (r *Results) answerTo(q Query) *answer {
	if r != nil {
		if i, asked := r.positions[q]; asked {
			return &r.table.Answers[i]
		}
	}
	return nil
}

// Answers reports whether a query has been asked.
func (r *Results) Answers(q Query) bool { return r.answerTo(q) != nil }

// Digest tells one set of a query's holders, with their roles, from another. It reports false for a query that was not asked.
func (r *Results) Digest(q Query) (uint64, bool) {
	if a := r.answerTo(q); a != nil {
		return a.Digest, true
	}
	return 0, false
}

// Skipped counts the files that were too large or too minified to search.
func (r *Results) Skipped() (n int) {
	for i := 0; r != nil && i < len(r.table.Files); i++ {
		if r.table.Files[i].Bulk {
			n++
		}
	}
	return n
}

// Holders returns the files that answer a query, in order of path.
func (r *Results) Holders(q Query) []mention.Holder {
	holders := slices.Collect(r.All(q))
	slices.SortFunc(holders, mention.ByPath)
	return holders
}

// All yields the same files in no set order, for a caller that may need only a few.
func (r *Results) All(q Query) iter.Seq[mention.Holder] {
	return func(yield func(mention.Holder) bool) {
		a := r.answerTo(q)
		if a == nil {
			return
		}
		for number, role := range a.entries {
			if at := r.places[number]; at >= 0 && !yield(mention.Holder{Path: r.files[at].Path, Role: role}) {
				return
			}
		}
	}
}

// Load reads the cache now, and not when the first query comes.
func (x *Finder) Load() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.load()
}

// Knows reports whether a query has been asked before, so that answering it takes reading only the files that have changed.
func (x *Finder) Knows(q Query) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.load()
	_, known := x.positions[q]
	return known
}

// Search answers a query about some files. If the query is a fresh one, the same pass over
// the files answers those that others gives. It returns nil if its context ends first.
func (x *Finder) Search(ctx context.Context, tree *Files, q Query, others func() []Query) *Results {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.load()
	var fresh []Query
	if _, known := x.positions[q]; !known {
		seen := map[Query]bool{}
		for _, q := range append(others(), q) {
			if _, known := x.positions[q]; !known && !seen[q] {
				fresh, seen[q] = append(fresh, q), true
			}
		}
	}
	if (tree != x.tree || fresh != nil) && x.update(ctx, tree, fresh) != nil {
		return nil
	}
	return &Results{files: tree.List, places: x.places, positions: x.positions, table: x.table}
}

const tableCache = "names"

// load starts afresh once the table is mostly about files and notes that are no more.
func (x *Finder) load() {
	if x.positions != nil {
		return
	}
	const spareNumbers, mostAnswers = 20_000, 500_000
	saved := cache.Load[table](x.cache, tableCache)
	if saved.Next < 2*len(saved.Files)+spareNumbers && len(saved.Answers) < mostAnswers {
		x.table = saved
	}
	x.positions = make(map[Query]int, len(x.table.Answers))
	for i, a := range x.table.Answers {
		x.positions[a.Query] = i
	}
}

// Save writes to the cache what has been learned since it was last called.
func (x *Finder) Save() {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.unsaved {
		cache.Save(x.cache, tableCache, x.table)
		x.summaries.save(x.cache, x.tree.List)
	}
	x.unsaved = false
}
