package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	table "github.com/yuin/goldmark/extension/ast"
)

// flattener turns a tree into its blocks.
type flattener struct {
	text       string
	inlines    []inline // those not yet given to a block
	lineStarts []int
	blocks     []Block
	// next holds what the containers say of the next block.
	next Block
}

func blocksOf(t *tree) []Block {
	f := flattener{text: t.text, inlines: t.inlines, lineStarts: make([]int, 0, strings.Count(t.text, "\n")+1)}
	start := 0
	for line := range strings.Lines(t.text) {
		f.lineStarts, start = append(f.lineStarts, start), start+len(line)
	}
	f.blocks = make([]Block, 0, len(f.lineStarts)/2+1)
	f.children(t.root)
	return f.blocks
}

func (f *flattener) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if f.next.Depth == 0 && parent.Kind() != table.KindTable {
			f.next.Continues = false
		}
		switch node := node.(type) {
		case *ast.List, *table.Table:
			f.children(node)
		case *ast.ListItem:
			marker := f.markerOf(node)
			f.next.OpensItem, f.next.Numbered = true, len(marker) > len("- ")
			f.container(node, marker, strings.Repeat(" ", len(marker)))
		case *ast.Blockquote:
			f.container(node, "> ", "> ")
		case *ast.Heading:
			f.heading(node)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			f.code(node)
		case *ast.ThematicBreak:
			line := f.lineOf(node.Pos())
			f.add(Rule, line, line+1).Text = "---"
		case *table.TableHeader:
			f.row(TableHead, parent.Pos()).End++ // past the row of dashes
		case *table.TableRow:
			f.row(TableRow, node.Pos())
		case *ast.LinkReferenceDefinition:
			b := f.paragraph(Definition, node)
			b.Spans = []Span{{Kind: LinkTarget, End: len(b.Text), Value: string(node.Destination)}}
		default:
			if node.Lines().Len() > 0 {
				f.paragraph(Paragraph, node)
			}
		}
	}
}

func (f *flattener) container(node ast.Node, marker, indent string) {
	outer, count := f.next, len(f.blocks)
	f.next.Depth, f.next.Quoted = outer.Depth+1, outer.Quoted || node.Kind() == ast.KindBlockquote
	f.next.margin, f.next.indent = outer.margin+marker, outer.indent+indent
	f.children(node)
	if len(f.blocks) > count {
		outer.margin, outer.Continues = outer.indent, true
	}
	f.next = outer
	f.next.OpensItem, f.next.Numbered = false, false
}

// markerOf returns an item's marker as it was typed, since people refer to steps by their numbers,
// and may set a + against a -. A * says no more than a -, and formatters swap the two.
func (f *flattener) markerOf(item *ast.ListItem) string {
	list := item.Parent().(*ast.List)
	rest := strings.TrimLeft(f.text[min(item.Pos(), len(f.text)):], " \t")
	if digits := len(rest) - len(strings.TrimLeft(rest, "0123456789")); list.IsOrdered() {
		return rest[:digits] + string(list.Marker) + " "
	}
	return strings.Replace(string(list.Marker), "*", "-", 1) + " "
}

func (f *flattener) add(kind Kind, first, end int) *Block {
	b := f.next
	b.Kind, b.First, b.End = kind, first, end
	f.blocks = append(f.blocks, b)
	f.next.margin, f.next.OpensItem, f.next.Numbered, f.next.Continues = f.next.indent, false, false, true
	return &f.blocks[len(f.blocks)-1]
}

func (f *flattener) lineOf(offset int) int {
	above, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return max(above-1, 0)
}

// restOfLine returns the range from an offset to the end of its line.
func (f *flattener) restOfLine(offset int) Range {
	if next := f.lineOf(offset) + 1; next < len(f.lineStarts) {
		return Range{offset, f.lineStarts[next]}
	}
	return Range{min(offset, len(f.text)), len(f.text)}
}

func (f *flattener) paragraph(kind Kind, node ast.Node) *Block {
	lines := node.Lines()
	first := f.lineOf(node.Pos())
	if lines.Len() > 0 {
		first = f.lineOf(lines.At(0).Start)
	}
	b := f.add(kind, first, first+max(lines.Len(), 1))
	j := joiner{source: f.text, inlines: f.inlines}
	for i, line := range lines.Sliced(0, lines.Len()) {
		if at := j.add(Range{line.Start, line.Stop}); i > 0 {
			b.wraps = append(b.wraps, at)
		}
	}
	b.Text, b.Spans, f.inlines = j.finish()
	return b
}

// heading gives the kind Heading only to one that opens a section. One in a quote does
// not, nor does a long paragraph that happens to stand right above a rule.
func (f *flattener) heading(node *ast.Heading) {
	b := f.paragraph(Paragraph, node)
	isUnderlined := node.Lines().Len() > 0 && !strings.Contains(f.text[f.lineStarts[b.First]:node.Lines().At(0).Start], "#")
	switch {
	case b.End-b.First > 1:
		f.add(Rule, b.End, b.End+1).Text = "---"
		return
	case b.Quoted || b.OpensItem:
		b.margin += strings.Repeat("#", node.Level) + " "
	default:
		*b = Block{Kind: Heading, First: b.First, End: b.End, Text: b.Text, Spans: b.Spans, Level: node.Level}
		f.next.Continues = false
	}
	if isUnderlined {
		b.End++
	}
}

// row takes the whole line, less its padding, so that a cell past the last column is not lost.
func (f *flattener) row(kind Kind, start int) *Block {
	line, number := f.restOfLine(start), f.lineOf(start)
	b, j := f.add(kind, number, number+1), joiner{source: f.text, inlines: f.inlines}
	if !strings.HasPrefix(strings.TrimLeft(f.text[start:line.End], " \t"), "|") {
		j.text = append(j.text, '|')
	}
	j.add(line)
	b.Text, b.Spans, f.inlines = j.finish()
	return b
}

func (f *flattener) code(node ast.Node) {
	lines := node.Lines()
	texts := make([]string, lines.Len())
	for i, line := range lines.Sliced(0, lines.Len()) {
		texts[i] = strings.Repeat(" ", line.Padding) + strings.TrimRight(f.text[line.Start:line.Stop], "\r\n")
	}
	fenced, isFenced := node.(*ast.FencedCodeBlock)
	if !isFenced {
		first := f.lineOf(node.Pos())
		f.add(Code, first, first+len(texts)).Text = strings.Join(texts, "\n")
		return
	}
	first := f.lineOf(node.Pos())
	b := f.add(Code, first, first+1+len(texts))
	opening := f.line(first)
	opening = opening[max(strings.IndexAny(opening, "`~"), 0):]
	b.Text, b.fence = strings.Join(texts, "\n"), opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
	if fenced.Info != nil {
		b.Info = f.text[fenced.Info.Segment.Start:fenced.Info.Segment.Stop]
	}
	// The end of a list item or a quote may close the code too, and then another fence may open.
	if next := fenced.NextSibling(); b.End < len(f.lineStarts) && (next == nil || f.lineOf(next.Pos()) > b.End) && strings.HasPrefix(strings.Trim(f.line(b.End), "> \t"), b.fence) {
		b.End++
	}
}

func (f *flattener) line(number int) string {
	line := f.restOfLine(f.lineStarts[number])
	return strings.TrimRight(f.text[line.Start:line.End], "\r\n")
}
