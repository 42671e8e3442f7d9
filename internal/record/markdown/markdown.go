// Package markdown is the one reading of Markdown: it says what is code, comment, link and
// prose. It rests on goldmark's tree, and gives that as a flat list of blocks with their
// wrapping undone and their comments left out.
//
// An approval is bound to these blocks, and agents are given nothing else of a note's body.
// So the reading is part of the stored format: a change to what it gives takes a new version.
package markdown

import (
	"slices"
	"strings"
)

// Kind is what a block is.
type Kind uint8

// The kinds of block.
const (
	Paragraph Kind = iota
	Heading
	Code // fenced or indented
	TableHead
	TableRow
	Rule
	Definition // of a link, which a viewer does not show
)

// Block is a paragraph, a heading, a row of a table or a piece of code.
type Block struct {
	Kind       Kind
	First, End int // its lines, counted from 0; End is excluded
	// Text is on one line, with no list or quote markers. Only code keeps its line ends and runs of spaces.
	Text string
	// Spans are the code spans and link targets in Text, in order.
	Spans []Span
	Level int    // of a heading
	Info  string // what follows the fence that opens code

	Depth     int  // how many list items and quotes it is in
	Quoted    bool // one of those is a quote
	OpensItem bool // it is the first block of a list item
	Numbered  bool // that item is numbered
	Continues bool // it belongs to the same outermost item, quote or table as the block above

	margin, indent string // the markers before its first line, and before any other
	fence          string
	wraps          []int // where each line but the first starts in Text
}

// SpanKind is what a span is.
type SpanKind uint8

// The kinds of span.
const (
	CodeSpan   SpanKind = iota
	LinkTarget          // from a link's closing bracket to its end
)

// Span is a part of a block's text that is not prose.
type Span struct {
	Kind       SpanKind
	Start, End int    // in the block's Text
	Value      string // the code without its backticks, or the link's address
}

// Parse returns the blocks of a text that has no header. It takes time in proportion to the text.
func Parse(text string) []Block {
	text = strings.ReplaceAll(text, "#\u00a0", "# ") // some keyboards leave a no-break space in a heading
	// An HTML block would hide the code spans and lists in it, which agents read all the same.
	return blocksOf(parse(withoutHTMLBlocks(), Visible(text)))
}

// Inline reads a text, such as the value of a key, as one paragraph.
func Inline(text string) Block {
	if text = Visible(text); !strings.ContainsAny(text, "`]\n") {
		return Block{Text: text, End: 1}
	}
	if blocks := blocksOf(parse(paragraphsOnly(), strings.Join(strings.Fields(text), " "))); len(blocks) > 0 {
		return blocks[0]
	}
	return Block{}
}

// IsProse reports whether a block is text that a viewer shows, other than code.
func (b Block) IsProse() bool { return b.Kind != Code && b.Kind != Rule && b.Kind != Definition }

// IsRow reports whether a block is part of a table.
func (b Block) IsRow() bool { return b.Kind == TableHead || b.Kind == TableRow }

// LineAt returns the line, counted from 0, that an offset in a paragraph's text is on.
func (b Block) LineAt(offset int) int {
	below, _ := slices.BinarySearch(b.wraps, offset+1)
	return b.First + below
}

// CodeLines yields each line of code with its number, counted from 0.
func (b Block) CodeLines(yield func(int, string) bool) {
	number := b.First
	if b.fence != "" {
		number++
	}
	for line := range strings.SplitSeq(b.Text, "\n") {
		if !yield(number, line) {
			return
		}
		number++
	}
}

// Prose yields the start and the end of each stretch of the text that lies outside its spans.
func (b Block) Prose(yield func(start, end int) bool) {
	start := 0
	for _, span := range b.Spans {
		if !yield(start, span.Start) {
			return
		}
		start = span.End
	}
	yield(start, len(b.Text))
}

// Between returns the prose between a span and the one before it. The index past the last span gives the rest of the text.
func (b Block) Between(span int) string {
	start, end := 0, len(b.Text)
	if span > 0 {
		start = b.Spans[span-1].End
	}
	if span < len(b.Spans) {
		end = b.Spans[span].Start
	}
	return b.Text[start:max(start, end)]
}

// InCode reports whether an offset in the text is inside a code span.
func (b Block) InCode(offset int) bool {
	return slices.ContainsFunc(b.Spans, func(s Span) bool { return s.Kind == CodeSpan && s.Start <= offset && offset < s.End })
}
