package sources

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"suspec-review/internal/disk/git"
)

// rootFiles is what one root holds.
type rootFiles struct {
	root       *Root
	tracked    []git.Entry
	untracked  []string // and not ignored; without git, all that a walk finds
	partial    bool     // git has left some of the tracked files out
	unreadable bool     // git's index cannot be read, so nothing is listed
}

// list gives only the tracked files if git cannot say which others it ignores.
func (r *Root) list(ctx context.Context) (rootFiles, error) {
	l, err := r.listTracked(ctx)
	if err == nil && r.Repo != nil && !r.outside {
		l.untracked, err = r.Repo.Untracked(ctx, l.tracked)
	}
	return l, err
}

func (r *Root) listTracked(ctx context.Context) (rootFiles, error) {
	if r.Repo == nil {
		return rootFiles{root: r, untracked: walk(r.dir)}, nil
	}
	index, err := r.Repo.Index(ctx)
	l := rootFiles{root: r, tracked: index.Entries(), unreadable: err != nil}
	l.partial = l.unreadable || slices.ContainsFunc(l.tracked, r.lacks)
	return l, err
}

// lacks reports whether git has left an entry out of the work tree.
func (r *Root) lacks(e git.Entry) bool {
	if !e.Skipped && !e.IsSubmodule() {
		return false
	}
	name := filepath.Join(r.dir, filepath.FromSlash(e.Path))
	if e.IsSubmodule() {
		return !isCheckout(name)
	}
	_, err := os.Lstat(name) // people also set the bit to hide their own edits
	return err != nil
}

// appendPaths appends the files' paths in the tree.
func (l rootFiles) appendPaths(paths []string) []string {
	paths = slices.Grow(paths, len(l.tracked)+len(l.untracked))
	for i := range l.tracked {
		if e := &l.tracked[i]; !e.IsSubmodule() {
			paths = append(paths, l.root.Prefix+e.Path)
		}
	}
	for _, path := range l.untracked {
		paths = append(paths, l.root.Prefix+path)
	}
	return paths
}

const maxWalked = 250_000

// walk stands in for git. It cannot know what is ignored, so it leaves out what
// is hidden, which is where secrets are kept, but for the folders that notes use.
func walk(dir string) []string {
	var paths []string
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		base := filepath.Base(name)
		hidden := base[0] == '.' && !slices.Contains([]string{".github", ".agents", ".context"}, base)
		switch {
		case len(paths) >= maxWalked:
			return fs.SkipAll
		case err != nil || name == dir:
		case entry.IsDir() && (hidden || base == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && !hidden:
			rel, _ := Within(dir, name)
			paths = append(paths, rel)
		}
		return nil //nolint:nilerr // what cannot be read is no source
	})
	return paths
}
