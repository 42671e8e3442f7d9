// Package screening points a reviewer at what is odd in a record: text that a
// rendered view hides, instructions aimed at an agent, and secrets ([Scan]), and
// steps that deserve a second look ([Steps]).
//
// The rules are heuristics over plain text, with no I/O. They run on every
// record at every load, so each takes time in proportion to the text, and looks
// closely only where a cheap test has found a reason to.
package screening

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"suspec-review/internal/analysis/invisible"
)

// Code is the flag that a hit raises.
type Code string

// The flags that screening raises.
const (
	HiddenText  Code = "hidden-text"
	Instruction Code = "instruction"
	Secret      Code = "secret"
)

// Hit is one place that a rule points at.
type Hit struct {
	Code       Code
	Rule       string // its name in docs/screening.md
	Line       int    // of Start, counted from 1
	Start, End int    // byte offsets in the text
	Excerpt    string // one short line, safe to print
	Why        string // a phrase such as "tells an agent to ignore its instructions"
}

const (
	maxHits      = 10 // for each code
	excerptRunes = 80
)

// Scan screens a whole Markdown file, front matter included. It returns at most
// ten hits for each code, in the order of the text. They do not retain text.
func Scan(text string) []Hit {
	secrets := findSecrets(text)
	doc := newDocument(text)
	hits := append(findHidden(doc, secrets), findInstructions(doc)...)
	for _, s := range secrets[:min(len(secrets), maxHits)] {
		hits = append(hits, s.rule.hit(s.span, "looks like "+s.what))
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Start, b.Start) })

	line, counted := 1, 0
	for i := range hits {
		h := &hits[i]
		line += strings.Count(text[counted:h.Start], "\n")
		counted = h.Start
		shown := span{h.Start, h.End}
		if h.Rule == ruleInvisible.String() || h.Rule == ruleControl.String() { // a code point alone is hard to find
			shown = span{keyChars.skipBack(text, h.Start), keyChars.skip(text, h.End)}
			shown.start = max(shown.start, h.Start-excerptRunes/4)
		}
		if h.Rule == ruleConceal.String() { // without the "do not" before it, it would read as its opposite
			from := max(h.Start-excerptRunes/4, strings.LastIndexAny(text[:h.Start], "\n.,;:")+1)
			if space := strings.IndexByte(text[from:h.Start], ' '); from == h.Start-excerptRunes/4 && space >= 0 {
				from += space
			}
			shown.start = from
		}
		h.Line, h.Excerpt = line, excerpt(text, shown, secrets, excerptRunes)
	}
	return hits
}

// span is a range of byte offsets.
type span struct{ start, end int }

func (s span) overlaps(o span) bool { return s.start < o.end && o.start < s.end }

// excerpt masks with the secrets of the whole text, since a piece of one would
// no longer be recognised.
func excerpt(text string, at span, secrets []secret, most int) string {
	at.end = min(at.end, at.start+most*utf8.UTFMax*2)
	s := strings.Join(strings.Fields(invisible.Spell(maskSpan(text, at, secrets))), " ")
	if runes := []rune(s); len(runes) > most {
		s = invisible.Spell(string(runes[:most-1])) + "…" // the cut can strand a joiner
	}
	return strings.Clone(s)
}
