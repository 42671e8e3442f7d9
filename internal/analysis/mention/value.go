package mention

import (
	"bytes"
	"strings"
)

// valueTerm reads "name = value" or "name: value", where the name is distinctive and the value is one number, truth value,
// string or word. After a colon a bare word may be a type, as in "retry_count: int", and then it is none.
func valueTerm(text string) Term {
	name, value := cutValue(text)
	if isTyped := text[len(name):] != "" && !strings.Contains(text, "=") && !isConstant(value); isTyped || !isScalar(value) || !isKey(name) {
		return Term{}
	}
	return Term{Value, text}
}

// cutValue returns the two sides of a Value's text.
func cutValue(text string) (name, value string) {
	name, value, found := strings.Cut(text, "=")
	if !found || strings.ContainsAny(name, `"'`) {
		name, value, _ = strings.Cut(text, ":")
	}
	return strings.TrimSpace(name), strings.TrimSpace(value)
}

// isKey reports whether a text names one variable or setting, and is no word of prose.
func isKey(name string) bool {
	member := memberOf(name)
	return isDotted(name) && (isCompound(member) || strings.Contains(member, "-"))
}

func isScalar(value string) bool {
	return isConstant(value) || isDotted(value) && !isCompound(value) && !strings.Contains(value, ".")
}

// isConstant reports whether a value is a number, with any unit, a truth value or a string.
func isConstant(value string) bool {
	if n := len(value); n > 2 && isQuote(value[0]) && value[n-1] == value[0] {
		return !strings.ContainsAny(value[1:n-1], `"'`) && wordsOf(value) != nil && !isElided(value)
	}
	digits := strings.TrimPrefix(value, "-")
	return digits != "" && isDigit(digits[0]) && isPlainWord(strings.ReplaceAll(digits, ".", "")) && !strings.HasSuffix(digits, ".") ||
		strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
}

// valueAfter finds a value in the statement that a name opens: on the name's line or, below
// that, on a line that continues it or that gives its "default" or "value".
func valueAfter(content []byte, name span, value string) (at span, found bool) {
	const mostLines = 12
	line := lineAround(content, name, reach)
	if at, found = valueIn(content, span{name.to, line.to}, value); found {
		return at, true
	}
	rest := bytes.TrimSpace(content[name.to:line.to])
	continues := len(rest) > 0 && strings.IndexByte("=:(", rest[len(rest)-1]) >= 0
	depth := indentOf(content[line.from:line.to])
	for n := 0; n < mostLines && line.to < len(content) && content[line.to] == '\n'; n++ {
		line = lineAround(content, span{line.to + 1, line.to + 1}, reach)
		text := content[line.from:line.to]
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		} else if indentOf(text) <= depth {
			break
		}
		key, _, hasKey := bytes.Cut(bytes.ReplaceAll(text, []byte(":"), []byte("=")), []byte("="))
		if hasKey && givesValue(lastWord(key)) || !hasKey && continues && n == 0 {
			if at, found = valueIn(content, line, value); found {
				return at, true
			}
		}
	}
	return span{}, false
}

func givesValue(key string) bool {
	return strings.EqualFold(key, "default") || strings.EqualFold(key, "value") || strings.EqualFold(key, "defaultValue")
}

// valueIn looks for a value in a part of a line, up to a comparison, a comment or another key.
func valueIn(content []byte, part span, value string) (span, bool) {
	text, inList := content[part.from:part.to], false
	for i, c := range text {
		switch {
		case isValueAt(text, i, value):
			return span{part.from + i, part.from + i + len(value)}, true
		case c == ',':
			inList = true
		case (c == '=' || c == ':') && inList && !givesValue(lastWord(text[:i])),
			i > 0 && text[i-1] == ' ' && (c == '<' || c == '>' || c == '!' || opensComment(text[i:], false)):
			return span{}, false
		}
	}
	return span{}, false
}

// isValueAt ignores case, since a note may write true for True. 3 is not in 30, 3.5, 0.3 or -3.
func isValueAt(text []byte, at int, value string) bool {
	end := at + len(value)
	if end > len(text) || !strings.EqualFold(string(text[at:end]), value) {
		return false
	}
	if at > 0 && (isWordByte(text[at-1]) || isDigit(value[0]) && (text[at-1] == '.' || text[at-1] == '-' && (at < 2 || text[at-2] != ':'))) {
		return false
	}
	return end == len(text) || !isWordByte(text[end]) && (text[end] != '.' || end+1 == len(text) || !isDigit(text[end+1]))
}
