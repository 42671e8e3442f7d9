package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"

	"suspec-review/internal/record/markdown"
	"suspec-review/internal/text/termtext"
)

// Markdown paints a document and hides none of it, because an agent reads the
// raw file: comments, link definitions, addresses, HTML and entities all appear
// as typed. A document that is too large or deep to format is shown raw, under a
// line that says so. Where several marks have one text, the first wins.
func (t Theme) Markdown(source string, width int, marks ...Mark) Marked {
	if width < 1 {
		return Marked{}
	}
	source = termtext.Block(source)
	if reason := tooCostly(source); reason != "" {
		return t.asTyped(source, reason, width)
	}
	d := t.newDocument(source, marks)
	root := markdown.Tree(d.source)
	if deeperThan(root, maxTreeDepth) {
		return t.asTyped(source, tooDeep, width)
	}
	return untag(append(d.blocks(root, width), t.leftOut(source, d.shown, width)...))
}

func (t Theme) asTyped(safe, reason string, width int) Marked {
	rows := append(t.Wrap("Shown as typed: "+reason+".", t.Warn, width, "", ""), "")
	start := len(safe) - len(strings.TrimLeft(safe, "\n"))
	for i, line := range splitLines(t.commentsOf(safe).mark(text.NewSegment(start, len(safe)))) {
		rows = append(rows, tagBlock(wrap(withOwnSignsApart(line), width, "", ""), start+1+i)...)
	}
	return untag(rows)
}

// tagBlock notes on which source line some rows begin.
func tagBlock(rows []string, line int) []string {
	if len(rows) > 0 {
		rows[0] = string(tag(blockTag, line)) + rows[0]
	}
	return rows
}

// document is the state of one call to Markdown. Glamour paints its prose. The
// blocks around the prose are laid out here, since Glamour has no hanging
// indents, cuts table headings and drops blocks that it takes for HTML.
type document struct {
	source    []byte // grows by the text of rewritten nodes
	typedSize int    // how much of source is the document
	lineEnds  []int  // the offset of each line end in the document
	glamour   renderer.Renderer
	marker    *marker
	comments  comments
	shown     wordSet
	lexers    map[string]chroma.Lexer
	lexable   int // how many more bytes of code may be highlighted

	syntax                         syntax
	muted, warn, border, codeSpans pen
}

func (t Theme) newDocument(source string, marks []Mark) *document {
	d := &document{
		source: []byte(source), typedSize: len(source), glamour: t.newGlamour(), shown: wordSet{}, lexers: map[string]chroma.Lexer{},
		syntax: t.syntax(), muted: penOf(t.Muted), warn: penOf(t.Warn), border: penOf(t.Border), codeSpans: penOf(t.literal),
		marker: newMarker(marks), comments: t.commentsOf(source),
	}
	for offset, char := range d.source {
		if char == '\n' {
			d.lineEnds = append(d.lineEnds, offset)
		}
	}
	if t.styled {
		d.lexable = maxLexed
	}
	return d
}

// blocks paints the children of parent, with a blank line where one helps.
func (d *document) blocks(parent ast.Node, width int) []string {
	var rows []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		above, _ := slices.BinarySearch(d.lineEnds, blockStart(node))
		block := tagBlock(d.block(node, width), above+1)
		if len(rows) > 0 && len(block) > 0 && standsApart(node) {
			rows = append(rows, "")
		}
		rows = append(rows, block...)
	}
	return rows
}

// blockStart returns the offset of a block. A table has none, but its first cell does.
func blockStart(node ast.Node) int {
	for node.Lines().Len() == 0 && node.HasChildren() && node.FirstChild().Type() == ast.TypeBlock {
		node = node.FirstChild()
	}
	if node.Kind() == tableast.KindTableCell && node.Lines().Len() > 0 {
		return node.Lines().At(0).Start
	}
	return node.Pos()
}

func standsApart(node ast.Node) bool {
	previous := node.PreviousSibling().Kind()
	switch {
	case node.Kind() == ast.KindHeading:
		return true
	case previous == ast.KindHeading:
		return false
	case node.Parent().Kind() == ast.KindListItem, previous == ast.KindLinkReferenceDefinition:
		return node.HasBlankPreviousLines()
	}
	return true
}

func (d *document) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		if !node.HasChildren() {
			return nil
		}
		return wrap(d.prose(node, ast.NewParagraph()), width, "", "")
	case *ast.Heading:
		return wrap(d.prose(node, ast.NewHeading(node.Level)), width, "", spaces(node.Level+1))
	case *ast.Blockquote:
		bar := d.muted.paint("▎") + " "
		return d.indented(node, width, bar, bar)
	case *ast.List:
		return d.list(node, width)
	case *ast.ThematicBreak:
		return []string{d.border.paint(strings.Repeat("─", width))}
	case *ast.FencedCodeBlock:
		if node.Info != nil {
			return d.code(node, node.Info.Segment, width)
		}
		return d.code(node, text.Segment{}, width)
	case *ast.CodeBlock:
		return d.code(node, text.Segment{}, width)
	case *tableast.Table:
		return d.table(node, width)
	case *ast.HTMLBlock:
		lines := slices.Clip(allOf(node.Lines()))
		if node.HasClosure() {
			lines = append(lines, node.ClosureLine)
		}
		return wrap(d.show(d.comments.mark(lines...)...), width, "", "")
	}
	// A link definition, or whatever else has no look of its own.
	return wrap(d.show(span{d.warn, hiddenLabel + d.typed(node.Lines())}), width, "", "")
}

func (d *document) typed(lines *text.Segments) string {
	return strings.TrimRight(string(lines.Value(d.source)), "\n")
}

// show notes that the words in spans reach the screen.
func (d *document) show(spans ...span) []span {
	for _, s := range spans {
		d.shown.add(s.text)
	}
	return spans
}

// indented paints the children of parent behind two prefixes of equal width.
func (d *document) indented(parent ast.Node, width int, first, rest string) []string {
	room := width - ansi.StringWidth(first)
	if room < minRoom {
		return append(wrap(parseSpans(first), width, "", ""), d.blocks(parent, width)...)
	}
	rows := d.blocks(parent, room)
	if len(rows) == 0 {
		return []string{first}
	}
	for i, row := range rows {
		rows[i], first = first+row, rest
	}
	return rows
}

func (d *document) list(list *ast.List, width int) []string {
	var rows []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "•"
		if list.IsOrdered() {
			marker = d.number(item) + string(list.Marker)
		}
		if len(rows) > 0 && !list.IsTight {
			rows = append(rows, "")
		}
		d.shown.add(marker)
		rows = append(rows, d.indented(item, width, d.muted.paint(marker)+" ", spaces(ansi.StringWidth(marker)+1))...)
	}
	return rows
}

// number returns the number of a list item as typed, not as counted.
func (d *document) number(item ast.Node) string {
	start := min(max(0, item.Pos()), len(d.source))
	end := start
	for end < len(d.source) && '0' <= d.source[end] && d.source[end] <= '9' {
		end++
	}
	return string(d.source[start:end])
}

func (d *document) code(node ast.Node, label text.Segment, width int) []string {
	code, bar := d.typed(node.Lines()), d.border.paint("│")+" "
	d.shown.add(code)
	var rows []string
	info := string(label.Value(d.source))
	if info != "" {
		spans := d.comments.mark(label)
		for i := range spans {
			spans[i].pen = cmp.Or(spans[i].pen, d.muted)
		}
		rows = wrap(d.show(spans...), width, d.border.paint("╭")+" ", bar)
	}
	for _, line := range d.codeLines(node, info, code) {
		line, sign := d.marker.codeLine(line)
		rows = append(rows, wrapCode(withOwnSignsApart(line), width, cmp.Or(sign, d.border.paint("│"))+" ", d.border.paint("│"+continued)+" ")...)
	}
	return rows
}

// codeLines colours a code block, unless some of it is commented out.
func (d *document) codeLines(node ast.Node, info, code string) [][]span {
	if len(d.comments.inLines(node.Lines())) > 0 {
		return splitLines(d.comments.mark(allOf(node.Lines())...))
	}
	return splitLines(d.syntax.colour(d.lexer(info, len(code)), code))
}

// lexer returns nil once the document has had its share of highlighting.
// Looking up a language that chroma does not know takes milliseconds.
func (d *document) lexer(info string, size int) chroma.Lexer {
	const maxLanguages = 16
	language, _, _ := strings.Cut(info, " ")
	if d.lexable -= size; d.lexable <= 0 || language == "" {
		return nil
	}
	if _, known := d.lexers[language]; !known && len(d.lexers) < maxLanguages {
		d.lexers[language] = lexers.Get(language)
	}
	return d.lexers[language]
}
