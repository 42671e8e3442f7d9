package render

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/text/termtext"
)

// Mark is a text to pick out wherever a document quotes it as code.
type Mark struct {
	Text  string
	Style lipgloss.Style
	// Sign is one cell, so that the mark does not rely on colour. It follows the
	// text or, for a whole line of a code block, stands in the gutter.
	Sign string
	// Inner also picks the text out of a line of a code block, and out of a longer mark.
	Inner bool
	// Quiet leaves the sign out in those places, where it could be taken for the whole line's.
	Quiet bool
	// Bare also picks the text out of prose and of link targets, as a citation needs.
	Bare bool
}

// Marked is a painted document that knows where its parts came from.
type Marked struct {
	Lines []string
	// Source holds, for each line, the source line on which its block begins, counted from 1.
	Source []int
	// Spots holds where each mark first appears, by its index. One that never does is absent.
	Spots map[int]Spot
}

// Positions are only known after wrapping, so marks and blocks carry a tag
// through the layout. A tag looks like a style, so it takes no room, and safe
// text cannot forge one. [untag] takes the tags out again.
const (
	markTag  = "\x1b[?"
	signTag  = "\x1b[<"
	blockTag = "\x1b[="
)

func tag(kind string, number int) pen { return pen(kind + strconv.Itoa(number) + "m") }

// cutTag takes a tag out of styled text, and returns its number.
func cutTag(styled, kind string) (rest string, number int) {
	before, after, found := strings.Cut(styled, kind)
	if !found {
		return styled, 0
	}
	digits, after, _ := strings.Cut(after, "m")
	number, _ = strconv.Atoi(digits)
	return before + after, number
}

func untag(rows []string) Marked {
	m := Marked{Lines: rows, Source: make([]int, len(rows)), Spots: map[int]Spot{}}
	block := 1
	for y, row := range rows {
		for strings.Contains(row, blockTag) { // A nested block's tag comes last, and wins.
			row, block = cutTag(row, blockTag)
		}
		if strings.Contains(row, markTag) || strings.Contains(row, signTag) {
			row = m.locate(row, y)
		}
		rows[y], m.Source[y] = row, block
	}
	return m
}

// locate records the marks on row y, and returns the row without their tags.
func (m Marked) locate(row string, y int) string {
	var clean strings.Builder
	x := 0
	for _, s := range parseSpans(row) {
		style, _ := cutTag(string(s.pen), signTag)
		end := x + ansi.StringWidth(s.text)
		for strings.Contains(style, markTag) { // An inner mark has the outer one's tag too.
			var index int
			style, index = cutTag(style, markTag)
			if spot, seen := m.Spots[index]; !seen {
				m.Spots[index] = Spot{Line: y, From: x, To: end}
			} else if spot.Line == y && spot.To == x {
				m.Spots[index] = Spot{Line: y, From: spot.From, To: end}
			}
		}
		clean.WriteString(pen(style).paint(s.text))
		x = end
	}
	return clean.String()
}

// HasWord reports whether a word stands in a text, and not as part of a longer word.
func HasWord(text, word string) bool { return word != "" && indexWord(text, word, 0) >= 0 }

// Quote paints a sentence behind a bar, with one text in it picked out.
func (t Theme) Quote(sentence, text string, width int) []string {
	plain, bar := penOf(t.Text.Italic(t.styled)), t.Accent.Render("▎")+" "
	sentence = termtext.Line(sentence)
	spans := []span{{plain, sentence}}
	if before, after, found := strings.Cut(sentence, text); found {
		spans = []span{{plain, before}, {penOf(t.Selected), text}, {plain, after}}
	}
	return wrap(spans, width, bar, bar)
}
