package markdown

import (
	"regexp"
	"strings"
)

// sentenceEnd is a full stop, or its like, and the blank after it.
var sentenceEnd = regexp.MustCompile(`[.!?][*_)"']*\s|[。！？]`)

// Sentences yields where each sentence of a block's text lies, without the blank after it.
func (b Block) Sentences(yield func(Range) bool) {
	start := 0
	for _, stop := range sentenceEnd.FindAllStringIndex(b.Text, -1) {
		if b.InCode(stop[0]) || strings.HasSuffix(b.Text[:stop[0]], "e.g") || strings.HasSuffix(b.Text[:stop[0]], "i.e") {
			continue
		}
		if !yield(Range{start, len(strings.TrimRight(b.Text[:stop[1]], " "))}) {
			return
		}
		start = stop[1]
	}
	if start < len(b.Text) {
		yield(Range{start, len(b.Text)})
	}
}
