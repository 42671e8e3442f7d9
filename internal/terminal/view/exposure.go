package view

import (
	"fmt"

	"suspec-review/internal/text/phrase"
	"suspec-review/store"
)

// exposures says which quarantined records the record's proposer had been given.
func (p *page) exposures(d *store.Inspection) {
	const shown = 3
	t := p.Theme
	for _, e := range d.Exposures[:min(len(d.Exposures), shown)] {
		who, why := "conversation", ""
		if e.Run != "" {
			who = "run"
		}
		if hold := e.Quarantined.Hold; hold != nil {
			why = fmt.Sprintf(" (%s: %s)", hold.Reason, phrase.Clip(hold.Rationale, 80))
		}
		p.hang(t.Warn.Render("? "), t.Warn, fmt.Sprintf("its %s had been given %s, which is now quarantined%s", who, e.Quarantined.ID, why))
	}
	if more := len(d.Exposures) - shown; more > 0 {
		p.hang(t.Warn.Render("? "), t.Warn, "and "+phrase.Count(more, "more quarantined record"))
	}
	if d.ExposureNotice != "" {
		p.hang(t.Muted.Render("· "), t.Muted, d.ExposureNotice)
	}
}
