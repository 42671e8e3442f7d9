package render

import (
	"bytes"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	glamour "charm.land/glamour/v2/ansi"
	"charm.land/lipgloss/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"suspec-review/internal/text/termtext"
)

// Two marks carry text through Glamour unchanged, and are taken out afterwards.
// They are invisible characters, which safe text never holds.
const (
	separator = "\u200b" // follows what must not start an entity or an escape
	lineBreak = "\u2060" // stands for a line end that must stay one
)

// newGlamour returns a renderer for one paragraph or heading at a time. It
// neither wraps nor adds margins.
func (t Theme) newGlamour() renderer.Renderer {
	var styles glamour.StyleConfig
	if t.styled {
		styles.Heading.Bold, styles.Strong.Bold, styles.Emph.Italic = new(true), new(true), new(true)
		styles.H1.Color, styles.H2.Color = colourName(t.Accent.GetForeground()), colourName(t.Accent.GetForeground())
	} else {
		styles.Strong.BlockPrefix, styles.Strong.BlockSuffix = "**", "**"
		styles.Emph.BlockPrefix, styles.Emph.BlockSuffix = "*", "*"
	}
	for i, heading := range []*glamour.StyleBlock{&styles.H1, &styles.H2, &styles.H3, &styles.H4, &styles.H5, &styles.H6} {
		heading.Prefix = strings.Repeat("#", i+1) + " "
	}
	return renderer.NewRenderer(renderer.WithNodeRenderers(util.Prioritized(glamour.NewRenderer(glamour.Options{Styles: styles}), 0)))
}

func colourName(c color.Color) *string {
	if index, ok := c.(lipgloss.ANSIColor); ok {
		return new(strconv.Itoa(int(index)))
	}
	return nil
}

// prose has Glamour paint the inline content of node as the empty block given.
func (d *document) prose(node, block ast.Node) []span {
	if d.comments.cutAcross(node) {
		var opening span
		if heading, ok := block.(*ast.Heading); ok {
			opening.text = strings.Repeat("#", heading.Level) + " "
		}
		return withOwnSignsApart(d.show(append([]span{opening}, d.comments.mark(allOf(node.Lines())...)...)...))
	}
	d.rewrite(node, block)
	root := ast.NewDocument()
	root.AppendChild(root, block)
	var painted strings.Builder
	if err := d.glamour.Render(&painted, d.source, root); err != nil {
		return d.show(span{text: d.typed(node.Lines())})
	}
	styled := strings.ReplaceAll(strings.ReplaceAll(painted.String(), "\n", ""), lineBreak, "\n")
	spans := withOwnSignsApart(d.show(parseSpans(strings.ReplaceAll(styled, separator, ""))...))
	// Without its markup, text can join up into a secret.
	plain := joinText(spans)
	if safe := termtext.Block(plain); safe != plain {
		return []span{{text: safe}}
	}
	return spans
}

// rewrite copies the inline content of from into to as nothing but text and
// emphasis, the two things that Glamour paints without hiding any of them.
func (d *document) rewrite(from, to ast.Node) {
	var run strings.Builder
	asTyped := func(spans ...span) {
		for _, s := range spans {
			d.appendText(to, s.pen.paint(keepLiteral(s.text, `\`)))
		}
	}
	flush := func() {
		d.marker.prose(run.String(), func(text string) { d.appendText(to, text) }, asTyped)
		run.Reset()
	}
	verbatim := func(spans ...span) {
		flush()
		asTyped(spans...)
	}
	target := func(s span) {
		flush()
		d.marker.prose(s.text, func(text string) { asTyped(span{s.pen, text}) }, asTyped)
	}
	for node := from.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			run.Write(node.Segment.Value(d.source))
			if node.HardLineBreak() || node.SoftLineBreak() && d.isLabel(node.NextSibling()) {
				run.WriteByte('\n')
			} else if node.SoftLineBreak() {
				run.WriteByte(' ')
			}
		case *ast.Emphasis:
			flush()
			emphasis := ast.NewEmphasis(node.Level)
			to.AppendChild(to, emphasis)
			d.rewrite(node, emphasis)
		case *ast.CodeSpan:
			verbatim(d.marker.codeSpan(d.codeSpan(node))...)
		case *ast.RawHTML:
			verbatim(d.comments.mark(allOf(node.Segments)...)...)
		case *ast.AutoLink:
			verbatim(span{text: "<" + string(node.Label(d.source)) + ">"})
		case *ast.Link:
			verbatim(span{d.muted, "["})
			d.rewrite(node, to)
			target(d.target(node.Reference, node.Destination, node.Title))
		case *ast.Image:
			verbatim(span{d.muted, "!["})
			d.rewrite(node, to)
			target(d.target(node.Reference, node.Destination, node.Title))
		}
	}
	flush()
}

// isLabel reports whether a node is a label in bold, such as **Why:**. Its author meant it to open a line.
func (d *document) isLabel(node ast.Node) bool {
	bold, ok := node.(*ast.Emphasis)
	if !ok || bold.Level != 2 {
		return false
	}
	last, ok := bold.LastChild().(*ast.Text)
	if !ok {
		return false
	}
	end := last.Segment.Stop
	return end > 0 && d.source[end-1] == ':' || bytes.HasPrefix(d.source[end:], []byte("**:"))
}

func (d *document) appendText(parent ast.Node, content string) {
	if content == "" {
		return
	}
	start := len(d.source)
	d.source = append(d.source, strings.ReplaceAll(keepLiteral(content, "&"), "\n", lineBreak)...)
	parent.AppendChild(parent, ast.NewTextSegment(text.NewSegment(start, len(d.source))))
}

func keepLiteral(content, char string) string {
	return strings.ReplaceAll(content, char, char+separator)
}

func (d *document) codeSpan(node *ast.CodeSpan) span {
	var code strings.Builder
	for part := node.FirstChild(); part != nil; part = part.NextSibling() {
		if part, ok := part.(*ast.Text); ok {
			code.Write(part.Segment.Value(d.source))
		}
	}
	return span{d.codeSpans, "`" + strings.ReplaceAll(code.String(), "\n", " ") + "`"}
}

// target closes a link with where it leads. It is never a terminal hyperlink.
// A reference stays one: its definition is shown once, where it stands, since
// repeating a long address for every use could multiply the document.
func (d *document) target(reference *ast.ReferenceLink, address, title []byte) span {
	switch {
	case reference != nil && reference.Type == ast.ReferenceLinkFull:
		return span{d.muted, fmt.Sprintf("][%s]", reference.Value)}
	case reference != nil:
		return span{d.muted, "]"}
	case len(title) > 0:
		return span{d.muted, fmt.Sprintf(`](%s "%s")`, address, title)}
	}
	return span{d.muted, fmt.Sprintf("](%s)", address)}
}
