package git

import (
	"bufio"
	"context"
	"fmt"
	"strings"
)

// Change is a file that differs from one commit to another.
type Change struct {
	Path string
	Blob string // in the second commit; empty if the file is absent there
}

// Diffs steps from HEAD through some commits in one process. For each commit it
// returns the files that differ from the one before it in the list, or from HEAD.
func (h *History) Diffs(ctx context.Context, commits []string) ([][]Change, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	trees, err := h.trees(ctx, append([]string{h.Head}, commits...))
	if err != nil {
		return nil, err
	}
	var steps strings.Builder
	for i := range commits {
		fmt.Fprintln(&steps, trees[i], trees[i+1])
	}
	var diffs [][]Change
	args := []string{"diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--relative", "--stdin"}
	err = h.repo.stream(ctx, strings.NewReader(steps.String()), args, func(out *bufio.Reader) bool {
		_, _ = out.ReadString('\n') // git repeats the two ids
		var diff []Change
		for _, c := range readChanges(out) {
			diff = append(diff, Change{c.Path, c.Blob})
		}
		diffs = append(diffs, diff)
		return true
	})
	if err == nil && len(diffs) != len(commits) {
		err = fmt.Errorf("git diff-tree: %d answers to %d questions", len(diffs), len(commits))
	}
	return diffs, err
}

// trees returns the id of each commit's tree.
func (h *History) trees(ctx context.Context, commits []string) ([]string, error) {
	var names strings.Builder
	for _, commit := range commits {
		if !isHash(commit) {
			return nil, fmt.Errorf("%q: %w", commit, ErrNoCommit)
		}
		names.WriteString(commit + "^{tree}\n")
	}
	var ids []string
	args := []string{"cat-file", "--buffer", "--batch-check=%(objectname)"}
	err := h.repo.stream(ctx, strings.NewReader(names.String()), args, func(out *bufio.Reader) bool {
		line, _ := out.ReadString('\n')
		id := strings.TrimSpace(line)
		if isHash(id) {
			ids = append(ids, id)
		}
		return isHash(id)
	})
	if err == nil && len(ids) < len(commits) {
		err = fmt.Errorf("%q: %w", commits[len(ids)], ErrNoCommit)
	}
	return ids, err
}
