package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// joiner puts pieces of a source on one line, and remembers where each went.
type joiner struct {
	source  string
	inlines []inline // from the first that may lie in the pieces
	text    []byte
	pieces  []piece
}

type piece struct {
	Range     // in the source
	at    int // in the joined text
}

// add appends a line without the white space around it, and returns where it starts.
func (j *joiner) add(r Range) int {
	const blanks = " \t\r\n"
	text := strings.TrimLeft(j.source[r.Start:r.End], blanks)
	r.Start = r.End - len(text)
	if text = strings.TrimRight(text, blanks); text == "" {
		return len(j.text)
	}
	if len(j.text) > 0 && (!isUnspaced(utf8.DecodeLastRune(j.text)) || !isUnspaced(utf8.DecodeRuneInString(text))) {
		j.text = append(j.text, ' ')
	}
	at := len(j.text)
	j.addSpaced(Range{r.Start, r.Start + len(text)})
	return at
}

// addSpaced appends a range with one space for each run of spaces and tabs that lies outside the inlines.
func (j *joiner) addSpaced(r Range) {
	keep := func(end int) {
		j.pieces, j.text = append(j.pieces, piece{Range{r.Start, end}, len(j.text)}), append(j.text, j.source[r.Start:end]...)
	}
	if text := j.source[r.Start:r.End]; strings.Contains(text, "  ") || strings.Contains(text, "\t") {
		for i := r.Start; i < r.End; i++ {
			end := r.End - len(strings.TrimLeft(j.source[i:r.End], " \t"))
			if end > i && j.source[i:end] != " " && !j.inInline(i) {
				keep(i)
				j.text, r.Start = append(j.text, ' '), end
			}
			i = max(i, end-1)
		}
	}
	keep(r.End)
}

func (j *joiner) inInline(offset int) bool {
	i, _ := slices.BinarySearchFunc(j.inlines, offset+1, func(in inline, end int) int { return in.End - end })
	return i < len(j.inlines) && j.inlines[i].Start <= offset
}

// isUnspaced reports whether a character is Chinese or Japanese, which is wrapped without a space.
func isUnspaced(r rune, _ int) bool {
	return 0x3001 <= r && r <= 0x30FF || 0x3400 <= r && r <= 0x9FFF || 0xFF01 <= r && r <= 0xFF60
}

// finish returns the text, the spans of those inlines that lie in it, and the inlines that follow.
func (j *joiner) finish() (text string, spans []Span, rest []inline) {
	inlines := j.inlines
	text = strings.ReplaceAll(string(j.text), "\r", " ")
	for ; len(j.pieces) > 0 && len(inlines) > 0 && inlines[0].Start < j.pieces[len(j.pieces)-1].End; inlines = inlines[1:] {
		span := Span{Kind: LinkTarget, Start: j.place(inlines[0].Start), End: j.place(inlines[0].End)}
		switch node := inlines[0].node.(type) {
		case *ast.Link:
			span.Value = addressOf(node.Reference, node.Destination)
		case *ast.Image:
			span.Value = addressOf(node.Reference, node.Destination)
		default:
			code := text[span.Start:span.End]
			ticks := min(len(code)-len(strings.TrimLeft(code, "`")), len(code)/2)
			span.Kind, span.Value = CodeSpan, strings.TrimSpace(code[ticks:len(code)-ticks])
		}
		spans = append(spans, span)
	}
	return text, spans, inlines
}

// addressOf gives none for a link that refers to a definition, which holds the address.
func addressOf(reference *ast.ReferenceLink, destination []byte) string {
	if reference != nil {
		return ""
	}
	return string(destination)
}

// place returns where an offset in the source is in the joined text.
func (j *joiner) place(offset int) int {
	after, _ := slices.BinarySearchFunc(j.pieces, offset+1, func(p piece, offset int) int { return p.Start - offset })
	p := j.pieces[max(after-1, 0)]
	return p.at + min(max(offset, p.Start), p.End) - p.Start
}
