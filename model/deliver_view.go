package model

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/audience"
	"suspec-review/internal/text/phrase"
)

// AgentView returns the text that an agent which may read a record's scope finds in a
// packet, or a sentence that says why it finds none. A record that a promotion could
// make active is previewed: as promoted, if that is not nil, and else as it stands.
func AgentView(doc, promoted *Document, source RecordSource, rules *Rules) string {
	const nothing = "Agents get nothing of this record: "
	if !rules.Config.Enabled {
		return nothing + "memory is turned off (enabled: false).\n"
	}
	q := Inquiry{ID: doc.ID, Audience: audienceFor(doc.Scope)}
	it := source.Judge([]*Document{doc})[0]
	why := q.withholds(it, rules.Config.Packet)
	if why == "" {
		l := lessonOf(doc, it, rules.Config.Packet.RecordBudget)
		return (&Packet{Records: []Lesson{l}}).Text() + wholeOnRequest(l, doc, it)
	}
	text := nothing + why.explain(it) + ".\n"
	switch {
	case promoted != nil:
		doc, it = promoted, Assess(promoted.Record, rules, nil)
		text += "\nIf it is promoted as it stands, they will get:\n"
	case slices.Contains([]Withholding{WithheldUnapproved, WithheldEdited, WithheldStale, WithheldConflict}, why):
		text += "\nOnce it is approved, they will get:\n"
	default:
		return text
	}
	l := lessonOf(doc, it, rules.Config.Packet.RecordBudget)
	if l.State = StateAccepted; promoted == nil {
		l.Reviewer, l.Flags = "", nil
	}
	return text + l.text() + wholeOnRequest(l, doc, it)
}

// wholeOnRequest tells a reviewer that agents can get more than an excerpt.
func wholeOnRequest(l Lesson, doc *Document, it *Item) string {
	if !l.isExcerpt() {
		return ""
	}
	return fmt.Sprintf("\nAn agent that asks for it by its id gets every ticked section whole: about %d tokens.\n", phrase.Tokens(lessonOf(doc, it, 0).Text))
}

func audienceFor(scope string) Audience {
	switch kind, name, _ := strings.Cut(scope, ":"); kind {
	case "class":
		return Audience{Mode: audience.Ephemeral, Class: name}
	case "agent":
		return Audience{Mode: audience.InheritFresh, Agent: name}
	}
	return Audience{}
}

func (w Withholding) explain(it *Item) string {
	if w == WithheldStale && it.UnchangedSinceApproval() {
		return "it is stale, and goes only to those that ask with --include stale"
	}
	return map[Withholding]string{
		WithheldQuarantined: "it is quarantined; --include quarantined gives only its id and the reason",
		WithheldUnapproved:  "it waits for approval",
		WithheldEdited:      "it has changed since its approval",
		WithheldConflict:    "another file has its id, an entry is damaged, or its signature does not hold",
		WithheldStale:       "it is stale, and no approval of this text stands",
		WithheldDrifted:     "a source has changed or is gone (packet.drifted: exclude)",
		WithheldClosed:      "it is closed",
		WithheldUnreadable:  "its file is unreadable or half-merged",
		WithheldScope:       "no agent reads its scope, which is not common, class:NAME or agent:NAME",
	}[w]
}
