package store

import (
	"slices"

	"suspec-review/model"
)

// withSupersedes adds to a plan the closing of each record whose revision the plan
// makes active. Until a revision has all of its approvals, the old record stands.
func (op *operation) withSupersedes(base model.Case, targets []Target, results []Result, writes []write) ([]Result, []write, error) {
	for i, target := range targets {
		revision := results[i].Item
		if target.Verb == model.Reverify || !target.Approves() || !revision.Active {
			continue
		}
		if revision.Revises != "" && slices.ContainsFunc(results[:i], func(r Result) bool { return r.Item.Revises == revision.Revises && r.Item.Active }) {
			objection := model.Objection{Text: "another revision of " + revision.Revises + " is approved with it; choose one of the two"}
			return nil, nil, &model.Refusal{Verb: target.Verb, Path: target.Path, Objections: []model.Objection{objection}}
		}
		for _, old := range op.replacedBy(revision) {
			if slices.ContainsFunc(writes, func(w write) bool { return w.Path == old.Path }) {
				continue
			}
			docs, items, err := op.current([]string{old.Path})
			if err != nil {
				return nil, nil, err
			} else if docs[0] == nil {
				continue
			}
			c := base
			c.Doc, c.Item = docs[0], items[0]
			request := model.Request{Verb: model.Supersede, By: revision.ID, Reviewer: target.Reviewer, Rationale: target.Rationale}
			result, next, err := op.planDecision(c, request, nil)
			if err != nil {
				return nil, nil, err
			}
			result.Before, result.Token, next.Before = c.Doc.Text, c.Doc.Digest, c.Doc.Digest
			results, writes = append(results, result), append(writes, next)
		}
	}
	return results, writes, nil
}

// revisedBy returns the first record that a revision would replace, with its text, or nil.
func (op *operation) revisedBy(it *model.Item) *Partner {
	for _, old := range op.replacedBy(it) {
		if doc := op.Document(old.Path); doc != nil {
			return &Partner{old, doc}
		}
	}
	return nil
}

// replacedBy returns the open records that have the id which a record revises. If
// another revision of it has been approved meanwhile, that one is what this would replace.
func (op *operation) replacedBy(it *model.Item) (replaced []*model.Item) {
	if it.Revises == "" {
		return nil
	}
	all, line := op.index.Snapshot().Items(), map[string]bool{it.Revises: true}
	for grown := true; grown; {
		grown = false
		for _, other := range all {
			if other.Path != it.Path && !line[other.ID] && line[other.Revises] && other.LastApproval() != nil {
				line[other.ID], grown = true, true
			}
		}
	}
	for _, old := range all {
		if line[old.ID] && old.Path != it.Path && old.State != model.StateClosed && (old.ID == it.Revises || old.Approval != nil && old.Queue != model.QueueCandidates) {
			replaced = append(replaced, old)
		}
	}
	return replaced
}
