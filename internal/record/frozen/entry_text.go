package frozen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// This file spells a person's words in an entry, and reads them back.

// escapeText is version 1's spelling. It keeps a person's words on one line,
// and keeps Markdown from hiding them.
func escapeText(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		switch {
		case r == '\\' || r == '<':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// isPlainProse reports whether no formatter would do more to text than wrap it,
// or put an address in angle brackets.
func isPlainProse(text string) bool {
	for word := range strings.SplitSeq(text, " ") {
		before, rest, hasCode := strings.Cut(word, "`")
		code, after, closed := strings.Cut(rest, "`")
		if hasCode && (!closed || code == "" || strings.ContainsFunc(code, func(r rune) bool { return r <= ' ' || r > '~' || r == '<' || r == '>' })) {
			return false
		} else if hasCode {
			word = before + "x" + after
		}
		if !isPlainWord(word) {
			return false
		}
	}
	return text[0] != '`'
}

// isPlainWord names ranges and not Unicode's classes, which grow: the answer is part of the format.
func isPlainWord(word string) bool {
	isLetter := func(r rune) bool {
		return '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' || 0xC0 <= r && r <= 0x52F
	}
	runes := []rune(word)
	for i, r := range runes {
		within := i > 0 && i+1 < len(runes) && isLetter(runes[i-1]) && isLetter(runes[i+1])
		if !isLetter(r) && !strings.ContainsRune(`.,;:'"()/?!%=@#+-’`, r) && (r != '_' || !within) {
			return false
		}
	}
	return slices.ContainsFunc(runes, isLetter)
}

// asCode puts text in a code span, where formatters leave it alone and nothing in
// it is markup. It escapes what a span cannot keep: line ends and runs of spaces or backticks.
func asCode(text string) string {
	var b strings.Builder
	for i, r := range text {
		doubled := i > 0 && rune(text[i-1]) == r
		switch {
		case r == '\\':
			b.WriteString(`\\`)
		case r == '\n':
			b.WriteString(`\n`)
		case r == '`' && doubled, r == ' ' && (doubled || i == 0 || i == len(text)-1), isInvisible(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	switch code := b.String(); {
	case !strings.Contains(code, "`"):
		return "`" + code + "`"
	case code[0] == '`' || code[len(code)-1] == '`':
		return "`` " + code + " ``"
	default:
		return "``" + code + "``"
	}
}

// isInvisible covers control characters, the other spaces, and marks of direction.
func isInvisible(r rune) bool {
	return r < ' ' || 0x7F <= r && r <= 0xA0 || 0x2000 <= r && r <= 0x200F || 0x2028 <= r && r <= 0x202F ||
		0x205F <= r && r <= 0x206F || r == 0x061C || r == 0x1680 || r == 0x3000 || r == 0xFEFF
}

// readWords undoes [Entry.spell] for version 2.
func readWords(text string) string {
	if strings.HasPrefix(text, "`") {
		return unescapeText(codeSpan(text))
	}
	return withoutBrackets(text)
}

// codeSpan returns a copy of what is between backticks, so that a Record does not
// hold its file. It gives "" unless text is one whole span.
func codeSpan(text string) string {
	fence := text[:len(text)-len(strings.TrimLeft(text, "`"))]
	code, closed := strings.CutSuffix(text[len(fence):], fence)
	if fence == "" || !closed {
		return ""
	}
	return strings.Clone(strings.Trim(code, " "))
}

// withoutBrackets removes the angle brackets that a linter puts round an address.
// An entry's own are escaped, or in a code span.
func withoutBrackets(text string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, "<")
		if b.WriteString(before); !found {
			return b.String()
		}
		end := strings.IndexAny(rest, "<> ")
		if end > 0 && rest[end] == '>' && !strings.HasSuffix(before, `\`) && strings.ContainsAny(rest[:end], "@:") {
			b.WriteString(rest[:end])
			text = rest[end+1:]
		} else {
			b.WriteByte('<')
			text = rest
		}
	}
}

// unescapeText undoes escapeText and asCode's escapes, and leaves any other backslash as typed.
func unescapeText(text string) string {
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		r, size := escaped(rest)
		b.WriteRune(r)
		text = rest[size:]
	}
}

// escaped reads what follows a backslash.
func escaped(text string) (r rune, size int) {
	switch {
	case text == "":
	case text[0] == '\\' || text[0] == '<':
		return rune(text[0]), 1
	case text[0] == 'n':
		return '\n', 1
	case text[0] == 'u' && len(text) >= 5:
		if code, err := strconv.ParseUint(text[1:5], 16, 16); err == nil {
			return rune(code), 5
		}
	}
	return '\\', 0
}
