package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

const (
	commentOpener = "<!--"
	commentCloser = "-->"
)

// Range is a part of a text, in bytes. End is excluded.
type Range struct{ Start, End int }

// Ranges are in order, and do not overlap.
type Ranges []Range

// At returns the range that holds an offset.
func (r Ranges) At(offset int) (Range, bool) {
	i, _ := slices.BinarySearchFunc(r, offset+1, func(r Range, end int) int { return r.End - end })
	if i < len(r) && r[i].Start <= offset {
		return r[i], true
	}
	return Range{}, false
}

// Holds reports whether an offset lies in one of the ranges.
func (r Ranges) Holds(offset int) bool {
	_, found := r.At(offset)
	return found
}

// Layout says where in a text markup is shown as typed, and where nothing is shown.
type Layout struct {
	// Code holds each code span, and the lines between each pair of fences. Indented code
	// is left out, since a slip of four spaces must not turn a comment into text.
	Code Ranges
	// FenceLabels holds what follows each opening fence.
	FenceLabels Ranges
	// Comments holds each HTML comment. One opens at any <!-- outside Code, and runs to the
	// next -->, even in a later block: that is what its author meant, whatever a viewer shows.
	Comments Ranges
}

// LayoutOf reads a text, which may have a header.
func LayoutOf(text string) (l Layout) {
	t := parse(commonMark(), text)
	var html Ranges
	for _, span := range t.inlines {
		if span.node.Kind() == ast.KindCodeSpan {
			l.Code = append(l.Code, span.Range)
		}
	}
	_ = ast.Walk(t.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering || node.Type() == ast.TypeInline {
			return ast.WalkSkipChildren, nil
		}
		fence, isFence := node.(*ast.FencedCodeBlock)
		if isFence && fence.Info != nil {
			l.FenceLabels = append(l.FenceLabels, Range{fence.Info.Segment.Start, fence.Info.Segment.Stop})
		}
		if lines := node.Lines(); lines.Len() > 0 && isFence {
			l.Code = append(l.Code, Range{lines.At(0).Start, lines.At(lines.Len() - 1).Stop})
		} else if lines.Len() > 0 && node.Kind() == ast.KindHTMLBlock {
			html = append(html, Range{lines.At(0).Start, lines.At(lines.Len() - 1).Stop})
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(l.Code, func(a, b Range) int { return a.Start - b.Start })
	l.Comments = findComments(text, l.Code, html)
	return l
}

func findComments(text string, code, html Ranges) (comments Ranges) {
	lastCloser := strings.LastIndex(text, commentCloser)
	for done := 0; ; {
		n := strings.Index(text[done:], commentOpener)
		if n < 0 {
			return comments
		}
		start := done + n
		backslashes := start - len(strings.TrimRight(text[:start], `\`))
		if done = start + len(commentOpener); code.Holds(start) || backslashes%2 == 1 && !html.Holds(start) {
			continue
		}
		switch {
		case lastCloser >= done:
			done += strings.Index(text[done:], commentCloser) + len(commentCloser)
		case html.Holds(start): // a viewer then shows nothing more
			done = len(text)
		default:
			done = paragraphEnd(text, done)
		}
		comments = append(comments, Range{start, done})
	}
}

// paragraphEnd returns the offset of the first blank line below an offset.
func paragraphEnd(text string, from int) int {
	end := from
	for line := range strings.Lines(text[from:]) {
		if end > from && strings.TrimSpace(line) == "" {
			break
		}
		end += len(line)
	}
	return end
}

// Visible returns a text without its comments. Every line keeps its number.
func Visible(text string) string {
	if !strings.Contains(text, commentOpener) {
		return text
	}
	var b strings.Builder
	done := 0
	for _, comment := range LayoutOf(text).Comments {
		b.WriteString(text[done:comment.Start])
		b.WriteString(strings.Repeat("\n", strings.Count(text[comment.Start:comment.End], "\n")))
		done = comment.End
	}
	return b.String() + text[done:]
}

// SpellOpenComments turns each <!-- that a text leaves open into plain characters, so that it cannot hide what is put after the text.
func SpellOpenComments(text string) string {
	for _, comment := range LayoutOf(text).Comments {
		if !strings.HasSuffix(text[comment.Start+len(commentOpener):comment.End], commentCloser) {
			return text[:comment.Start] + strings.ReplaceAll(text[comment.Start:], commentOpener, "&lt;!--")
		}
	}
	return text
}
