package model

import (
	"strings"

	"suspec-review/internal/text/termtext"
)

// WithheldGone is why a record is withdrawn when no file has its id any more.
const WithheldGone Withholding = "gone"

// Withdrawal tells an agent that a record which it was given is now withheld.
type Withdrawal struct {
	ID  string      `json:"id"`
	Why Withholding `json:"why"`
}

// withdrawn returns those of the inquiry's given records that would not be delivered now.
func (s screen) withdrawn() (list []Withdrawal) {
	for _, id := range s.q.Given {
		why := WithheldGone
		for _, r := range s.source.Records() {
			if r.answersTo(id) && why != "" {
				why = s.withholds(r, s.rules.Config.Packet.Drifted == ExcludeDrifted)
			}
		}
		if why != "" {
			list = append(list, Withdrawal{ID: termtext.Line(id), Why: why})
		}
	}
	return list
}

func withdrawalRemark(list []Withdrawal) string {
	named := make([]string, len(list))
	for i, w := range list {
		named[i] = w.ID + " (" + string(w.Why) + ")"
	}
	return "Withdrawn since you were given it, so rely on it no longer: " + strings.Join(named, ", ") + "."
}
