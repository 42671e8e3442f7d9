// Package words reduces text to terms, so that "retried", "Retries" and the
// "retry" in retryLimit are one thing to both search and duplicate detection.
// Its rules are for English; other languages match on whole words.
package words

import (
	"unicode"
	"unicode/utf8"
)

// maxWord is how many bytes of a word count.
const maxWord = 32

// A Scanner splits text at anything but letters and digits, and within
// camelCase. In scripts written without spaces, each character is a word.
type Scanner struct {
	text  string
	at    int
	start int // of the last word
	buf   [maxWord + utf8.UTFMax]byte
}

// Scan returns a Scanner over text.
func Scan(text string) Scanner { return Scanner{text: text} }

// Next returns the next word in lower case, or nothing at the end. The caller
// may change it; the next call overwrites it.
func (s *Scanner) Next() []byte {
	text, i, n := s.text, s.at, 0
	for ; i < len(text); i++ {
		if n == 0 {
			s.start = i
		}
		c := text[i]
		switch {
		case isLower(c) || c-'0' < 10:
		case isUpper(c):
			if n > 0 && startsHump(text, i) {
				s.at = i
				return s.buf[:n]
			}
			c += 'a' - 'A'
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[i:])
			letter := unicode.IsLetter(r) || unicode.IsNumber(r) || n > 0 && unicode.IsMark(r)
			alone := letter && StandsAlone(r)
			if n > 0 && (alone || !letter) {
				s.at = i
				return s.buf[:n]
			}
			if letter && n < maxWord {
				n += utf8.EncodeRune(s.buf[n:], unicode.ToLower(r))
			}
			i += size - 1
			if alone {
				s.at = i + 1
				return s.buf[:n]
			}
			continue
		case n > 0:
			s.at = i
			return s.buf[:n]
		default:
			continue
		}
		if n < maxWord {
			s.buf[n] = c
			n++
		}
	}
	s.at = i
	return s.buf[:n]
}

// Span returns where the last word is in the text.
func (s *Scanner) Span() (start, end int) { return s.start, s.at }

// StandsAlone reports whether a character is of a script that is written without spaces.
func StandsAlone(r rune) bool {
	return r >= 0x2E80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

// startsHump reports whether the capital at text[i] starts a word, as in
// retryLimit and HTTPServer, but not in URLs.
func startsHump(text string, i int) bool {
	return isLower(text[i-1]) || i+2 < len(text) && isLower(text[i+1]) && isLower(text[i+2])
}

func isLower(c byte) bool { return c-'a' < 26 }
func isUpper(c byte) bool { return c-'A' < 26 }

// Hash returns a well-mixed hash of a word, the same in every process.
func Hash(word []byte) uint32 {
	h := uint64(len(word))
	for _, c := range word {
		h = (h ^ uint64(c)) * 0x100000001b3
	}
	return uint32((h ^ h>>29) * 0x9e3779b97f4a7c15 >> 32)
}

// IsStop reports whether a word is too common to say what a text is about.
func IsStop(word []byte) bool {
	switch string(word) {
	case "a", "an", "the", "this", "that", "these", "those", "it", "its", "s", "t",
		"i", "we", "our", "you", "your", "they", "them", "their", "there",
		"is", "are", "was", "were", "be", "been", "being", "has", "have", "had", "do", "does", "did",
		"can", "could", "may", "might", "must", "shall", "should", "will", "would",
		"and", "or", "but", "so", "if", "then", "than", "as", "also",
		"at", "by", "for", "from", "in", "into", "of", "on", "to", "with",
		"how", "what", "when", "where", "which", "who", "why":
		return true
	}
	return false
}
