package outline

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Unwrap returns classified lines with each paragraph or list item on its first line,
// so that what is read from them does not depend on wrapping. The lines that were
// joined to it become Joined, and each row of a table opens with a bar.
func Unwrap(lines []Line) []Line {
	lines = slices.Clone(lines)
	for i := range lines {
		lines[i].Text = strings.ReplaceAll(lines[i].Text, "\r", " ")
	}
	for i := 0; i < len(lines); {
		if lines[i].Kind != Prose || Content(lines[i].Text) == "" {
			i++
			continue
		}
		end := i + 1
		for end < len(lines) && continues(lines[i], lines[end]) {
			end++
		}
		table := end
		for j := end - 1; j > i; j-- {
			if IsTableRule(Content(lines[j].Text)) {
				table = j - 1
			}
		}
		join(lines[i:table])
		for j := table; j < end; j++ {
			lines[j].Text = "|" + strings.TrimPrefix(Content(lines[j].Text), "|")
		}
		i = end
	}
	return lines
}

// continues reports whether line is more of the paragraph that first opens.
func continues(first, line Line) bool {
	if line.Kind != Prose {
		return false
	}
	text := strings.TrimLeft(line.Text, " \t>")
	margin := len(first.Text) - len(Content(first.Text))
	switch {
	case text == "", IsRule(text), IsRule(first.Text), strings.Count(line.Text[:len(line.Text)-len(text)], ">") > strings.Count(first.Text[:margin], ">"):
		return false
	case strings.HasPrefix(first.Text, "[") && strings.Contains(first.Text, "]: ") && text[0] == '[': // link definitions
		return false
	case markerLength(text) == 0:
		return true
	}
	// Wrapping can put a number first on a line, so within a paragraph only "1." opens a list.
	return markerLength(text) > len("- ") && (text[0] != '1' || markerLength(text) > len("1. ")) && len(line.Text)-len(text) >= margin
}

func join(lines []Line) {
	if len(lines) < 2 {
		return
	}
	var b strings.Builder
	b.Grow(lines[len(lines)-1].End - lines[0].Start)
	b.WriteString(strings.TrimRight(lines[0].Text, " \t"))
	for i := 1; i < len(lines); i++ {
		text := strings.TrimRight(strings.TrimLeft(lines[i].Text, " \t>"), " \t")
		if !isUnspaced(utf8.DecodeLastRuneInString(b.String())) || !isUnspaced(utf8.DecodeRuneInString(text)) {
			b.WriteByte(' ')
		}
		b.WriteString(text)
		lines[i].Text, lines[i].Kind = "", Joined
	}
	lines[0].Text = b.String()
}

// isUnspaced reports whether a character is Chinese or Japanese, which is wrapped without a space.
func isUnspaced(r rune, _ int) bool {
	return 0x3001 <= r && r <= 0x30FF || 0x3400 <= r && r <= 0x9FFF || 0xFF01 <= r && r <= 0xFF60
}

// IsRule reports whether a line is a horizontal rule.
func IsRule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 3 && strings.Trim(line, "-*_ ") == ""
}

// IsTableRule reports whether a line is the one between a table's header and its rows.
func IsTableRule(line string) bool {
	return strings.Trim(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}
