package anchor

import (
	"bytes"
	"sort"
)

// maxSource is the largest file that is read as text.
const maxSource = 8 << 20

// Bytes with a meaning of their own in a shape.
const (
	markDropped = iota // stands for a token that turned out to mean nothing; never in a finished shape
	markComment        // ends a word of a comment
	markQuote          // opens or closes a string whose kind of quote means nothing
	markGlue           // says that a space, or the lack of one, matters here
	markEscape         // precedes a source byte that equals a mark
)

// A lineKind says what a line begins with.
type lineKind uint8

const (
	blankLine lineKind = iota
	codeLine
	commentLine // nothing but a comment
	stringLine  // the rest of a string, here-document or code fence
)

type line struct {
	text  int32 // where it starts in the text
	shape int32 // where it starts in the shape
	depth int32 // brackets open at its start
	kind  lineKind
	last  byte // its last byte of code, where the dialect has tokens
}

// A document is one version of a text file, with its normalised form.
type document struct {
	path    string
	dialect dialect
	text    []byte // with LF line ends and no byte order mark
	shape   []byte
	lines   []line // line n is at n-1; one more entry marks the end

	// Computed on first use.
	prefixes prefixPrints
	breaks   []bool
	defs     []Definition
	outlined bool
	byName   map[string][]Definition
}

// isText reports whether content can be pinned by its lines.
func isText(content []byte) bool {
	return len(content) <= maxSource && bytes.IndexByte(content, 0) < 0
}

// plainText removes what a checkout or an editor may add unasked.
func plainText(content []byte) []byte {
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	if bytes.IndexByte(content, '\r') >= 0 {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
	return content
}

// textHash hashes lines, whether or not the last one is ended.
func textHash(text []byte) string { return hash(bytes.TrimSuffix(text, []byte("\n"))) }

func newDocument(path string, content []byte) *document {
	d := &document{path: path, dialect: dialectOf(path), text: plainText(content)}
	d.shape = make([]byte, 0, len(d.text))
	d.lines = make([]line, 0, bytes.Count(d.text, []byte("\n"))+2)
	normalise := d.normaliser()
	at := 0
	for text := range bytes.Lines(d.text) {
		d.lines = append(d.lines, line{text: int32(at), shape: int32(len(d.shape))})
		normalise(&d.lines[len(d.lines)-1], bytes.TrimSuffix(text, []byte("\n")))
		at += len(text)
	}
	d.lines = append(d.lines, line{text: int32(at), shape: int32(len(d.shape))})
	if d.dialect.layout == freeForm {
		d.removeDropped()
	}
	return d
}

// normaliser returns a function that adds each line in turn to the shape.
func (d *document) normaliser() func(*line, []byte) {
	switch d.dialect.layout {
	case freeForm:
		return (&lexer{document: d}).line
	case script:
		return (&scriptLexer{document: d}).line
	case prose:
		return (&proseLexer{document: d}).line
	default:
		return (&strictLexer{document: d}).line
	}
}

// removeDropped closes the gaps that dropped tokens left in the shape.
func (d *document) removeDropped() {
	kept := 0
	for i := range d.lineCount() {
		from, to := d.lines[i].shape, d.lines[i+1].shape
		d.lines[i].shape = int32(kept)
		for _, c := range d.shape[from:to] {
			if c != markDropped {
				d.shape[kept] = c
				kept++
			}
		}
	}
	d.shape, d.lines[d.lineCount()].shape = d.shape[:kept], int32(kept)
}

// emit adds source bytes to the shape.
func (d *document) emit(text ...byte) {
	for _, c := range text {
		if c <= markEscape {
			d.shape = append(d.shape, markEscape)
		}
		d.shape = append(d.shape, c)
	}
}

func (d *document) mark(m byte) { d.shape = append(d.shape, m) }

func (d *document) lineCount() int { return len(d.lines) - 1 }

// textOf returns lines start to end, with their line ends.
func (d *document) textOf(start, end int) []byte {
	return d.text[d.lines[start-1].text:d.lines[end].text]
}

// An extent is a stretch of a shape, from inclusive and to exclusive.
type extent struct{ from, to int }

func (e extent) size() int { return e.to - e.from }

func (e extent) overlaps(other extent) bool { return e.from < other.to && other.from < e.to }

func (d *document) extentOf(start, end int) extent {
	return extent{int(d.lines[start-1].shape), int(d.lines[end].shape)}
}

// lineAt returns the line that holds an offset of the shape, or the last line.
func (d *document) lineAt(offset int) int {
	return sort.Search(d.lineCount(), func(i int) bool { return int(d.lines[i].shape) > offset })
}

// placeOf returns the lines that hold an extent.
func (d *document) placeOf(e extent) Place {
	start := d.lineAt(e.from)
	return Place{Path: d.path, Start: start, End: max(start, d.lineAt(e.to-1))}
}

// atBreak reports whether an offset of the shape lies between two lines.
func (d *document) atBreak(offset int) bool {
	if d.breaks == nil {
		d.breaks = make([]bool, len(d.shape)+1)
		for _, l := range d.lines {
			d.breaks[l.shape] = true
		}
	}
	return offset < len(d.breaks) && d.breaks[offset]
}

func (d *document) prints() prefixPrints {
	if d.prefixes == nil {
		d.prefixes = newPrefixPrints(d.shape)
	}
	return d.prefixes
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\f' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

// indentOf counts the white space that text begins with.
func indentOf(text []byte) int {
	n := 0
	for n < len(text) && isSpace(text[n]) {
		n++
	}
	return n
}

// wordLen measures the word that text begins with.
func wordLen[T string | []byte](text T) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return n
}

func hasPrefix(text []byte, prefix string) bool {
	return prefix != "" && len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}
