package lesson

import (
	"cmp"
	"slices"
)

// How much an agent needs a block, by what it does for its note and by its kind.
var (
	roleWorth = [...]float64{action: 1, summary: 0.7, unknown: 0.5, problem: 0.4, background: 0.15, discarded: 0.15, bookkeeping: 0.05}
	kindWorth = [...]float64{paragraph: 1, item: 1.4, quote: 1, tableHead: 0.4, tableRow: 0.4, code: 0.25}
)

// weigh says how much an agent needs each block, whatever it is doing.
func weigh(blocks []*block) {
	const halvingDepth, halvingLength = 600, 500 // the tokens above a block in its section, and its own, that halve its worth
	above := 0
	for i, b := range blocks {
		if i > 0 && b.section != blocks[i-1].section {
			above = 0
		}
		b.worth = roleWorth[b.role] * kindWorth[b.kind] / (1 + float64(above)/halvingDepth) / (1 + float64(b.tokens)/halvingLength)
		scale := func(applies bool, by float64) {
			if applies {
				b.worth *= by
			}
		}
		// Authors put first what matters most. A note with no headings has its point at one end or the other.
		scale(above == 0, 1.35)
		scale(i == 0 || i == len(blocks)-1 && b.section == blocks[0].section, 1.6)
		scale(b.instructs(), 1.25)
		scale(b.opensInBold(), 1.25)
		scale(b.follower != nil, 0.6) // it says little without what it announces
		above += b.tokens
	}
}

// linkFixes gives each statement of a problem, or of what did not work, the next block that says what to do, or else the last.
func linkFixes(blocks []*block) {
	var waiting []*block
	var last *block
	for _, b := range blocks {
		switch {
		case b.role == problem, b.role == discarded:
			waiting = append(waiting, b)
		case b.role == action && !b.saysNothingAlone():
			for _, stated := range waiting {
				stated.fix = b
			}
			waiting, last = nil, b
		}
	}
	for _, stated := range waiting {
		stated.fix = last
	}
}

// rulesOf orders blocks by how well each would stand for its note. Best are those that say what to do, and of those a section's opening.
func rulesOf(blocks []*block) []*block {
	rules := slices.DeleteFunc(slices.Clone(blocks), (*block).saysNothingAlone)
	standing := func(b *block) float64 {
		switch opening := b.section.blocks[0]; {
		case b.role != action:
			return b.worth
		case b == opening || b.intro == opening:
			return 3 * b.worth
		}
		return 2 * b.worth
	}
	slices.SortStableFunc(rules, func(a, b *block) int { return cmp.Compare(standing(b), standing(a)) })
	return rules
}
