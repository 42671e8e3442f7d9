package git

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// loggedCommit is a commit with what it changed. A merge changes nothing.
type loggedCommit struct {
	Commit
	Merge     bool
	Committed int64 // the committer's time, in seconds; git orders commits by it
	Oldest    bool  // the history ends here
	Changes   []change
}

type change struct {
	Path, Blob, Before string
	From               string // the earlier path, if the commit renamed the file
	MovedFrom          string // the same, for a rename that the log takes for an addition
}

func (c *loggedCommit) revision(change change) Revision {
	return Revision{Commit: &c.Commit, Path: change.Path, Blob: change.Blob, Before: change.Before, MovedFrom: change.MovedFrom}
}

// walk gives HEAD and its ancestors, newest first, until next returns false. Only
// their ids, their committer's times and whether they are merges are filled in.
func (h *History) walk(ctx context.Context, next func(loggedCommit) bool) error {
	return h.repo.stream(ctx, nil, []string{"rev-list", "--timestamp", "--parents", h.Head, "--"}, func(out *bufio.Reader) bool {
		line, _ := out.ReadString('\n')
		fields := strings.Fields(line)
		if len(fields) < 2 {
			return true
		}
		seconds, _ := strconv.ParseInt(fields[0], 10, 64)
		return next(loggedCommit{Commit: Commit{SHA: fields[1]}, Merge: len(fields) > 3, Committed: seconds})
	})
}

// log gives the commits that `git log` lists, with their changes, until next returns false.
func (h *History) log(ctx context.Context, stdin io.Reader, options []string, next func(loggedCommit) bool) error {
	args := []string{"log", "--raw", "-z", "--no-abbrev", "--relative", "--no-color", "--format=" + commitFormat}
	return h.repo.stream(ctx, stdin, slices.Concat(args, options), func(out *bufio.Reader) bool { return next(readCommit(out)) })
}

// commitFormat is what readCommit reads.
const commitFormat = "%H%x00%an%x00%ae%x00%at%x00%s%x00%b"

// readCommit goes by position, so nothing in a message or a name can pose as structure.
func readCommit(out *bufio.Reader) loggedCommit {
	c := loggedCommit{Commit: Commit{SHA: token(out), Author: token(out), Email: token(out)}}
	seconds, _ := strconv.ParseInt(token(out), 10, 64)
	c.Time, c.Subject, c.Body = time.Unix(seconds, 0).UTC(), token(out), strings.TrimSpace(token(out))
	c.Changes = readChanges(out)
	return c
}

// readChanges reads a diff in git's raw format.
func readChanges(out *bufio.Reader) []change {
	var changes []change
	for {
		if ahead, _ := out.Peek(1); string(ahead) != ":" && string(ahead) != "\n" {
			return changes
		}
		fields := strings.Fields(token(out)) // :mode mode blob blob status
		if len(fields) != 5 {
			continue
		}
		c := change{Path: token(out), Blob: fields[3], Before: fields[2]}
		switch fields[4][0] {
		case 'R':
			c.From, c.Path = c.Path, token(out)
		case 'A':
			c.Before = ""
		case 'D':
			c.Blob = ""
		}
		changes = append(changes, c)
	}
}

func token(out *bufio.Reader) string {
	text, _ := out.ReadString(0) // the process's exit status tells of a short answer
	return strings.TrimSuffix(text, "\x00")
}
