package store

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"suspec-review/model"
)

// AgentView returns the exact text that a packet holds of a record, or a sentence that
// says why agents get nothing of it, with a preview of what they will get once it is
// approved. If the file is gone, the error matches fs.ErrNotExist.
func (w *Workspace) AgentView(ctx context.Context, path string) (string, error) {
	s, err := w.configure()
	if err != nil {
		return "", err
	}
	source := &recordSource{operation: w.begin(ctx, s)}
	defer source.end()
	if err := source.load(); err != nil {
		return "", err
	}
	var doc *model.Document
	if slices.ContainsFunc(source.records, func(r *model.Record) bool { return r.Path == path }) {
		doc = source.Read(path)
	}
	if doc == nil {
		return "", fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	return model.AgentView(doc, w.asApproved(ctx, doc, model.Request{Verb: model.Promote}), source, source.rules), ctx.Err()
}

// asApproved returns a record as an approval would leave it, or nil if that would be refused. The request needs no rationale and no acknowledgement.
func (w *Workspace) asApproved(ctx context.Context, doc *model.Document, request model.Request) *model.Document {
	request.Reviewer, request.Rationale = cmp.Or(request.Reviewer, "you"), "A preview."
	request.Acknowledge = doc.Faults.Screening()
	results, err := w.Decide(ctx, Order{Preview: true, Targets: []Target{{Path: doc.Path, Token: doc.Digest, Request: request}}})
	if err != nil {
		return nil
	}
	return results[0].doc
}

// FileMemory is what an agent that reads the common scope is told when it first opens a file.
type FileMemory struct {
	Packet *model.Packet
	// LeftOut are the records that apply to the file and lost on relevance or for room, in order.
	LeftOut []model.Lesson
}

// FileMemory answers for a file of the workspace as a hook would, in a new conversation. Nothing is logged.
func (w *Workspace) FileMemory(ctx context.Context, file string) (FileMemory, error) {
	s, err := w.configure()
	if err != nil {
		return FileMemory{}, err
	}
	op := w.begin(ctx, s)
	defer op.end()
	q := model.Inquiry{Paths: []string{op.tree.OnDisk(file)}, Action: model.ActionEdit, FilesOnly: true, Ceiling: model.HookCeiling, Has: func(string) bool { return false }}
	var memory FileMemory
	if memory.Packet, err = op.answer(w.Root, DeliveryRequest{Inquiry: q}); err != nil || len(memory.Packet.Records)+memory.Packet.Cut == 0 {
		return memory, err
	}
	// A record that only nearly fits is dropped without being counted as cut, so only a second answer finds all.
	q.Budget, q.Ceiling = math.MaxInt32, 0
	all, err := op.answer(w.Root, DeliveryRequest{Inquiry: q})
	if err != nil {
		return FileMemory{}, err
	}
	memory.LeftOut = slices.DeleteFunc(all.Records, func(l model.Lesson) bool {
		return slices.ContainsFunc(memory.Packet.Records, func(given model.Lesson) bool { return given.ID == l.ID })
	})
	return memory, nil
}
