package meaning

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendInline reduces the text of one block. Emphasis becomes "*" whichever way it
// was typed, and a character that could be taken for markup gets a backslash.
func appendInline(out []byte, text string) []byte {
	if !isSingleSpaced(text) {
		text = string(appendWords(make([]byte, 0, len(text)), text))
	}
	runs := make([]run, 0, 16)
	var unclosed []int // the lengths of backtick runs that nothing later matches
	closing := -1      // the bracket that ends an address
	for i := 0; i < len(text); {
		size := 1
		switch c := text[i]; {
		case !isMarkup(c):
			for i+size < len(text) && !isMarkup(text[i+size]) {
				size++
			}
			out = append(out, text[i:i+size]...)
		case c == '\\' && i+1 < len(text) && isPunctuation(text[i+1]):
			out, size = appendLiteral(out, text[i+1]), 2
		case c == '`':
			out, size = appendCodeSpan(out, text[i:], &unclosed)
		case c == '<' && autolink(text[i:]) != "":
			closing = i + 1 + len(autolink(text[i:]))
		case i == closing:
		case c == '*' || c == '_':
			size = runLength(text[i:])
			canOpen, canClose := flanks(c, text[:i], text[i+size:])
			runs = append(runs, run{at: len(out), mark: c, canOpen: canOpen, canClose: canClose, left: size})
		case c == '\\' || c == '|':
			out = appendLiteral(out, c)
		default:
			out = append(out, c)
		}
		i += size
	}
	pairEmphasis(runs)
	return insertRuns(out, runs)
}

func isMarkup(c byte) bool {
	return c == '`' || c == '*' || c == '_' || c == '\\' || c == '<' || c == '>' || c == '|'
}

// run is one or more * or _ in a row.
type run struct {
	at                int // where it belongs in the reduced text
	mark              byte
	canOpen, canClose bool
	// Each of its marks closes emphasis, opens it, or is left as a plain character.
	closed, opened, left int
}

// insertRuns writes the runs into reduced text, once it is known which are emphasis.
func insertRuns(out []byte, runs []run) []byte {
	if len(runs) == 0 {
		return out
	}
	first := runs[0].at
	rest, done := string(out[first:]), 0
	out = out[:first]
	for _, r := range runs {
		out, done = append(out, rest[done:r.at-first]...), r.at-first
		for range r.closed {
			out = append(out, '*')
		}
		for range r.left {
			out = append(out, '\\', r.mark)
		}
		for range r.opened {
			out = append(out, '*')
		}
	}
	return append(out, rest[done:]...)
}

// appendLiteral keeps the backslash only where it changes what a reader is shown.
func appendLiteral(out []byte, c byte) []byte {
	if strings.IndexByte("\\`*_<[|", c) >= 0 {
		out = append(out, '\\')
	}
	return append(out, c)
}

// appendCodeSpan reads the span that text opens with, and returns its size.
func appendCodeSpan(out []byte, text string, unclosed *[]int) ([]byte, int) {
	fence := runLength(text)
	known := slices.Contains(*unclosed, fence)
	for i := fence; i < len(text) && !known; {
		next := strings.IndexByte(text[i:], '`')
		if next < 0 {
			break
		}
		i += next
		if size := runLength(text[i:]); size != fence {
			i += size
			continue
		}
		code := strings.ReplaceAll(strings.Trim(text[fence:i], " "), "`", "\\`")
		return append(append(append(out, '`'), code...), '`'), i + fence
	}
	if !known {
		*unclosed = append(*unclosed, fence)
	}
	return append(out, strings.Repeat("\\`", fence)...), fence
}

func runLength(text string) int { return len(text) - len(strings.TrimLeft(text, text[:1])) }

// maxAddress bounds the search for the bracket that ends an address.
const maxAddress = 2048

// autolink returns the web or mail address in the angle brackets that text opens with, or "".
func autolink(text string) string {
	end := strings.IndexAny(text[1:min(len(text), maxAddress)], "<> ") + 1
	if end == 0 || text[end] != '>' {
		return ""
	}
	if address := text[1:end]; strings.Contains(address, "://") || strings.Index(address, "@") > 0 {
		return address
	}
	return ""
}

// flanks says whether a run of marks can open emphasis and close it, by CommonMark's rule.
func flanks(mark byte, before, after string) (canOpen, canClose bool) {
	previous, _ := utf8.DecodeLastRuneInString(" " + before[max(0, len(before)-utf8.UTFMax):])
	next, _ := utf8.DecodeRuneInString(after[:min(len(after), utf8.UTFMax)] + " ")
	left := next != ' ' && (isWordPart(next) || !isWordPart(previous))
	right := previous != ' ' && (isWordPart(previous) || !isWordPart(next))
	if mark == '_' {
		return left && !isWordPart(previous), right && !isWordPart(next)
	}
	return left, right
}

// pairEmphasis matches each closing run with the nearest opening runs of the same mark.
func pairEmphasis(runs []run) {
	for _, mark := range []byte("*_") {
		stack := make([]*run, 0, 8)
		for i := range runs {
			p := &runs[i]
			if p.mark != mark {
				continue
			}
			for p.canClose && p.left > 0 && len(stack) > 0 {
				opener := stack[len(stack)-1]
				n := min(opener.left, p.left)
				opener.left, opener.opened = opener.left-n, opener.opened+n
				p.left, p.closed = p.left-n, p.closed+n
				if opener.left == 0 {
					stack = stack[:len(stack)-1]
				}
			}
			if p.canOpen && p.left > 0 {
				stack = append(stack, p)
			}
		}
	}
}

// appendWords puts one space between words. Next to Chinese or Japanese it puts
// none, since those are wrapped between any two characters.
func appendWords(out []byte, text string) []byte {
	if isSingleSpaced(text) {
		return append(out, text...)
	}
	start := len(out)
	for text = unindent(text); text != ""; {
		end := 0
		for end < len(text) && !isSpace(text[end]) {
			end++
		}
		if len(out) > start && !isUnspaced(utf8.DecodeLastRune(out)) && !isUnspaced(utf8.DecodeRuneInString(text)) {
			out = append(out, ' ')
		}
		out, text = append(out, text[:end]...), unindent(text[end:])
	}
	return out
}

// isSingleSpaced reports whether appendWords would surely leave text as it is.
func isSingleSpaced(text string) bool {
	previous := byte(' ')
	for _, c := range []byte(text) {
		if c < ' ' || c == ' ' && previous == ' ' || c >= 0xE3 { // the last opens a Chinese or Japanese character, or a later one
			return false
		}
		previous = c
	}
	return previous != ' '
}

// isUnspaced lists fixed ranges, so that a new version of Unicode changes no hash.
func isUnspaced(r rune, _ int) bool {
	return 0x3001 <= r && r <= 0x30FF || 0x3400 <= r && r <= 0x9FFF || 0xFF01 <= r && r <= 0xFF60
}

// isWordPart takes all but spaces and the common punctuation and symbols for part of a word.
func isWordPart(r rune) bool {
	if r <= unicode.MaxASCII {
		return r != ' ' && !isPunctuation(byte(r))
	}
	return r > 0xBF && (r < 0x2000 || r > 0x303F) && (r < 0xFF01 || r > 0xFF60) && r < 0x1F000
}

func isPunctuation(c byte) bool {
	return '!' <= c && c <= '/' || ':' <= c && c <= '@' || '[' <= c && c <= '`' || '{' <= c && c <= '~'
}
