package frontmatter

import (
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// Editor changes keys of a file's header and leaves every other byte alone.
// Each key may be changed once. What it writes is as Prettier's defaults would leave it.
type Editor struct {
	text     string
	lines    []outline.Line
	block    Block // if it is not Found, a new one goes at the top
	lineEnd  string
	replaced map[int]string // by the first line of the field
	added    strings.Builder
}

// Edit starts editing text, whose lines and header are given.
func Edit(text string, lines []outline.Line, block Block) *Editor {
	return &Editor{text: text, lines: lines, block: block, lineEnd: outline.LineEnd(text), replaced: map[int]string{}}
}

// Field returns a key of the header that is being edited, as it was before any change.
func (e *Editor) Field(key string) (Field, bool) { return e.block.Get(key) }

// Set gives key a scalar value, keeping the key's spelling and its comment.
func (e *Editor) Set(key, value string) {
	field, ok := e.block.Get(key)
	comment := field.comment()
	if ok && (field.Text() == value || field.Word() == value && field.Text() == value+comment) {
		return
	}
	written := e.quote(value)
	if text, _ := scalar(written + comment); text != value {
		written = inQuotes(value) // or a comment such as #todo would be read as more of it
	}
	e.put(key, " "+written, "")
}

// SetList gives key a list of values, one to a line.
func (e *Editor) SetList(key string, values []string) {
	field, ok := e.block.Get(key)
	old := field.List()
	indent, isList := field.listIndent()
	switch {
	case ok && slices.Equal(old, values):
	case isList && len(values) > len(old) && slices.Equal(old, values[:len(old)]) && !slices.ContainsFunc(old, opensQuote):
		// Appending leaves the existing items, and comments among them, as typed. But a new item could close an open quote.
		e.replaced[field.First] = e.source(field) + e.items(indent, values[len(old):])
	default:
		e.put(key, "", e.commentLines(field)+e.items(indent, values))
	}
}

// listIndent returns the indentation of a block list's items, or else the usual one.
func (f Field) listIndent() (indent string, isList bool) {
	if f.isNested() {
		first := f.more[slices.IndexFunc(f.more, func(line outline.Line) bool { return !isFiller(line.Text) })].Text
		if text := strings.TrimLeft(first, " \t"); isItem(text) {
			return first[:len(first)-len(text)], true
		}
	}
	return "  ", false
}

// commentLines returns the whole-line comments among a list's items.
func (e *Editor) commentLines(field Field) string {
	if field.IsScalar() {
		return ""
	}
	var b strings.Builder
	for _, line := range field.more {
		if strings.HasPrefix(strings.TrimLeft(line.Text, " "), "#") {
			b.WriteString(e.text[line.Start:line.End])
		}
	}
	return b.String()
}

// Remove deletes key. If it carries a comment, the key stays, with no value.
func (e *Editor) Remove(key string) {
	field, ok := e.block.Get(key)
	switch {
	case !ok:
	case field.comment() != "":
		e.put(key, "", "")
	default:
		e.replaced[field.First] = ""
	}
}

// Typed returns a key's lines as they are in the file, with LF line ends, or "" if it is absent.
func (e *Editor) Typed(key string) string {
	field, ok := e.block.Get(key)
	if !ok {
		return ""
	}
	return strings.ReplaceAll(e.source(field), "\r\n", "\n")
}

// Retype puts back lines that Typed gave. With none, it deletes the key.
func (e *Editor) Retype(key, typed string) {
	typed = strings.ReplaceAll(typed, "\n", e.lineEnd)
	if field, ok := e.block.Get(key); ok {
		e.replaced[field.First] = typed
	} else {
		e.added.WriteString(typed)
	}
}

func (e *Editor) put(key, value, below string) {
	field, ok := e.block.Get(key)
	if !ok {
		e.added.WriteString(key + ":" + value + e.lineEnd + below)
		return
	}
	line := e.lines[field.First]
	name, end := line.Text[:len(line.Text)-len(field.head)], e.text[line.Start+len(line.Text):line.End]
	e.replaced[field.First] = name + value + field.comment() + end + below
}

func (e *Editor) items(indent string, values []string) string {
	var b strings.Builder
	for _, value := range values {
		b.WriteString(indent + "- " + e.quote(value) + e.lineEnd)
	}
	return b.String()
}

// quote keeps a value in a key block from ending the comment that it is in.
func (e *Editor) quote(value string) string {
	if e.block.Format == KeyBlock && (strings.Contains(value, "-->") || strings.Contains(value, "--!>")) {
		return strings.ReplaceAll(doubleQuote(value), ">", `\x3e`)
	}
	return Quote(value)
}

func (e *Editor) source(field Field) string {
	return e.text[e.lines[field.First].Start:e.lines[field.Last].End]
}

// comment returns the comment on the key's own line, with its leading space.
func (f Field) comment() string {
	if head := trim(f.head); strings.HasPrefix(head, "[") && strings.ContainsAny(head, "\"'") {
		return head[len(beforeComment(head)):]
	} else if len(f.more) > 0 && quoteAfter(0, head) != 0 {
		return ""
	}
	text, comment := scalar(f.head)
	if !opensQuote(trim(f.head)) {
		// "candidate #todo" has a comment; "PR #44" and "ask in #payments" have none.
		word, rest, ok := strings.Cut(" "+text, " #")
		if word = trim(word); ok && !strings.Contains(word, " ") && !startsWithDigit(rest) {
			return " #" + rest + comment
		}
	}
	if comment != "" && !isSpace(comment[0]) {
		return " " + trim(comment)
	}
	return comment
}

// String returns the edited file. One with no header gets one. Parse it before
// writing it: an edit can take a header past its limit, or close a stray quote.
func (e *Editor) String() string {
	if !e.block.Found {
		if e.added.Len() == 0 {
			return e.text
		}
		return e.withNewBlock()
	}
	var b strings.Builder
	done := 0
	for _, field := range e.block.Fields {
		if replacement, ok := e.replaced[field.First]; ok {
			b.WriteString(e.text[done:e.lines[field.First].Start] + replacement)
			done = e.lines[field.Last].End
		}
	}
	closing := e.lines[e.block.Close].Start
	return b.String() + e.text[done:closing] + e.added.String() + e.text[closing:]
}

// withNewBlock puts the added keys at the top as a header, with a blank line below it.
func (e *Editor) withNewBlock() string {
	block, at := "---"+e.lineEnd+e.added.String()+"---"+e.lineEnd, len(e.text)
	if len(e.lines) > 0 {
		if at = e.lines[0].Start; trim(e.lines[0].Text) != "" {
			block += e.lineEnd
		}
	}
	return e.text[:at] + block + e.text[at:]
}

// Cut returns the file without some of its header's keys. A header that is left with none goes too, with the blank line that set it apart.
func (e *Editor) Cut(keys []Field) string {
	if len(keys) == 0 || len(keys) < len(e.block.Fields) {
		for _, field := range keys {
			e.replaced[field.First] = ""
		}
		return e.String()
	}
	first, end := e.block.Open, e.block.Close+1
	if first > 0 && trim(e.lines[first-1].Text) == "" {
		first--
	} else if end < len(e.lines) && trim(e.lines[end].Text) == "" {
		end++
	}
	return e.text[:e.lines[first].Start] + e.text[e.lines[end-1].End:]
}
