// Package outline splits Markdown into lines and says which are headings, code
// and comments.
//
// It is not a Markdown parser. It exists because the record hash depends on
// which lines are history, so that answer must never move with a library's
// version, and because every file is read this way on every load.
package outline

import (
	"fmt"
	"strings"
)

// MaxDepth is the deepest nesting accepted, in Markdown and in YAML.
const MaxDepth = 32

// BOM is the byte order mark that some editors put first in a UTF-8 file.
const BOM = "\ufeff"

// codeIndent is the indentation from which Markdown takes a marker literally.
const codeIndent = 4

// Kind is what a line is part of.
type Kind uint8

// The kinds of line. Classify assigns the first five; a caller marks the others.
const (
	Prose Kind = iota
	Blank
	Heading
	Code // a fence, or a line between fences
	Comment
	FrontMatter
	History
)

// Line is one line of a file.
type Line struct {
	Text       string // without its line end
	Start, End int    // byte offsets in the file; End is past the line end
	Kind       Kind
	Level      uint8 // of a heading
}

// Split cuts text into lines. A leading BOM belongs to none of them.
func Split(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	start := len(text) - len(strings.TrimPrefix(text, BOM))
	for line := range strings.Lines(text[start:]) {
		bare := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		lines = append(lines, Line{Text: bare, Start: start, End: start + len(line)})
		start += len(line)
	}
	return lines
}

// LineEnd returns the line end that most of text uses.
func LineEnd(text string) string {
	if 2*strings.Count(text, "\r\n") > strings.Count(text, "\n") {
		return "\r\n"
	}
	return "\n"
}

// Classify sets the kind of every line that is not front matter. If the text
// ends inside a fence or a comment, closer is the line that would end it.
func Classify(lines []Line) (closer string, err error) {
	var fence string
	var fenceIndent int
	var inComment bool
	for i := range lines {
		line := &lines[i]
		text := unindent(line.Text)
		switch {
		case line.Kind == FrontMatter:
		case fence != "":
			line.Kind = Code
			if len(line.Text)-len(text) < fenceIndent+codeIndent && closesFence(text, fence) {
				fence, closer = "", ""
			}
		case inComment || strings.HasPrefix(text, "<!--"):
			line.Kind = Comment
			inComment = !strings.Contains(text, "-->")
		case text == "":
			line.Kind = Blank
		default:
			content, depth := stripMarkers(line.Text)
			if depth > MaxDepth {
				return "", fmt.Errorf("line %d is nested deeper than the limit of %d levels", i+1, MaxDepth)
			}
			if fence = openingFence(content); fence != "" && text[0] != '>' {
				line.Kind, fenceIndent = Code, len(line.Text)-len(content)
				closer = strings.Repeat(" ", fenceIndent) + fence
				continue
			}
			fence = ""
			classifyProse(lines, i, text)
		}
	}
	if inComment {
		closer = "-->"
	}
	return closer, nil
}

func classifyProse(lines []Line, i int, text string) {
	line := &lines[i]
	rest := strings.TrimLeft(text, "#")
	level := len(text) - len(rest)
	switch {
	case level >= 1 && level <= 6 && len(line.Text)-len(text) < codeIndent && opensTitle(rest):
		line.Kind, line.Level = Heading, uint8(level)
	case isUnderline(line.Text) && endsInLoneLine(lines[:i]):
		lines[i-1].Kind, lines[i-1].Level = Heading, 2
		if text[0] == '=' {
			lines[i-1].Level = 1
		}
		line.Kind = Blank
	}
}

// opensTitle also takes a no-break space, which some keyboards leave after a #.
func opensTitle(rest string) bool {
	return rest == "" || rest[0] == ' ' || rest[0] == '\t' || strings.HasPrefix(rest, "\u00a0")
}

// endsInLoneLine reports whether the last line is a whole paragraph, in no list or quote.
func endsInLoneLine(lines []Line) bool {
	i := len(lines) - 1
	return i >= 0 && lines[i].Kind == Prose && (i == 0 || lines[i-1].Kind != Prose) && Content(lines[i].Text) == unindent(lines[i].Text)
}

// Title returns a heading's text.
func (l Line) Title() string {
	title := strings.TrimSpace(strings.TrimLeft(unindent(l.Text), "#"))
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") { // "# Title #", but not "# C#"
		return strings.TrimSpace(open)
	}
	return title
}

func isUnderline(text string) bool {
	return (strings.HasPrefix(text, "===") || strings.HasPrefix(text, "---")) && unindent(strings.TrimLeft(text, text[:1])) == ""
}

func openingFence(text string) string {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(info, "`") {
		return "" // an inline code span
	}
	return text[:len(text)-len(info)]
}

func closesFence(text, fence string) bool {
	return strings.HasPrefix(text, fence) && unindent(strings.TrimLeft(text, fence[:1])) == ""
}

func unindent(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// Content returns a line without its indentation and quote or list markers.
func Content(line string) string {
	content, _ := stripMarkers(line)
	return content
}

// IsItem reports whether a line opens a list item.
func IsItem(line string) bool {
	return markerLength(strings.TrimLeft(line, " \t>")) > 0
}

// stripMarkers also counts the containers that a line sits in. Indentation
// counts only before a list marker, two columns to a level.
func stripMarkers(line string) (content string, depth int) {
	content = unindent(line)
	if markerLength(content) > 0 {
		if strings.TrimLeft(content, "-* ") == "" {
			return content, 0 // a rule, however long
		}
		depth = (len(line) - len(content)) / 2
	}
	for content != "" {
		n := markerLength(content)
		if content[0] == '>' {
			n = 1
		}
		if n == 0 {
			break
		}
		content = unindent(content[n:])
		depth++
	}
	return content, depth
}

func markerLength(text string) int {
	n := 0
	for n < len(text) && n < 9 && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	if n+1 >= len(text) || text[n+1] != ' ' && text[n+1] != '\t' {
		return 0
	}
	if c := text[n]; n == 0 && (c == '-' || c == '*' || c == '+') || n > 0 && (c == '.' || c == ')') {
		return n + 2
	}
	return 0
}
