package note

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"suspec-review/internal/record/markdown"
)

// This file decides whether some prose can stand by itself as a claim. A label
// cannot, nor can a piece of code, nor a sentence that needs the code below it.

// statement returns what a paragraph states, or "" if it states nothing. below are the blocks
// that follow it, and introduced is the part of them that a final colon leads to.
func statement(text, introduced string, below []markdown.Block) string {
	leadsToCode := endsInColon(text) && len(below) > 0 && below[0].Kind == markdown.Code
	switch {
	case leadsToCode && isHeadingInBold(text):
		return ""
	case !leadsToCode, isOneLine(below[0]) && !strings.HasPrefix(introduced, resumed):
		text += introduced
	case !standsAlone(text) && strings.HasPrefix(introduced, resumed):
		text += introduced
	}
	if endsInColon(text) {
		text = withoutLeadIn(oneLine(text))
	}
	if isHeadingInBold(text) || isBareLabel(text) || !hasOwnWords(text) {
		return ""
	}
	return text
}

// isOneLine reports whether a block of code is whole on one line, so that it can end a sentence.
func isOneLine(code markdown.Block) bool {
	text := strings.TrimSpace(code.Text)
	return !strings.Contains(text, "\n") && !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "//") && !strings.ContainsAny(lastRune(text), ":({[,\\")
}

// withoutLeadIn ends with a full stop a text that ends in a colon. If its last sentence means nothing without what it led to, that is dropped.
func withoutLeadIn(text string) string {
	if standsAlone(text) {
		colon := strings.LastIndexByte(text, ':')
		return text[:colon] + "." + text[colon+1:]
	}
	return strings.TrimSpace(strings.TrimSuffix(text, lastSentence(text)))
}

// pointsBelow matches the end of a sentence that the text below it completes.
var pointsBelow = regexp.MustCompile(`(?i)\b(?:this|these|so|follows|following|below|example|e\.g\.|like|as|is|are|was|were|be|with|to|by|of|in|from|via|use|run|add|and|or)[*_]*:[*_]*$`)

// standsAlone reports whether the last sentence of a text, which ends in a colon, says something by itself.
func standsAlone(text string) bool {
	last := lastSentence(text)
	return wordCount(last) >= minClaimWords && !pointsBelow.MatchString(last)
}

// sentenceEnd matches a full stop, or its like, and the blank after it. That of "e.g." is none.
var sentenceEnd = regexp.MustCompile(`(?:^.?|[^.].|\.\.)[.!?][*_]* |[。！？]`)

func lastSentence(text string) string {
	b, last := markdown.Inline(text), 0
	for start, end := range b.Prose {
		for _, stop := range sentenceEnd.FindAllStringIndex(b.Text[start:end], -1) {
			last = start + stop[1]
		}
	}
	return b.Text[last:]
}

// isHeadingInBold reports whether a paragraph is all in bold, and is no sentence.
func isHeadingInBold(text string) bool {
	return slices.ContainsFunc([]string{"**", "__"}, func(bold string) bool {
		inner, opens := strings.CutPrefix(strings.TrimSuffix(text, ":"), bold)
		inner, closes := strings.CutSuffix(inner, bold)
		return opens && closes && !strings.Contains(inner, bold) && !strings.ContainsAny(lastRune(inner), ".!?。！？")
	})
}

// isBareLabel reports whether a paragraph is a word or two, such as "Root cause".
func isBareLabel(text string) bool {
	return wordCount(text) <= 2 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' })
}

// hasOwnWords reports whether a text has any word besides its code and the label of that code.
func hasOwnWords(text string) bool {
	if strings.HasSuffix(text, "{") || strings.HasSuffix(text, ");") { // code that nobody fenced
		return false
	}
	if labels := labelsIn(text); len(labels) == 1 && !strings.Contains(labels[0].name, "`") && wordCount(labels[0].name) < 3 {
		text = labels[0].value
	}
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "*_")); unicode.IsLetter(first) {
		return true // as nearly always, so most notes are spared a second parse
	}
	b := markdown.Inline(text)
	for start, end := range b.Prose {
		if strings.ContainsFunc(b.Text[start:end], unicode.IsLetter) {
			return true
		}
	}
	return false
}

func lastRune(text string) string {
	_, size := utf8.DecodeLastRuneInString(text)
	return text[len(text)-size:]
}
