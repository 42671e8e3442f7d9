package model

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// DeliveryPlan says which of the record's text a packet holds, given a choice of sections.
func (d *Document) DeliveryPlan(choice lesson.Choice, config PacketConfig) lesson.Plan {
	if d.Note == nil {
		return lesson.Plan{}
	}
	return lesson.New(d.Note, lesson.Options{Choice: choice, Budget: config.RecordBudget, Title: d.Title})
}

// SectionChoice returns the sections that the last approval ticked in and out. Where
// branches left several approvals last, a section goes out only if all of them agree.
func (it *Item) SectionChoice() lesson.Choice {
	last := it.LastApproval()
	if last == nil {
		return lesson.Choice{}
	}
	choice := last.choice()
	for _, other := range it.beside {
		choice = choice.Within(other.choice())
	}
	return choice
}

func (d *Decision) choice() lesson.Choice {
	return lesson.Choice{Deliver: d.Delivered, Omit: d.Omitted, DeliverIDs: d.DeliveredIDs, OmitIDs: d.OmittedIDs}
}

// ChooseSections finds the sections of a standing choice in the record as it is now, and adds those that a reviewer names.
func (d *Document) ChooseSections(standing lesson.Choice, deliver, omit []string) lesson.Chosen {
	if len(deliver)+len(omit) == 0 && standing.IsEmpty() {
		return lesson.Chosen{}
	}
	return d.DeliveryPlan(lesson.Choice{}, PacketConfig{}).Choose(standing, deliver, omit)
}

// chooseSections gives an approval its ticks, and says why they cannot be.
func (p *patch) chooseSections(next *Document, r Request) (objections []Objection) {
	chosen := next.ChooseSections(p.Item.SectionChoice(), r.Deliver, r.Omit)
	p.entry.Delivered, p.entry.Omitted, p.entry.DeliveredIDs, p.entry.OmittedIDs = chosen.Deliver, chosen.Omit, chosen.DeliverIDs, chosen.OmitIDs
	for _, err := range chosen.DeliverErrors {
		objections = append(objections, FieldDeliver.Objection(err.Error()))
	}
	for _, err := range chosen.OmitErrors {
		objections = append(objections, FieldOmit.Objection(err.Error()))
	}
	for _, name := range chosen.Lost {
		objections = append(objections, FieldDeliver.Objection(fmt.Sprintf(
			"the section %q was ticked out, and cannot be found; tick out what it has become or, if it is gone, tick it in", name)))
	}
	if len(chosen.Omit) > 0 && next.DeliveryPlan(chosen.Choice, PacketConfig{}).Text == "" && next.Note.Value("claim", "description") == "" {
		objections = append(objections, FieldOmit.Objection("with those sections ticked out, agents would get nothing"))
	}
	return objections
}

// shownNote is a note without the sections that its reviewer ticked out. All that an
// agent is told of a record's text is read from it.
type shownNote struct {
	*note.Note
	whole         *note.Note
	title, claim  string
	claimInferred bool
	partial       bool // a section is ticked out
	// mayTell reports whether an agent may be told of something that the note cites or mentions.
	mayTell func(subject string) bool
}

func shownOf(r *Record, n *note.Note, choice lesson.Choice) shownNote {
	shown := shownNote{Note: n, whole: n, title: r.Title, claim: r.Claim, claimInferred: r.ClaimInferred, partial: len(choice.Omit)+len(choice.OmitIDs) > 0}
	shown.mayTell = func(string) bool { return true }
	if shown.partial {
		shown.Note = lesson.Without(n, choice)
		body := markdown.Write(note.Blocks(shown.Note))
		shown.mayTell = lesson.Finder(strings.Join(slices.Concat([]string{body}, shown.List("sources"), shown.List("holds_while")), "\n"))
		shown.title = shown.Title(r.ID + ".md")
		shown.claim, shown.claimInferred = shown.Claim()
		// A claim key may be a copy of an omitted paragraph.
		if lesson.Contains(markdown.Write(note.Blocks(n)), shown.claim) && !lesson.Contains(body, shown.claim) {
			shown.claim, shown.claimInferred = "", true
		}
	}
	return shown
}
