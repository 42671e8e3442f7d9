// Package history reads git for one operation: the versions of sources and of records, and the
// commits that made them. When git cannot answer, the work goes on without, and a notice says so.
package history

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
)

// MaxVersions bounds how many versions of one file are read in search of a text.
const MaxVersions = 40

// Reader starts at most a few processes for each checkout, however many records it
// is asked about. It is safe for concurrent use. Close it afterwards.
type Reader struct {
	ctx    context.Context // a Reader lasts no longer than the call that makes it
	tree   *sources.Tree
	layout index.Layout
	repo   *git.Repo // the workspace's; nil without git

	mu        sync.Mutex
	histories map[*git.Repo]*git.History // nil for a checkout that git cannot read
	err       error                      // the first failure

	lostFiles func() lostFiles

	objectsMu sync.Mutex
	objects   map[*git.Repo]*git.Objects
}

// NewReader returns a reader of the workspace's checkout, which may be nil, and of those of its other sources.
func NewReader(ctx context.Context, repo *git.Repo, tree *sources.Tree, layout index.Layout) *Reader {
	r := &Reader{ctx: ctx, tree: tree, layout: layout, repo: repo, histories: map[*git.Repo]*git.History{}, objects: map[*git.Repo]*git.Objects{}}
	r.lostFiles = sync.OnceValue(r.findLostFiles)
	return r
}

// Close ends the processes that were started.
func (r *Reader) Close() {
	for _, objects := range r.objects {
		objects.Close()
	}
}

// historyOf returns nil if the checkout has none to give.
func (r *Reader) historyOf(repo *git.Repo) *git.History {
	r.mu.Lock()
	defer r.mu.Unlock()
	history, known := r.histories[repo]
	if !known && repo != nil {
		var err error
		history, err = repo.History(r.ctx)
		r.histories[repo], r.err = history, cmp.Or(r.err, err)
	}
	return history
}

func (r *Reader) note(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = cmp.Or(r.err, err)
}

// Err says why some answers may be lacking. Nothing that rests on them may be remembered.
func (r *Reader) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return cmp.Or(r.err, r.ctx.Err())
}

// Head returns the workspace's commit, or "" if it has none.
func (r *Reader) Head() string { return r.headOf(r.repo) }

func (r *Reader) headOf(repo *git.Repo) string {
	if history := r.historyOf(repo); history != nil {
		return history.Head
	}
	return ""
}

// State is what every checkout has of its history. Each part is only for comparing with an earlier one.
type State struct {
	Heads   string // the commits that are checked out
	CutOffs string // where shallow histories end
	Packs   string // the packs of objects, to which a fetch adds
}

// State returns that of the checkouts now.
func (r *Reader) State() (s State) {
	for _, repo := range r.tree.Repos() {
		if history := r.historyOf(repo); history != nil {
			s.Heads += history.Head + " "
			s.CutOffs += strings.Join(history.CutOffs, "")
			s.Packs += strings.Join(repo.Packs(), "")
		}
	}
	return s
}

// IsInGit reports whether a source is in a checkout that git can read.
func (r *Reader) IsInGit(path string) bool {
	root, _ := r.tree.RootOf(path)
	return r.historyOf(root.Repo) != nil
}

// IsCutOff reports whether a commit that this reader gave only seems to add its files, its parents being absent.
func (r *Reader) IsCutOff(sha string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, history := range r.histories {
		if history != nil && history.IsCutOff(sha) {
			return true
		}
	}
	return false
}

// IsIgnored reports whether git now ignores a path, as it may a .env that was once committed by mistake.
// No version of such a file may be shown.
func (r *Reader) IsIgnored(path string) bool {
	root, rel := r.tree.RootOf(path)
	return root.Repo != nil && !r.tree.List(r.ctx).Has(path) && root.Repo.Ignores(r.ctx, rel)
}

// Remotes returns the addresses that the workspace is fetched from.
func (r *Reader) Remotes() (addresses []string) {
	if r.repo == nil {
		return nil
	}
	out, _ := r.repo.Run(r.ctx, "config", "--get-regexp", `^remote\..*\.url$`) // to have none is an error to git
	for line := range strings.Lines(out) {
		if _, address, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// Notice says what cannot be shown for want of git or its history, if anything.
func (r *Reader) Notice() string {
	const byHash = "; drift is found by hash, but old text and commits "
	switch history := r.historyOf(r.repo); {
	case r.repo == nil:
		return "not a git checkout" + byHash + "cannot be shown"
	case r.Err() != nil:
		return r.Err().Error() + byHash + "cannot be shown"
	case r.tree.List(r.ctx).Err != nil:
		return r.tree.List(r.ctx).Err.Error() + "; only the files that git tracks are read"
	case history.Head == "":
		return "the repository has no commits" + byHash + "cannot be shown"
	case len(history.CutOffs) > 0:
		return "this is a shallow clone" + byHash + "may be missing"
	case r.repo.PartialClone():
		return "this is a partial clone" + byHash + "may be missing"
	}
	return ""
}
