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

// sectionFields list the note's sections, to be ticked in or out of what agents get. Those that
// were ticked out and cannot be found come first, since the approval waits for them.
func (d *decision) sectionFields() (all fields) {
	add := func(subject string, states ...string) {
		field := choiceField(model.FieldDeliver, asPlanned, append([]string{asPlanned}, states...)...)
		if field.subject = subject; all.find(field.fieldKey) == nil {
			all = append(all, field)
		}
	}
	standing := d.choose(lesson.Choice{})
	for _, name := range standing.Lost {
		add(name, tickedIn)
	}
	for _, section := range d.planOf(standing.Choice).Sections {
		switch section.State {
		case lesson.Whole:
			add(string(section.ID), tickedOut)
		case lesson.Omitted:
			add(string(section.ID), tickedIn)
		default:
			add(string(section.ID), tickedIn, tickedOut)
		}
	}
	return all
}

// carried returns the fields that one has become, since a section's id changes when the note is edited.
func (d *decision) carried(key fieldKey) []fieldKey {
	keys := []fieldKey{key}
	if key.id == model.FieldDeliver && d.inspection != nil {
		for _, section := range d.planOf(lesson.Choice{}).Find(lesson.SectionID(key.subject)) {
			keys = append(keys, fieldKey{key.id, string(section.ID)})
		}
	}
	return keys
}

// choose adds some ticks to those of the last approval.
func (d *decision) choose(ticks lesson.Choice) lesson.Chosen {
	return d.inspection.Doc.ChooseSections(d.inspection.Item.SectionChoice(), ticks.Deliver, ticks.Omit)
}

func (d *decision) planOf(choice lesson.Choice) lesson.Plan {
	return d.inspection.Doc.DeliveryPlan(choice, d.config.Packet)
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
	chosen := f.choose(ticks)
	if f.plan, f.choice = f.planOf(chosen.Choice), nil; !ticks.IsEmpty() {
		f.choice = &chosen.Choice
	}
	for _, name := range f.choose(lesson.Choice{}).Lost {
		words := "[-] %s: no longer there"
		if slices.Contains(chosen.Lost, name) {
			words = "[?] %s: was out, and is not found"
		}
		if field := f.fields.find(fieldKey{model.FieldDeliver, name}); field != nil {
			field.placeholder = fmt.Sprintf(words, phrase.Clip(name, 30))
		}
	}
	for _, section := range slices.Backward(f.plan.Sections) {
		field := f.fields.find(fieldKey{model.FieldDeliver, string(section.ID)})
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

// showSection scrolls the note to a section's heading.
func (f *Form) showSection(id lesson.SectionID) {
	if i := slices.IndexFunc(f.plan.Sections, func(s lesson.Section) bool { return s.ID == id }); i >= 0 {
		f.detail.Cursor.ScrollTo("# " + f.plan.Sections[i].Name)
	}
}

// Choice returns the sections that the form has ticked in and out, or nil if it has changed none.
func (f *Form) Choice() *lesson.Choice { return f.choice }
