package git

import (
	"bufio"
	"context"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/disk/cache"
)

// PastLog returns all that commits did at a path, newest first, whether or not HEAD has
// a file there. It follows no rename. One process serves every file in the same folder.
func (h *History) PastLog(ctx context.Context, file string) ([]Revision, error) {
	if h.Head == "" {
		return nil, nil
	}
	scope := []string{path.Dir(file)}
	if scope[0] == "." { // which would be the whole history
		scope[0] = file
	}
	byPath, err := h.pastLogs.get(ctx, scope, func(ctx context.Context) (map[string][]Revision, error) {
		commits, err := h.wholeLog(ctx, scope)
		byPath := map[string][]Revision{}
		for i := range commits {
			for _, change := range commits[i].Changes {
				byPath[change.Path] = append(byPath[change.Path], commits[i].revision(change))
			}
		}
		return byPath, err
	})
	return byPath[file], err
}

// wholeLog returns every commit that changed some paths, and asks git only for those that the cache lacks.
func (h *History) wholeLog(ctx context.Context, paths []string) ([]loggedCommit, error) {
	name := h.cacheName("past", paths)
	known := cache.Load[folderLog](h.repo.Cache, name)
	if known.Head == h.Head {
		return known.Commits, nil
	}
	options := []string{"--no-renames", h.Head}
	if known.Head != "" && h.extends(ctx, known.Head) {
		options = append(options, "^"+known.Head)
	} else {
		known.Commits = nil
	}
	var commits []loggedCommit
	err := h.log(ctx, nil, slices.Concat(options, []string{"--"}, paths), func(c loggedCommit) bool {
		commits = append(commits, c)
		return true
	})
	if err != nil {
		return nil, err
	}
	h.noteMoves(ctx, commits)
	commits = append(commits, known.Commits...)
	cache.Save(h.repo.Cache, name, folderLog{Head: h.Head, Commits: commits})
	return commits, nil
}

// noteMoves finds, in one process, where the files that some commits added have come from.
// If git cannot tell, they pass for new.
func (h *History) noteMoves(ctx context.Context, commits []loggedCommit) {
	type addition struct{ sha, path string }
	added := map[addition]*change{}
	var ids strings.Builder
	for _, c := range commits {
		count := len(added)
		for i, change := range c.Changes {
			if change.Before == "" && change.From == "" {
				added[addition{c.SHA, change.Path}] = &c.Changes[i]
			}
		}
		if len(added) > count {
			ids.WriteString(c.SHA + "\n")
		}
	}
	// A clone without blobs can tell only the renames that changed nothing.
	for _, renames := range []string{"--find-renames", "--find-renames=100%"} {
		options := []string{renames, "-l500", "--diff-filter=R", "--no-walk=unsorted", "--stdin", "--"}
		if len(added) == 0 || h.log(ctx, strings.NewReader(ids.String()), options, func(c loggedCommit) bool {
			for _, rename := range c.Changes {
				if change := added[addition{c.SHA, rename.Path}]; change != nil {
					change.MovedFrom = rename.From
				}
			}
			return true
		}) == nil {
			return
		}
	}
}

// Departures returns the files that HEAD has and the disk does not, each with
// its new path if a rename of it is staged. It is empty if git cannot tell.
func (h *History) Departures(ctx context.Context) map[string]string {
	departures := map[string]string{}
	if h.Head == "" {
		return departures
	}
	args := []string{"diff-index", "--raw", "-z", "--relative", "--find-renames", "-l500", "--diff-filter=DR", "--ignore-submodules", h.Head, "--"}
	out, _ := h.repo.Run(ctx, args...)
	for _, c := range readChanges(bufio.NewReader(strings.NewReader(out))) {
		if c.From != "" {
			departures[c.From] = c.Path
		} else {
			departures[c.Path] = ""
		}
	}
	return departures
}
