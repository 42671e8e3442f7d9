package example_test

import (
	"strings"
	"testing"

	"suspec-review/internal/record/example"
	"suspec-review/internal/record/markdown"
)

// read takes ' for a backtick, and ’ for an apostrophe.
func read(note string) []example.Block {
	return example.Read(markdown.Parse(strings.NewReplacer("'", "`", "’", "'").Replace(note)))
}

// In each note, the code that is shown as old calls old(), and no other code does.
func TestOldLines(t *testing.T) {
	for _, note := range []string{
		"'''\n# Before (broken)\nold()\n\n# After\nkept()\n'''",
		"'''\nkept()\n// ❌ WRONG: it leaks\nold()\n// Close it here.\nold()\n// ✅ Closes it\nkept()\n'''",
		"'''\n-- BAD - scans the table\nold()\n-- GOOD\nkept()\n'''",
		"'''\nold() # wrong\nkept()\n'''",
		"'''\n# Before deploying, check the limit\nkept()\n# Don’t cache failures\nkept()\n'''",
		"**Before:**\n\n'''\nold()\n'''\n\n**After:**\n\n'''\nkept()\n'''",
		"Don’t do this:\n\n'''\nold()\n'''\n\nIt leaks.\n\n'''\nkept()\n'''",
		"The original code looked like this:\n\n'''\nold()\n'''\n\nReplace the original code with:\n\n'''\nkept()\n'''",
		"Before you start, run:\n\n'''\nkept()\n'''",
		"## Before and after\n\n'''\nkept()\n'''",
		"### Attempt 1 (failed)\n\n'''\nold()\n'''\n\n### Attempt 2\n\n'''\nkept()\n'''",
		"## What didn’t work\n\n### Fix A\n\n'''\n# After\nold()\n'''\n\n## Notes\n\n'''\nkept()\n'''",
		"## Problem\n\n'''\nold()\n'''\n\n## Solution\n\n'''\nkept()\n'''",
		"## Problem\n\n'''\nkept()\n'''\n\n## Solution\n\nNone yet.",
		"'''diff\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n kept()\n-old()\n+kept()\n'''",
		"'''go\n- old()\n+ kept()\n'''",
		"'''yaml\n- kept()\n- kept()\n'''",
	} {
		calls := 0
		for _, b := range read(note) {
			if b.Kind != markdown.Code {
				continue
			}
			for _, line := range b.Lines() {
				if !strings.Contains(line.Text, "()") {
					continue
				}
				if calls++; line.Old != strings.Contains(line.Text, "old()") {
					t.Errorf("line %d is old: %v, in\n%s", line.Number+1, line.Old, note)
				}
			}
		}
		if calls != strings.Count(note, "()") {
			t.Errorf("read %d calls in\n%s", calls, note)
		}
	}
}

// Each span says what its standing is.
func TestStandings(t *testing.T) {
	names := map[example.Standing]string{example.Current: "current", example.Old: "old", example.Removed: "removed"}
	for _, note := range []string{
		"The 'removed' helper was removed, so call 'current'.",
		"'removed', 'removed' and 'removed' have since been deleted.",
		"We renamed 'removed' to 'current'.",
		"'removed' was replaced by 'current', and 'removed' no longer exists.",
		"Removed the unused 'removed' from 'current'.",
		"'current' (formerly 'removed') does it.",
		"If 'current' was removed, the build would fail. Never remove 'current'.",
		"We have not removed 'current'. The file is deleted by 'current'.",
		"Rows are dropped. 'current' does that.",
		"Use 'current' instead of 'old'.",
		"- **Before**: 'old'\n- **After**: 'current'",
		"- ❌ 'old' blocks 'current'\n- ❌ No test covers 'current'",
		"Don’t: rely on the order that 'current' gives.",
		"| Old name | New name |\n|---|---|\n| 'old' | 'current' |",
		"## What didn’t work\n\nRaising 'old'.\n\n## Problem\n\n'current' is slow.",
	} {
		spans := 0
		for _, b := range read(note) {
			for i, standing := range b.Standings() {
				if spans++; names[standing] != b.Spans[i].Value {
					t.Errorf("span %d is %s in: %s", spans, names[standing], note)
				}
			}
		}
		if spans != strings.Count(note, "'")/2 {
			t.Errorf("read %d spans in: %s", spans, note)
		}
	}
}
