package model

import (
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

// SectionChoice returns the sections that the last approval ticked in and out.
func (it *Item) SectionChoice() lesson.Choice {
	if last := it.LastApproval(); last != nil {
		return lesson.Choice{Deliver: last.Delivered, Omit: last.Omitted}
	}
	return lesson.Choice{}
}

// chooseSections adds the sections that a reviewer named to the choice that stood.
func (d *Document) chooseSections(standing lesson.Choice, deliver, omit []string) (lesson.Choice, []Objection) {
	if len(deliver)+len(omit)+len(standing.Deliver)+len(standing.Omit) == 0 {
		return standing, nil
	}
	var objections []Objection
	plan := d.DeliveryPlan(standing, PacketConfig{})
	resolve := func(typed, known []string, field Field) (names []string) {
		for _, name := range typed {
			// A standing name may be of a section that has since gone.
			if slices.Contains(known, name) {
				names = append(names, name)
			} else if name, err := plan.Resolve(name); err != nil {
				objections = append(objections, field.Objection(err.Error()))
			} else {
				names = append(names, name)
			}
		}
		return names
	}
	known := slices.Concat(standing.Deliver, standing.Omit)
	deliver, omit = resolve(deliver, known, FieldDeliver), resolve(omit, known, FieldOmit)
	choice := standing.With(deliver, omit)

	plan = d.DeliveryPlan(choice, PacketConfig{})
	for _, name := range deliver {
		if slices.Contains(omit, name) {
			objections = append(objections, FieldDeliver.Objection("the section "+name+" is ticked both in and out"))
		}
	}
	if len(choice.Omit) > 0 && plan.Text == "" && d.Note.Value("claim", "description") == "" {
		objections = append(objections, FieldOmit.Objection("with those sections ticked out, agents would get nothing"))
	}
	// A name that no section has now is kept if it withholds, in case the section comes back.
	choice.Deliver = slices.DeleteFunc(choice.Deliver, func(name string) bool {
		_, err := plan.Resolve(name)
		return err != nil
	})
	return choice, objections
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
	shown := shownNote{Note: n, whole: n, title: r.Title, claim: r.Claim, claimInferred: r.ClaimInferred, partial: len(choice.Omit) > 0}
	shown.mayTell = func(string) bool { return true }
	if shown.partial {
		shown.Note = lesson.Without(n, choice.Omit)
		shown.mayTell = lesson.Finder(strings.Join(slices.Concat([]string{markdown.Write(note.Blocks(shown.Note))}, shown.List("sources"), shown.List("holds_while")), "\n"))
		shown.title = shown.Title(r.ID + ".md")
		shown.claim, shown.claimInferred = shown.Claim()
		// A claim key may be a copy of an omitted paragraph.
		if lesson.Contains(n.Body(), shown.claim) && !lesson.Contains(shown.Body(), shown.claim) {
			shown.claim, shown.claimInferred = "", true
		}
	}
	return shown
}
