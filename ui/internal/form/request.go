package form

import (
	"cmp"
	"slices"

	"suspec-review/internal/record/audience"
	"suspec-review/internal/text/glob"
	"suspec-review/model"
	"suspec-review/store"
)

// request reads the fields.
func (f *Form) request(rationale string) model.Request {
	r := model.Request{
		Verb: f.verb, Reviewer: f.env.Reviewer, Rationale: rationale, Reason: model.Reason(f.fields.value(model.FieldReason)),
		Addressed: f.fields.value(fieldCloseAs) == "addressed", By: f.fields.value(model.FieldBy), Promote: f.fields.value(fieldThen) == thenPromote,
	}
	r.Snooze, _ = model.ParsePeriod(f.fields.value(fieldSnooze)) // "no" is no period
	if f.verb == model.Merge {
		r.Keep = model.Side(f.fields.value(model.FieldKeep))
	}
	if !f.approves() {
		return r
	}
	if confidence := f.fields.value(model.FieldConfidence); confidence != eachOwn {
		r.Confidence = model.Confidence(confidence)
	}
	r.Claim, r.Origin, r.Kind = f.fields.get(model.FieldClaim).given(), f.fields.get(model.FieldOrigin).given(), f.fields.get(model.FieldKind).given()
	if scope := f.fields.get(model.FieldScope); scope != nil && scope.value() != scope.initial {
		r.Scope = cmp.Or(scope.value(), audience.Common)
	}
	r.Paths = glob.Split(f.fields.get(model.FieldPaths).given())
	ticks := f.fields.ticks()
	r.Deliver, r.Omit = ticks.Deliver, ticks.Omit
	for _, field := range f.fields {
		switch value := field.value(); {
		case field.id == model.FieldSource && value != "", field.id == fieldPick && value != notPicked:
			r.Sources = append(r.Sources, value)
		case field.id == fieldNewClaim && value == ticked:
			r.Claim = cmp.Or(r.Claim, field.subject)
		case field.id == model.FieldHoldsWhile && value != "":
			r.HoldsWhile = append(r.HoldsWhile, value)
		case field.id == model.FieldAcknowledge && value == ticked:
			r.Acknowledge = append(r.Acknowledge, model.Code(field.subject))
		case field.id != model.FieldWatch || value == field.initial:
		case value == unticked:
			r.Unwatch = append(r.Unwatch, field.subject)
		case value == widened:
			r.Whole = append(r.Whole, field.subject)
		default:
			r.Watch = append(r.Watch, field.subject)
		}
	}
	return r
}

func (f *Form) targets(rationale string) []store.Target {
	r, records := f.request(rationale), f.records
	if keep := f.fields.get(model.FieldKeep); keep != nil && f.verb == model.Supersede {
		r.By, records = records[keep.chosen].Path, slices.Delete(slices.Clone(records), keep.chosen, keep.chosen+1)
	}
	if f.fields.value(fieldLeaveOut) == ticked {
		records = slices.DeleteFunc(slices.Clone(records), func(it *model.Item) bool { return f.blocked[it.Path] })
	}
	targets := make([]store.Target, len(records))
	for i, it := range records {
		targets[i] = store.Target{Path: it.Path, Token: it.Digest, Request: r}
		if r.Approves() { // only an approval vouches for the sources
			targets[i].Token = cmp.Or(f.tokens[it.Path], it.Digest)
		}
		if r.Approves() && len(f.records) > 1 {
			f.session.drafts[approvalOf(it)].amend(&targets[i].Request)
		}
	}
	return targets
}

// addition returns the new record that the form makes, if it makes one.
func (f *Form) addition() *store.Addition {
	if f.excerpt == nil {
		return nil
	}
	r := f.request(f.rationale())
	d := model.Draft{Title: f.fields.value(model.FieldTitle), Run: f.excerpt.Run, Provenance: r.Provenance}
	d.Scope, r.Provenance = f.fields.value(model.FieldScope), model.Provenance{}
	return &store.Addition{Draft: d, Request: r, Excerpt: f.excerpt}
}
