package model

import (
	"sync"

	"suspec-review/internal/analysis/topic"
)

// screen says which listed records the asker may have. A hook asks this at every
// step, so sources and other records are consulted only if they could withhold one.
type screen struct {
	q      *Inquiry
	source RecordSource
	rules  *Rules
	// holders counts the records that have each id, and each wording.
	holders func() map[string]int
}

func newScreen(q *Inquiry, source RecordSource, rules *Rules) screen {
	return screen{q, source, rules, sync.OnceValue(func() map[string]int {
		holders := make(map[string]int, 2*len(source.Records()))
		for _, r := range source.Records() {
			holders[r.ID]++
			holders[r.Wording]++
		}
		return holders
	})}
}

// withholds judges a record by its file and its twins and, if asked to, by its sources.
func (s screen) withholds(r *Record, bySources bool) Withholding {
	config := s.rules.Config.Packet
	why := s.q.withholds(Assess(r, s.rules, &Facts{}), config)
	if why != "" || !bySources && s.holders()[r.ID] == 1 && s.holders()[r.Wording] == 1 {
		return why
	}
	doc := s.source.Read(r.Path)
	if doc == nil {
		return WithheldGone
	}
	return s.q.withholds(s.source.Judge([]*Document{doc})[0], config)
}

// readable returns the terms of the approved records that the asker may have, and why it may not have the others.
func (s screen) readable() (terms []topic.Terms, withheld map[*Record]Withholding) {
	withheld = map[*Record]Withholding{}
	for _, r := range s.source.Records() {
		if r.Terms == "" {
			continue
		}
		if why := s.withholds(r, false); why != "" {
			withheld[r] = why
		} else {
			terms = append(terms, r.Terms)
		}
	}
	return terms, withheld
}
