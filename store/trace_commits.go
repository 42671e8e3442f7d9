package store

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/model"
)

// maxTracedCommits bounds a trace of a record that has long been given for busy files.
const maxTracedCommits = 100

// TracedCommit is a commit that changed files for which a record had been given. Anyone may have made it.
type TracedCommit struct {
	*model.Commit
	Files []string `json:"files"`
}

// toldFiles are the files of one repository for which a record was given, by their paths from its top.
type toldFiles struct {
	repo  *git.Repo
	files map[string]toldFile
}

type toldFile struct {
	name  string         // as records spell it; it may be a folder
	first TracedDelivery // the earliest for it
}

func (t *tracer) findCommits(ctx context.Context, tree *sources.Tree) (err error) {
	for _, told := range t.filesByRepository(tree) {
		commits, listErr := told.commits(ctx)
		t.Commits, err = append(t.Commits, commits...), cmp.Or(err, listErr)
	}
	slices.SortStableFunc(t.Commits, func(a, b TracedCommit) int { return b.Time.Compare(a.Time) })
	if t.MoreCommits = len(t.Commits) > maxTracedCommits; t.MoreCommits {
		t.Commits = t.Commits[:maxTracedCommits]
	}
	return err
}

// filesByRepository leaves out files that are in none. A submodule or a source root is one of its own.
func (t *tracer) filesByRepository(tree *sources.Tree) map[string]toldFiles {
	first := map[string]TracedDelivery{}
	for _, conversation := range t.Conversations {
		for _, d := range conversation.Deliveries {
			for _, name := range d.Files {
				if known, ok := first[name]; fs.ValidPath(name) && (!ok || d.At.Before(known.At)) {
					first[name] = d
				}
			}
		}
	}
	byTop := map[string]toldFiles{}
	for name, d := range first {
		file := tree.OnDisk(name)
		repo := git.Open(file)
		if repo == nil {
			continue
		}
		if _, known := byTop[repo.Top]; !known {
			byTop[repo.Top] = toldFiles{git.Open(repo.Top), map[string]toldFile{}}
		}
		path, _ := filepath.Rel(repo.Top, file) // the top is above it
		byTop[repo.Top].files[filepath.ToSlash(path)] = toldFile{name, d}
	}
	return byTop
}

// commits returns one more than a trace holds, if there are that many.
func (f toldFiles) commits(ctx context.Context) (commits []TracedCommit, err error) {
	earliest := slices.MinFunc(slices.Collect(maps.Values(f.files)), func(a, b toldFile) int { return a.first.At.Compare(b.first.At) }).first
	err = f.repo.TouchesSince(ctx, earliest.At, earliest.head, slices.Collect(maps.Keys(f.files)), func(touch git.Touch) bool {
		if names := f.toldBefore(touch); len(names) > 0 {
			commits = append(commits, TracedCommit{(*model.Commit)(&touch.Commit), names})
		}
		return len(commits) <= maxTracedCommits
	})
	return commits, err
}

// toldBefore returns the names of a commit's files for which the record had been given by then.
func (f toldFiles) toldBefore(touch git.Touch) (names []string) {
	for path, told := range f.files {
		within := func(changed string) bool {
			return path == "." || changed == path || strings.HasPrefix(changed, path+"/")
		}
		later := touch.SHA != told.first.head && !touch.Committed.Before(told.first.At.Truncate(time.Second))
		if later && slices.ContainsFunc(touch.Paths, within) {
			names = append(names, told.name)
		}
	}
	slices.Sort(names)
	return names
}
