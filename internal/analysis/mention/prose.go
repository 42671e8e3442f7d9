package mention

import (
	"bytes"
	"slices"
	"strings"
)

// This file tells comments and strings from code, by the habits that most languages share.

// A source is a file's content, with what has been worked out about it so far.
type source struct {
	content []byte
	long    []enclosure // the comments and strings that may span lines, in order
	hasLong bool
}

// An enclosure is a comment or a string, without its opening mark. The zero enclosure stands for code.
type enclosure struct {
	span
	isComment bool
}

func (e enclosure) isString() bool { return e.to > 0 && !e.isComment }

// enclosureAt returns the comment or the string that an offset is in.
func (s *source) enclosureAt(at int) enclosure {
	if !s.hasLong {
		s.long, s.hasLong = longEnclosures(s.content), true
	}
	i, _ := slices.BinarySearchFunc(s.long, at, func(e enclosure, at int) int { return e.to - 1 - at })
	if i < len(s.long) && s.long[i].from <= at {
		return s.long[i]
	}
	line := lineAround(s.content, span{at, at}, reach)
	if i > 0 {
		line.from = max(line.from, min(at, s.long[i-1].to))
	}
	return enclosureIn(s.content, line, at)
}

// enclosureIn reads a line from its start to an offset.
func enclosureIn(content []byte, line span, at int) enclosure {
	for i, first := line.from, true; i < at; i++ {
		c := content[i]
		switch {
		case isSpace(c):
			continue
		case (first || isSpace(content[i-1])) && opensComment(content[i:line.to], first):
			end := bytes.Index(content[i:at], []byte("*/"))
			if end < 0 {
				return enclosure{span{i + 1, line.to}, true}
			}
			i += end + 1
		case isQuote(c) && (c != '\'' || first || !isWordByte(content[i-1])): // but not an apostrophe
			end := closingQuote(content[:line.to], i)
			if end >= at {
				return enclosure{span: span{i + 1, end}}
			}
			i = max(i, end)
		}
		first = false
	}
	return enclosure{}
}

// opensComment tells "# so" from "#define", and "-- so" from "--flag". A star or dashes open only a whole line.
func opensComment(text []byte, opensLine bool) bool {
	if bytes.HasPrefix(text, []byte("//")) || opensLine && bytes.HasPrefix(text, []byte("/*")) {
		return true
	} else if strings.IndexByte("#/*-", text[0]) < 0 {
		return false
	}
	marker, _, _ := bytes.Cut(text, []byte(" "))
	switch string(marker) {
	case "#", "##", "/*", "/**":
		return true
	case "*", "--":
		return opensLine
	}
	return false
}

// closingQuote returns -1 for a quote that the text does not close.
func closingQuote(text []byte, open int) int {
	for i := open + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[open]:
			return i
		}
	}
	return -1
}

// longEnclosures finds the block comments that open a line, and the strings in triple quotes.
// One of those that opens its line is a docstring, and so a comment. Each includes its closing mark.
func longEnclosures(content []byte) (found []enclosure) {
	marks := [...]struct{ open, close string }{{"/*", "*/"}, {"<!--", "-->"}, {`"""`, `"""`}, {"'''", "'''"}}
	var next [len(marks)]int // where each mark opens next, once that has been sought
	for done := 0; ; {
		first := 0
		for i, mark := range marks {
			if next[i] <= done {
				next[i] = indexFrom(content, mark.open, done)
			}
			if next[i] < next[first] {
				first = i
			}
		}
		mark, at := marks[first], next[first]
		if at == len(content) {
			return found
		}
		line := lineAround(content, span{at, at}, reach)
		opensLine := len(bytes.Trim(content[line.from:at], " \t{r")) == 0
		if done = at + len(mark.open); !opensLine && (mark.open != mark.close || enclosureIn(content, span{max(line.from, lastEnd(found)), line.to}, at).to > 0) {
			continue
		}
		if end := indexFrom(content, mark.close, done); end == len(content) {
			next[first] = end // no later one is closed either
		} else {
			found, done = append(found, enclosure{span{done, end + len(mark.close)}, opensLine}), end+len(mark.close)
		}
	}
}

func lastEnd(found []enclosure) int {
	if len(found) == 0 {
		return 0
	}
	return found[len(found)-1].to
}

// indexFrom returns the length of content if the text is not in the rest of it.
func indexFrom(content []byte, text string, from int) int {
	if i := bytes.Index(content[from:], []byte(text)); i >= 0 {
		return from + i
	}
	return len(content)
}

// isSentence reports whether a string only speaks of the word in it, as a message does. One that
// is the word, sets it or has it filled in is code.
func isSentence(content []byte, text, word span) bool {
	const leastSpaces = 2
	before, after := content[max(text.from, word.from-reach):word.from], content[word.to:min(text.to, word.to+reach)]
	if len(before) > 0 && strings.IndexByte("$%-", before[len(before)-1]) >= 0 || len(after) > 0 && after[0] == '=' ||
		bytes.LastIndexByte(before, '{') > bytes.LastIndexByte(before, '}') {
		return false
	}
	return bytes.Count(before, []byte(" "))+bytes.Count(after, []byte(" ")) >= leastSpaces
}
