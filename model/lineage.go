package model

import (
	"math/big"
	"slices"
)

// inOrder puts each decision after those that it follows, and drops the exact
// repeats that a merge can leave. Clocks play no part.
func inOrder(decisions []Decision) []Decision {
	if isChain(decisions) {
		return slices.Clip(decisions)
	}
	byID := indexByID(decisions)
	ordered := make([]Decision, 0, len(decisions))
	visited, placed := make([]bool, len(decisions)), map[string]bool{}
	var place func(i int)
	place = func(i int) {
		if visited[i] {
			return
		}
		visited[i] = true
		for _, id := range decisions[i].After {
			if parent, ok := byID[id]; ok {
				place(parent)
			}
		}
		entry := decisions[i].entry().String()
		if decisions[i].Version >= 3 { // one branch may have edited its words
			entry = decisions[i].ID + decisions[i].Signature
		}
		if !placed[entry] {
			placed[entry] = true
			ordered = append(ordered, decisions[i])
		}
	}
	for i := range decisions {
		place(i)
	}
	return ordered
}

// isChain reports whether each decision follows just the one before it, as in
// every history that was never merged.
func isChain(decisions []Decision) bool {
	for i := range decisions {
		after := decisions[i].After
		if len(after) != min(i, 1) || i > 0 && after[0] != decisions[i-1].ID {
			return false
		}
	}
	return true
}

func indexByID(decisions []Decision) map[string]int {
	byID := make(map[string]int, len(decisions))
	for i := range slices.Backward(decisions) {
		byID[decisions[i].ID] = i
	}
	return byID
}

// lineage knows which decisions of an ordered history follow which.
type lineage struct {
	ancestors []big.Int // a set of indexes for each decision; nil for a chain
	orphans   []int     // decisions that follow one that is gone
}

func lineageOf(history []Decision) lineage {
	if isChain(history) {
		return lineage{}
	}
	l := lineage{ancestors: make([]big.Int, len(history))}
	byID := indexByID(history)
	for i := range history {
		set := &l.ancestors[i]
		for _, id := range history[i].After {
			if parent, ok := byID[id]; ok && parent < i {
				set.SetBit(set.Or(set, &l.ancestors[parent]), parent, 1)
			} else {
				l.orphans = append(l.orphans, i)
			}
		}
	}
	return l
}

func (l lineage) follows(later, earlier int) bool {
	if l.ancestors == nil {
		return later > earlier
	}
	return l.ancestors[later].Bit(earlier) == 1
}

// tips returns the ids of the decisions that none follows, which the next one will.
func tips(history []Decision) []string {
	followed := map[string]bool{}
	var ids []string
	for _, d := range slices.Backward(history) {
		if !followed[d.ID] {
			ids = append(ids, d.ID)
		}
		followed[d.ID] = true
		for _, id := range d.After {
			followed[id] = true
		}
	}
	slices.Sort(ids)
	return ids
}
