package model

import (
	"fmt"
	"slices"

	"suspec-review/internal/record/frozen"
)

// Damage is text that looks like an entry and cannot be read as one.
type Damage = frozen.Damage

// openDamage returns the damage that no reviewer has decided over. A possible
// quarantine takes a release, or another decision that holds the record.
func (it *Item) openDamage() []Damage {
	if len(it.Damage) == 0 {
		return nil
	}
	seen, lifted := map[string]bool{}, map[string]bool{}
	for i := range it.History {
		if d := &it.History[i]; !it.is(i, undone|setAside) {
			for _, digest := range d.Over {
				seen[digest], lifted[digest] = true, lifted[digest] || d.Verb == Release || d.holds()
			}
		}
	}
	// A version 1 decision lists no damage, but its hash covers the text that it was made over.
	seenByV1 := it.Latest != nil && it.Latest.isV1() && it.Matches(it.Latest)
	return slices.DeleteFunc(slices.Clone(it.Damage), func(d Damage) bool {
		return lifted[d.Digest] || !d.Quarantine && (seen[d.Digest] || seenByV1)
	})
}

// maxDamageFlags keeps a history that is damaged throughout from burying the other flags.
const maxDamageFlags = 20

func (it assessor) checkDamage() {
	for n, damage := range it.openDamage() {
		detail := fmt.Sprintf("the entry on line %d cannot be read; restore it from git, or decide again", damage.Line)
		if damage.Quarantine {
			it.State = StateQuarantined
			detail = fmt.Sprintf("the entry on line %d cannot be read, and the quarantine in it holds; restore it from git, or decide again", damage.Line)
		}
		if n < maxDamageFlags {
			it.Flags = append(it.Flags, Flag{Code: DamagedEntry, Detail: detail, Line: damage.Line})
		}
	}
}
