package main

import (
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/evidence"
	"suspec-review/internal/terminal/view"
	"suspec-review/model"
	"suspec-review/store"
)

// recordJSON is a record as every command prints one. Scripts depend on its names.
type recordJSON struct {
	ID        string      `json:"id"`
	Path      string      `json:"path"`
	Title     string      `json:"title"`
	Status    string      `json:"status"`
	State     model.State `json:"state"`
	Queue     model.Queue `json:"queue"`
	Active    bool        `json:"active"`
	Scope     string      `json:"scope"`
	Reviewer  string      `json:"reviewer"`  // of the standing decision
	Rationale string      `json:"rationale"` // likewise
	Flags     model.Flags `json:"flags"`
}

func newRecordJSON(it *model.Item) recordJSON {
	r := recordJSON{
		ID: it.ID, Path: it.Path, Title: it.Title, Status: it.Status, State: it.State, Queue: it.Queue,
		Active: it.Active, Scope: it.Scope, Flags: neverNull(it.Flags),
	}
	if it.Latest != nil {
		r.Reviewer, r.Rationale = it.Latest.Reviewer, it.Latest.Rationale
	}
	return r
}

func newRecordsJSON(items []*model.Item) []recordJSON {
	return mapJSON(items, newRecordJSON)
}

// newHistoryJSON lists a record's decisions, oldest first.
func newHistoryJSON(it *model.Item) []decisionJSON {
	history := make([]decisionJSON, len(it.History))
	for i := range it.History {
		history[i] = newDecisionJSON(&it.History[i], view.Fate(it, i))
	}
	return history
}

// decisionJSON is one entry of a history.
type decisionJSON struct {
	ID           string           `json:"id"`
	After        []string         `json:"after"`
	Verb         model.Verb       `json:"verb"`
	Time         time.Time        `json:"time"`
	Reviewer     string           `json:"reviewer"`
	Rationale    string           `json:"rationale"`
	Fate         string           `json:"fate,omitempty"` // such as "undone"
	Batch        string           `json:"batch,omitempty"`
	Reason       model.Reason     `json:"reason,omitempty"`
	Confidence   model.Confidence `json:"confidence,omitempty"`
	Snooze       time.Time        `json:"snooze,omitzero"`
	Acknowledged []model.Code     `json:"acknowledged"`
	Watched      []placeJSON      `json:"watched"`
	Unwatched    []string         `json:"unwatched"`
	Mentions     []string         `json:"mentions"`            // those that it watches
	Delivered    []string         `json:"delivered,omitempty"` // sections ticked in
	Omitted      []string         `json:"omitted,omitempty"`   // and out
	Signed       bool             `json:"signed"`
	PinFile      string           `json:"pin_file,omitempty"`
	Reworded     bool             `json:"reworded,omitempty"` // its rationale was edited afterwards
}

func newDecisionJSON(d *model.Decision, fate string) decisionJSON {
	watched := make([]placeJSON, len(d.Pins))
	for i, pin := range d.Pins {
		watched[i] = newPlaceJSON(pin.Place)
	}
	return decisionJSON{
		ID: d.ID, After: neverNull(d.After), Verb: d.Verb, Time: d.Time.UTC(), Reviewer: d.Reviewer, Rationale: d.Rationale,
		Fate: fate, Batch: d.Batch, Reason: d.Reason, Confidence: d.Confidence, Snooze: d.Snooze,
		Acknowledged: neverNull(d.Acknowledged), Watched: watched, Unwatched: neverNull(d.Unwatched), Signed: d.Signature != "",
		Mentions: neverNull(view.PinnedMentions(d)), Delivered: d.Delivered, Omitted: d.Omitted, PinFile: d.PinPath(), Reworded: d.Reworded(),
	}
}

// placeJSON is some lines of a file or, with no lines, all of it.
type placeJSON struct {
	Path   string `json:"path"`
	Start  int    `json:"start,omitempty"`
	End    int    `json:"end,omitempty"`
	Symbol string `json:"symbol,omitempty"`
}

func newPlaceJSON(p anchor.Place) placeJSON {
	return placeJSON{Path: p.Path, Start: p.Start, End: p.End, Symbol: p.Symbol}
}

// watchJSON is one thing that an approval watches. Its name is what --unwatch takes.
type watchJSON struct {
	Name    string             `json:"name"`
	Kind    evidence.WatchKind `json:"kind"`
	Path    string             `json:"path,omitempty"`
	Detail  string             `json:"detail"` // what raises a conflict
	Dropped bool               `json:"dropped"`
}

func newWatchJSON(w store.Watch) watchJSON {
	return watchJSON{Name: w.Name, Kind: w.Kind, Path: w.Place.Path, Detail: w.Detail, Dropped: w.Dropped}
}

// mapJSON converts each of some values. The list is never nil.
func mapJSON[T, J any](values []T, convert func(T) J) []J {
	converted := make([]J, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

// orNull makes a zero value come out of JSON as null.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// neverNull makes a list that is nil come out of JSON as [].
func neverNull[S ~[]E, E any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}
