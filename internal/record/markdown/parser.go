package markdown

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Goldmark is worse than linear in each of these. What lies past a limit is read as plain prose.
const (
	maxNesting     = 2 * 32 // levels of the tree: a list and its item are one each
	maxMarks       = 5000   // backticks, brackets and the like in one paragraph
	maxUnpaired    = 200    // of those, the ones that open or close nothing
	maxCells       = 50_000 // in one table
	maxDefinitions = 2000   // lines in one run of link definitions
)

// Tree returns goldmark's whole tree, for painting. The caller bounds the source.
// Strikethrough and task lists stay off, since they read well as typed.
func Tree(source []byte) ast.Node {
	return goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
}

// The parsers, which are safe to share. None reads emphasis, since that changes neither code nor links.
var (
	commonMark        = sync.OnceValue(func() parser.Parser { return newParser(parser.DefaultBlockParsers(), transformers()) })
	withoutHTMLBlocks = sync.OnceValue(func() parser.Parser {
		return newParser(slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() }), transformers())
	})
	paragraphsOnly = sync.OnceValue(func() parser.Parser {
		return newParser([]util.PrioritizedValue{util.Prioritized(parser.NewParagraphParser(), 0)}, nil)
	})
)

func transformers() []util.PrioritizedValue {
	return []util.PrioritizedValue{
		util.Prioritized(boundedTransformer{parser.LinkReferenceParagraphTransformer, func(lines, _ int) bool { return lines <= maxDefinitions }}, 0),
		util.Prioritized(boundedTransformer{extension.NewTableParagraphTransformer(), func(lines, bars int) bool { return bars > 0 && lines*bars <= maxCells }}, 1),
	}
}

func newParser(blocks, transformers []util.PrioritizedValue) parser.Parser {
	for i, block := range blocks {
		if block.Value == parser.NewListParser() || block.Value == parser.NewBlockquoteParser() {
			blocks[i].Value = boundedContainer{block.Value.(parser.BlockParser)}
		}
	}
	var inlines []util.PrioritizedValue
	for i, inline := range []parser.InlineParser{parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser()} {
		inlines = append(inlines, util.Prioritized(inlineRecorder{inline}, i))
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...), parser.WithParagraphTransformers(transformers...))
}

// tree is one parsed text. It is also the context that goldmark hands to the types below.
type tree struct {
	parser.Context
	text    string
	root    ast.Node
	inlines []inline // the code spans and link targets, in order

	paragraph       ast.Node // whose inlines are being read
	marks, unpaired int      // that have been met in it
}

// inline is a node with its place in the text, which goldmark does not keep.
type inline struct {
	node ast.Node
	Range
}

func parse(p parser.Parser, source string) *tree {
	t := &tree{Context: parser.NewContext(), text: source}
	t.root = p.Parse(text.NewReader([]byte(source)), parser.WithContext(t))
	return t
}

// inlineRecorder notes where the code spans and link targets that a parser finds lie.
type inlineRecorder struct{ parser.InlineParser }

func (r inlineRecorder) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	t := pc.(*tree)
	if t.paragraph != parent {
		t.paragraph, t.marks, t.unpaired = parent, 0, 0
	}
	if t.marks++; t.marks > maxMarks || t.unpaired > maxUnpaired {
		return nil
	}
	_, before := block.Position()
	node := r.InlineParser.Parse(parent, block, pc)
	switch _, after := block.Position(); node.(type) {
	case *ast.CodeSpan, *ast.Link, *ast.Image:
		t.inlines = append(t.inlines, inline{node, Range{before.Start, after.Start}})
	case nil, *ast.Text:
		t.unpaired++
	}
	return node
}

func (r inlineRecorder) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// boundedContainer opens no list or quote past the limit of nesting.
type boundedContainer struct{ parser.BlockParser }

func (c boundedContainer) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, reader, pc)
}

// boundedTransformer leaves a paragraph alone unless its size fits: its lines, and the most bars in one.
type boundedTransformer struct {
	parser.ParagraphTransformer
	fits func(lines, bars int) bool
}

func (b boundedTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, bars := paragraph.Lines(), 0
	for _, line := range lines.Sliced(0, lines.Len()) {
		bars = max(bars, bytes.Count(reader.Source()[line.Start:line.Stop], []byte("|")))
	}
	if b.fits(lines.Len(), bars) {
		b.ParagraphTransformer.Transform(paragraph, reader, pc)
	}
}
