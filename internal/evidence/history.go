package evidence

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// History reads git for one operation. It starts at most a few processes, however
// many records it is asked about, and remembers the first failure.
type History struct {
	ctx    context.Context
	layout index.Layout
	tree   *sources.Tree
	repo   *git.Repo // the workspace's; nil without git

	mu      sync.Mutex
	pasts   map[*git.Repo]*git.History
	objects map[*git.Repo]*git.Objects
	gitErr  error
	since   time.Time
	revised map[string][]git.Revision    // by path, back to since
	changes map[*git.Repo][]git.Revision // likewise, of all files
	lacked  bool                         // git did not have a blob that was asked for
}

// Close ends the processes that were started.
func (h *History) Close() {
	for _, objects := range h.objects {
		objects.Close()
	}
}

// Past returns a checkout's history, or nil if there is none to be had.
func (h *History) Past(repo *git.Repo) *git.History {
	if repo == nil {
		return nil
	}
	h.mu.Lock()
	past, known := h.pasts[repo]
	h.mu.Unlock()
	if !known {
		var err error
		past, err = repo.History(h.ctx)
		h.failed(err)
		h.mu.Lock()
		h.pasts[repo] = past
		h.mu.Unlock()
	}
	return past
}

// Objects returns a reader of a checkout's objects. It is for one goroutine at a time.
func (h *History) Objects(repo *git.Repo) *git.Objects {
	if h.objects[repo] == nil {
		h.objects[repo] = repo.Objects(h.ctx, sources.MaxSize)
	}
	return h.objects[repo]
}

// failed notes that git could not answer. The work goes on without, and says so.
func (h *History) failed(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.gitErr == nil {
		h.gitErr = err
	}
}

func (h *History) err() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.gitErr
}

// head returns the workspace's commit, or "" if it has none.
func (h *History) head() string {
	if past := h.Past(h.repo); past != nil {
		return past.Head
	}
	return ""
}

func (h *History) isShallow() bool {
	past := h.Past(h.repo)
	return past != nil && past.Shallow()
}

func (h *History) isCutOff(sha string) bool {
	past := h.Past(h.repo)
	return past != nil && past.CutOff(sha)
}

// staged returns a file as git's index has it. Unlike Objects, it may be called from any goroutine.
func (h *History) staged(path string) ([]byte, bool) {
	root, rel := h.tree.RootOf(path)
	if root.Repo == nil {
		return nil, false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.Objects(root.Repo).File("", rel)
}

// Notice says what cannot be shown for want of git or its history, if anything.
func (h *History) Notice() string {
	const byHash = "; drift is found by hash, but old text and commits "
	switch past := h.Past(h.repo); {
	case h.repo == nil:
		return "not a git checkout" + byHash + "cannot be shown"
	case h.gitErr != nil:
		return h.gitErr.Error() + byHash + "cannot be shown"
	case past.Head == "":
		return cmp.Or(h.listNotice(), "the repository has no commits"+byHash+"cannot be shown")
	case past.Shallow():
		return cmp.Or(h.listNotice(), "this is a shallow clone"+byHash+"may be missing")
	case h.repo.PartialClone():
		return cmp.Or(h.listNotice(), "this is a partial clone"+byHash+"may be missing")
	}
	return h.listNotice()
}

// listNotice says that git could not list the sources, if it could not.
func (h *History) listNotice() string {
	if err := h.tree.List(h.ctx).Err; err != nil {
		return err.Error() + "; only the files that git tracks are read"
	}
	return ""
}

// reachBack makes the logs go back to a moment. They are read only when a file's revisions are asked for.
func (h *History) reachBack(moment time.Time) {
	if h.revised == nil || moment.Before(h.since) {
		h.since, h.revised, h.changes = moment, map[string][]git.Revision{}, map[*git.Repo][]git.Revision{}
	}
}

// log returns a checkout's recent commits. It is empty if there are none to be had.
func (h *History) log(repo *git.Repo) git.Log {
	past := h.Past(repo)
	if past == nil {
		return git.Log{}
	}
	log, err := past.Log(h.ctx, h.since)
	h.failed(err)
	return log
}

// revisions returns the recent history of each file that is in a checkout, newest first.
// Call reachBack before it. The result may hold other files too.
func (h *History) revisions(paths []string) map[string][]git.Revision {
	byRoot := map[*sources.Root][]string{}
	for _, path := range paths {
		if _, known := h.revised[path]; !known {
			root, rel := h.tree.RootOf(path)
			byRoot[root] = append(byRoot[root], rel)
		}
	}
	for root, rels := range byRoot {
		if h.Past(root.Repo) != nil {
			for _, rel := range rels {
				h.revised[root.Prefix+rel] = h.log(root.Repo).Of(rel)
			}
		}
	}
	return h.revised
}

// Life returns the revisions of a record's file, newest first.
func (h *History) Life(path string) []git.Revision {
	past := h.Past(h.repo)
	if past == nil {
		return nil
	}
	life, err := past.FileLog(h.ctx, h.layout.FoldersInGit(), path)
	h.failed(err)
	return life
}

// fileAt returns a source as it was when a commit of the workspace was made.
func (h *History) fileAt(commit *model.Commit, file string) ([]byte, bool) {
	switch root, rel := h.tree.RootOf(file); {
	case commit == nil || root.Repo == nil:
		return nil, false
	case root.Repo.Top == h.repo.Top:
		return h.Objects(root.Repo).File(commit.SHA, rel)
	default: // another repository, with only the clock in common
		h.reachBack(commit.Time)
		for _, revision := range h.revisions([]string{file})[file] {
			if !revision.Time.After(commit.Time) {
				return h.Objects(root.Repo).Blob(revision.Blob)
			}
		}
		return nil, false
	}
}

func (h *History) committed() map[string]bool {
	past := h.Past(h.repo)
	if past == nil {
		return nil
	}
	set, err := past.Committed(h.ctx, h.layout.FoldersInGit())
	h.failed(err)
	return set
}

// remotes returns the addresses that the workspace is fetched from.
func (h *History) remotes() (addresses []string) {
	if h.repo == nil {
		return nil
	}
	out, _ := h.repo.Run(h.ctx, "config", "--get-regexp", `^remote\..*\.url$`) // to have none is an error to git
	for line := range strings.Lines(out) {
		if _, address, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// changesIn returns all that one commit changed.
func (h *History) changesIn(repo *git.Repo, sha string) []git.Revision {
	return h.log(repo).In(sha)
}
