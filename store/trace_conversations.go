package store

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/model"
)

// TracedConversation is a conversation that the hook or the MCP server gave a record, with its subagents.
type TracedConversation struct {
	// ID is the client's own, or one that the server made up. It is empty if the client gave none.
	ID         string
	Deliveries []TracedDelivery // oldest first; there is at least one
	// Proposed are the other records that it proposed after the first of them, in any state.
	Proposed []*model.Item
}

// TracedDelivery is one time that a record was given.
type TracedDelivery struct {
	At time.Time `json:"at"`
	// Route is such as "claude hook" or "mcp packet".
	Route    string `json:"route"`
	Subagent string `json:"subagent,omitempty"`
	Run      string `json:"run,omitempty"`
	WorkTree string `json:"work_tree,omitempty"`
	// ID and Hash name the record, and the version of it that was given.
	ID   string `json:"id"`
	Hash string `json:"hash"`
	// Files are those that it was given for. A prompt or a query may have brought it with none.
	Files []string `json:"files"`
	// Withdrawn is when the same reader was told to disregard it, if it was.
	Withdrawn time.Time `json:"withdrawn,omitzero"`

	head string // the commit that was checked out, if known
}

// Last returns the latest delivery.
func (c TracedConversation) Last() TracedDelivery { return c.Deliveries[len(c.Deliveries)-1] }

// Files returns those that any delivery was for, in order.
func (c TracedConversation) Files() []string {
	var files []string
	for _, d := range c.Deliveries {
		files = append(files, d.Files...)
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// Withdrawn reports whether all who were given the record have been told to disregard it.
func (c TracedConversation) Withdrawn() bool {
	return !slices.ContainsFunc(c.Deliveries, func(d TracedDelivery) bool { return d.Withdrawn.IsZero() })
}

func (t *tracer) findConversations(ctx context.Context, log deliverylog.Log) error {
	type holding struct {
		deliverylog.Reader
		id string
	}
	byConversation, standing := map[string][]TracedDelivery{}, map[holding][]int{}
	err := log.Each(ctx, func(e deliverylog.Entry) {
		if t.LogBegins.IsZero() || e.At.Before(t.LogBegins) {
			t.LogBegins = e.At
		}
		held, deliveries := holding{e.Reader, e.KnownAs()}, byConversation[e.Conversation]
		switch {
		case e.Event == deliverylog.Withdrawn:
			for _, i := range standing[held] {
				deliveries[i].Withdrawn = e.At
			}
			delete(standing, held)
		case e.Event == deliverylog.Given && t.receives(e.ID, e.Path, e.Hash):
			standing[held] = append(standing[held], len(deliveries))
			byConversation[e.Conversation] = append(deliveries, TracedDelivery{
				At: e.At, Route: e.Route, Subagent: e.Subagent, Run: e.Run, WorkTree: e.WorkTree,
				ID: e.ID, Hash: e.Hash, Files: append([]string{}, e.Files...), head: e.Head,
			})
		}
	})
	proposals, proposalsErr := log.Proposals()
	for id, deliveries := range byConversation {
		slices.SortStableFunc(deliveries, func(a, b TracedDelivery) int { return a.At.Compare(b.At) })
		t.Conversations = append(t.Conversations, TracedConversation{id, deliveries, t.proposedBy(id, deliveries[0].At, proposals)})
	}
	slices.SortFunc(t.Conversations, func(a, b TracedConversation) int {
		return cmp.Or(b.Last().At.Compare(a.Last().At), strings.Compare(a.ID, b.ID))
	})
	return cmp.Or(err, proposalsErr)
}

// proposedBy returns the records, other than those traced, that a conversation proposed since a time.
func (t *tracer) proposedBy(conversation string, since time.Time, proposals []deliverylog.Entry) []*model.Item {
	var proposed []*model.Item
	for _, e := range proposals {
		if e.Conversation == conversation && !e.At.Before(since) {
			proposed = append(proposed, t.all.versionOf(e.ID, e.Path, "")...)
		}
	}
	slices.SortFunc(proposed, model.ByPath)
	return slices.DeleteFunc(slices.Compact(proposed), t.traced.has)
}
