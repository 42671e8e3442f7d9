package pane

import "time"

// Burst follows keys that come with no pause between them. A reviewer who is still
// typing, or holding a key down, has not read what the screen has just said.
// The zero Burst is over.
type Burst struct{ lastKey time.Time }

// pause is longer than a held key waits before it repeats.
const pause = time.Second

// Extend begins the burst, or keeps it going.
func (b *Burst) Extend(now time.Time) { b.lastKey = now }

// Takes is told of a key, and reports whether it is part of the burst. The first key
// after a pause ends the burst, unless it is held.
func (b *Burst) Takes(now time.Time, held bool) bool {
	if b.lastKey.IsZero() || !held && now.Sub(b.lastKey) >= pause {
		*b = Burst{}
		return false
	}
	b.Extend(now)
	return true
}
