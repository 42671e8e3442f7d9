package render

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"suspec-review/internal/record/markdown"
)

// hiddenLabel marks what is in the file, but is left out by a Markdown viewer or by a packet.
const hiddenLabel = "[hidden text] "

// comments marks the HTML comments of a document. They are the ones that delivery
// leaves out, so a comment may open within a line and run over several blocks.
type comments struct {
	source string
	ranges markdown.Ranges
	pen    pen
}

func (t Theme) commentsOf(source string) comments {
	c := comments{source: source, pen: penOf(t.Warn)}
	if strings.Contains(source, "<!--") { // most documents are spared a second parse
		c.ranges = markdown.LayoutOf(source).Comments
	}
	return c
}

// within returns the comments that reach into some bytes of the source.
func (c comments) within(start, stop int) markdown.Ranges {
	from, _ := slices.BinarySearchFunc(c.ranges, start+1, func(r markdown.Range, end int) int { return r.End - end })
	to, _ := slices.BinarySearchFunc(c.ranges, stop, func(r markdown.Range, stop int) int { return r.Start - stop })
	return c.ranges[from:max(from, to)]
}

// inLines returns the comments that reach into some lines.
func (c comments) inLines(lines *text.Segments) markdown.Ranges {
	if lines.Len() == 0 {
		return nil
	}
	return c.within(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
}

// mark returns some lines as typed, with a label before each comment or part of one.
func (c comments) mark(lines ...text.Segment) (spans []span) {
	labelled := -1 // the start of the last comment that has its label
	for i, line := range lines {
		if i == len(lines)-1 {
			line.Stop = line.Start + len(strings.TrimRight(c.source[line.Start:line.Stop], "\n"))
		}
		spans = append(spans, span{text: spaces(line.Padding)})
		done := line.Start
		for _, comment := range c.within(line.Start, line.Stop) {
			start, end := max(comment.Start, done), min(comment.End, line.Stop)
			hidden := c.source[start:end]
			if comment.Start != labelled && strings.TrimSpace(hidden) != "" {
				hidden, labelled = hiddenLabel+hidden, comment.Start
			}
			spans, done = append(spans, span{text: c.source[done:start]}, span{c.pen, hidden}), end
		}
		spans = append(spans, span{text: c.source[done:line.Stop]})
	}
	return spans
}

// cutAcross reports whether a block holds a comment, or part of one, that the parser took
// for something other than one piece of inline HTML. Formatting would lose where that begins and ends.
func (c comments) cutAcross(block ast.Node) bool {
	unseen := len(c.inLines(block.Lines()))
	if unseen == 0 {
		return false
	}
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if html, ok := node.(*ast.RawHTML); ok && entering {
			for _, comment := range c.inLines(html.Segments) {
				if comment.Start >= html.Segments.At(0).Start && comment.End <= html.Segments.At(html.Segments.Len()-1).Stop {
					unseen--
				}
			}
		}
		return ast.WalkContinue, nil
	})
	return unseen > 0
}

func allOf(lines *text.Segments) []text.Segment { return lines.Sliced(0, lines.Len()) }
