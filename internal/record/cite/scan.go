package cite

import (
	"strings"

	"suspec-review/internal/record/markdown"
)

// Kind is the sort of thing that a reference points at.
type Kind uint8

// The kinds of reference.
const (
	File     Kind = iota // text that Parse accepts
	URL                  // http or https
	Commit               // a hash of 7 to 40 digits
	Issue                // #123
	Artifact             // the id of a spec, task or review
	Finding              // the id of another memory record
	Remark               // an entry of a source list that is none of these
	Name                 // any other code span: a symbol, perhaps
)

// Ref is one reference.
type Ref struct {
	Text     string
	Kind     Kind
	Evidence bool // it stands where the note's dialect keeps its evidence
	Loose    bool // it is not marked up, so it counts only if it names a file
}

// Scan calls found for each reference that a block marks up or spells out. Code has none.
func Scan(b markdown.Block, found func(Ref)) {
	if b.Kind == markdown.Code {
		return
	}
	done := 0
	for _, span := range b.Spans {
		scanProse(b.Text[done:span.Start], found)
		if done = span.End; span.Kind == markdown.LinkTarget {
			reportLink(span.Value, found)
		} else {
			reportCodeSpan(b.Text[:span.Start], span.Value, b.Text[span.End:], found)
		}
	}
	scanProse(b.Text[done:], found)
}

func scanProse(text string, found func(Ref)) {
	for done := 0; ; {
		i := nextMark(text, done)
		if i == len(text) {
			return
		}
		rest, n := text[i:], 1
		switch c := text[i]; {
		case strings.HasPrefix(rest, "[["):
			n = scanWikiLink(rest, found)
		case c == '#' && (i == 0 || text[i-1] != '&'):
			if n = 1 + countDigits(rest[1:]); n > 1 && n < 9 && (n == len(rest) || !isWordByte(rest[n])) {
				found(Ref{Text: rest[:n], Kind: Issue})
			}
		case isWordByte(c) || strings.HasPrefix(rest, "://"):
			start := i
			for start > done && isWordByte(text[start-1]) {
				start--
			}
			n = max(start+scanWord(text[start:], found)-i, 1)
		}
		done = i + n
	}
}

// nextMark skips plain words. Every reference holds one of # - : [ or a digit.
func nextMark(line string, from int) int {
	const base = '#'
	const marks uint64 = 1<<('#'-base) | 1<<('-'-base) | 0x3ff<<('0'-base) | 1<<(':'-base) | 1<<('['-base)
	for i := from; i < len(line); i++ {
		if marks>>(line[i]-base)&1 != 0 {
			return i
		}
	}
	return len(line)
}

// maxSpanLength bounds the search for a closer, to keep a line of openers linear.
const maxSpanLength = 4 * maxPathLength

// near returns the offset of closer in the start of text, or -1.
func near(text, closer string) int {
	return strings.Index(text[:min(len(text), maxSpanLength)], closer)
}

func reportCodeSpan(before, span, after string, found func(Ref)) {
	if c, ok := Parse(span); ok {
		if c.Spans == nil && c.Symbol == "" && !strings.HasPrefix(after, "(") {
			span = withPlace(span, placeBeside(before, after))
		}
		found(Ref{Text: span, Kind: File})
	} else if span != "" && (!isWordByte(span[0]) || !scanWholeWord(span, found)) {
		found(Ref{Text: span, Kind: Name})
	}
}

// withPlace adds lines to a name, unless the two together would not parse.
func withPlace(name, place string) string {
	if _, ok := Parse(name + place); ok && place != "" {
		return name + place
	}
	return name
}

// scanWholeWord reports a code span that is a URL, a commit or an id.
func scanWholeWord(span string, found func(Ref)) (ok bool) {
	scanWord(span, func(ref Ref) {
		if ok = ref.Text == span; ok {
			found(ref)
		}
	})
	return ok
}

func scanWord(text string, found func(Ref)) int {
	n := wordLength(text)
	switch word := text[:n]; {
	case n < 4:
	case n < len(text) && text[n] == ':' && isURL(text):
		if n = strings.IndexAny(text, " \t)>]\"`|"); n < 0 {
			n = len(text)
		}
		found(Ref{Text: strings.TrimRight(text[:n], ".,;:*"), Kind: URL})
	case text[0] >= 'A' && text[0] <= 'Z':
		if kind, ok := idKind(word); ok {
			if n+1 < len(text) && text[n] == '#' && isWordByte(text[n+1]) { // SPEC-x#AC-004
				n += 1 + wordLength(text[n+1:])
			}
			found(Ref{Text: text[:n], Kind: kind})
		}
	case isCommit(word):
		found(Ref{Text: word, Kind: Commit})
	}
	return n
}

func idKind(word string) (Kind, bool) {
	prefix, name, _ := strings.Cut(word, "-")
	switch prefix {
	case "SPEC", "TASK", "REVIEW", "AUDIT", "INV", "ADR":
		return Artifact, name != ""
	case "FINDING":
		return Finding, name != ""
	}
	return 0, false
}

func isCommit(word string) bool {
	if len(word) < 7 || len(word) > 40 {
		return false
	}
	digits := 0
	for i := range len(word) {
		if c := word[i]; c >= '0' && c <= '9' {
			digits++
		} else if c < 'a' || c > 'f' {
			return false
		}
	}
	return digits > 0 && digits < len(word)
}

func isURL(text string) bool {
	return strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://")
}

func isWordByte(c byte) bool {
	return isLetter(c) || c-'0' < 10 || c == '-' || c == '_' || c >= 0x80
}

func wordLength(text string) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return n
}

func countDigits(text string) int {
	n := 0
	for n < len(text) && text[n]-'0' < 10 {
		n++
	}
	return n
}
