package example

import (
	"regexp"
	"strings"
	"unicode"
)

// A label is what a heading, a lead-in or a comment says of the code that follows it.
type label uint8

const (
	unlabelled label = iota
	current          // "After", "Good"
	solution         // "Solution", "The fix"
	problem          // "Problem", "Root cause": its code is what the solution replaces
	forbidden        // "Don't", "Avoid": its code is wrong, but its prose is about the code as it is
	old              // "Before", "Wrong"
	failed           // "What didn't work": even what it calls a fix is not one
)

func (l label) showsOldCode() bool { return l >= problem }

// within returns the label of a part, inside a section with another.
func (l label) within(around label) label {
	if l == unlabelled || around == failed {
		return around
	}
	return l
}

const (
	faulty   = `old|original|previous|former|wrong|incorrect|bad|broken|buggy|naive|brittle|flawed|faulty|problematic|vulnerable|failing`
	codeNoun = `code|way|approach|example|version|implementation|pattern|usage|behaviou?r|config(uration)?|query|logic|call|line|name|api|one`
)

// labels are tried in order on all of a label's words, joined by spaces.
var labels = []struct {
	label label
	words *regexp.Regexp
}{
	{failed, whole(`(what|things that|approaches that) (didn t|did not|doesn t|does not) work|(didn t|did not) work|` +
		`(failed|rejected) (attempt|fix|approach|solution)(e?s)?|(what (we|i|was) )?tried|dead ends?|failed`)},
	{old, whole(`before( (the |this )?(fix|change|refactor(ing)?|migration))?|previously|formerly|was|removed|deleted|` +
		`(` + faulty + `)( (` + codeNoun + `)s?)?|anti ?patterns?|(doesn t|does not) work`)},
	{forbidden, whole(`(don t|do not|never|avoid)( (do|write|use))?( this)?|don ts|not this|instead of( this)?`)},
	{problem, whole(`problems?|symptoms?|bug|issue|(root )?causes?( analysis)?|what went wrong`)},
	{solution, whole(`(working )?solutions?|fix(es)?( applied)?|resolution|what worked`)},
	{current, whole(`(after|now|good|correct|right|fixed|new|better|preferred|prefer|do|use|instead|works|ok|safe)( .*)?`)},
}

func whole(words string) *regexp.Regexp { return regexp.MustCompile(`^(the )?(` + words + `)$`) }

// labelOf reads the label that opens a text, or the remark after that, as in "Attempt 1 (failed)".
func labelOf(text string) label {
	const longest = 80 // bytes
	text = text[:min(len(text), longest)]
	start := strings.IndexFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '`' })
	if start < 0 {
		start = len(text)
	}
	sign, name, rest := text[:start], text[start:], ""
	if end := labelEnd(name); end >= 0 {
		name, rest = name[:end], name[end:]
	}
	found := named(name)
	if remark, closed := strings.CutSuffix(strings.Trim(rest, "*_: "), ")"); found == unlabelled && closed {
		found = named(remark)
	}
	switch {
	case strings.ContainsAny(sign, "✅✓✔👍"):
		return current
	case found < forbidden && strings.ContainsAny(sign, "❌✗✘🚫⛔👎"):
		return forbidden
	}
	return found
}

func labelEnd(text string) int {
	end := strings.IndexAny(text, ":：(,.!*`—–")
	if dash := strings.Index(text, " - "); dash >= 0 && (end < 0 || dash < end) {
		return dash
	}
	return end
}

// named passes over a sentence, which may open with "before" or "bad" by chance.
func named(name string) label {
	const mostWords = 6
	if words := wordsOf(name); 0 < len(words) && len(words) <= mostWords {
		joined := strings.Join(words, " ")
		for _, known := range labels {
			if known.words.MatchString(joined) {
				return known.label
			}
		}
	}
	return unlabelled
}

// wordsOf returns the words of a text in lower case, without any numbers.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

var (
	announcesOld = regexp.MustCompile(`\b((` + faulty + `) (` + codeNoun + `)|used to (be|look|read|have|do)|previously|originally|(we|i) (first )?tried|` +
		`(don t|do not|never) (do|write) this|(didn t|did not|doesn t|does not) work|this (fails|failed|breaks|broke|is wrong))\b|` +
		`\b(instead of|replaced?|(changed?|went|refactored) from)( this)?$`)
	announcesNew = regexp.MustCompile(`\b(now|use|fix|fixed|new)\b|\b(with|to|by|instead|becomes)( this)?$`)
)

// leadIn reads the paragraph above a code block: its label, or a last sentence such as "The old code was:".
func leadIn(paragraph string) label {
	const longestSentence = 200 // bytes
	if own := labelOf(paragraph); own != unlabelled && own != problem {
		return own
	}
	sentence, announces := strings.CutSuffix(strings.TrimRight(paragraph, "*_ "), ":")
	if !announces {
		return unlabelled
	}
	sentence = sentence[max(0, len(sentence)-longestSentence, strings.LastIndex(sentence, ". ")):]
	if words := strings.Join(wordsOf(sentence), " "); announcesOld.MatchString(words) && !announcesNew.MatchString(words) {
		return old
	}
	return unlabelled
}
