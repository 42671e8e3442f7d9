package cite

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"suspec-review/internal/record/markdown"
)

// ScanLoose calls found for each path that a block names without marking it up, as
// prose and stack traces do. In code a path must come with a line number; in prose a
// folder or a leading @ will do. Each is Loose, since much else looks like a path.
func ScanLoose(b markdown.Block, found func(Ref)) {
	if b.Kind == markdown.Code {
		ScanCode("```"+b.Info, found) // Cursor names the place there
		for _, line := range b.CodeLines {
			ScanCode(line, found)
		}
		return
	}
	for start, end := range b.Prose {
		scanPaths(b.Text, start, end, false, found)
	}
	for _, span := range b.Spans {
		// Any other code span is a citation as a whole, or none. This one may hold a stack frame.
		if span.Kind == markdown.CodeSpan && strings.ContainsAny(span.Value, " (") {
			ScanCode(span.Value, found)
		}
	}
}

// ScanCode is [ScanLoose] for a line of code.
func ScanCode(line string, found func(Ref)) { scanPaths(line, 0, len(line), true, found) }

// scanPaths looks between two offsets of a line, the rest of which may give a path its line numbers.
func scanPaths(line string, done, limit int, inCode bool, found func(Ref)) {
	for i := done; i < limit; i++ {
		switch c := line[i]; {
		case c == '.' && i+1 < limit && isLetter(line[i+1]):
			start, end := pathStart(line[:i], done), pathEnd(line[:limit], i)
			reportLoose(line[:start], line[start:end], line[end:], inCode, found)
			done, i = end, end-1
		case c == ':' && strings.HasSuffix(line[done:i], "file") && countDigits(line[i+1:]) > 0: // Makefile:12
			start := pathStart(line[:i], done)
			reportLoose(line[:start], line[start:i], line[i:], inCode, found)
			done = i
		case c == '[' && !inCode && strings.HasPrefix(line[i:], "[["): // which Scan reads
			done = i + max(near(line[i:limit], "]]"), 0)
			i = done
		}
	}
}

// pathStart returns where the path that runs up to the end of text starts, no earlier than limit.
func pathStart(text string, limit int) int {
	start := len(text)
	for start > limit {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		if opener := strings.IndexRune(")]", r); opener >= 0 { // app/(auth)/[id].tsx
			size = start - limit - strings.LastIndex(text[limit:start], "/"+"(["[opener:opener+1])
			if size > start-limit || strings.Contains(text[start-size:start], " ") {
				break
			}
		} else if r < utf8.RuneSelf && !isPathByte(byte(r)) || r >= utf8.RuneSelf && !unicode.In(r, unicode.L, unicode.M, unicode.N) {
			break
		}
		start -= size
	}
	return start
}

func pathEnd(line string, dot int) int {
	end := dot + 1
	for end < len(line) && isPathByte(line[end]) {
		end++
	}
	return dot + len(strings.TrimRight(line[dot:end], "._-"))
}

func isPathByte(c byte) bool {
	return isLetter(c) || c-'0' < 10 || strings.IndexByte(`_-./\@+$%`, c) >= 0
}

func isLetter(c byte) bool { return c|0x20-'a' < 26 }

func reportLoose(before, name, after string, inCode bool, found func(Ref)) {
	if strings.HasPrefix(name, "//") && strings.HasSuffix(before, ":") {
		scheme := before[strings.LastIndexFunc(before[:len(before)-1], func(r rune) bool { return r > 'z' || !isLetter(byte(r)) })+1:]
		var isLocal bool
		if name, isLocal = withoutScheme(strings.ToValidUTF8(scheme, "") + name); !isLocal {
			return
		}
	}
	name, marked := strings.CutPrefix(strings.TrimLeft(name, "+"), "@")
	place := placeBeside(before, after)
	if place == "" && !inCode {
		place = symbolAfter(after)
	}
	if place == "" && (inCode || !marked && !strings.ContainsAny(name, `/\`) || path.Ext(name) == "") || name == "" {
		return
	}
	// In a script without spaces, the word before a path runs into it.
	for _, text := range []string{name, strings.TrimLeftFunc(name, func(r rune) bool { return r >= utf8.RuneSelf })} {
		if _, ok := Parse(text + place); ok {
			found(Ref{Text: text + place, Kind: File, Loose: true})
		}
		if name[0] < utf8.RuneSelf {
			return
		}
	}
}
