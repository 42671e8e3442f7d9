package topic

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"suspec-review/internal/analysis/words"
)

// A term is the hash of a word or a name, with its kind in the low bits.
type term uint32

const (
	word      term = iota // a stem, or two characters of Chinese or Japanese
	name                  // an identifier in capitals, or one of several words, whatever its case and joints
	character             // one Chinese character, which says less than a word

	kindMask term = 3
)

func newTerm(hash uint32, kind term) term { return term(hash)&^kindMask | kind }

// Terms are the words and names of a text, counted and packed to be cached. Two bytes
// say how many passages it has. Then, in order of term, come four bytes for a term, one
// for how often it occurs, and one for how many passages hold it.
type Terms string

const (
	headerSize = 2
	entrySize  = 6
	// maxText is how much of a text is read, which bounds the cost of a huge one.
	maxText = 256 << 10
)

type entry struct {
	term            term
	count, passages int
}

// Of returns the terms of one passage.
func Of(text string) Terms {
	all := make([]term, 0, min(len(text), maxText)/5)
	for t := range scan(text) {
		all = append(all, t)
	}
	slices.Sort(all)
	var entries []entry
	for i, t := range all {
		if i == 0 || all[i-1] != t {
			entries = append(entries, entry{term: t, passages: 1})
		}
		entries[len(entries)-1].count++
	}
	return pack(entries, 1)
}

// Join returns the terms of a text from those of its passages.
func Join(parts ...Terms) Terms {
	var all, joined []entry
	passages := 0
	for _, part := range parts {
		for i := range part.len() {
			all = append(all, part.at(i))
		}
		passages += part.passages()
	}
	slices.SortFunc(all, func(a, b entry) int { return int(int64(a.term) - int64(b.term)) })
	for _, e := range all {
		if last := len(joined) - 1; last >= 0 && joined[last].term == e.term {
			joined[last].count += e.count
			joined[last].passages += e.passages
		} else {
			joined = append(joined, e)
		}
	}
	return pack(joined, passages)
}

func pack(entries []entry, passages int) Terms {
	packed := binary.LittleEndian.AppendUint16(make([]byte, 0, headerSize+entrySize*len(entries)), uint16(min(passages, 1<<16-1)))
	for _, e := range entries {
		packed = append(binary.LittleEndian.AppendUint32(packed, uint32(e.term)), byte(min(e.count, 255)), byte(min(e.passages, 255)))
	}
	return Terms(packed)
}

func (t Terms) len() int { return max(len(t)-headerSize, 0) / entrySize }

func (t Terms) passages() int {
	if len(t) < headerSize {
		return 0
	}
	return int(t[0]) | int(t[1])<<8
}

func (t Terms) at(i int) entry {
	e := t[headerSize+i*entrySize:][:entrySize]
	return entry{term(e[0]) | term(e[1])<<8 | term(e[2])<<16 | term(e[3])<<24, int(e[4]), int(e[5])}
}

// scan yields each term of a text, with its spelling. An identifier gives its words, and then itself.
func scan(text string) iter.Seq2[term, string] {
	text = text[:min(len(text), maxText)]
	return func(yield func(term, string) bool) {
		var whole []byte // the words so far of the identifier that starts at first
		first, last, parts := 0, 0, 0
		endName := func() bool {
			return parts == 0 || parts == 1 && !isCapitals(text[first:last]) || yield(newTerm(words.Hash(whole), name), text[first:last])
		}
		s := words.Scan(text)
		for w := s.Next(); len(w) > 0; w = s.Next() {
			start, end := s.Span()
			char, _ := utf8.DecodeRune(w)
			if words.StandsAlone(char) {
				before, size := utf8.DecodeLastRuneInString(text[:start])
				if !endName() || unicode.Is(unicode.Han, char) && !yield(newTerm(words.Hash(w), character), text[start:end]) ||
					words.StandsAlone(before) && !yield(newTerm(words.Hash([]byte(text[start-size:end])), word), text[start-size:end]) {
					return
				}
				parts = 0
				continue
			}
			if joint := text[last:start]; parts == 0 || joint != "" && joint != "_" && joint != "-" {
				if !endName() {
					return
				}
				whole, first, parts = whole[:0], start, 0
			}
			whole, last, parts = append(whole, w...), end, parts+1
			if len(w) > 1 && !words.IsStop(w) && !yield(newTerm(words.Hash(words.Stem(w)), word), text[start:end]) {
				return
			}
		}
		endName()
	}
}

// isCapitals recognises a constant's name, but not a word that is only stressed.
func isCapitals(word string) bool {
	return len(word) > 2 && word[0]-'A' < 26 && strings.ToUpper(word) == word &&
		!slices.Contains([]string{"NOT", "NEVER", "ALWAYS", "ONLY", "MUST", "AND", "ALL", "NOTE", "TODO"}, word)
}

// Size returns how many distinct terms a text has.
func Size(t Terms) int { return t.len() }
