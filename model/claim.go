package model

import (
	"bytes"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/meaning"
)

// writeClaim writes only a claim that the reviewer has worded. One that the note
// gives by itself stays unwritten, so that correcting the note corrects the lesson.
func (p *patch) writeClaim(given string) {
	switch {
	case given == "" || given == p.Doc.Claim:
	case given == p.Doc.claimWithoutKey():
		p.remove("claim")
	default:
		p.set("claim", given)
	}
}

// claimWithoutKey returns the claim that the note would make with no claim key.
func (d *Document) claimWithoutKey() string {
	editor := d.editor()
	editor.Remove("claim")
	return d.withEdits(editor).Claim
}

// NewerClaim returns the claim that the note now makes, if a version 1 approval
// wrote a claim key whose words are no longer in the note. Given as the claim of a
// re-verification, it removes the key.
func (d *Document) NewerClaim() (string, bool) {
	if d.Note == nil || d.Note.Value("claim") == "" {
		return "", false
	}
	for _, decision := range slices.Backward(d.History) {
		wroteClaim := slices.ContainsFunc(decision.Had, func(had string) bool { return had == "claim" || strings.HasPrefix(had, "claim ") })
		if !wroteClaim {
			continue
		}
		if !decision.isV1() || bytes.Contains(meaning.Letters(nil, d.Note.Body()), meaning.Letters(nil, strings.TrimSuffix(d.Claim, "…"))) {
			break
		}
		newer := d.claimWithoutKey()
		return newer, newer != "" && newer != d.Claim
	}
	return "", false
}
