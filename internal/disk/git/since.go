package git

import (
	"bufio"
	"context"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"suspec-review/internal/disk/safefile"
)

// LooseHead returns the commit that is checked out, without starting git. It gives "" for a branch
// that has no file of its own, as one that has not moved since git packed its references.
func (r *Repo) LooseHead() string {
	const maxSize = 4096
	text, _, _ := safefile.Read(filepath.Join(r.GitDir, "HEAD"), maxSize)
	if ref, ok := strings.CutPrefix(strings.TrimSpace(string(text)), "ref: "); ok && fs.ValidPath(ref) {
		text, _, _ = safefile.Read(filepath.Join(r.CommonDir(), filepath.FromSlash(ref)), maxSize)
	}
	if head := strings.TrimSpace(string(text)); isFullHash(head) {
		return head
	}
	return ""
}

func isFullHash(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// Touch is a commit with the files that it changed, of those that were asked about.
type Touch struct {
	Commit
	Committed time.Time
	Paths     []string
}

// TouchesSince calls next, until it returns false, with the commits of HEAD and of every local branch
// that changed some paths at or after a time, newest first. Git's times are whole seconds, so
// head, if it is a commit's hash, names one that is known to be earlier, as are its ancestors.
func (r *Repo) TouchesSince(ctx context.Context, since time.Time, head string, paths []string, next func(Touch) bool) error {
	args := []string{
		"log", "--raw", "-z", "--no-abbrev", "--relative", "--no-color", "--no-renames", "--full-history", "--no-merges",
		"--format=%ct%x00" + commitFormat, "--max-age=" + strconv.FormatInt(max(since.Unix(), 0), 10),
		"--ignore-missing", "--branches", "HEAD", "--stdin",
	}
	// The paths go by standard input, since they may be more than a command line holds.
	var input strings.Builder
	if isFullHash(head) {
		input.WriteString("^" + head + "\n")
	}
	input.WriteString("--\n")
	asked := false
	for _, path := range paths {
		if fs.ValidPath(path) && !strings.ContainsAny(path, "\x00\r\n") {
			input.WriteString(path + "\n")
			asked = true
		}
	}
	if !asked {
		return nil
	}
	return r.stream(ctx, strings.NewReader(input.String()), args, func(out *bufio.Reader) bool {
		seconds, _ := strconv.ParseInt(token(out), 10, 64)
		c := readCommit(out)
		touch := Touch{Commit: c.Commit, Committed: time.Unix(seconds, 0).UTC()}
		for _, change := range c.Changes {
			touch.Paths = append(touch.Paths, change.Path)
		}
		return next(touch)
	})
}
