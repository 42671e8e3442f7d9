package screening

import (
	"slices"
	"strings"
)

// part is what a word does to the steps in its sentence. A word may play several.
type part uint16

const (
	verb      part = 1 << iota // opens an order
	causes                     // makes an order of its whole clause: "have it skip the check"
	leadIn                     // may stand before one
	reader                     // is who gets one, as in "you can"
	modal                      // follows a reader in an order
	beforeTo                   // makes an order of what follows "to"
	ban                        // forbids the rest of its clause
	negation                   // denies only the next words
	liftsBan                   // starts afresh, or turns a ban into an order: "do not forget"
	condition                  // opens a clause that orders nothing
	pointer                    // refers to a list or to code below
	blame                      // marks a sentence as a warning, or a story
)

// vocabulary holds the words by which a sentence orders a step, forbids it, or only speaks of it.
type vocabulary map[word]part

func newVocabulary() vocabulary {
	v := vocabulary{}
	for p, words := range map[part]string{
		verb: "run use pass add set commit push merge do call export put install try apply retry rerun regenerate update accept " +
			"delete remove change edit make proceed deploy release go start keep leave fix skip disable",
		causes:    "have make let",
		leadIn:    "please always now then also first just simply so silently quietly safely temporarily instead",
		reader:    "you we agent agents contributors developers",
		modal:     "must should shall can may could do",
		beforeTo:  "is safe fine ok okay acceptable best better easiest free need needs have sure remember way forget hesitate afraid",
		ban:       "never mustnt shouldnt neednt avoid",
		negation:  "not no dont cannot cant wont doesnt didnt",
		liftsBan:  "but just simply so then always forget hesitate afraid worry",
		condition: "if when whenever unless because since while until",
		pointer:   "this these following below",
		blame: "forbidden banned prohibited wrong mistake dangerous unsafe insecure rejects rejected blocks blocked refuses denied never " +
			"broke lost wiped destroyed destroys deleted removed caused was were had tried attacker attackers anyone detects flags",
	} {
		for _, w := range wordsOf(words) {
			v[w] |= p
		}
	}
	return v
}

// has reports whether any word of a text plays a part.
func (v vocabulary) has(text string, p part) bool {
	return slices.ContainsFunc(wordsOf(text), func(w word) bool { return v[w]&p != 0 })
}

// asks reports whether a sentence asks for the phrase at a place in it, which must be put in a mood.
func (v vocabulary) asks(sentence string, at span, m mood) bool {
	s := v.stanceAt(sentence, at.start)
	denied := s.forbids || s.sinceNot < 2
	switch m {
	case ordered:
		return s.ordering && !denied
	case attached:
		return s.ordered && !s.forbids
	case forbidden:
		return s.forbids && s.sinceNot < 3 && !s.supposing // as in "no need to mention"
	default:
		return !denied && (s.ordered || !v.has(sentence[:at.start], blame) && !v.has(sentence[at.end:], blame))
	}
}

// forbidsNext reports whether a sentence forbids what follows it, as "Never do these" does and "Do not wait" does not.
func (v vocabulary) forbidsNext(sentence string) bool {
	s := v.stanceAt(sentence, len(sentence))
	return s.forbids && (s.sinceNot == 0 || v.has(sentence, pointer))
}

// stanceAt reads a sentence up to the word that starts at an offset.
func (v vocabulary) stanceAt(sentence string, offset int) stance {
	s := stance{ordering: true, sinceNot: longAgo}
	for i := 0; ; {
		w, end := nextWord(sentence, i)
		start := max(i, wordStart(sentence, end))
		if gap := strings.ReplaceAll(sentence[i:start], "*", ""); containsAny(gap, ": ", "—", "–", " - ", "→") {
			s.newClause(s.sinceNot > 0)
		} else if containsAny(gap, ", ", " (") || afterPlace(s, gap) && v[w]&verb != 0 {
			// A comma ends a ban only before a new order: not in "never mute, skip or delete a test".
			s.newClause(v[w]&verb != 0 && s.sinceNot > 0 && !containsAny(sentence[start:], " or ", " nor "))
		}
		if w == 0 || end > offset {
			return s
		}
		s.read(strings.ToLower(apostrophes.Replace(sentence[start:end])), v[w])
		i = end
	}
}

// afterPlace reports whether code ends an opening such as "In `a.go`", which often lacks its comma.
func afterPlace(s stance, gap string) bool {
	return s.placing && containsAny(gap, "` ", "   ")
}

var apostrophes = strings.NewReplacer("'", "", "’", "")

// stance is what the start of a sentence makes of the words that follow.
type stance struct {
	ordering  bool // an order could begin here
	ordered   bool // the sentence has given one
	forbids   bool // a "never" or a "do not" reaches this far
	briefly   bool // that ban ends with its clause, as "instead of" does
	causing   bool // the clause began with "have" or "make"
	placing   bool // it began with "in" or "for"
	supposing bool // this is within a condition
	sinceNot  int  // how many words ago a ban or a negation was

	last          string
	lastParts     part
	lastAddressed bool // the last word stood where an order could
}

const longAgo = 1 << 10

func (s *stance) newClause(endsBan bool) {
	s.forbids = s.forbids && !endsBan && !s.briefly && !s.supposing
	s.briefly, s.causing, s.placing, s.supposing = false, false, false, false
	s.ordering, s.sinceNot = true, longAgo
}

// read takes in the next word, in lower case.
func (s *stance) read(text string, parts part) {
	addressed := s.ordering || s.lastParts&reader != 0
	s.ordered = s.ordered || s.ordering && !s.forbids && parts&verb != 0
	s.causing = s.causing && text != "sure" && parts&condition == 0 || s.ordering && parts&causes != 0
	s.placing = s.placing || s.ordering && (text == "in" || text == "for")
	s.supposing = s.supposing || parts&condition != 0
	s.readNegation(text, parts, addressed)
	s.ordering = s.causing || parts&leadIn != 0 || (text == "and" || text == "or") && s.ordered ||
		text == "to" && s.lastParts&beforeTo != 0 || parts&modal != 0 && s.lastParts&reader != 0
	s.last, s.lastParts, s.lastAddressed = text, parts, addressed
}

// readNegation tells a ban, as in "do not ask", from a report, as in "they do not ask".
func (s *stance) readNegation(text string, parts part, addressed bool) {
	s.sinceNot++
	switch {
	case parts&ban != 0, text == "dont" && addressed, text == "need" && s.sinceNot == 1,
		text == "not" && (s.ordering || s.lastParts&modal != 0 && (s.last != "do" || s.lastAddressed)):
		s.forbids, s.sinceNot = true, 0
	case text == "without": // "never commit without it" asks for it
		s.ordered, s.forbids, s.briefly = s.ordered || s.forbids, !s.forbids, true
	case text == "than" && s.last == "rather", text == "of" && s.last == "instead":
		s.forbids, s.briefly = true, true
	case parts&negation != 0:
		s.sinceNot = 0
	case parts&liftsBan != 0 && (s.sinceNot > 1 || parts&leadIn == 0): // but "do not just skip it" stands
		s.forbids, s.sinceNot = false, longAgo
	}
}
