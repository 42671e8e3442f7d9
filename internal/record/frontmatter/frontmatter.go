// Package frontmatter finds a note's headers, reads their keys as the author
// meant them, and edits single keys in place.
//
// Real headers are often not valid YAML (a title with a colon, a value that
// opens with a backtick), and re-encoding a valid one changes its bytes. So keys
// are found line by line, and the YAML library reads only the values that need it.
package frontmatter

import (
	"fmt"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// MaxSize is the largest header accepted, in bytes.
const MaxSize = 64 << 10

// Format is the way in which a header is written.
type Format uint8

// The formats of a header.
const (
	YAML     Format = iota // between two lines of ---
	Foreign                // TOML, JSON, or keys that some other tool sets apart in its own way
	KeyBlock               // decisions' keys where a header may not be edited: in a comment, or in the history
)

// Block is one header of a file. The zero Block is that of a file with none.
type Block struct {
	Found       bool
	Format      Format
	Open, Close int // indexes of its first and last lines
	Fields      []Field
}

// Field is one top-level key with the lines of its value.
type Field struct {
	Key         string // in lower case
	First, Last int    // line indexes
	head        string // what follows the colon
	more        []outline.Line
	awaits      byte // the quote or bracket that would end a value left open on the key's line
	quote       byte // the quote that is open at the end of the last line
}

// Parse finds the YAML header among lines, below any blank lines and HTML comments,
// and marks its lines. Version 1 hashes depend on what it finds, so that is frozen.
func Parse(lines []outline.Line) (Block, error) {
	open := firstContent(lines)
	if open == len(lines) || !isFence(lines[open].Text, "---") || !opensHeader(lines[open+1:]) {
		return Block{}, nil
	}
	block, err := parseYAML(lines, open, isClosingFence, "---")
	if err != nil {
		return Block{}, err
	}
	block.Mark(lines)
	return block, nil
}

// parseYAML reads the keys below line open, up to the first line that closes accepts.
// closer names that line in errors.
func parseYAML(lines []outline.Line, open int, closes func(string) bool, closer string) (Block, error) {
	block := Block{Found: true, Open: open, Fields: make([]Field, 0, 8)}
	var badLine error
	for i := open + 1; i < len(lines); i++ {
		if closes(lines[i].Text) {
			if block.Close = i; badLine != nil {
				return Block{}, badLine
			}
			return block, block.check(lines[open+1 : i])
		}
		if lines[i].End-lines[open].End > MaxSize {
			return Block{}, errTooLarge
		}
		if !block.add(lines, i) && badLine == nil {
			badLine = fmt.Errorf("line %d of the front matter is not `key: value`; is the closing %s missing?", i+1, closer)
		}
	}
	return Block{}, unclosed(open, closer)
}

// Holds reports whether the line with index i is part of the header.
func (b Block) Holds(i int) bool { return b.Found && b.Open <= i && i <= b.Close }

// Mark gives the header's lines the kind FrontMatter.
func (b Block) Mark(lines []outline.Line) {
	for i := b.Open; b.Found && i <= b.Close; i++ {
		lines[i].Kind, lines[i].Level = outline.FrontMatter, 0
	}
}

// add takes line i as a new key or as part of the last one.
func (b *Block) add(lines []outline.Line, i int) bool {
	text := lines[i].Text
	if key, head, ok := splitKey(text); ok && !isFiller(text) {
		b.Fields = append(b.Fields, Field{Key: key, First: i, Last: i, head: head, awaits: awaited(trim(head)), quote: quoteAfter(0, head)})
		return true
	}
	if len(b.Fields) == 0 {
		return isFiller(text)
	}
	field := &b.Fields[len(b.Fields)-1]
	switch {
	case trim(text) == "", isFiller(text) && (text[0] != ' ' || field.quote == 0 && !field.isBlockScalar()):
		return true
	case field.awaits != 0:
		if strings.IndexByte(text, field.awaits) >= 0 && !strings.HasSuffix(text, `\"`) {
			field.awaits = 0
		}
	case !strings.ContainsAny(text[:1], " \t-]}") || strings.HasPrefix(text, "---"):
		return false
	}
	field.Last, field.more = i, lines[field.First+1:i+1]
	field.quote = quoteAfter(field.quote, text)
	return true
}

// awaited returns the quote or bracket that text opens and does not close, or 0.
func awaited(text string) byte {
	switch {
	case opensQuote(text) && quoteEnd(text) < 0:
		return text[0]
	case strings.HasPrefix(text, "[") && !strings.Contains(text, "]"):
		return ']'
	}
	return 0
}

func firstContent(lines []outline.Line) int {
	inComment := false
	for i, line := range lines {
		text := strings.TrimSpace(line.Text)
		if inComment || strings.HasPrefix(text, "<!--") {
			inComment = !strings.Contains(text, "-->")
		} else if text != "" {
			return i
		}
	}
	return len(lines)
}

// opensHeader tells a header from a horizontal rule at the top of a note.
func opensHeader(lines []outline.Line) bool {
	for _, line := range lines {
		if !isFiller(line.Text) {
			_, _, isKey := splitKey(trim(line.Text))
			return isKey || isClosingFence(line.Text)
		}
	}
	return false
}

func isFence(text, fence string) bool {
	return strings.HasPrefix(text, fence) && strings.TrimRight(text, " \t") == fence
}

func isClosingFence(text string) bool { return isFence(text, "---") || isFence(text, "...") }

func isFiller(text string) bool {
	text = trim(text)
	return text == "" || text[0] == '#'
}

func splitKey(text string) (key, head string, ok bool) {
	if text == "" || strings.ContainsAny(text[:1], " \t-[]{}>*`:") {
		return "", "", false
	}
	key, head, ok = strings.Cut(text, ":")
	if !ok || strings.HasPrefix(head, "//") {
		return "", "", false
	}
	if key = strings.TrimRight(key, " \t"); quoteEnd(key) == len(key) {
		key = key[1 : len(key)-1]
	}
	return strings.ToLower(key), head, strings.Count(key, " ") < 3
}

// Get returns the first field with the given lower-case key.
func (b Block) Get(key string) (Field, bool) {
	for _, field := range b.Fields {
		if field.Key == key {
			return field, true
		}
	}
	return Field{}, false
}

// Repeated returns the second field with the given key, if there is one.
func (b Block) Repeated(key string) (Field, bool) {
	seen := false
	for _, field := range b.Fields {
		if field.Key == key && seen {
			return field, true
		}
		seen = seen || field.Key == key
	}
	return Field{}, false
}
