// Package evidence finds out what records rest on: it resolves and opens their
// citations, compares pinned text with the present, names the commit behind a
// change, and takes the pins of a new approval.
package evidence

import (
	"context"
	"strings"
	"sync"
	"time"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// Workspace is the part of a workspace that evidence is read from.
type Workspace struct {
	Layout index.Layout
	Tree   *sources.Tree
	Repo   *git.Repo // nil without git
	Memo   *Memo
	Watch  model.WatchRule
	// HasID reports whether a record has the id. To cite one is to cite memory, not a source.
	HasID func(id string) bool
}

// Reader reads evidence for one operation. Close it afterwards.
type Reader struct {
	History *History

	ctx    context.Context // a Reader lasts no longer than the call that makes it
	layout index.Layout
	tree   *sources.Tree
	memo   *Memo
	watch  model.WatchRule
	hasID  func(id string) bool
	began  time.Time

	settings string          // a digest of those that verdicts depend on
	listing  func() *listing // as the files are now
	sparse   func() bool
	remotes  func() []string
	search   *search
	digests  digests
	surveyed *survey
}

// NewReader returns a reader that trusts no list of files older than began.
func NewReader(ctx context.Context, w Workspace, began time.Time) *Reader {
	history := &History{ctx: ctx, layout: w.Layout, tree: w.Tree, repo: w.Repo, pasts: map[*git.Repo]*git.History{}, objects: map[*git.Repo]*git.Objects{}}
	history.reachBack(began)
	r := &Reader{History: history, ctx: ctx, layout: w.Layout, tree: w.Tree, memo: w.Memo, watch: w.Watch, hasID: w.HasID, began: began}
	r.settings = digest(append([]string{string(w.Watch), w.Layout.Runs, strings.Join(w.Tree.Notices, "")}, w.Layout.Folders...)...)
	r.remotes = sync.OnceValue(history.remotes)
	return r.seeing(func() *listing { return r.memo.files.of(r.layout, r.freshIndex(), r.tree.Cache) })
}

// seeing returns a reader like r that searches another list of files.
func (r *Reader) seeing(files func() *listing) *Reader {
	other := *r
	other.listing = sync.OnceValue(files)
	other.sparse, other.search, other.surveyed = sync.OnceValue(sparseCheckout{&other}.isSparse), &search{reader: &other}, nil
	other.digests = digests{&other}
	return &other
}

// Close ends the git processes that were started.
func (r *Reader) Close() { r.History.Close() }

// freshIndex lists the sources as they are now, once in an operation.
func (r *Reader) freshIndex() *sources.Listing { return r.tree.ListSince(r.ctx, r.began) }

// SourceFiles returns every file of the sources that is not a record.
func (r *Reader) SourceFiles() []string { return r.lastListing().sources }

// lastListing may be older than the operation.
func (r *Reader) lastListing() *listing {
	return r.memo.files.of(r.layout, r.tree.List(r.ctx), r.tree.Cache)
}
