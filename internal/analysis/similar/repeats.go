package similar

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// WordingKey is the same for two claims that differ only in case, punctuation,
// spacing and trivial words. It is strict, since a repeat is turned away unseen:
// every other word, number and operator must match, in order. It is empty for a
// claim with no words.
func WordingKey(claim string) string {
	var key strings.Builder
	w := wording{rest: claim}
	for token := w.next(); token != ""; token = w.next() {
		key.WriteString(token)
		key.WriteByte(' ')
	}
	return key.String()
}

// A wording yields the tokens of a claim that bear on its meaning.
type wording struct {
	rest    string
	inWord  bool // rest follows a letter or a digit
	started bool
	negated bool // a "not" is due, split from the last word
	// opensSentence is set when a sentence ends, and stays so until the caller clears it.
	opensSentence bool
}

// next returns "" at the end.
func (w *wording) next() string {
	if w.negated {
		w.negated = false
		return "not"
	}
	for {
		raw := w.token()
		isLetterA := raw == "A" && w.started // as in "plan A"
		w.started = true
		switch token := strings.ToLower(raw); {
		case isLetterA:
			return token
		case token == "a", token == "an", token == "the", token == "that",
			token == "please", token == "just", token == "really", token == "simply":
		case token == "cannot", isContraction(token):
			w.negated = true
			return positive(token)
		default:
			if n, ok := numberWord([]byte(token)); ok {
				return strconv.Itoa(n)
			}
			return token
		}
	}
}

// positive returns the verb in a negative contraction.
func positive(word string) string {
	switch verb := word[:strings.LastIndexByte(word, 'n')]; verb {
	case "ca":
		return "can"
	case "wo":
		return "will"
	default:
		return verb
	}
}

// token returns the next word, number or operator.
func (w *wording) token() string {
	for w.rest != "" {
		text, afterWord := w.rest, w.inWord
		if n := wordLength(text); n > 0 {
			w.rest, w.inWord = text[n:], true
			return text[:n]
		}
		r, size := utf8.DecodeRuneInString(text)
		w.rest, w.inWord = text[size:], false
		switch {
		case r == ' ':
		case isOperator(r, afterWord, w.rest):
			return text[:size]
		case r == '。', (r == '.' || r == ';' || r == '!') && wordLength(w.rest) == 0:
			w.opensSentence = true
		}
	}
	return ""
}

// wordLength measures the word or number that starts text, with its inner
// marks: those of "don't" and "1.5".
func wordLength(text string) int {
	for i, r := range text {
		if !isPunctuation(r) {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		rest := text[i+size:]
		inner := i > 0 && rest != "" &&
			((r == '\'' || r == '’') && rest[0]|' ' == 't' || (r == '.' || r == ',') && isDigit(text[i-1]) && isDigit(rest[0]))
		if !inner {
			return i
		}
	}
	return len(text)
}

// isOperator reports whether a mark changes the meaning, as in "x != y",
// "!ready", "-1" and ".5".
func isOperator(r rune, afterWord bool, rest string) bool {
	switch r {
	case '!':
		return strings.HasPrefix(rest, "=") || !afterWord && wordLength(rest) > 0
	case '-', '.':
		return !afterWord && rest != "" && isDigit(rest[0])
	case '%', '&':
		return true
	}
	return r != '`' && unicode.IsSymbol(r)
}
