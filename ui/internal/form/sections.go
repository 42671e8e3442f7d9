package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/lesson"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// What a reviewer can say of a section.
const (
	asPlanned = "as planned"
	tickedIn  = "in"
	tickedOut = "out"
)

// sectionFields list the note's sections, to be ticked in or out of what agents get.
func (d *decision) sectionFields() (all fields) {
	for _, section := range d.planFor(lesson.Choice{}).Sections {
		states := []string{asPlanned, tickedIn, tickedOut}
		switch section.State {
		case lesson.Whole:
			states = []string{asPlanned, tickedOut}
		case lesson.Omitted:
			states = []string{asPlanned, tickedIn}
		}
		field := choiceField(model.FieldDeliver, asPlanned, states...)
		// One name covers every section that has it.
		if field.subject = section.Name; all.find(field.fieldKey) == nil {
			all = append(all, field)
		}
	}
	return all
}

// planFor says what agents would get, with some ticks added to those of the last approval.
func (d *decision) planFor(ticks lesson.Choice) lesson.Plan {
	return d.inspection.Doc.DeliveryPlan(d.inspection.Item.SectionChoice().With(ticks.Deliver, ticks.Omit), d.config.Packet)
}

func (fs fields) ticks() (ticks lesson.Choice) {
	for _, f := range fs {
		if f.id == model.FieldDeliver && f.value() == tickedIn {
			ticks.Deliver = append(ticks.Deliver, f.subject)
		} else if f.id == model.FieldDeliver && f.value() == tickedOut {
			ticks.Omit = append(ticks.Omit, f.subject)
		}
	}
	return ticks
}

// replan words each section's row for the present ticks, since one tick can change what else fits.
func (f *Form) replan() {
	if f.inspection == nil || f.fields.get(model.FieldDeliver) == nil {
		return
	}
	ticks := f.fields.ticks()
	choice := f.inspection.Item.SectionChoice().With(ticks.Deliver, ticks.Omit)
	if f.plan, f.choice = f.planFor(ticks), nil; len(ticks.Deliver)+len(ticks.Omit) > 0 {
		f.choice = &choice
	}
	for _, section := range slices.Backward(f.plan.Sections) {
		field := f.fields.find(fieldKey{model.FieldDeliver, section.Name})
		if field == nil {
			continue
		}
		mark := cmp.Or(map[lesson.State]string{lesson.Whole: ticked, lesson.Part: "~"}[section.State], unticked)
		field.placeholder = fmt.Sprintf("%s[%s] %s: %s", strings.Repeat("  ", section.Depth), mark, phrase.Clip(section.Name, 30), phrase.Count(section.Tokens, "token"))
		if section.State == lesson.Part || section.State == lesson.OnRequest {
			field.placeholder += ", " + section.State.String()
		}
	}
}

// Choice returns the sections that the form has ticked in and out, or nil if it has changed none.
func (f *Form) Choice() *lesson.Choice { return f.choice }
