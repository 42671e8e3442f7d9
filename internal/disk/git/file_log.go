package git

import (
	"context"
	"maps"
	"slices"

	"suspec-review/internal/disk/cache"
)

// FileLog returns a file's revisions, newest first, back through renames within the
// folders to the commit that added it. One process serves every file in them.
func (h *History) FileLog(ctx context.Context, folders []string, path string) ([]Revision, error) {
	if h.Head == "" || len(folders) == 0 {
		return nil, nil
	}
	byPath, err := h.fileLogs.get(ctx, folders, func(ctx context.Context) (map[string][]Revision, error) {
		log, err := h.folderLog(ctx, folders)
		return log.byFile(), err
	})
	return byPath[path], err
}

// folderLog is the commits that changed some folders, back to where their oldest file was added.
type folderLog struct {
	Head    string
	Files   []string // what head has in the folders
	Commits []loggedCommit
}

func (h *History) folderLog(ctx context.Context, folders []string) (folderLog, error) {
	name := h.cacheName("folders", folders)
	known := cache.Load[folderLog](h.repo.Cache, name)
	if known.Head == h.Head {
		return known, nil
	}
	files, err := h.Committed(ctx, folders)
	if err != nil || len(files) == 0 {
		return folderLog{}, err
	}
	if known.Head != "" && !h.extends(ctx, known.Head) {
		known = folderLog{}
	}
	commits, err := h.untilAdded(ctx, folders, files, known.Head, "--find-renames")
	h.noteMoves(ctx, commits)
	log := folderLog{h.Head, slices.Sorted(maps.Keys(files)), append(commits, known.Commits...)}
	if err == nil {
		cache.Save(h.repo.Cache, name, log)
		return log, nil
	}
	// A clone without blobs can tell only the renames that changed nothing.
	log.Commits, err = h.untilAdded(ctx, folders, files, "", "--find-renames=100%")
	h.noteMoves(ctx, log.Commits)
	return log, err
}

// extends reports whether HEAD adds a short line of commits, with no merge, to another.
func (h *History) extends(ctx context.Context, sha string) (found bool) {
	steps := 0
	_ = h.walk(ctx, func(c loggedCommit) bool { // on an error nothing is found
		found, steps = c.SHA == sha, steps+1
		return !found && !c.Merge && steps < minCommits
	})
	return found
}

// untilAdded lists the commits that changed some folders since a commit, if one is
// given. It stops once it has seen each of the files added.
func (h *History) untilAdded(ctx context.Context, folders []string, files map[string]bool, since, renames string) ([]loggedCommit, error) {
	options := []string{renames, "-l500", h.Head}
	if since != "" {
		options = append(options, "^"+since)
	}
	var commits []loggedCommit
	unseen := maps.Clone(files)
	err := h.log(ctx, nil, slices.Concat(options, []string{"--"}, folders), func(c loggedCommit) bool {
		commits = append(commits, c)
		for _, change := range c.Changes {
			if unseen[change.Path] && change.From != "" {
				unseen[change.From] = true
			}
			if change.Before == "" || change.From != "" {
				delete(unseen, change.Path)
			}
		}
		return len(unseen) > 0
	})
	return commits, err
}

// byFile lists each revision under the name that its file has at the end.
func (l folderLog) byFile() map[string][]Revision {
	byPath := make(map[string][]Revision, len(l.Files))
	becomes := make(map[string]string, len(l.Files))
	for _, path := range l.Files {
		becomes[path] = path
	}
	for i := range l.Commits {
		for _, change := range l.Commits[i].Changes {
			final, alive := becomes[change.Path]
			if !alive || change.Blob == "" {
				continue
			}
			byPath[final] = append(byPath[final], l.Commits[i].revision(change))
			if change.Before == "" || change.From != "" {
				delete(becomes, change.Path)
			}
			if change.From != "" {
				becomes[change.From] = final
			}
		}
	}
	return byPath
}
