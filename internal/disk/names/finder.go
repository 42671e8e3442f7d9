// Package names knows which source files hold which names. It remembers its
// answers by each file's version, in memory and in the cache, so that only files
// that have changed are read again. A name that is new to it is sought only in the
// files whose summary may have it.
package names

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"slices"
	"sync"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
)

// File is one version of a source file.
type File struct {
	Path    string
	Version string // changes whenever the content does, as a blob id does
	Size    int64
}

// Files is the sources at one moment. It must not change once it has been searched.
type Files struct {
	List []File // in order of path
	// Read is called from several goroutines. It may use buf's memory.
	Read  func(path string, buf []byte) ([]byte, error)
	Cache *cache.Folder
}

// A Query is a term or, if it has a glob, a condition whose text is sought.
type Query struct {
	Term      mention.Term
	Condition mention.Condition
}

// Finder answers queries. Its zero value is ready, and it is safe for concurrent use.
type Finder struct {
	mu        sync.Mutex
	tree      *Files // that the table is up to date with
	table     table
	positions map[Query]int // in table.answers
	places    []int32       // in tree.Files, by a file's number; -1 for one that is no more
	summaries summaries
	unsaved   bool
}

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
	sum := sha256.Sum256([]byte(path))
	for role := range hashes {
		hashes[role] = binary.LittleEndian.Uint64(sum[8*role:])
	}
	return hashes
}

const roleBits = 2

// Results are the answers to all the queries so far, for one tree. They never change.
type Results struct {
	// Skipped counts the files that were too large or too minified to search.
	Skipped int

	files     []File
	places    []int32
	positions map[Query]int
	answers   []answer
}

// Answers reports whether a query has been asked.
func (r *Results) Answers(q Query) bool {
	_, asked := r.positions[q]
	return asked
}

// Digest tells one set of a query's holders, with their roles, from another.
func (r *Results) Digest(q Query) uint64 {
	if i, asked := r.positions[q]; asked {
		return r.answers[i].Digest
	}
	return 0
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
		i, asked := r.positions[q]
		if !asked {
			return
		}
		for number, role := range r.answers[i].entries {
			if at := r.places[number]; at >= 0 && !yield(mention.Holder{Path: r.files[at].Path, Role: role}) {
				return
			}
		}
	}
}

// Search answers a query about a tree. If the query is a fresh one, the same pass over
// the files answers those that others gives. It fails only when its context ends.
func (x *Finder) Search(ctx context.Context, tree *Files, q Query, others func() []Query) (*Results, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.positions == nil {
		x.load(tree)
	}
	var fresh []Query
	if _, known := x.positions[q]; !known {
		seen := map[Query]bool{}
		for _, q := range append(others(), q) {
			if _, known := x.positions[q]; !known && !seen[q] {
				fresh, seen[q] = append(fresh, q), true
			}
		}
	}
	if tree != x.tree || fresh != nil {
		if err := x.update(ctx, tree, fresh); err != nil {
			return nil, err
		}
	}
	results := &Results{files: tree.List, places: x.places, positions: x.positions, answers: x.table.Answers}
	for i := range x.table.Files {
		if x.table.Files[i].Bulk {
			results.Skipped++
		}
	}
	return results, nil
}

const tableCache = "names"

// load starts afresh once the table is mostly about files and notes that are no more.
func (x *Finder) load(tree *Files) {
	const spareNumbers, mostAnswers = 20_000, 500_000
	saved := cache.Load[table](tree.Cache, tableCache)
	if saved.Next < 2*len(tree.List)+spareNumbers && len(saved.Answers) < mostAnswers {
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
		cache.Save(x.tree.Cache, tableCache, x.table)
		x.summaries.save(x.tree)
	}
	x.unsaved = false
}
