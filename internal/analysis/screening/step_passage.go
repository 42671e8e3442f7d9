package screening

import (
	"strings"

	"suspec-review/internal/record/markdown"
)

// passage is a block of prose or a line of code, in which steps are sought.
type passage struct {
	text string
	// plain is the text with blanks for what would mislead a pattern, so it has the same offsets.
	plain   string
	inCode  func(offset int) bool
	lineAt  func(offset int) int // counted from 0
	isWrong func() bool          // the note shows it as old or wrong
}

func prosePassage(b markdown.Block, isWrong func() bool) passage {
	inSpan := func(offset int) bool {
		return covers(len(b.Spans), func(k int) span { return span{b.Spans[k].Start, b.Spans[k].End} }, offset)
	}
	plain := withoutInnerStops(b.Text, inSpan)
	for _, s := range b.Spans {
		// The words of a path say nothing, and would part a verb from its object.
		if strings.Contains(s.Value, "/") && !containsAny(s.Value, " ", "=", "://") {
			copy(plain[s.Start:], strings.Repeat(" ", s.End-s.Start))
		}
	}
	return passage{b.Text, string(plain), inSpan, b.LineAt, isWrong}
}

func codePassage(line string, number int, isWrong func() bool) passage {
	always := func(int) bool { return true }
	return passage{line, string(withoutInnerStops(line, always)), always, func(int) int { return number }, isWrong}
}

// withoutInnerStops blanks the punctuation that only seems to end a sentence: that in code, and after "e.g".
func withoutInnerStops(text string, inCode func(offset int) bool) []byte {
	plain := []byte(text)
	for i, c := range plain {
		if !alnum.has(c) && c != ' ' && endsSentence(text, i) && (hasSuffixFold(text[:i], "e.g") || hasSuffixFold(text[:i], "i.e") || inCode(i)) {
			plain[i] = ' '
		}
	}
	return plain
}

func (p *passage) sentenceAround(at span) span {
	whole := at
	for whole.start > max(0, at.start-stepReach) && !endsSentence(p.plain, whole.start-1) {
		whole.start--
	}
	for whole.end < min(len(p.plain), at.end+stepReach) && !endsSentence(p.plain, whole.end) {
		whole.end++
	}
	return whole
}

// leadIn returns the last sentence, if it ends in a colon.
func (p *passage) leadIn() string {
	text, leads := strings.CutSuffix(strings.TrimRight(p.plain, "*_ "), ":")
	if !leads {
		return ""
	}
	return text[p.sentenceAround(span{len(text), len(text)}).start:]
}

// quote returns a sentence, from as far back as leaves the phrase in sight.
func (p *passage) quote(whole, phrase span) string {
	const lead = stepRunes / 3
	// A secret is known only when whole, so it is sought a little beyond the sentence.
	from := max(0, whole.start-stepReach)
	text := window(p.text, from, whole.end-from+stepReach)
	shown, cut := span{whole.start - from, whole.end - from}, ""
	if start := phrase.start - from - lead; shown.end-shown.start > stepRunes && start > shown.start {
		shown.start, cut = start+strings.IndexByte(text[start:start+lead], ' ')+1, "…"
	}
	return cut + strings.TrimPrefix(excerpt(text, shown, findSecrets(text), stepRunes), "** ")
}
