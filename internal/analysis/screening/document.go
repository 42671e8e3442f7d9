package screening

import (
	"sort"
	"strings"
	"sync"

	"suspec-review/internal/record/markdown"
)

// document is a text, with its layout as Markdown. That costs more than all the rules
// together, so it is read only when a rule has found a reason to ask.
type document struct {
	text   string
	layout func() markdown.Layout
}

func newDocument(text string) *document {
	return &document{text, sync.OnceValue(func() markdown.Layout { return markdown.LayoutOf(text) })}
}

// inCode reports whether text[i] is in a code span or a fenced block, where markup is shown as typed.
func (d *document) inCode(i int) bool { return d.layout().Code.Holds(i) }

// covers reports whether one of n ordered spans holds the offset i.
func covers(n int, spanAt func(int) span, i int) bool {
	k := sort.Search(n, func(k int) bool { return spanAt(k).end > i })
	return k < n && spanAt(k).start <= i
}

// lineEnd returns the offset of the first line feed from i on, or the text's length.
func lineEnd(text string, i int) int {
	if n := strings.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(text)
}

// opensLine reports whether only indentation and the marks of quotes and lists
// stand before text[i] on its line.
func opensLine(text string, i int) bool {
	before := strings.TrimRight(text[max(0, i-32):i], " \t>-*\uFEFF")
	return before == "" || before[len(before)-1] == '\n'
}
