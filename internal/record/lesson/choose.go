package lesson

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/text/phrase"
)

// Chosen is a choice that has been brought up to date with a note.
type Chosen struct {
	Choice
	// Lost names the sections that were ticked out, and cannot be found in the note as it is now.
	Lost []string
	// DeliverErrors and OmitErrors say which of the reviewer's words stand for no section.
	DeliverErrors, OmitErrors []error
}

// Choose finds the sections of a standing choice in the planned note, and ticks further ones in and out, by
// name or by id. A lost tick is dropped by ticking it in, or by ticking out another section in its place.
func (p Plan) Choose(standing Choice, deliver, omit []string) (chosen Chosen) {
	known := p.identities()
	in, out := make([]bool, len(known)), make([]bool, len(known))
	for _, k := range standing.in() {
		for _, i := range k.among(known) {
			in[i] = true
		}
	}
	for _, k := range standing.out() {
		found := k.among(known)
		for _, i := range found {
			in[i], out[i] = false, true
		}
		if found == nil {
			chosen.Lost = append(chosen.Lost, k.name)
		}
	}

	var delivered []int
	for _, typed := range deliver {
		if i := slices.IndexFunc(chosen.Lost, func(name string) bool { return letters(name) == letters(typed) }); i >= 0 {
			chosen.Lost = slices.Delete(chosen.Lost, i, i+1)
			continue
		}
		found, err := sectionsCalled(known, typed)
		if err != nil && !slices.Contains(standing.Deliver, typed) {
			chosen.DeliverErrors = append(chosen.DeliverErrors, err)
		}
		for _, i := range found {
			in[i], out[i], delivered = true, false, append(delivered, i)
		}
	}
	newlyOut := 0
	for _, typed := range omit {
		found, err := sectionsCalled(known, typed)
		if err != nil {
			chosen.OmitErrors = append(chosen.OmitErrors, err)
		}
		for _, i := range found {
			if slices.Contains(delivered, i) {
				chosen.DeliverErrors = append(chosen.DeliverErrors, fmt.Errorf("the section %s is ticked both in and out", known[i].label))
			} else if !out[i] {
				newlyOut++
			}
			in[i], out[i] = false, true
		}
	}
	if newlyOut >= len(chosen.Lost) {
		chosen.Lost = nil
	}
	chosen.Choice = choiceOf(ticksWhere(known, in), ticksWhere(known, out))
	return chosen
}

// Find returns the sections that one with some id has become, in a note that may have been edited since.
func (p Plan) Find(id SectionID) (found []Section) {
	for _, i := range (tick{id: id}).among(p.identities()) {
		found = append(found, p.Sections[i])
	}
	return found
}

func (p Plan) identities() []identity {
	known := make([]identity, len(p.Sections))
	for i, s := range p.Sections {
		known[i] = s.identity
	}
	return known
}

func ticksWhere(known []identity, isTicked []bool) (ticks []tick) {
	for i, s := range known {
		if k := (tick{s.label, s.id}); isTicked[i] && !slices.Contains(ticks, k) {
			ticks = append(ticks, k)
		}
	}
	return ticks
}

// sectionsCalled finds the section with an id, or those with a heading, with or without its
// number, or else the only one whose heading starts so. Case does not count, and
// symbols count only if they single a heading out, as those of "C++" and "C#" do.
func sectionsCalled(known []identity, typed string) ([]int, error) {
	labels := func(indexes []int) (list []string) {
		for _, i := range indexes {
			if !slices.Contains(list, known[i].label) {
				list = append(list, known[i].label)
			}
		}
		return list
	}
	for _, fits := range []func(identity) bool{
		func(s identity) bool { return string(s.id) == typed },
		func(s identity) bool { return strings.EqualFold(withoutMarkup(s.fullName), withoutMarkup(typed)) },
		func(s identity) bool { return letters(s.fullName) == letters(typed) },
		func(s identity) bool { return key(s.name) == key(typed) },
	} {
		if found := indexesWhere(known, fits); found != nil {
			return found, nil
		}
	}
	found := indexesWhere(known, func(s identity) bool {
		return letters(typed) != "" && (strings.HasPrefix(letters(s.fullName), letters(typed)) || strings.HasPrefix(key(s.name), key(typed)))
	})
	switch starting := labels(found); len(starting) {
	case 0:
		return nil, fmt.Errorf("it has no section %q; it has %s", typed, quoted(labels(indexesWhere(known, func(identity) bool { return true }))))
	case 1:
		return found, nil
	default:
		return nil, fmt.Errorf("%q could be %s", typed, quoted(starting))
	}
}

// Resolve returns the name of the section that typed stands for: its whole name, or
// the start of only one. Case and punctuation do not count.
func (p Plan) Resolve(typed string) (string, error) {
	found, err := sectionsCalled(p.identities(), typed)
	if err != nil {
		return "", err
	}
	return p.Sections[found[0]].Name, nil
}

// Toggle moves a section to its next state: from a part, or nothing, to all of it,
// and from all of it to ticked out. A section inside a ticked-out one stays out.
func (p Plan) Toggle(c Choice, name string) Choice {
	i := slices.IndexFunc(p.Sections, func(s Section) bool { return key(s.Name) == key(name) })
	switch {
	case i < 0:
		return c
	case p.Sections[i].State == Whole, p.Sections[i].State == Part && slices.ContainsFunc(c.in(), tick{name: name}.is):
		return c.With(nil, []string{name})
	}
	return c.With([]string{name}, nil)
}

// warnings says where a choice may not do what its reviewer meant.
func (t *tree) warnings() (warnings []string) {
	for _, s := range t.all {
		if s.omitted && s.tickedIn {
			warnings = append(warnings, fmt.Sprintf("%q is ticked in, but lies in a section that is ticked out", s.name))
		}
	}
	count := func(r role, omitted bool) int {
		return len(t.blocksWhere(func(b *block) bool { return b.role == r && b.section.omitted == omitted }))
	}
	if count(action, true) > 0 && count(action, false) == 0 && count(problem, false) > 0 {
		warnings = append(warnings, "agents will get the problem without its resolution, which is ticked out")
	}
	return warnings
}

func quoted(names []string) string {
	const most = 12
	var list []string
	for _, name := range names[:min(len(names), most)] {
		list = append(list, fmt.Sprintf("%q", name))
	}
	if len(names) > most {
		list = append(list, "and "+phrase.Count(len(names)-most, "other"))
	}
	return strings.Join(list, ", ")
}
