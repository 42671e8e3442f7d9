package git

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"suspec-review/internal/disk/cache"
)

const (
	minCommits = 500
	maxCommits = 20_000
	// branchAge is how long before a moment a commit may have been made that was merged after it.
	branchAge = 30 * 24 * time.Hour
)

// Log is what the most recent commits changed, in any file.
type Log struct {
	commits []loggedCommit // newest first
	byPath  func() map[string][]position
}

// A position says which change of which commit is meant.
type position struct{ commit, change int }

// Log returns the commits back to a moment, and some before it, up to maxCommits. What each
// commit changed is asked of git once and then cached, so no call walks a long history.
// With an error the log is empty.
func (h *History) Log(ctx context.Context, since time.Time) (Log, error) {
	if h.Head == "" {
		return Log{}, nil
	}
	return h.recent.backTo(context.WithoutCancel(ctx), h, logStart(since.Add(-branchAge).Unix()))
}

func newLog(commits []loggedCommit) Log {
	return Log{commits, sync.OnceValue(func() map[string][]position {
		byPath := map[string][]position{}
		for i := range commits {
			for n, change := range commits[i].Changes {
				byPath[change.Path] = append(byPath[change.Path], position{i, n})
			}
		}
		return byPath
	})}
}

// Of returns the revisions of a file, newest first.
func (l Log) Of(path string) (revisions []Revision) {
	if l.commits == nil {
		return nil
	}
	for _, at := range l.byPath()[path] {
		if at.commit < len(l.commits) { // a shorter log shares the positions of a longer one
			c := &l.commits[at.commit]
			revisions = append(revisions, c.revision(c.Changes[at.change]))
		}
	}
	return revisions
}

// In returns all that one commit changed.
func (l Log) In(sha string) (revisions []Revision) {
	for i := range l.commits {
		if c := &l.commits[i]; c.SHA == sha {
			for _, change := range c.Changes {
				revisions = append(revisions, c.revision(change))
			}
		}
	}
	return revisions
}

// Before returns the newest commit that changed something before a moment, or nil.
func (l Log) Before(moment time.Time) *Commit {
	for i := range l.commits {
		if c := &l.commits[i]; len(c.Changes) > 0 && c.Time.Before(moment) {
			return &c.Commit
		}
	}
	return nil
}

// logStart is the committer's time that a log must get back to.
type logStart int64

// endsAt reports whether a log may end with its nth commit.
func (s logStart) endsAt(n int, c *loggedCommit) bool {
	return c.Oldest || n >= maxCommits || n >= minCommits && c.Committed < int64(s)
}

// count returns how many of the newest commits make the log, or 0 if these are too few.
func (s logStart) count(commits []loggedCommit) int {
	for i := range commits {
		if s.endsAt(i+1, &commits[i]) {
			return i + 1
		}
	}
	return 0
}

// recentCommits is the start of what `git log` would list.
type recentCommits struct {
	mu  sync.Mutex
	log Log // replaced and never changed, since callers share it
}

// backTo returns the log back to a start, and asks git only for what it lacks.
func (r *recentCommits) backTo(ctx context.Context, h *History, start logStart) (Log, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.log.commits == nil {
		r.log = newLog(cache.Load[[]loggedCommit](h.repo.Cache, h.cacheName("commits", nil)))
	}
	if known := r.log.commits; start.count(known) == 0 || known[0].SHA != h.Head {
		commits, rest, err := h.listCommits(ctx, start, known)
		if err == nil {
			err = h.describe(ctx, commits, known)
		}
		if err != nil {
			return Log{}, err
		}
		r.log = newLog(slices.Concat(commits, rest[:min(len(rest), maxCommits-len(commits))]))
		cache.Save(h.repo.Cache, h.cacheName("commits", nil), r.log.commits)
	}
	return Log{r.log.commits[:start.count(r.log.commits)], r.log.byPath}, nil
}

// listCommits walks back far enough for a start, and no less far than before. If
// HEAD only adds a straight line of commits to the known ones, those are the rest.
func (h *History) listCommits(ctx context.Context, start logStart, known []loggedCommit) (commits, rest []loggedCommit, err error) {
	straight, reached, stopped := start.count(known) > 0, false, false
	err = h.walk(ctx, func(c loggedCommit) bool {
		if straight && c.SHA == known[0].SHA {
			rest, stopped = known, true
			return false
		}
		commits = append(commits, c)
		straight = straight && !c.Merge
		reached = reached || start.endsAt(len(commits), &c)
		stopped = reached && len(commits) >= len(known)
		return !stopped
	})
	if !stopped && len(commits) > 0 {
		commits[len(commits)-1].Oldest = true
	}
	return commits, rest, err
}

// describe fills in the messages and changes of commits, from known ones or else from git.
func (h *History) describe(ctx context.Context, commits, known []loggedCommit) error {
	missing := make(map[string]*loggedCommit, len(commits))
	for i := range commits {
		missing[commits[i].SHA] = &commits[i]
	}
	fill := func(from loggedCommit) bool {
		if c := missing[from.SHA]; c != nil {
			c.Commit, c.Changes = from.Commit, from.Changes
		}
		return true
	}
	for _, c := range known {
		fill(c)
		delete(missing, c.SHA)
	}
	var ids []string // in order, since neighbours share trees that git then has at hand
	for _, c := range commits {
		if missing[c.SHA] != nil {
			ids = append(ids, c.SHA)
		}
	}
	var g errgroup.Group
	for part := range slices.Chunk(ids, max(minCommits, len(ids)/runtime.GOMAXPROCS(0)+1)) {
		g.Go(func() error {
			stdin := strings.NewReader(strings.Join(part, "\n") + "\n")
			return h.log(ctx, stdin, []string{"--no-renames", "--no-walk=unsorted", "--stdin", "--"}, fill)
		})
	}
	return g.Wait()
}
