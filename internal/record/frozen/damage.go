package frozen

import (
	"slices"
	"strings"
	"time"

	"suspec-review/internal/record/frozen/meaning"
	"suspec-review/internal/record/frozen/outline"
)

// Damage is text that looks like an entry and cannot be read as one.
type Damage struct {
	Line int
	// Digest names it in a decision that is made over it. No formatter changes it.
	Digest string
	// Quarantine says that it may have started or kept a quarantine, which then holds.
	Quarantine bool
}

// Damage looks at each run of lines that no well-formed entry covers. decidedOver
// reports whether some decision was made over the damage with a digest.
func (f File) Damage(decidedOver func(digest string) bool) []Damage {
	n := f.Note
	if n.HistoryEnd() < 0 && !strings.Contains(n.Text, "decision:") {
		return nil
	}
	var found []Damage
	inEntry, inHistory := f.EntryLines(), false
	isText := func(i int) bool {
		kind := n.Lines[i].Kind
		return !inEntry[i] && !isBlank(n.Lines[i]) && kind != outline.FrontMatter && kind != outline.Heading && !n.IsHistoryHeading(i)
	}
	for i := 0; i < len(n.Lines); i++ {
		first, start := n.Lines[i], i
		if inHistory = outline.InHistory(first, inHistory); !isText(i) {
			continue
		}
		for i+1 < len(n.Lines) && isText(i+1) && n.Lines[i+1].Kind == first.Kind && !opensEntry(n.Lines[i+1].Text) {
			i++
		}
		text := n.Text[first.Start:n.Lines[i].End]
		if !inHistory && !strings.Contains(text, "decision:") {
			continue
		}
		if text = strings.Join(strings.Fields(text), " "); !f.looksLikeEntry(text, inHistory) {
			continue
		}
		damage := Damage{Line: start + 1, Digest: Digest(string(meaning.Letters(nil, text)), IDDigits)}
		damage.Quarantine = containsAny(text, "do=quarantine", Dash+"quarantined", "from=quarantined", " reason=")
		// A fence in the note may quote an entry. One that was left open has swallowed a
		// real entry, and only the decision that closed it remembers that.
		quoted := first.Kind == outline.Code && !inHistory && n.Closer == ""
		if !quoted || decidedOver(damage.Digest) {
			found = append(found, damage)
		}
	}
	return found
}

// opensEntry reports whether a line is an item that starts with a time as entries spell it.
func opensEntry(line string) bool {
	text, _ := item(line)
	stamp, _, _ := strings.Cut(text, " ")
	if len(stamp) != len("2006-01-02T15:04:05Z") {
		return false
	}
	_, err := time.Parse(time.RFC3339, stamp)
	return err == nil
}

func (f File) looksLikeEntry(text string, inHistory bool) bool {
	if !inHistory {
		return containsAny(text, "- decision: `v", "* decision: `v", "+ decision: `v") && strings.Contains(text, " do=")
	}
	var head Entry
	first, _ := item(text)
	return opensEntry(text) && head.readHead(first, f.vocabulary) ||
		containsAny(text, "decision: `", " record=", " pin: `", " names: `", " signature: `") || strings.Contains(text, " id=") && strings.Contains(text, " do=")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
