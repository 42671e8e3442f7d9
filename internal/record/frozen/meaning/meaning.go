// Package meaning reduces a note to what it says, without its layout: its words,
// code, links and structure, but not its wrapping, indentation, quoting or markers.
//
// Approvals are bound to a hash of the result, so these rules are frozen, and rest
// on no library. docs/format.md states them. To change one is to make a new format.
package meaning

import (
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// Body appends the reduced form of a note's lines to out: one line for each heading,
// paragraph, table row and line of code. The lines hold no front matter.
func Body(out []byte, lines []outline.Line) []byte {
	b := body{out: out}
	for len(lines) > 0 {
		n := 1
		switch line := lines[0]; line.Kind {
		case outline.Code:
			n = b.code(lines)
		case outline.Blank: // or the line under a heading
			b.prose("")
		case outline.Comment:
			b.comment(line.Text)
		case outline.Heading:
			b.heading(line)
		default:
			b.prose(line.Text)
		}
		lines = lines[n:]
	}
	b.endParagraph()
	return b.out
}

// body is a note being reduced.
type body struct {
	out       []byte
	nesting   nesting
	paragraph []string // the lines of the open paragraph, without their markers
	indented  []string // or the lines of the open block of indented code
	opening   string   // the structure that it stands in
}

func (b *body) heading(line outline.Line) {
	b.endParagraph()
	b.nesting.enter(line.Text[:len(line.Text)-len(unindent(line.Text))]+"#", false)
	b.out = append(append(b.out, "######"[:line.Level]...), ' ')
	// Linters remove the punctuation that ends a heading.
	b.out = append(appendInline(b.out, strings.TrimRight(line.Title(), ".,;:!。，；：！ ")), '\n')
}

func (b *body) comment(text string) {
	b.endParagraph()
	if text = unindent(text); text != "" {
		b.out = append(appendWords(append(b.out, "! "...), text), '\n')
	}
}

func (b *body) prose(line string) {
	if unindent(line) == "" {
		b.endParagraph()
		b.nesting.leaveQuotes()
		return
	}
	if len(b.paragraph) == 0 {
		if code, isCode := b.nesting.enterCode(line); isCode {
			b.indented = append(b.indented, code)
			return
		}
	}
	text, continues := b.nesting.enter(line, len(b.paragraph) > 0)
	if !continues || text == "" || isRule(text) {
		b.endParagraph()
	}
	switch {
	case isRule(text):
		b.out = append(append(b.out, b.nesting.describe()...), "_\n"...)
	case text != "":
		if len(b.paragraph) == 0 {
			b.opening = b.nesting.describe()
		}
		b.paragraph = append(b.paragraph, text)
	}
}

func (b *body) endParagraph() {
	b.out, b.indented = appendLines(b.out, b.indented, appendWords), nil
	text, table := b.paragraph, []string(nil)
	for i := 1; i < len(b.paragraph); i++ {
		if isTableRule(b.paragraph[i]) {
			text, table = b.paragraph[:i-1], b.paragraph[i-1:]
			break
		}
	}
	if len(text) > 0 {
		b.out = append(append(b.out, b.opening...), "p "...)
		b.out = append(appendInline(b.out, strings.Join(text, " ")), '\n')
	}
	for i, row := range table {
		if i != 1 {
			b.out = append(appendRow(append(b.out, b.opening...), row), '\n')
		}
	}
	b.paragraph = b.paragraph[:0]
}

func isRule(text string) bool {
	if len(text) < 3 || text[0] != '-' && text[0] != '*' && text[0] != '_' {
		return false
	}
	return strings.Trim(text, text[:1]+" \t") == "" && strings.Count(text, text[:1]) >= 3
}

func isTableRule(text string) bool {
	return strings.Trim(text, "|-: \t") == "" && strings.Contains(text, "|") && strings.Contains(text, "-")
}

// appendRow leaves out the empty cells at the end, which formatters add.
func appendRow(out []byte, row string) []byte {
	out = append(out, '|')
	row = strings.TrimPrefix(row, "|")
	end := len(out)
	for start, i := 0, 0; i <= len(row); i++ {
		if i < len(row) && (row[i] != '|' || i > 0 && row[i-1] == '\\') {
			continue
		}
		before := len(out)
		if out = append(appendInline(out, row[start:i]), '|'); len(out) > before+1 {
			end = len(out)
		}
		start = i + 1
	}
	return out[:end]
}

func unindent(text string) string {
	for text != "" && isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

// isSpace leaves out CR: one that ends no line is a control character, and counts.
func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }
