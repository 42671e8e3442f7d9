package tools

import (
	"iter"
	"regexp"
	"strings"

	"suspec-review/internal/record/markdown"
)

// importWord matches an @path that starts a word. A space in it may be escaped.
var importWord = regexp.MustCompile(`(?:^|\s)[*_]*@((?:\\ |[^\s#])+)`)

// Imports yields each file that a block makes a tool load with @path, and its line, counted from 0.
func Imports(b markdown.Block) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		if !b.IsProse() {
			return
		}
		for start, end := range b.Prose {
			for _, at := range importWord.FindAllStringSubmatchIndex(b.Text[start:end], -1) {
				path := strings.TrimRight(b.Text[start+at[2]:start+at[3]], ".,;:!?)*")
				if path != "" && !yield(b.LineAt(start+at[2]), strings.ReplaceAll(path, `\ `, " ")) {
					return
				}
			}
		}
	}
}
