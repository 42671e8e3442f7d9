package similar

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"suspec-review/internal/analysis/words"
)

// hashWording is the same for texts that have the same sentences in any order, each
// perhaps with its end moved to its front: "B, because A" and "Because A, B". It sums the
// pairs of neighbouring words around each sentence, so it needs to know no language: a
// word that is added or swapped, as a negation would be, changes it.
func hashWording(paragraphs []string) (sum uint64) {
	var first, last, sentence uint64
	// Each sentence is mixed before it is added, so that two cannot swap their ends.
	closed := func() uint64 {
		pairs := sentence + hashPair(last, first)
		return hashPair(pairs>>32, pairs&math.MaxUint32)
	}
	for _, text := range paragraphs {
		w := wording{rest: withoutDates(text), opensSentence: true}
		for token := w.next(); token != ""; token = w.next() {
			word := uint64(words.Hash([]byte(token)))
			if w.opensSentence {
				sum += closed()
				first, sentence, w.opensSentence = word, 0, false
			} else {
				sentence += hashPair(last, word)
			}
			last = word
		}
	}
	return sum + closed()
}

func hashPair(a, b uint64) uint64 {
	h := (a<<32 | b) * 0x9E3779B97F4A7C15
	return (h ^ h>>32) * 0x9E3779B97F4A7C15
}

// dates matches a date with its year, and the words that only say when a claim was checked.
var dates = sync.OnceValue(func() *regexp.Regexp {
	const (
		lead  = `(?:(?:confirmed|verified|checked|updated|noted|seen):? )?(?:on |in |as of )?`
		year  = `20\d\d`
		day   = `\d\d?(?:st|nd|rd|th)?`
		month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
		clock = `(?:[T ]\d\d:\d\d(?::\d\d)?(?:Z| UTC)?)?`
	)
	return regexp.MustCompile(`(?i)\b` + lead + `(?:` + year + `[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.]` + year +
		`|(?:` + day + ` )?` + month + ` (?:` + day + `,? )?` + year + `)` + clock)
})

// withoutDates looks only around each year, since the pattern is slow.
func withoutDates(text string) string {
	const before, after = 40, 24 // bytes
	var kept strings.Builder
	for {
		i := strings.Index(text, "20")
		if i < 0 {
			return kept.String() + text
		}
		keep, resume := i+2, i+2
		if from := max(0, i-before); i+3 < len(text) && isDigit(text[i+2]) && isDigit(text[i+3]) {
			if at := dates().FindStringIndex(text[from:min(len(text), i+after)]); at != nil && from+at[0] <= i && !introducesValue(text[:from+at[0]]) {
				keep, resume = from+at[0], from+at[1]
			}
		}
		kept.WriteString(text[:keep])
		text = text[resume:]
	}
}

// introducesValue reports whether the date after a text is what the claim is about, as in "pin it to 2023-10-16".
func introducesValue(before string) bool {
	return slices.ContainsFunc([]string{" to ", " is ", "version ", " until ", " before ", " after ", " by ", "`", `"`, "=", "= ", "@"}, func(end string) bool {
		return strings.HasSuffix(before, end)
	})
}
