package frozen

import (
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// This file finds the items of an entry among lines that a formatter may have wrapped, indented or spaced out.

// item returns the text of a list item. Formatters change bullets and indentation.
func item(line string) (string, bool) {
	line = strings.TrimSpace(line)
	if len(line) < 2 || !strings.ContainsAny(line[:1], "-*+") || line[1] != ' ' {
		return "", false
	}
	return strings.TrimLeft(line[1:], " "), true
}

// maxWrapped bounds the lines that one line of an entry may have been wrapped into.
const maxWrapped = 1000

// runsOn reports whether line i of a history continues the item above it.
func runsOn(lines []outline.Line, i int) bool {
	if i == len(lines) || lines[i].Kind != outline.History || isBlank(lines[i]) {
		return false
	}
	_, isItem := item(lines[i].Text)
	return !isItem
}

// headAt returns the item that starts at a line, unwrapped, and the line after it.
func headAt(lines []outline.Line, i int) (text string, end int) {
	text, isItem := item(lines[i].Text)
	if !isItem {
		return "", i
	}
	parts := []string{text}
	for end = i + 1; runsOn(lines, end); end++ {
		parts = append(parts, strings.TrimSpace(lines[end].Text))
	}
	return strings.Join(parts, " "), end
}

// detail is an item below an entry's first, such as "pin: `…`".
type detail struct {
	kind, value string
	end         int // the line after it
}

// detailAt reads the next item from line i on. A wrapped value runs on until its code span closes.
func detailAt(lines []outline.Line, i int) detail {
	for i < len(lines) && isBlank(lines[i]) {
		i++
	}
	if i == len(lines) || lines[i].Kind != outline.History {
		return detail{}
	}
	text, _ := item(lines[i].Text)
	kind, value, _ := strings.Cut(text, ":")
	d := detail{kind: kind, value: strings.TrimPrefix(value, " "), end: i + 1}
	isOpen := func() bool {
		return d.value == "" || d.value[0] == '`' && (d.value[len(d.value)-1] != '`' || codeSpan(d.value) == "")
	}
	// Version 1 has a replaced value in no span, so there only the indentation tells.
	isProse := func() bool { return kind == "replaced" && d.value[0] != '`' && lines[d.end].Text[0] == ' ' }
	for ; d.end < i+maxWrapped && runsOn(lines, d.end) && (isOpen() || isProse()); d.end++ {
		d.value = strings.TrimSpace(d.value + " " + strings.TrimSpace(lines[d.end].Text))
	}
	return d
}
