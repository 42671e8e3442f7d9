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
}

// Log returns the commits back to a moment, and some before it, up to maxCommits. What each
// commit changed is asked of git once and then cached, so no call walks a long history.
// With an error the log is empty.
func (p *Past) Log(ctx context.Context, since time.Time) (*Log, error) {
	if p.Head == "" {
		return &Log{}, nil
	}
	reach := reach(since.Add(-branchAge).Unix())
	commits, err := p.recent.cover(context.WithoutCancel(ctx), p, reach)
	if err != nil {
		return &Log{}, err
	}
	return &Log{commits[:reach.count(commits)]}, nil
}

// Revisions returns every change, newest first.
func (l *Log) Revisions() []Revision {
	var revisions []Revision
	for i := range l.commits {
		for _, change := range l.commits[i].Changes {
			revisions = append(revisions, l.commits[i].revision(change))
		}
	}
	return revisions
}

// Of returns the revisions of each file, newest first.
func (l *Log) Of(paths ...string) map[string][]Revision {
	found := make(map[string][]Revision, len(paths))
	for _, path := range paths {
		found[path] = nil
	}
	for i := range l.commits {
		for _, change := range l.commits[i].Changes {
			if list, wanted := found[change.Path]; wanted {
				found[change.Path] = append(list, l.commits[i].revision(change))
			}
		}
	}
	return found
}

// reach is the committer's time that a log must get back to.
type reach int64

// endsAt reports whether a log may end with its nth commit.
func (r reach) endsAt(n int, c *loggedCommit) bool {
	return c.Oldest || n >= maxCommits || n >= minCommits && c.Committed < int64(r)
}

// count returns how many of the newest commits make the log, or 0 if these are too few.
func (r reach) count(commits []loggedCommit) int {
	for i := range commits {
		if r.endsAt(i+1, &commits[i]) {
			return i + 1
		}
	}
	return 0
}

// recentCommits is the start of what `git log` would list.
type recentCommits struct {
	mu      sync.Mutex
	commits []loggedCommit // replaced and never changed, since Logs share it
}

// cover returns the commits, having made them enough for a reach.
func (r *recentCommits) cover(ctx context.Context, p *Past, reach reach) ([]loggedCommit, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	name := p.cacheName("commits", nil)
	if r.commits == nil {
		r.commits = cache.Load[[]loggedCommit](p.repo.Cache, name)
	}
	if reach.count(r.commits) > 0 && r.commits[0].SHA == p.Head {
		return r.commits, nil
	}
	commits, rest, err := p.listCommits(ctx, reach, r.commits)
	if err == nil {
		err = p.describe(ctx, commits, r.commits)
	}
	if err != nil {
		return nil, err
	}
	r.commits = slices.Concat(commits, rest[:min(len(rest), maxCommits-len(commits))])
	cache.Save(p.repo.Cache, name, r.commits)
	return r.commits, nil
}

// listCommits walks back far enough for a reach, and no less far than before. If
// HEAD only adds a straight line of commits to the known ones, those are the rest.
func (p *Past) listCommits(ctx context.Context, reach reach, known []loggedCommit) (commits, rest []loggedCommit, err error) {
	straight, reached, stopped := reach.count(known) > 0, false, false
	err = p.walk(ctx, func(c loggedCommit) bool {
		if straight && c.SHA == known[0].SHA {
			rest, stopped = known, true
			return false
		}
		commits = append(commits, c)
		straight = straight && !c.Merge
		reached = reached || reach.endsAt(len(commits), &c)
		stopped = reached && len(commits) >= len(known)
		return !stopped
	})
	if !stopped && len(commits) > 0 {
		commits[len(commits)-1].Oldest = true
	}
	return commits, rest, err
}

// describe fills in the messages and changes of commits, from known ones or else from git.
func (p *Past) describe(ctx context.Context, commits, known []loggedCommit) error {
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
			return p.log(ctx, stdin, []string{"--no-renames", "--no-walk=unsorted", "--stdin", "--"}, fill)
		})
	}
	return g.Wait()
}
