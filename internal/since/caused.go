package since

import (
	"slices"

	"suspec-review/internal/failure"
	"suspec-review/model"
)

// caused leaves out the problems that were there before the change.
func (c *comparison) caused(failures []failure.Failure, oldDrift map[*model.Drift]bool) []failure.Failure {
	var caused []failure.Failure
	for _, f := range failures {
		if !c.rewritten(f.Item) {
			before := c.before[f.Item.Path]
			f.Problems = slices.DeleteFunc(f.Problems, func(p failure.Problem) bool {
				switch drift := failure.DriftOf(f.Item, p); {
				case drift != nil:
					return oldDrift[drift]
				case p.Other != "":
					other := c.now.Snapshot.Item(p.Other) // a rename alone can give two records one id
					return !c.rewritten(other) && (p.Code != model.DuplicateID || before.ID == c.before[other.Path].ID)
				case p.Code == model.BadSignature && c.newSettings:
					return false
				case p.Code == model.PinsMissing:
					return !c.base.hasPins(f.Item.Approval)
				}
				return model.Assess(before, c.now.Rules, &model.Facts{}).Flags.Has(p.Code)
			})
		}
		if len(f.Problems) > 0 {
			caused = append(caused, f)
		}
	}
	return caused
}

// rewritten reports whether the change added the record, edited it, or decided on it. A note is none of these.
func (c *comparison) rewritten(it *model.Item) bool {
	before := c.before[it.Path]
	if before == nil || !before.SaysSame(it.Record) || before.Status != it.Status {
		return true
	}
	then := model.Assess(before, c.now.Rules, nil).Latest
	return (then == nil) != (it.Latest == nil) || then != nil && then.ID != it.Latest.ID
}
