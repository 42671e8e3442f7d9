package meaning

import (
	"bytes"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// code reduces the fenced block that lines open with, and returns how many lines it has.
func (b *body) code(lines []outline.Line) int {
	b.endParagraph()
	opening, _ := b.nesting.enter(lines[0].Text, false)
	if opening == "" {
		return 1
	}
	fence := opening[:runLength(opening)]
	info := opening[len(fence):]
	b.out = append(appendWords(append(append(b.out, b.nesting.describe()...), "``` "...), info), '\n')

	var code []string
	size, limit := 1, len(lines[0].Text)-len(opening)+4
	for ; size < len(lines) && lines[size].Kind == outline.Code; size++ {
		text := lines[size].Text
		if bare := unindent(text); len(text)-len(bare) < limit && strings.HasPrefix(bare, fence) && unindent(strings.TrimLeft(bare, fence[:1])) == "" {
			size++
			break
		}
		code = append(code, text)
	}
	switch language, _, _ := strings.Cut(strings.TrimSpace(info), " "); strings.ToLower(language) {
	case "js", "javascript", "jsx", "mjs", "cjs", "ts", "typescript", "tsx", "json", "jsonc", "json5", "css", "scss", "less":
		b.out = appendTokens(b.out, strings.Join(code, "\n"))
	case "yaml", "yml":
		b.out = appendLines(b.out, unfoldYAML(code), appendYAML)
	default:
		b.out = appendLines(b.out, code, appendWords)
	}
	return size
}

// appendLines keeps each line of code, and whether it is indented more or less than
// those before it, but not by how much.
func appendLines(out []byte, code []string, reduce func([]byte, string) []byte) []byte {
	var indents []int // of the enclosing lines
	for _, line := range code {
		text := unindent(line)
		if text == "" {
			continue
		}
		indent := len(line) - len(text)
		for len(indents) > 0 && indents[len(indents)-1] >= indent {
			indents = indents[:len(indents)-1]
		}
		out = append(append(out, '`'), bytes.Repeat([]byte("\t"), min(len(indents), outline.MaxDepth))...)
		out, indents = append(reduce(out, text), '\n'), append(indents, indent)
	}
	return out
}

// appendTokens reduces a language in which formatters move line ends at will, change
// quotes, and add or remove semicolons and a last comma. A line comment keeps its end.
func appendTokens(out []byte, code string) []byte {
	out = append(out, '`')
	spaced, comma := false, false
	for len(code) > 0 {
		c, size := code[0], 1
		switch {
		case isSpace(c) || c == ';':
			spaced = true
		case c == ',' && !comma:
			comma = true
		default:
			if comma && !strings.ContainsRune(")]}", rune(c)) && !strings.HasPrefix(code, "//") {
				out = append(out, ',')
			} else if spaced && joins(out[len(out)-1], c) {
				out = append(out, ' ')
			}
			out, size = appendToken(out, code)
			spaced, comma = false, false
		}
		code = code[size:]
	}
	return append(out, '\n')
}

// appendToken takes a string or a line comment whole, and anything else a byte at a time.
func appendToken(out []byte, code string) ([]byte, int) {
	if strings.HasPrefix(code, "//") {
		line, _, _ := strings.Cut(code, "\n")
		return append(appendWords(out, line), "\n`"...), len(line)
	}
	if code[0] == '`' {
		template, _, _ := strings.Cut(code[1:], "`")
		return append(appendLines(append(out, '`'), strings.Split(template, "\n"), appendWords), '`'), min(len(template)+2, len(code))
	}
	if c := code[0]; c != '"' && c != '\'' {
		return append(out, c), 1
	}
	out = append(out, '"')
	for i := 1; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\n':
			return out, i
		case c == code[0]:
			return append(out, '"'), i + 1
		case c == '\\' && i+1 < len(code) && code[i+1] != '\n':
			i++
			if code[i] != '\'' {
				out = append(out, c)
			}
			out = append(out, code[i])
		case c == '"':
			out = append(out, '\\', c)
		default:
			out = append(out, c)
		}
	}
	return out, len(code)
}

// joins reports whether two bytes would read as one token with no space between them.
func joins(a, b byte) bool {
	isName := func(c byte) bool { return !isPunctuation(c) || c == '_' || c == '$' }
	return isName(a) && isName(b) || a == b && (a == '+' || a == '-' || a == '/')
}
