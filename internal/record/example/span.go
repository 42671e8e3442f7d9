package example

import (
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
)

// Standing is what a note says of the code in one span.
type Standing uint8

// The standings.
const (
	Current Standing = iota
	// Old code is shown as old or wrong here. Elsewhere the note may speak of it as it is.
	Old
	// Removed code is said to be no more, which holds wherever else the note names it.
	Removed
)

// Standings returns the standing of each of the block's spans.
func (b Block) Standings() []Standing {
	if len(b.Spans) == 0 {
		return nil
	}
	standings, own := make([]Standing, len(b.Spans)), b.label
	if b.Kind == markdown.Paragraph {
		own = labelOf(b.Text).within(own)
	}
	column := 0
	for first := 0; first < len(b.Spans); {
		last := first
		for last+1 < len(b.Spans) && joinsList(b.Between(last+1), last > first) {
			last++
		}
		before := b.Between(first)
		column += strings.Count(before, "|")
		standing := saidOf(before, b.Between(last+1))
		opensForbidden := own == forbidden && first == 0 && len(wordsOf(before)) <= 1
		if standing == Current && (own >= old || opensForbidden || column < len(b.columns) && b.columns[column] >= forbidden) {
			standing = Old
		}
		for ; first <= last; first++ {
			standings[first] = standing
		}
	}
	return standings
}

// joinsList takes ", and" after a single span for the start of another clause.
func joinsList(prose string, isLong bool) bool {
	word := strings.Trim(prose, ",/ ")
	return word == "" || (word == "and" || word == "or") && (isLong || !strings.Contains(prose, ","))
}

// saidOf reads the few words on each side of a span, within their clause.
func saidOf(before, after string) Standing {
	const reach, clauseEnds = 60, ".,;!?|"
	before, after = before[max(0, len(before)-reach):], after[:min(len(after), reach)]
	if end := strings.IndexAny(after, clauseEnds); end >= 0 {
		after = after[:end]
	}
	left, right := wordsOf(before[strings.LastIndexAny(before, clauseEnds)+1:]), wordsOf(after)
	if slices.ContainsFunc(left, isOneOf("if when unless once until whether not never t")) {
		return Current
	}
	left = slices.DeleteFunc(left, isFiller)
	switch right = slices.DeleteFunc(right, isFiller); {
	case endsIn(left, removedBefore), startsWith(right, removedAfter):
		return Removed
	case endsIn(left, oldBefore):
		return Old
	}
	return Current
}

// isFiller tells the words that change nothing of what is said, as in "the `retry` helper has since been removed".
var isFiller = isOneOf("the a an function functions method methods class classes helper helpers field fields flag flags option options " +
	"variable constant type file files module script key parameter unused dead since later then now all both already entirely")

var (
	removedBefore = phrases("removed, deleted, dropped, renamed, renamed from, replaced, formerly, previously called, previously named, " +
		"used to be, used to be called, got rid of")
	removedAfter = phrases("was removed, were removed, has been removed, have been removed, got removed, " +
		"was deleted, were deleted, has been deleted, have been deleted, was dropped, were dropped, has been dropped, " +
		"was renamed, were renamed, has been renamed, was replaced, were replaced, has been replaced, have been replaced, " +
		"is gone, are gone, no longer exists, no longer exist, does not exist any more, does not exist anymore")
	oldBefore = phrases("old, former, previous, previously, instead of, rather than")
)

func phrases(list string) (all [][]string) {
	for phrase := range strings.SplitSeq(list, ", ") {
		all = append(all, strings.Fields(phrase))
	}
	return all
}

func isOneOf(list string) func(string) bool {
	words := strings.Fields(list)
	return func(word string) bool { return slices.Contains(words, word) }
}

func startsWith(words []string, phrases [][]string) bool {
	return slices.ContainsFunc(phrases, func(p []string) bool { return slices.Equal(words[:min(len(words), len(p))], p) })
}

func endsIn(words []string, phrases [][]string) bool {
	return slices.ContainsFunc(phrases, func(p []string) bool { return slices.Equal(words[max(0, len(words)-len(p)):], p) })
}
