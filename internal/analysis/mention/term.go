// Package mention checks what a note says against the code. It takes the names,
// snippets and quoted lines from a note, finds them in sources of any language,
// pins what it found, and later says what has become of it.
//
// The package does no I/O of its own. The pin format and the rules by which a
// [Term] matches are frozen, and docs/pins.md specifies both. What is taken from a
// note, and which of it is pinned, is free to improve.
package mention

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Kind says how a term is matched.
type Kind uint8

// The kinds of term.
const (
	// Name is an identifier, perhaps qualified, as in Client.Retry. A file holds it if it has each part as a word.
	Name Kind = iota
	// Literal is text that must stand as written, white space and the kind of quote aside.
	Literal
	// Path is the end of the path of a file or, with a slash after it, of a folder.
	Path
	// Word is the print of one word, in hexadecimal. It lets a pin name a word without quoting it.
	Word
	// Task is a runner and the name of a script or a target, as in "make lint". Only that runner's files hold it.
	Task
	// Value is a name and the value that its statement gives it, as in "retry_limit = 3".
	Value
)

// A Term is something to look for in the sources.
type Term struct {
	Kind Kind
	Text string
}

// WordTerm returns the term that matches the word with a print.
func WordTerm(wordPrint uint32) Term { return Term{Word, fmt.Sprintf("%08x", wordPrint)} }

// IsName reports whether the term is one name, such as an identifier or a flag, and not a piece of code.
func (t Term) IsName() bool {
	return t.Kind == Name || t.Kind == Task || t.Kind == Literal && !strings.ContainsAny(t.Text, " =(\"'")
}

// Fits reports whether a Path term names a file, or a folder that holds it.
func (t Term) Fits(file string) bool {
	if strings.HasSuffix(t.Text, "/") {
		return strings.HasPrefix(file, t.Text) || strings.Contains(file, "/"+t.Text)
	}
	rest, ok := strings.CutSuffix(file, t.Text)
	return ok && (rest == "" || rest[len(rest)-1] == '/')
}

// State is what has become of a mention since its note was written.
type State string

// The states.
const (
	Found    State = "found"    // it is in the sources
	Gone     State = "gone"     // it was there when the note was written, and is not now
	Appeared State = "appeared" // it was not there then, and is now
	Absent   State = "absent"   // it was not there then and is not now, as with a library's name
)

// Present reports whether the mention is in the sources now.
func (s State) Present() bool { return s == Found || s == Appeared }

// Weakness says in a few words why a match may be only a namesake. It is empty for a sound match.
type Weakness string

// The weaknesses.
const (
	NoOwner   Weakness = "found without its owner"
	InProse   Weakness = "found only in a string or a comment"
	OtherFile Weakness = "not in the file that the note names"
	Apart     Weakness = "found without the lines quoted with it"
)

// The bytes of a word, as two sets of bits. Every byte beyond ASCII is one too.
const (
	lowWordBytes  uint64 = 0x3ff << '0'
	highWordBytes uint64 = (1<<26-1)<<('A'-64) | 1<<('_'-64) | (1<<26-1)<<('a'-64)
)

func isWordByte(c byte) bool { return c >= 0x80 || (lowWordBytes>>c|highWordBytes>>(c-64))&1 != 0 }

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// A span is a stretch of text, from inclusive and to exclusive.
type span struct{ from, to int }

func wordsOf(text string) []span { return slices.Collect(eachWord(text)) }

func eachWord(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for i := 0; i < len(text); i++ {
			from := i
			for i < len(text) && isWordByte(text[i]) {
				i++
			}
			if i > from && !yield(span{from, i}) {
				return
			}
		}
	}
}

const printBase = 0x9E3779B1

// printOf is the polynomial hash that package anchor also uses.
func printOf(word string) uint32 {
	var sum uint32
	for i := range len(word) {
		sum = sum*printBase + uint32(word[i])
	}
	return sum
}
