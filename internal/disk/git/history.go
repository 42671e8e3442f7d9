package git

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// Commit is a commit's identity and message.
type Commit struct {
	SHA     string
	Author  string
	Email   string
	Time    time.Time
	Subject string
	Body    string
}

// Revision is what one commit did to one file.
type Revision struct {
	*Commit
	Path   string
	Blob   string // empty if the commit deleted the file
	Before string // the blob that it replaced; empty if the commit added the file
	// MovedFrom is where the file was before the commit that added it. Only [History.FileLog] and [History.PastLog] fill it in.
	MovedFrom string
}

// History is the commits that lead to one HEAD. It asks git each thing once, and
// keeps the answers in the cache. It is safe for concurrent use.
type History struct {
	Head    string   // empty in a repository with no commits
	CutOffs []string // the commits at which a shallow clone's history ends

	repo      *Repo
	fileLogs  memo[map[string][]Revision]
	pastLogs  memo[map[string][]Revision]
	committed memo[map[string]bool]
	recent    recentCommits
}

// memo keeps the answer for each list of folders.
type memo[T any] struct {
	mu      sync.Mutex
	answers map[string]T
}

// get does not give up when its caller does, since the next caller would only start again.
func (m *memo[T]) get(ctx context.Context, folders []string, ask func(context.Context) (T, error)) (T, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	question := strings.Join(folders, "\x00")
	answer, known := m.answers[question]
	if known {
		return answer, nil
	}
	answer, err := ask(context.WithoutCancel(ctx))
	if err == nil {
		if m.answers == nil {
			m.answers = map[string]T{}
		}
		m.answers[question] = answer
	}
	return answer, err
}

// History returns that of what is checked out now.
func (r *Repo) History(ctx context.Context) (*History, error) {
	head, err := r.Resolve(ctx, "HEAD")
	if err != nil && !errors.Is(err, ErrNoCommit) {
		return nil, err
	}
	cutOffs := r.boundary()
	r.historyMu.Lock()
	defer r.historyMu.Unlock()
	if r.history == nil || r.history.Head != head || !slices.Equal(r.history.CutOffs, cutOffs) {
		r.history = &History{Head: head, repo: r, CutOffs: cutOffs}
	}
	return r.history, nil
}

// IsCutOff reports whether a commit only seems to add its files, its parents being absent.
func (h *History) IsCutOff(sha string) bool { return slices.Contains(h.CutOffs, sha) }

// cacheName includes the cut-offs, since deepening a clone changes what its commits seem to do.
func (h *History) cacheName(kind string, folders []string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", h.repo.Top, h.CutOffs, folders))
	return fmt.Sprintf("%s-%x", kind, sum[:8])
}

// Committed returns the set of files that HEAD has under some folders.
func (h *History) Committed(ctx context.Context, folders []string) (map[string]bool, error) {
	if h.Head == "" || len(folders) == 0 {
		return nil, nil
	}
	return h.committed.get(ctx, folders, func(ctx context.Context) (map[string]bool, error) {
		paths, err := h.repo.Paths(ctx, append([]string{"ls-tree", "-r", "-z", "--name-only", h.Head, "--"}, folders...)...)
		set := make(map[string]bool, len(paths))
		for _, path := range paths {
			set[path] = true
		}
		return set, err
	})
}
