package ui

import (
	"slices"

	"suspec-review/ui/internal/pane"
)

// notices say what is degraded, such as a partial clone. Each stands above the footer until
// the reviewer has gone on to press a key. After that the top line counts it, and the help screen has it.
type notices struct {
	env      *pane.Env
	comparer *comparer
	seen     []string
}

func (n *notices) all() []string { return slices.Concat(n.comparer.notices(), n.env.Snapshot.Notices) }

func (n *notices) unseen() []string {
	return slices.DeleteFunc(n.all(), func(notice string) bool { return slices.Contains(n.seen, notice) })
}

// markSeen also forgets the notices that have ended, so that one which comes back is shown again.
func (n *notices) markSeen() { n.seen = n.all() }
