package lesson

import (
	"regexp"
	"strings"
	"unicode"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/text/phrase"
)

// hidden matches what a Markdown viewer does not show: a comment or a link definition.
// It also matches code spans, so that a comment which one of them quotes is passed over.
var hidden = regexp.MustCompile("``.+?``|`[^`]+`" + `|(?s:<!--.*?(?:-->|\z))|(?m:^ {0,3}\[[^\]^\n][^\]\n]*\]:\s+\S+(?:\s+(?:"[^"\n]*"|'[^'\n]*'|\([^)\n]*\)))?[ \t]*$)`)

// Visible returns Markdown prose without the parts that a viewer hides.
func Visible(prose string) string {
	if !strings.Contains(prose, "<!--") && !strings.Contains(prose, "]:") {
		return prose
	}
	return hidden.ReplaceAllStringFunc(prose, func(match string) string {
		if match[0] == '`' {
			return match
		}
		return ""
	})
}

// Contains reports whether text holds the words of part, whatever their case, markup and wrapping.
func Contains(text, part string) bool { return Finder(text)(part) }

// Finder returns [Contains] for one text that is searched many times.
func Finder(text string) func(part string) bool {
	reduced := key(text)
	return func(part string) bool { return strings.Contains(reduced, key(part)) }
}

// key reduces text to its letters and digits, in lower case.
func key(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		for _, r := range outline.Content(line) {
			if isWordRune(r) {
				b.WriteRune(unicode.ToLower(r))
			}
		}
	}
	return b.String()
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordsOf returns the words of text, in lower case.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
}

// estimate guesses the tokens of a block from its letters and digits, which no formatter
// changes. They make up about three quarters of prose, and less of code and tables.
func estimate(markdown string, kind blockKind) int {
	tokens := phrase.Tokens(key(markdown))
	if kind == code || kind == table {
		return 1 + tokens*5/3
	}
	return 1 + tokens*4/3
}
