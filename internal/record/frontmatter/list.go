package frontmatter

import (
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

func isItem(text string) bool {
	return text == "-" || len(text) > 1 && text[0] == '-' && isSpace(text[1])
}

func withoutDashes(text string) string {
	for isItem(text) {
		text = trim(text[1:])
	}
	return text
}

// cutEntry splits "key: value", the entry of a mapping. Unlike [splitKey] it needs
// the space, as YAML does, since "a.go:12" is a common value.
func cutEntry(text string) (key, value string, ok bool) {
	start := 0
	if opensQuote(text) {
		if start = quoteEnd(text); start < 0 || !strings.HasPrefix(text[start:], ":") {
			return "", "", false
		}
	} else if text == "" || text[0] == '[' || text[0] == '{' {
		return "", "", false
	}
	end := strings.Index(text[start:]+" ", ": ")
	if end < 0 || strings.Contains(text[start:start+end], " # ") {
		return "", "", false
	}
	end += start
	return text[:end], trim(text[end+1:]), true
}

// opensEntry also takes a line of one word, such as type:feedback.
func opensEntry(text string) bool {
	_, _, isEntry := cutEntry(text)
	_, _, isKey := splitKey(text)
	return isEntry || isKey && !strings.Contains(text, " ")
}

// blockItems returns a block list's items, or a mapping's entries, each on one line.
func (f Field) blockItems() []string {
	items := make([]string, 0, len(f.more))
	var parts []string
	var quote byte
	var column int // of the last item's dash, or of its key if it has one
	for _, line := range f.more {
		text := trim(line.Text)
		if text == "" || quote == 0 && isFiller(text) {
			continue
		}
		indent := indentOf(line.Text)
		// Prettier folds a long value before any word, even one that looks like a dash or a key.
		_, _, isEntry := cutEntry(text)
		folded := quote != 0 || len(parts) > 0 && indent > column && !isEntry && isLong(parts[len(parts)-1])
		quote = quoteAfter(quote, text)
		if !folded && (len(parts) == 0 || isItem(text) || opensEntry(text)) {
			if len(parts) > 0 {
				items, parts = append(items, strings.Join(parts, " ")), parts[:0]
			}
			bare := withoutDashes(text)
			column = indent
			if _, _, ok := cutEntry(bare); ok {
				column += len(text) - len(bare)
			}
			text = bare
		}
		parts = append(parts, text)
	}
	return append(items, strings.Join(parts, " "))
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// isLong reports whether a line is long enough for a formatter to have folded it, and ends within a value.
func isLong(text string) bool { return len(text) > 32 && !strings.HasSuffix(text, ":") }

// itemText returns an item without the quotes and spacing that a formatter may change, at any depth.
func itemText(raw string, depth int) string {
	raw = tightPlaceholder(trim(raw))
	if depth < outline.MaxDepth {
		if text, ok := flowText(raw, depth); ok {
			return text
		}
		if key, value, ok := cutEntry(raw); ok {
			key, _ = scalar(key)
			return trim(key + ": " + itemText(value, depth+1))
		}
	}
	text, _ := scalar(raw)
	return text
}

// flowText spells a list in brackets, or a mapping in braces, in one way.
func flowText(raw string, depth int) (string, bool) {
	open, closer := "[", "]"
	if inner, ok := strings.CutPrefix(raw, "{"); ok && !strings.HasPrefix(inner, "{") && strings.Contains(inner, ": ") {
		open, closer, raw = "{", "}", "["+inner
	}
	items, ok := flowItems(raw)
	if !ok {
		return "", false
	}
	return open + strings.Join(itemTexts(items, depth+1), ", ") + closer, true
}

func itemTexts(raw []string, depth int) []string {
	items := raw[:0]
	for _, item := range raw {
		if text := itemText(item, depth); text != "" {
			items = append(items, text)
		}
	}
	return items
}

// FlowItems splits "[a, b]" at its top-level commas. Any other text is one item.
// YAML would refuse what people write here: [**/*.go, PR #44, src/{a,b}].
func FlowItems(text string) []string {
	if items, ok := flowItems(text); ok {
		return items
	}
	return []string{text}
}

func flowItems(text string) (items []string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return nil, false
	}
	depth, start, placed := 0, 1, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case opensQuote(text[i:]) && opensValue(text[start:i]):
			end := quoteEnd(text[i:])
			if end < 0 {
				return nil, false
			}
			i += end - 1
		case c == '[' || c == '{':
			depth++
		case c == ':':
			placed = true
		case c == ',' && depth == 1 && (!placed || !startsWithDigit(text[i+1:])): // b.go:235,249 is one item
			items, start, placed = append(items, trim(text[start:i])), i+1, false
		case c == ']' || c == '}':
			depth--
			if depth > 0 {
				continue
			}
			if !isFiller(text[i+1:]) || strings.HasPrefix(text, "[[") && len(items) == 0 {
				return nil, false // a link, or a label such as "[WIP] …"
			}
			return append(items, trim(text[start:i])), true
		}
	}
	return nil, false
}

// opensValue reports whether a value starts after the given part of an item.
func opensValue(before string) bool {
	text := strings.TrimRight(before, " \t")
	return text == "" || strings.ContainsAny(text[len(text)-1:], "[{,") || strings.HasSuffix(text, ":") && text != before
}

func startsWithDigit(text string) bool { return text != "" && text[0]-'0' < 10 }
