package hook

import (
	"maps"
	"slices"
	"time"
)

// history is what one conversation has been told.
type history struct {
	// Given holds each record that was ever delivered, by id. A summary may keep a
	// lesson that the context has lost, so none is dropped.
	Given map[string]delivery `json:"given,omitempty"`
	// Since is when the agent last lost context. It still has what was delivered later.
	Since time.Time `json:"since,omitzero"`
	// Paths are those that brought records, latest first.
	Paths pathSet `json:"paths,omitempty"`
	// Held are the files of which an edit was turned back.
	Held []string `json:"held,omitempty"`
	// Remarks are the digests of the lines that the person has been shown.
	Remarks    []string `json:"remarks,omitempty"`
	Transcript bookmark `json:"transcript,omitzero"`
}

// delivery is what a conversation was told about a record.
type delivery struct {
	// Parts names all that it was told since it last lost context.
	Parts []string `json:"parts,omitempty"`
	// Withdrawn says that it was told to disregard the record.
	Withdrawn bool      `json:"withdrawn,omitempty"`
	Workspace string    `json:"workspace"`
	Time      time.Time `json:"time"`
}

// catchUp takes in what has happened to the conversation since the last event.
func (h *history) catchUp(client Client, e event, now time.Time) {
	losses, readable := h.Transcript.advance(e.transcript, client.readLine)
	for _, loss := range losses {
		if loss.time.IsZero() || loss.time.After(now) {
			loss.time = now
		}
		h.forgetBefore(loss.time)
	}
	switch {
	case e.source == startCleared:
		*h = history{Transcript: h.Transcript}
	case e.source == startCompacted, e.source == startResumed && !readable:
		h.forgetBefore(now)
	}
}

func (h *history) forgetBefore(t time.Time) {
	if t.After(h.Since) {
		h.Since, h.Held, h.Remarks = t, nil, nil
	}
}

// current returns what of a record is in the agent's context.
func (h *history) current(id string) delivery {
	if given := h.Given[id]; !given.Time.Before(h.Since) {
		return given
	}
	return delivery{}
}

func (h *history) has(id string) bool { return len(h.current(id).Parts) > 0 }

// parts returns every part of a lesson that is in the agent's context.
func (h *history) parts() map[string]bool {
	parts := map[string]bool{}
	for id := range h.Given {
		for _, part := range h.current(id).Parts {
			parts[part] = true
		}
	}
	return parts
}

// reliesOn lists the records of a workspace that the agent may be acting on.
func (h *history) reliesOn(workspace string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.Given)), func(id string) bool {
		return h.Given[id].Workspace != workspace || h.current(id).Withdrawn
	})
}

func (h *history) note(id string, d delivery) {
	if h.Given == nil {
		h.Given = map[string]delivery{}
	}
	// The parts of an earlier text are dropped, so that it is told again if it comes back.
	if earlier := h.current(id).Parts; len(d.Parts) > 0 && slices.Contains(earlier, d.Parts[0]) {
		d.Parts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier, d.Parts))))
	}
	h.Given[id] = d
}

func (h *history) notePaths(paths []string) {
	var latestFirst pathSet
	for _, path := range slices.Concat(paths, h.Paths) {
		latestFirst.add(path)
	}
	h.Paths = latestFirst
}

// noteRemarks remembers remarks, and reports whether any is new to the conversation.
func (h *history) noteRemarks(remarks []string) (anyNew bool) {
	for _, remark := range remarks {
		if key := digest(remark); !slices.Contains(h.Remarks, key) {
			h.Remarks, anyNew = append(h.Remarks, key), true
		}
	}
	return anyNew
}
