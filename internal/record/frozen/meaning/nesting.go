package meaning

import "strings"

// The kinds of container, as the reduced form spells them.
const (
	quote    = '>'
	bullet   = '-'
	numbered = '1'
)

// container is a block quote or a list item that is still open.
type container struct {
	kind   byte
	indent int  // of an item's text, in columns from its parent's
	used   bool // a block has been written in it
}

// nesting follows the quotes and list items that a line stands in, outermost first.
type nesting []container

// within returns how many of the containers a line stays in, and the line without their marks.
func (n nesting) within(line string) (text string, kept int) {
	text = expandIndent(line)
	for _, c := range n {
		bare := unindent(text)
		switch {
		case c.kind == quote && strings.HasPrefix(bare, ">"):
			text = strings.TrimPrefix(bare[1:], " ")
		case c.kind != quote && (bare == "" || len(text)-len(bare) >= c.indent):
			text = text[min(c.indent, len(text)):]
		default:
			return text, kept
		}
		kept++
	}
	return text, kept
}

// enterCode reports whether a line is indented as code is, and returns it without its containers' marks.
func (n *nesting) enterCode(line string) (string, bool) {
	text, kept := n.within(line)
	if !strings.HasPrefix(text, "    ") {
		return "", false
	}
	*n = (*n)[:kept]
	return text, true
}

// enter reads a line's markers, and returns the rest of it. It reports whether
// the line only continues a paragraph, if one is open.
func (n *nesting) enter(line string, inParagraph bool) (text string, continues bool) {
	text, kept := n.within(line)
	// Wrapping can put a number first on a line, so in a paragraph only "1." opens a list.
	bare := unindent(text)
	kind, _ := marker(bare)
	inSameBlock := inParagraph && kept == len(*n)
	if kind == 0 && inParagraph && bare != "" && !isRule(bare) || kind == numbered && inSameBlock && (bare[0] != '1' || isDigit(bare[1])) {
		return bare, true
	}
	*n = (*n)[:kept]
	for kind, size := marker(bare); kind != 0; kind, size = marker(bare) {
		*n = append(*n, container{kind: kind, indent: len(text) - len(bare) + size})
		text = bare[size:]
		bare = unindent(text)
	}
	return bare, false
}

// leaveQuotes closes what a blank line closes.
func (n *nesting) leaveQuotes() {
	for i, c := range *n {
		if c.kind == quote {
			*n = (*n)[:i]
			return
		}
	}
}

// describe spells the containers of a new block. An item's mark stands only before its first block.
func (n nesting) describe() string {
	marks := make([]byte, len(n))
	for i := range n {
		if marks[i] = n[i].kind; n[i].used && n[i].kind != quote {
			marks[i] = ' '
		}
		n[i].used = true
	}
	return string(marks)
}

// marker returns the kind of container that text opens, or 0, and the size of its marker with the spaces after it.
func marker(text string) (kind byte, size int) {
	for size < len(text) && size < 9 && isDigit(text[size]) {
		size++
	}
	switch {
	case size == len(text) || isRule(text):
		return 0, 0
	case size == 0 && text[0] == '>':
		return quote, len(text) - len(strings.TrimPrefix(text[1:], " "))
	case size == 0 && strings.IndexByte("-*+", text[0]) >= 0:
		kind = bullet
	case size > 0 && (text[size] == '.' || text[size] == ')'):
		kind = numbered
	default:
		return 0, 0
	}
	rest := text[size+1:]
	switch spaces := len(rest) - len(unindent(rest)); {
	case spaces == 0, spaces == len(rest): // a marker with nothing after it is a word
		return 0, 0
	case spaces > 4:
		return kind, size + 2
	default:
		return kind, size + 1 + spaces
	}
}

// expandIndent turns the tabs that open a line into spaces.
func expandIndent(line string) string {
	bare := unindent(line)
	indent := line[:len(line)-len(bare)]
	if !strings.Contains(indent, "\t") {
		return line
	}
	return strings.ReplaceAll(indent, "\t", "    ") + bare
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
