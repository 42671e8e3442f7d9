package lesson

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"suspec-review/internal/analysis/words"
	"suspec-review/internal/text/phrase"
)

// Contains reports whether text holds the words of part, whatever their case, markup and wrapping.
func Contains(text, part string) bool { return Finder(text)(part) }

// Finder returns [Contains] for one text that is searched many times.
func Finder(text string) func(part string) bool {
	reduced := key(text)
	return func(part string) bool { return strings.Contains(reduced, key(part)) }
}

// itemNumber is the number that opens a list item, which a formatter may change.
var itemNumber = regexp.MustCompile(`^[ \t>*+-]*\d{1,9}[.)]\s`)

// key reduces text to its letters and digits, in lower case.
func key(text string) string {
	reduced := make([]byte, 0, len(text))
	for line := range strings.Lines(text) {
		for _, r := range line[len(itemNumber.FindString(line)):] {
			if isWordRune(r) {
				reduced = utf8.AppendRune(reduced, unicode.ToLower(r))
			}
		}
	}
	return string(reduced)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordsOf returns the words of text, in lower case.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
}

// isLabelSized reports whether a text is no more than a few words, in any script.
func isLabelSized(text string) bool {
	const longest = 100 // bytes, with any layout
	wide := 0
	for _, r := range text[:min(len(text), longest)] {
		if words.StandsAlone(r) {
			wide++
		}
	}
	return len(text) <= longest && len(wordsOf(text))+wide/2 <= maxLabel
}

// estimate guesses the tokens of a block from its letters and digits, which no formatter
// changes. They make up about three quarters of prose, and less of code and tables.
func estimate(text string, kind blockKind) int {
	tokens := phrase.Tokens(key(text))
	if kind >= tableHead {
		return 1 + tokens*5/3
	}
	return 1 + tokens*4/3
}
