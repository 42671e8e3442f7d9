package view

import (
	"regexp"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

// sentenceEnd is a full stop, or its like, and the blank after it.
var sentenceEnd = regexp.MustCompile(`[.!?][*_)"']*\s|[。！？]`)

// bold is a phrase in bold. It opens with a word, which a glob such as a/** does not.
var bold = regexp.MustCompile(`(^|\s)\*\*(\pL[^*]*)\*\*`)

func withoutBold(text string) string { return bold.ReplaceAllString(text, "$1$2") }

// bareWords returns text without its emphasis, backticks, wrapping and last full stop.
func bareWords(text string) string {
	text = strings.NewReplacer("**", "", "`", "").Replace(text)
	return strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ".")
}

func sameWords(a, b string) bool { return bareWords(a) == bareWords(b) }

// hasSentences reports whether Markdown holds a text as whole sentences. A part
// of a sentence does not count: "skip the tests" is in "never skip the tests".
func hasSentences(markdown, text string) bool {
	wanted := ". " + bareWords(text) + ". "
	for paragraph := range strings.SplitSeq(markdown, "\n\n") {
		if strings.Contains(". "+bareWords(outline.Content(strings.TrimSpace(paragraph)))+". ", wanted) {
			return true
		}
	}
	return false
}

// noteText is a note's body made safe, line by line as the file has it.
type noteText struct {
	lines []string
	kinds []outline.Line
}

func newNoteText(n *note.Note) noteText {
	if n == nil {
		return noteText{}
	}
	safe := strings.Split(termtext.Block(strings.Join(bodyLines(n, ""), "\n")), "\n")
	return noteText{lines: safe[:min(len(safe), len(n.Lines))], kinds: n.Lines}
}

// sentenceWith returns the first sentence that holds a text, or else the first
// heading or line of code that does. It is "" if there is none.
func (n noteText) sentenceWith(text string) string {
	const maxSentence = 320 // runes
	for _, wanted := range []string{"`" + text + "`", text} {
		for _, kind := range []outline.Kind{outline.Prose, outline.Heading, outline.Code} {
			for i, line := range n.lines {
				if n.kinds[i].Kind != kind || !strings.Contains(line, wanted) {
					continue
				}
				if kind == outline.Prose {
					line = sentenceIn(n.paragraphAt(i), wanted)
				}
				return phrase.Clip(strings.TrimSpace(line), maxSentence)
			}
		}
	}
	return ""
}

// paragraphAt joins the lines of the paragraph, list item or table row that line i is in.
func (n noteText) paragraphAt(i int) string {
	continues := func(i int) bool {
		return i > 0 && i < len(n.lines) && n.kinds[i].Kind == outline.Prose && n.kinds[i-1].Kind == outline.Prose &&
			!outline.IsItem(n.lines[i]) && !strings.HasPrefix(n.lines[i], "|")
	}
	first, end := i, i+1
	for continues(first) {
		first--
	}
	for continues(end) {
		end++
	}
	parts := slices.Clone(n.lines[first:end])
	for j, part := range parts {
		parts[j] = outline.Content(part)
	}
	return strings.Join(parts, " ")
}

func sentenceIn(paragraph, text string) string {
	at := max(0, strings.Index(paragraph, text))
	start := 0
	for _, stop := range sentenceEnd.FindAllStringIndex(paragraph, -1) {
		inCode := strings.Count(paragraph[start:stop[0]], "`")%2 == 1
		switch {
		case inCode || strings.HasSuffix(paragraph[:stop[0]], "e.g") || strings.HasSuffix(paragraph[:stop[0]], "i.e"):
		case stop[1] <= at:
			start = stop[1]
		case stop[0] >= at+len(text)-1:
			return paragraph[start:stop[1]]
		}
	}
	return paragraph[start:]
}
