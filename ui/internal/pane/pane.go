// Package pane holds what the console's panes share: the environment that they
// are drawn in, a text input, and a few helpers for wording and layout.
package pane

import (
	"time"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/store"
)

const (
	// PastTheEnd is more lines than any list or view has.
	PastTheEnd = 1 << 29
	// ReactionTime is how long a reviewer needs to notice that the screen changed by itself.
	ReactionTime = 1500 * time.Millisecond

	splitWidth = 110
)

// Workspace is the part of the store that answers without I/O.
type Workspace interface {
	Now() time.Time
	Folders() []string
	Progress() store.Progress
	Snapshot() *store.Snapshot
}

// Finish is the message with which a pane's background work ends. The root model calls
// it within Update, so unlike the work itself it may change the pane.
type Finish func()

// Env is shared by the panes of one console. The root model keeps it current.
type Env struct {
	Workspace     Workspace
	Snapshot      *store.Snapshot
	Keys          keymap.Map
	Reviewer      string
	ReadOnly      func() bool
	Remote        bool
	Theme         render.Theme
	Dark          bool
	Width, Height int
	Message       Message
	Comparison    Comparison
}

// Split reports whether two panes fit side by side.
func (e *Env) Split() bool { return e.Width >= splitWidth }

// ListWidth returns the width of a list that has another pane beside it.
func (e *Env) ListWidth() int { return min(max(e.Width*36/100, 42), 64) }

// Painter returns a painter for a pane of the given inner width.
func (e *Env) Painter(width int) view.Painter {
	return view.Painter{
		Theme: e.Theme, Width: width, Now: e.Workspace.Now(),
		Policy: e.Snapshot.Config.Policy, Packet: e.Snapshot.Config.Packet, Statuses: e.Snapshot.Config.Statuses,
		Expander: e.Key(keymap.Expand), NamesKey: e.Key(keymap.Names), RelatedKey: e.Key(keymap.Related),
	}
}

// Key returns the key of an action, as it is shown.
func (e *Env) Key(action keymap.Action) string { return e.Keys.Binding(action).Key() }

// Hint is a key and its label in the footer.
type Hint struct{ Key, Label string }

// Hints are the keys that a footer offers.
type Hints []Hint

// Offer adds hints if they apply.
func (h *Hints) Offer(applies bool, hints ...Hint) {
	if applies {
		*h = append(*h, hints...)
	}
}

// Hint returns the usual hint for an action.
func (e *Env) Hint(action keymap.Action) Hint { return e.HintAs(action, e.Keys.Binding(action).Label) }

// HintAs returns a hint for an action under another label.
func (e *Env) HintAs(action keymap.Action, label string) Hint { return Hint{e.Key(action), label} }

// Distance returns how far an action moves, if it is one that moves.
func Distance(action keymap.Action, page int) (int, bool) {
	by, moves := map[keymap.Action]int{
		keymap.Up: -1, keymap.Down: 1, keymap.Top: -PastTheEnd, keymap.Bottom: PastTheEnd,
		keymap.PageUp: -max(page, 1), keymap.PageDown: max(page, 1),
	}[action]
	return by, moves
}

// Direction returns -1 for an action that goes to the one before, and else 1.
func Direction(action keymap.Action) int {
	switch action {
	case keymap.ScrollUp, keymap.PrevQueue, keymap.PrevView, keymap.PrevPart, keymap.PrevMention, keymap.PrevMatch:
		return -1
	}
	return 1
}

// LeftAndRight puts one styled text at the left of a line and one at the right, cutting the left if need be.
func LeftAndRight(left, right string, width int) string {
	room := width - lipgloss.Width(right) - 1
	if right == "" || room < width/3 {
		return render.Fit(left, width)
	}
	return render.Fit(left, room) + " " + right
}

// QueuePurpose says what a queue is for.
func QueuePurpose(queue model.Queue) string {
	return map[model.Queue]string{
		model.QueueCandidates:  "lessons that agents do not get until a person promotes them",
		model.QueueQuarantined: "suspect records, kept from agents until a person releases them",
		model.QueueStale:       "approved records that are marked stale or due for another look",
		model.QueueConflicts:   "approved records whose text or sources changed, and broken files",
		model.QueueActive:      "what agents may rely on",
		model.QueueClosed:      "rejected and superseded records, kept with their history",
	}[queue]
}
