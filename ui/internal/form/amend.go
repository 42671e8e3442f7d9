package form

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"suspec-review/internal/text/phrase"
	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/ui/internal/pane"
)

// Amend adds to the draft of a record's approval: a source, a condition, or with
// [model.FieldWatch] something not to watch. The same again takes it back.
// Nothing is written until the reviewer approves the record.
func (s *Session) Amend(it *model.Item, id model.Field, value string) {
	if !s.mayDecide() {
		return
	}
	name, key := approvalOf(it), fieldKey{id, value}
	if _, there := s.drafts[name][key]; there {
		delete(s.drafts[name], key)
		s.env.Tell("Took back %s.", pane.Quoted(value))
		return
	}
	if s.drafts[name] == nil {
		s.drafts[name] = draft{}
	}
	s.drafts[name][key] = value
	what := map[model.Field]string{model.FieldSource: "a source", model.FieldHoldsWhile: "a condition", model.FieldWatch: "no longer watched"}[id]
	if id == model.FieldWatch {
		s.drafts[name][key] = unticked
	}
	approve := keymap.Promote
	if it.Permits(model.Reverify) == nil {
		approve = keymap.Reverify
	}
	s.env.Tell("%s is %s once you approve with %s.", pane.Quoted(value), what, s.env.Key(approve))
}

// Amendments words what has been added to the draft of a record's approval, or gives "".
func (s *Session) Amendments(it *model.Item) string {
	var r model.Request
	s.drafts[approvalOf(it)].amend(&r)
	var parts []string
	if n := len(r.Sources); n > 0 {
		parts = append(parts, phrase.Count(n, "source"))
	}
	if n := len(r.HoldsWhile); n > 0 {
		parts = append(parts, phrase.Count(n, "condition"))
	}
	if n := len(r.Unwatch); n > 0 {
		parts = append(parts, fmt.Sprintf("%d not to watch", n))
	}
	return strings.Join(parts, ", ")
}

// amend gives a request what was picked in the code pane.
func (d draft) amend(r *model.Request) {
	for _, key := range d.keys() {
		if key.isPicked(d[key]) {
			key.addTo(r, d[key])
		}
	}
}

// isPicked reports whether a field has a value that the code pane can give it.
func (k fieldKey) isPicked(value string) bool {
	return k.subject != "" && (k.id == model.FieldSource || k.id == model.FieldHoldsWhile || k.id == model.FieldWatch && value == unticked)
}

func (d draft) keys() []fieldKey {
	return slices.SortedFunc(maps.Keys(d), func(a, b fieldKey) int { return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.subject, b.subject)) })
}

// draftName tells one form's draft from another's.
type draftName struct {
	verb    model.Verb
	subject string
	records int
}

// approvalOf names the one draft that all ways of approving a record share.
func approvalOf(it *model.Item) draftName { return draftName{model.Promote, it.Path, 1} }

func (d *decision) name() draftName {
	switch {
	case d.excerpt != nil:
		return draftName{d.verb, d.excerpt.Run + "/" + d.excerpt.Artifact, 0}
	case len(d.records) == 1 && d.mayApprove():
		return approvalOf(d.records[0])
	}
	return draftName{d.verb, d.records[0].Path, len(d.records)}
}
