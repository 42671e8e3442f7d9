package filter

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/sahilm/fuzzy"
)

// What a word scores, by where it is found.
const (
	inText        = 1
	bestScattered = 200
	inPath        = 500
	inside        = 4000 // the title or the id contains it
	atWordStart   = 100  // added to inside
	atWordEnd     = 50   // added to atWordStart
)

// word is one term to look for, in lower case.
type word struct {
	text   []byte
	quoted bool
	// Bit i of places[b] is set when text[i] is b. It is nil for a word that
	// must occur exactly.
	places *[256]uint64
}

func newWord(text string, exact bool) word {
	w := word{text: []byte(text), quoted: exact}
	if !exact && len(text) < 64 {
		w.places = new([256]uint64)
		for i, b := range w.text {
			w.places[b] |= 1 << i
		}
	}
	return w
}

// index finds the word in text, at the start of a word there if it can.
func (w word) index(text []byte) int {
	first := bytes.Index(text, w.text)
	for at := first; at >= 0; {
		if startsWord(text, at) {
			return at
		}
		next := bytes.Index(text[at+1:], w.text)
		if next < 0 {
			break
		}
		at += 1 + next
	}
	return first
}

// scoreInside returns 0 when text does not contain the word.
func (w word) scoreInside(text []byte) int {
	at := w.index(text)
	switch end := at + len(w.text); {
	case at < 0:
		return 0
	case !startsWord(text, at):
		return inside
	case end < len(text) && isWordByte(text[end]):
		return inside + atWordStart
	}
	return inside + atWordStart + atWordEnd
}

// abbreviates reports whether the word is a subsequence of text that enters
// each word of text by its first letter, as "rfnd" and "rtlim" do in "refund
// retry limit", and where that subsequence ends. Other subsequences match too much.
// Bit i of a state says that i bytes have matched, so one pass tries every way.
func (w word) abbreviates(text []byte) (end int, ok bool) {
	if w.places == nil {
		return 0, false
	}
	var inThisWord, anywhere uint64 = 0, 1
	for i, b := range text {
		from := inThisWord
		if startsWord(text, i) {
			from, inThisWord = anywhere, 0
		}
		inThisWord |= (from & w.places[b]) << 1
		if anywhere |= inThisWord; anywhere>>len(w.text) != 0 {
			return i + 1, true
		}
	}
	return 0, false
}

// scattered matches the word fuzzily against the shortest run of words in text
// that it abbreviates. Offsets in the match are relative to start.
func (w word) scattered(text []byte) (match fuzzy.Match, start int, ok bool) {
	end, ok := w.abbreviates(text)
	if !ok {
		return fuzzy.Match{}, 0, false
	}
	const reach = 256 // bounds the search for a later start in a huge title
	for at := end - len(w.text); at > max(0, end-reach); at-- {
		if text[at] == w.text[0] && startsWord(text, at) {
			if _, ok := w.abbreviates(text[at:end]); ok {
				start = at
				break
			}
		}
	}
	matches := fuzzy.FindNoSort(string(w.text), []string{string(text[start:end])})
	if len(matches) == 0 {
		return fuzzy.Match{}, 0, false
	}
	return matches[0], start, true
}

// Offsets returns the byte offsets of the characters in title that the query's
// words match, in order.
func (q Query) Offsets(title string) []int {
	folded := fold(nil, title)
	matched := make([]bool, len(folded))
	for _, w := range q.words {
		if at := w.index(folded); at >= 0 {
			for i := range w.text {
				matched[at+i] = true
			}
		} else if match, start, ok := w.scattered(folded); ok {
			for _, i := range match.MatchedIndexes {
				matched[start+i] = true
			}
		}
	}
	// Folding keeps the count of characters, but not their length in bytes.
	var offsets []int
	at := 0
	for offset, r := range title {
		if matched[at] {
			offsets = append(offsets, offset)
		}
		at += utf8.RuneLen(unicode.ToLower(r))
	}
	return offsets
}

// fold writes text in lower case over buffer, to spare an allocation a record.
func fold(buffer []byte, text string) []byte {
	buffer = slices.Grow(buffer[:0], len(text))[:len(text)]
	for i := range len(text) {
		b := text[i]
		if b >= utf8.RuneSelf {
			buffer = buffer[:i]
			for _, r := range text[i:] {
				buffer = utf8.AppendRune(buffer, unicode.ToLower(r))
			}
			break
		}
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		buffer[i] = b
	}
	return buffer
}

// startsWord counts each character of three bytes or more as a word, since
// Chinese and Japanese are written without spaces.
func startsWord(text []byte, i int) bool {
	return i == 0 || !isWordByte(text[i-1]) || text[i] >= 0xE0 || text[i] < utf8.RuneSelf && !isWordByte(text[i])
}

func isWordByte(b byte) bool {
	return b-'a' < 26 || b-'0' < 10 || b >= utf8.RuneSelf
}
