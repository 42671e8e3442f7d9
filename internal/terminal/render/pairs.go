package render

import (
	"slices"
	"strings"
)

const (
	// maxDiffLines bounds the work on a rewritten file. The rest is counted.
	maxDiffLines = 20_000
	// absent stands for the line that one side of a pair does not have.
	absent = -1
)

// pair is the index of a line in each version.
type pair struct {
	old, new int
	changed  bool
	afterGap bool // unchanged lines are left out above it
}

// pairLines lists the lines to show, and counts those past maxDiffLines.
func pairLines(before, after []string, context int) (pairs []pair, omitted int) {
	oldLines := len(before)
	if context < 0 || context > oldLines {
		context = oldLines
	}
	gap := false
	add := func(p pair) {
		if len(pairs) == maxDiffLines {
			omitted++
			return
		}
		p.afterGap, gap = gap && len(pairs) > 0, false
		pairs = append(pairs, p)
	}
	oldAt, newAt := 0, 0
	unchanged := func(n, head, tail int) {
		for i := range n {
			if i < head || i >= n-tail {
				add(pair{old: oldAt + i, new: newAt + i})
			} else {
				gap = true
			}
		}
	}
	head := 0
	for _, c := range lineChanges(before, after) {
		unchanged(c.Start-oldAt, head, context)
		for i, j := c.Start, c.ReplStart; i < c.End || j < c.ReplEnd; {
			p := pair{old: absent, new: absent, changed: true}
			removed, added := before[i:c.End], after[j:c.ReplEnd]
			if !isInserted(added, removed) {
				p.old, i = i, i+1
			}
			if !isInserted(removed, added) {
				p.new, j = j, j+1
			}
			add(p)
		}
		oldAt, newAt, head = c.End, c.ReplEnd, context
	}
	unchanged(oldLines-oldAt, context, 0)
	return pairs, omitted
}

// isInserted reports whether the first of lines has no counterpart in others:
// there are lines to spare, and one just below is more like the first of others.
func isInserted(lines, others []string) bool {
	const lookahead = 8
	spare := len(lines) - len(others)
	if spare <= 0 || len(others) == 0 {
		return spare > 0
	}
	here := likeness(lines[0], others[0])
	for _, line := range lines[1 : 1+min(spare, lookahead)] {
		if likeness(line, others[0]) > here {
			return true
		}
	}
	return false
}

// likeness counts the bytes that two lines share at their ends, blanks aside.
func likeness(a, b string) int {
	a, b = strings.TrimSpace(a), strings.TrimSpace(b)
	shortest, head, tail := min(len(a), len(b)), 0, 0
	for head < shortest && a[head] == b[head] {
		head++
	}
	for head+tail < shortest && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head + tail
}

// near keeps the pairs that are within the diff's context of a wanted line.
func (d Diff) near(pairs []pair) []pair {
	wanted := func(p pair) bool {
		return p.old != absent && slices.Contains(d.NearOld, p.old+max(1, d.OldStart)) ||
			p.new != absent && slices.Contains(d.NearNew, p.new+max(1, d.NewStart))
	}
	var kept []pair
	next := 0 // the first pair that is not kept yet
	for i := range pairs {
		if !wanted(pairs[i]) {
			continue
		}
		start, end := max(next, i-d.Context), min(len(pairs), i+d.Context+1)
		if start < end && start > next {
			pairs[start].afterGap = true
		}
		for _, p := range pairs[start:end] {
			// Removals are painted first, so those around a new line would push it out of sight.
			if d.NearOld == nil && p.changed && !wanted(p) {
				p.old = absent
			}
			if p.old != absent || p.new != absent {
				kept = append(kept, p)
			}
		}
		next = end
	}
	return kept
}
