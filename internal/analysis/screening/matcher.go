package screening

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// matcher finds patterns by their first word, in one pass over a text.
//
// A pattern is a series of choices of words, as in "skip|disable ~3 tests?". "~3" allows up to
// three other words before the next choice, "?" makes a last letter optional, and "." is the
// end of the sentence. The other words may not be a negation, which would turn the phrase around.
type matcher struct {
	byOpener  map[word][]compiled
	negations []word

	// For each ASCII byte, word*scale+add is the word so far. With the filter
	// this takes no branch on where words end, which a processor cannot predict.
	scale, add [utf8.RuneSelf]uint8
	filter     [1 << filterBits]bool
}

const filterBits = 14

func slot(w word) word { return w * 0x9E3779B97F4A7C15 >> (64 - filterBits) }

// compiled is the index of a pattern, with the choices that follow its first word.
type compiled struct {
	index   int
	choices []choice
}

type choice struct {
	gap   int
	words []word
}

func newMatcher[Row any](rows []Row, patternOf func(Row) string) *matcher {
	m := &matcher{byOpener: map[word][]compiled{}, negations: wordsOf("not never cannot isnt arent")}
	for c := range byte(utf8.RuneSelf) {
		m.scale[c], m.add[c] = factors(foldASCII(c))
	}
	for i, row := range rows {
		choices := compile(patternOf(row))
		for _, w := range choices[0].words {
			m.byOpener[w] = append(m.byOpener[w], compiled{i, choices[1:]})
			m.filter[slot(w)] = true
		}
	}
	return m
}

func factors(folded byte) (scale, add uint8) {
	switch folded {
	case separator:
		return 0, 0
	case transparent:
		return 1, 0
	}
	return 1 << letterBits, folded
}

func compile(pattern string) []choice {
	var choices []choice
	var next choice
	for field := range strings.FieldsSeq(pattern) {
		if digits, ok := strings.CutPrefix(field, "~"); ok {
			for _, d := range digits {
				next.gap = next.gap*10 + int(d-'0')
			}
			continue
		}
		for text := range strings.SplitSeq(field, "|") {
			w, _ := nextWord(text, 0)
			next.words = append(next.words, w)
			if strings.HasSuffix(text, "?") {
				w, _ = nextWord(text[:len(text)-len("s?")], 0)
				next.words = append(next.words, w)
			}
		}
		choices, next = append(choices, next), choice{}
	}
	return choices
}

// matches yields the index of each pattern that the text holds, with its place, in the order of the text.
func (m *matcher) matches(text string) iter.Seq2[int, span] {
	return func(yield func(int, span) bool) {
		for i := m.nextOpener(text, 0); i >= 0; i = m.nextOpener(text, i) {
			start := wordStart(text, i)
			opener, end := nextWord(text, start)
			i = max(i, end)
			rest := sentence{text: text[:min(len(text), i+maxPhrase)], from: i, negations: m.negations}
			for _, p := range m.byOpener[opener] {
				if end, ok := rest.follows(p.choices, 0, i); ok && !yield(p.index, span{start, end}) {
					return
				}
			}
		}
	}
}

// nextOpener returns an offset inside or at the end of the next word that may
// open a phrase, or -1.
func (m *matcher) nextOpener(text string, i int) int {
	var w word
	for i < len(text) {
		for ; i < len(text) && text[i] < utf8.RuneSelf; i++ {
			c := text[i]
			if w = w*word(m.scale[c]) + word(m.add[c]); m.filter[slot(w)] {
				return i + 1
			}
		}
		if i < len(text) {
			folded, size := fold(text[i:])
			scale, add := factors(folded)
			w, i = w*word(scale)+word(add), i+size
			if m.filter[slot(w)] {
				return i
			}
		}
	}
	return -1
}

// maxPhrase is the most bytes that a phrase may spread over.
const maxPhrase = 1024

// sentence reads the words after an opener, each once and only when asked for.
type sentence struct {
	text      string
	negations []word
	from      int
	read      int
	words     [24]word // more than the longest pattern spans
	ends      [24]int
}

func (s *sentence) word(n int) word {
	for ; s.read <= n; s.read++ {
		s.words[s.read], s.from = nextWord(s.text, s.from)
		s.ends[s.read] = s.from
	}
	return s.words[n]
}

// follows reports whether the choices match from the nth word on, and where they end. The word before it ends at from.
func (s *sentence) follows(choices []choice, n, from int) (end int, ok bool) {
	if len(choices) == 0 {
		return from, true
	}
	for last := min(n+choices[0].gap, len(s.words)-1); n <= last; n++ {
		w := s.word(n)
		if slices.Contains(choices[0].words, w) {
			if end, ok := s.follows(choices[1:], n+1, s.ends[n]); ok {
				return end, true
			}
		}
		if w == 0 || slices.Contains(s.negations, w) {
			break
		}
	}
	return 0, false
}
