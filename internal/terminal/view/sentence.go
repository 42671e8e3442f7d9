package view

import (
	"regexp"
	"slices"
	"strings"

	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
)

// bold is a phrase in bold. It opens with a word, which a glob such as a/** does not.
var bold = regexp.MustCompile(`(^|\s)\*\*(\pL[^*]*)\*\*`)

func withoutBold(text string) string { return bold.ReplaceAllString(text, "$1$2") }

// bareWords returns text without its emphasis, backticks, wrapping and last full stop.
func bareWords(text string) string {
	text = strings.NewReplacer("**", "", "`", "").Replace(text)
	return strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ".")
}

func sameWords(a, b string) bool { return bareWords(a) == bareWords(b) }

// hasSentences reports whether a note's body holds a text as whole sentences. A part
// of a sentence does not count: "skip the tests" is in "never skip the tests".
func hasSentences(n *note.Note, text string) bool {
	wanted := ". " + bareWords(text) + ". "
	return slices.ContainsFunc(note.Blocks(n), func(b markdown.Block) bool { return strings.Contains(". "+bareWords(b.Text)+". ", wanted) })
}

// noteText is a note's body, made safe to print.
type noteText []markdown.Block

func newNoteText(n *note.Note) noteText {
	if n == nil {
		return nil
	}
	return lesson.SafeBlocks(n)
}

// sentenceWith returns the first sentence that holds a text, or else the first
// heading or line of code that does. It is "" if there is none.
func (n noteText) sentenceWith(text string) string {
	const maxSentence = 320 // runes
	for _, wanted := range []string{"`" + text + "`", text} {
		for _, kind := range []markdown.Kind{markdown.Paragraph, markdown.TableRow, markdown.TableHead, markdown.Heading, markdown.Code} {
			for _, b := range n {
				if at := strings.Index(b.Text, wanted); b.Kind == kind && at >= 0 {
					return phrase.Clip(strings.TrimSpace(sentenceAt(b, at, at+len(wanted))), maxSentence)
				}
			}
		}
	}
	return ""
}

// sentenceAt returns the sentence, or the line of code, that holds a part of a block.
func sentenceAt(b markdown.Block, from, to int) string {
	if b.Kind == markdown.Code {
		line, _, _ := strings.Cut(b.Text[strings.LastIndexByte(b.Text[:from], '\n')+1:], "\n")
		return line
	}
	start := 0
	for sentence := range b.Sentences {
		if sentence.Start <= from {
			start = sentence.Start
		}
		if sentence.End >= to {
			return b.Text[start:sentence.End]
		}
	}
	return b.Text[start:]
}
