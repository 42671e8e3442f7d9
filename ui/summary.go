package ui

import (
	"context"
	"fmt"

	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

// Summary closes the console, and returns the lines to print after it: what was
// decided, and which files are left to commit.
func (c *Console) Summary(ctx context.Context) []string {
	const shown = 20
	written := c.backend.Close()
	if len(written) == 0 {
		return nil
	}
	lines := []string{phrase.Count(len(written), "decision") + ":"}
	var paths []string
	for i, result := range written {
		if i < shown {
			lines = append(lines, fmt.Sprintf("  %-12s  %s", result.Decisions[len(result.Decisions)-1].Verb.Past(), termtext.Line(result.Item.Title)))
		}
		paths = append(paths, result.Item.Path)
	}
	if more := len(written) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more", more))
	}
	if paths = c.backend.Uncommitted(ctx, paths); len(paths) > 0 {
		lines = append(lines, "", "Left to commit:")
	}
	for _, file := range paths {
		lines = append(lines, "  "+termtext.Line(file))
	}
	return lines
}
