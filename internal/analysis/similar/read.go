package similar

import (
	"path"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"suspec-review/internal/analysis/words"
)

// How much of a record is read. A claim is a sentence or a paragraph.
const (
	maxText    = 4 << 10
	maxTerms   = 120
	maxNumbers = 16
	maxDigits  = 24
)

// A reader gathers the terms and numbers of a claim, and then of its title.
type reader struct {
	terms     [maxTerms]term // distinct, in order of first appearance
	n         int
	seen      signature // of the terms, to save most searches for a repeat
	numbers   []string
	denials   int       // clauses that were negative
	condition condition // the last one stated
	inTitle   bool

	clause     int  // where the current clause's terms start
	spoken     bool // it has a term, even if a repeated one
	negative   bool
	supposed   bool // it is a condition
	afterTo    bool
	afterLabel bool
	afterTerm  bool // the last word was a term, not a helper such as "does"
	spelled    int  // the number that the last word spelled, if any
}

func (r *reader) read(text string) {
	inCode := false
	for field := range strings.FieldsSeq(text[:min(len(text), maxText)]) {
		ticks := strings.Count(field, "`")
		for part := range strings.SplitSeq(field, "—") {
			r.field(part, inCode || ticks > 0)
		}
		inCode = inCode != (ticks%2 == 1)
	}
	r.endClause()
}

// field reads one run of text between spaces.
func (r *reader) field(field string, inCode bool) {
	rest := strings.TrimLeftFunc(field, isPunctuation)
	core := strings.TrimRightFunc(rest, isPunctuation)
	before, after := field[:len(field)-len(rest)], rest[len(core):]
	if key, value, ok := strings.Cut(core, "="); ok { // a setting: its value may be a number
		r.field(before+key, true)
		r.field(value+after, true)
		return
	}
	labelled := r.afterLabel || strings.HasSuffix(before, "#")
	r.afterLabel = false
	number, unit, isQuantity := quantity(core)
	switch {
	case isQuantity && (!labelled || unit != ""):
		if strings.HasSuffix(before, "-") {
			number = "-" + number
		}
		r.number(number)
		r.prose(unit)
	case isContraction(core):
		r.negative, r.afterTerm = !r.negative, false
	case core == "true", core == "false":
		r.prose(core)
	case inCode, isQuantity, isName(core), strings.HasSuffix(before, "--"):
		r.name(core)
	default:
		r.prose(core)
	}
	if core == "" && !inCode || strings.ContainsAny(after, ".,;:!?") {
		r.endClause()
	}
}

// name reads an identifier or a path. Every part of one counts.
func (r *reader) name(text string) {
	r.spelled = 0
	flag := named
	if file, line, ok := strings.Cut(text, ":"); ok && line != "" && isDigit(line[0]) && strings.Contains(file, ".") {
		text = file
	}
	if r.inTitle && strings.ContainsAny(text, "0123456789") {
		flag = 0 // a serial number, most likely
	}
	if !isPath(text) {
		flag |= worded
	}
	s := words.Scan(text)
	for word := s.Next(); len(word) > 0; word = s.Next() {
		r.add(words.Stem(word), flag)
	}
}

func (r *reader) prose(text string) {
	s := words.Scan(text)
	for word := s.Next(); len(word) > 0; word = s.Next() {
		if n, ok := numberWord(word); ok {
			r.spell(n)
			continue
		}
		r.spelled = 0
		r.afterLabel = isLabel(word)
		f := r.functionHere(word)
		r.afterTerm, r.afterTo = false, string(word) == "to"
		switch {
		case f == negator:
			r.negative = !r.negative
		case f == joiner, f == contrast:
			r.endClause()
			r.negative = r.negative != (f == contrast)
		case f == supposer, f == excepter:
			r.endClause()
			r.supposed, r.negative = true, r.negative != (f == excepter)
		case f == content && !words.IsStop(word):
			stem := words.Stem(word)
			if same, opposite := canonical(stem); same != "" {
				stem = append(stem[:0], same...)
				r.negative = r.negative != opposite
			}
			r.add(stem, worded)
		}
	}
}

// functionHere is functionOf for the words whose part depends on what they follow.
func (r *reader) functionHere(word []byte) function {
	switch {
	case r.afterTerm && string(word) == "not": // "tabs not spaces"
		return contrast
	case r.afterTo && string(word) == "avoid" && r.n-r.clause >= minTerms: // a purpose, not a ban
		return joiner
	}
	return functionOf(word)
}

func (r *reader) add(stem []byte, flags term) {
	r.spoken, r.afterTerm = true, true
	t := term(words.Hash(stem)).id()
	if r.seen.has(t) {
		for i, old := range r.terms[:r.n] {
			if old.id() == t {
				r.terms[i] |= flags
				return
			}
		}
	}
	if r.n < maxTerms {
		r.terms[r.n] = t | flags
		r.n++
		r.seen.add(t)
	}
}

// spell reads a number word, joining it to the last in "twenty-five" and
// "two hundred".
func (r *reader) spell(n int) {
	if last := r.spelled; len(r.numbers) > 0 && last > 0 && (n >= 100 && last < n || last >= 20 && last%10 == 0 && n < last) {
		r.numbers = r.numbers[:len(r.numbers)-1]
		if n > last {
			n *= last
		} else {
			n += last
		}
	}
	r.number(strconv.Itoa(n))
	r.spelled = n
}

func (r *reader) number(n string) {
	if len(r.numbers) < maxNumbers {
		r.numbers = append(r.numbers, n)
	}
}

// endClause marks the terms of a negative clause. A negation with nothing to
// deny yet, as in "never, ever", is carried on.
func (r *reader) endClause() {
	r.spelled, r.afterLabel = 0, false
	if !r.spoken {
		return
	}
	switch {
	case r.supposed && r.negative:
		r.condition = ifNot
	case r.supposed:
		r.condition = ifSo
	case r.negative:
		r.denials++
		for i := r.clause; i < r.n; i++ {
			r.terms[i] |= denied
		}
	}
	r.clause, r.spoken, r.negative, r.supposed = r.n, false, false, false
}

// quantity splits text such as "1,000", "2.5s" or "30-second".
func quantity(text string) (number, unit string, ok bool) {
	if text == "" || !isDigit(text[0]) {
		return "", "", false
	}
	suffix := strings.TrimLeft(text, "0123456789.,_")
	number = text[:len(text)-len(suffix)]
	if word, hyphenated := strings.CutPrefix(suffix, "-"); hyphenated {
		unit, ok = word, !isName(word)
	} else {
		unit, ok = unitOf(strings.ToLower(suffix))
	}
	number = strings.ReplaceAll(strings.ReplaceAll(number, ",", ""), "_", "")
	return number, unit, ok && len(number) <= maxDigits
}

// isName reports whether text looks like code, not like a word.
func isName(text string) bool {
	for i := range len(text) {
		c := text[i]
		if isDigit(c) || c == '_' || c == '/' || c == '\\' || c == ':' || c == '.' && len(text) > len("e.g") ||
			i > 0 && 'A' <= c && c <= 'Z' && 'a' <= text[i-1] && text[i-1] <= 'z' {
			return true
		}
	}
	return false
}

// isPath reports whether a name has a folder, or ends as a file's name does.
func isPath(name string) bool {
	name, _, _ = strings.Cut(name, "#")
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return strings.ContainsAny(name, `/\`) || extension != "" && len(extension) <= len("java") && extension[0] >= 'a' && extension == strings.ToLower(extension)
}

func isContraction(text string) bool {
	tail := func(s string) bool { return len(text) > len(s) && strings.EqualFold(text[len(text)-len(s):], s) }
	return tail("n't") || tail("n’t")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isPunctuation(r rune) bool {
	if r < utf8.RuneSelf {
		return byte(r|' ')-'a' >= 26 && !isDigit(byte(r))
	}
	return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
}
