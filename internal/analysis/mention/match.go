package mention

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
)

// A pattern is a term, prepared for matching. A match is sought around each
// occurrence of one of its words, the pivot.
type pattern struct {
	Term         // of a Task or a Value, its Text is only the name
	words []span // of Text
	pivot int    // an index into words

	member string // the last part of a name, which must stand as written
	owner  string // the part before that, if any
	value  string // of a Value, without its quotes
}

func compile(t Term) pattern {
	p := pattern{Term: t}
	switch t.Kind {
	case Name:
		if p.member = memberOf(t.Text); p.member != t.Text {
			p.owner = memberOf(strings.TrimSuffix(t.Text, "."+p.member))
		}
	case Task:
		p.Text = t.Text[strings.LastIndexByte(t.Text, ' ')+1:]
		p.member = p.Text
	case Value:
		name, value := cutValue(t.Text)
		p.Text, p.member, p.value = memberOf(name), memberOf(name), strings.Trim(value, "\"'`")
	case Literal, Path, Word:
	}
	p.words = wordsOf(p.Text)
	p.pivot = len(p.words) - 1
	// The longest pair of neighbours is likely to be the rarest. The pivot is the second of them.
	for i := 1; t.Kind == Literal && i < len(p.words); i++ {
		if p.pairSize(i) > p.pairSize(p.pivot) {
			p.pivot = i
		}
	}
	return p
}

// memberOf returns the last part of a qualified name.
func memberOf(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (p *pattern) word(i int) string { return p.Text[p.words[i].from:p.words[i].to] }

func (p *pattern) pairSize(i int) int { return len(p.word(i-1)) + len(p.word(i)) }

// print returns the print of one of the pattern's words.
func (p *pattern) print(i int) uint32 {
	if p.Kind == Word {
		n, _ := strconv.ParseUint(p.Text, 16, 32) // WordTerm wrote it
		return uint32(n)
	}
	return printOf(p.word(i))
}

// matchAt returns the offset by which a match around a word of content is shown: where the
// match starts or, for a Value, where the value does. It reports false if there is no match.
func (p *pattern) matchAt(content []byte, word span) (start int, ok bool) {
	switch {
	case p.Kind == Word:
		return word.from, true
	case string(content[word.from:word.to]) != p.word(p.pivot):
		return 0, false
	case p.Kind == Literal:
		pivot := p.words[p.pivot]
		if _, ok = p.matchFrom(content, word.to, pivot.to, 1); !ok {
			return 0, false
		}
		return p.matchFrom(content, word.from-1, pivot.from-1, -1)
	}
	name := span{word.to - len(p.member), word.to}
	switch {
	case name.from < 0 || string(content[name.from:name.to]) != p.member || name.from > 0 && isWordByte(content[name.from-1]):
		return 0, false
	case p.Kind == Task:
		return name.from, definesTask(content, name)
	case p.Kind == Value && p.value != "":
		value, found := valueAfter(content, name, p.value)
		return value.from, found
	}
	return name.from, true
}

// matchFrom compares content from at, and the term from i, going one way to the term's end. It returns the last offset that it matched.
func (p *pattern) matchFrom(content []byte, at, i, step int) (int, bool) {
	const mostSkipped = 256 // keeps a file of white space from costing quadratic time
	byteAt := func(at int) byte {
		if at < 0 || at >= len(content) {
			return 0
		}
		return content[at]
	}
	for ; 0 <= i && i < len(p.Text); i, at = i+step, at+step {
		want := p.Text[i]
		if isSpace(want) {
			at -= step
			continue
		}
		if inWord := isWordByte(want) && isWordByte(p.Text[i-step]); !inWord {
			for n := 0; n < mostSkipped && isIgnorable(content, at, want); n++ {
				at += step
			}
			if isWordByte(want) && isWordByte(byteAt(at-step)) {
				return 0, false
			}
		}
		if got := byteAt(at); got != want && (!isQuote(got) || !isQuote(want)) {
			return 0, false
		}
	}
	last := byteAt(at - step)
	longerNumber := isDigit(last) && byteAt(at) == '.' && isDigit(byteAt(at+step))
	return at - step, !isWordByte(last) || !isWordByte(byteAt(at)) && !longerNumber
}

// isIgnorable reports whether a byte of content is one that a formatter may have
// added, or a note's author left out: white space, a quote or a trailing comma.
func isIgnorable(content []byte, at int, want byte) bool {
	if at < 0 || at >= len(content) {
		return false
	}
	if c := content[at]; c != ',' || want == ',' {
		return isSpace(c) || isQuote(c) && !isQuote(want)
	}
	next := bytes.TrimLeft(content[at+1:min(at+256, len(content))], " \t\r\n")
	return len(next) > 0 && strings.IndexByte(")]}", next[0]) >= 0
}

// qualified reports whether content has the words that qualify a name.
func (p *pattern) qualified(content []byte) bool {
	for i := 0; p.Kind == Name && i < p.pivot; i++ {
		if indexWord(content, p.word(i), 0) < 0 {
			return false
		}
	}
	return true
}

func indexWord(content []byte, word string, from int) int {
	for needle := []byte(word); ; {
		i := bytes.Index(content[from:], needle)
		if i < 0 {
			return -1
		}
		at, end := from+i, from+i+len(word)
		if (at == 0 || !isWordByte(content[at-1])) && (end == len(content) || !isWordByte(content[end])) {
			return at
		}
		from = end
	}
}

// A Hit is a line that holds a term.
type Hit struct {
	Line int
	Text []byte // of the line
	Role Role
	// InString says that it is inside a string, as a key or a label is.
	InString bool
}

// maxHits bounds the lines that are listed for one term in one file.
const maxHits = 1000

// Hits returns the lines of content that hold a term, if only weakly. No line holds a Path or a Word.
func Hits(t Term, content []byte) []Hit { return firstHits(t, content, maxHits) }

func firstHits(t Term, content []byte, most int) []Hit {
	p := compile(t)
	return p.hits(&source{content: content}, most)
}

func (p *pattern) hits(s *source, most int) []Hit {
	content := s.content
	if len(p.words) == 0 || p.Kind == Path || p.Kind == Word || !p.qualified(content) {
		return nil
	}
	var hits []Hit
	owner := sync.OnceValue(func() owner { return ownerIn(content, p.owner) })
	pivot, line, counted := p.word(p.pivot), 1, 0
	for at := indexWord(content, pivot, 0); at >= 0 && len(hits) < most; at = indexWord(content, pivot, at+len(pivot)) {
		word := span{at, at + len(pivot)}
		start, ok := p.matchAt(content, word)
		if !ok {
			continue
		}
		role, inString := p.roleOf(s, start, word), s.enclosureAt(start).isString()
		if p.owner != "" && !owner().owns(content, span{start, word.to}) {
			role = Namesake
		}
		if shown := max(start, at); len(hits) > 0 && shown < counted {
			last := &hits[len(hits)-1]
			last.Role, last.InString = max(last.Role, role), last.InString && inString
		} else {
			whole := lineAround(content, span{shown, shown}, len(content))
			line, counted = line+bytes.Count(content[counted:shown], []byte("\n")), whole.to
			hits = append(hits, Hit{line, content[whole.from:whole.to], role, inString})
		}
	}
	return hits
}

// Holds reports whether content has a sound match for a term.
func Holds(t Term, content []byte) bool { return bestHit(Hits(t, content)).Role > Comments }

// lineAround returns the line that holds a word, up to reach bytes on each side.
func lineAround(content []byte, word span, reach int) span {
	from, to := max(0, word.from-reach), min(len(content), word.to+reach)
	from += bytes.LastIndexByte(content[from:word.from], '\n') + 1
	if end := bytes.IndexByte(content[word.to:to], '\n'); end >= 0 {
		to = word.to + end
	}
	return span{from, to}
}
