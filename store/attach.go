package store

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"suspec-review/internal/record/audience"
	"suspec-review/model"
)

// Attachment is evidence for a record that exists.
type Attachment struct {
	// Target is the record and the reviewer's request, whose verb is chosen for it.
	Target
	Excerpt Excerpt
	// Sign is nil for an unsigned decision.
	Sign func(message []byte) (string, error)
	// DryRun makes the checks and writes nothing.
	DryRun bool
}

// Attach stores evidence and adds it to a record's sources. That changes the record,
// so for an approved one it is a re-verification. Any other gets a note, and keeps its state.
func (w *Workspace) Attach(ctx context.Context, a Attachment) (Result, error) {
	op, err := w.beginLoaded(ctx)
	if err != nil {
		return Result{}, err
	}
	defer op.end()
	docs, items, err := op.current([]string{a.Path})
	if err != nil {
		return Result{}, err
	}
	c := model.Case{Doc: docs[0], Item: items[0], Rules: op.rules, Sign: a.Sign}
	a.Verb = model.Note
	if c.Doc != nil && c.Item.State == model.StateAccepted && c.Item.Queue != model.QueueCandidates {
		a.Verb = model.Reverify
	}
	result, next, kept, err := op.planAttachment(c, a)
	if refusal, ok := errors.AsType[*model.Refusal](err); ok {
		refusal.Verb, refusal.Path = "attach evidence to", a.Path
	}
	if err != nil || a.DryRun {
		return result, err
	}
	err = op.writer.locked(ctx, func() error { return op.writeCiting(next, kept) })
	if changed, ok := errors.AsType[*changedError](err); ok {
		return Result{}, refuseChanged(a.Target, w.reread(ctx, []string{a.Path})[0], changed.file != changed.record)
	} else if err != nil {
		return Result{}, err
	}
	return w.judged(ctx, result), nil
}

func (op *operation) planAttachment(c model.Case, a Attachment) (result Result, next write, kept excerptFiles, err error) {
	if a.sawOtherRecord(c.Doc) {
		return result, next, kept, refuseChanged(a.Target, c.Item, false)
	}
	if objections := c.Item.Permits(model.Note); len(objections) > 0 {
		return result, next, kept, model.RefuseDraft(objections...)
	}
	// Someone who adds a log does not mean to approve changes that they have not seen.
	changed := slices.IndexFunc(c.Item.Flags, func(f model.Flag) bool {
		return slices.Contains([]model.Code{model.Edited, model.PinsMissing, model.SourceChanged, model.SourceMissing}, f.Code)
	})
	if changed >= 0 && a.Verb == model.Reverify && a.Token == "" {
		text := "that would also re-verify it, and " + c.Item.Flags[changed].Detail + "; re-verify it first"
		return result, next, kept, model.RefuseDraft(model.FieldExpect.Objection(text))
	}
	seen := tokenOf(c.Doc, op.evidence.Open(c.Doc, c.Item, nil)).String()
	if a.sawSources() && seen != a.Token {
		return result, next, kept, refuseChanged(a.Target, c.Item, true)
	}
	if kept, err = op.excerpt(a.Excerpt); err != nil {
		return result, next, kept, err
	}
	if c.Doc.Citing(kept.citations()...) == c.Doc {
		return result, next, kept, model.RefuseDraft(model.Objection{Text: "it has this evidence already, as " + kept.citations()[0]})
	}

	if a.Verb == model.Reverify {
		result, next, err = op.planApproval(c, a.Request, kept)
	} else {
		result, next, err = op.planNote(c, a.Request, kept)
	}
	result.Before, result.Token, next.Before = c.Doc.Text, seen, c.Doc.Digest
	return result, next, kept, err
}

// planNote cites evidence and approves nothing. A hit must be acknowledged even so,
// or a secret could be copied into the repository unseen.
func (op *operation) planNote(c model.Case, request model.Request, kept excerptFiles) (Result, write, error) {
	var objections []model.Objection
	for _, hit := range kept.screen() {
		said := slices.ContainsFunc(objections, func(o model.Objection) bool { return o.Code == hit.Code })
		if !said && !slices.Contains(request.Acknowledge, hit.Code) {
			objections = append(objections, hit.Unacknowledged())
		}
	}
	request.Sources = kept.citations()
	return op.planDecision(c, request, objections)
}

// AttachToAgent is [Workspace.Add] for evidence that belongs with an agent and with no
// one record. It makes a record in the agent's scope, whose claim is by default the rationale.
func (w *Workspace) AttachToAgent(ctx context.Context, agent string, a Addition) (Result, error) {
	if err := audience.CheckName("agent", agent); err != nil {
		return Result{}, model.RefuseDraft(model.FieldAgent.Objection(err.Error()))
	}
	draft := &a.Draft
	draft.Scope, draft.Claim = audience.AgentScope(agent), cmp.Or(draft.Claim, a.Request.Rationale)
	if a.Excerpt != nil {
		draft.Title = cmp.Or(draft.Title, "Evidence for "+agent+" from "+filepath.Base(cmp.Or(a.Excerpt.Artifact, a.Excerpt.File)))
	}
	if len(draft.Paths) == 0 {
		draft.Applies = "The work of this agent."
	}
	return w.Add(ctx, a)
}
