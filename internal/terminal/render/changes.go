package render

import (
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// lineChanges returns the runs of lines that differ. After a hundred edits the
// library gives up and calls all that is left one change, so that remainder is
// compared again for as long as a budget of lines lasts.
func lineChanges(before, after []string) []lcs.Diff {
	const givesUpAt = 100
	budget := 2_000_000
	var changes []lcs.Diff
	var compare func(within lcs.Diff)
	compare = func(within lcs.Diff) {
		budget -= max(size(within), 10_000) // A comparison has a fixed cost too.
		for _, c := range lcs.DiffLines(before[within.Start:within.End], after[within.ReplStart:within.ReplEnd]) {
			c.Start, c.End = c.Start+within.Start, c.End+within.Start
			c.ReplStart, c.ReplEnd = c.ReplStart+within.ReplStart, c.ReplEnd+within.ReplStart
			if budget > 0 && size(c) > givesUpAt && size(c) < size(within) && c.Start < c.End && c.ReplStart < c.ReplEnd {
				compare(c)
			} else {
				changes = append(changes, c)
			}
		}
	}
	compare(lcs.Diff{End: len(before), ReplEnd: len(after)})
	return changes
}

func size(c lcs.Diff) int {
	return c.End - c.Start + c.ReplEnd - c.ReplStart
}

// diffPens paint one side of a diff.
type diffPens struct{ line, word pen }

// markWords paints a line and its replacement with the changed words picked
// out, unless so little is shared that they are better read as two lines.
func markWords(before, after string, removed, added diffPens) (left, right []span) {
	const maxCompared = 8 << 10
	rewritten := func() (left, right []span) {
		return []span{{removed.line, before}}, []span{{added.line, after}}
	}
	if len(before)+len(after) > maxCompared {
		return rewritten()
	}
	a, b := tokens(before), tokens(after)
	at, shared := 0, 0
	keep := func(to int) {
		text := strings.Join(a[at:to], "")
		left, right = append(left, span{removed.line, text}), append(right, span{added.line, text})
		shared += len(strings.TrimSpace(text))
	}
	for _, c := range joinPhrases(lcs.DiffLines(a, b), a) {
		keep(c.Start)
		was, now := strings.Join(a[c.Start:c.End], ""), strings.Join(b[c.ReplStart:c.ReplEnd], "")
		if strings.TrimSpace(was+now) == "" {
			was, now = showBlanks(was), showBlanks(now)
		}
		left, right = append(left, span{removed.word, was}), append(right, span{added.word, now})
		at = c.End
	}
	keep(len(a))
	if 3*shared < min(len(strings.TrimSpace(before)), len(strings.TrimSpace(after))) {
		return rewritten()
	}
	return left, right
}

// joinPhrases makes one change of those that only a space separates.
func joinPhrases(changes []lcs.Diff, before []string) []lcs.Diff {
	var joined []lcs.Diff
	for _, c := range changes {
		if n := len(joined) - 1; n >= 0 && c.Start == joined[n].End+1 && before[c.Start-1] == " " {
			joined[n].End, joined[n].ReplEnd = c.End, c.ReplEnd
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

func showBlanks(blanks string) string {
	return strings.ReplaceAll(strings.ReplaceAll(blanks, " ", "·"), "\t", "→\t")
}

// firstUnspaced is where the scripts that put no spaces between words begin.
const firstUnspaced = 0x2E80

// inWord reports whether a character is part of a word or a name.
func inWord(r rune) bool {
	return r == '_' || r < firstUnspaced && unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// tokens splits a line into words, runs of blanks and single other characters.
func tokens(line string) []string {
	isBlank := func(r rune) bool { return r == ' ' || r == '\t' }
	var found []string
	for line != "" {
		char, _ := grapheme(line)
		n := max(len(char), len(line)-len(strings.TrimLeftFunc(line, inWord)), len(line)-len(strings.TrimLeftFunc(line, isBlank)))
		found, line = append(found, line[:n]), line[n:]
	}
	return found
}
