package ui

import (
	"context"

	"suspec-review/internal/pairing/room"
	"suspec-review/internal/terminal/render"
	"suspec-review/keymap"
	"suspec-review/store"
	"suspec-review/ui/internal/pane"
)

// Options say whose console it is. The caller keeps the workspace watched.
type Options struct {
	Workspace *store.Workspace
	Keys      keymap.Map
	Reviewer  string
	// Greeting is shown until the first key.
	Greeting string
	// Since, if set, is a revision. Only the records that were added, edited, decided
	// or disturbed since the merge base with it are shown.
	Since string

	// Signer opens the reviewer's key for one order. It is used when the policy
	// asks for signatures, or always if Sign is set.
	Signer func(context.Context) (sign func([]byte) (string, error), done func(), err error)
	Sign   bool

	// Remote says that the reviewer is not at this machine, and may not use its editor.
	Remote bool
	// ReadOnly, if set, says without I/O whether the reviewer may only look.
	ReadOnly func() bool
	// Permit, if set, is asked just before each write.
	Permit func() error
	// Decided, if set, is told of each write.
	Decided func([]store.Result)
	// Seat, if set, is the reviewer's place among others.
	Seat *room.Seat
}

// env returns what the panes start from. The theme is dark until the terminal says otherwise.
func (o Options) env() *pane.Env {
	return &pane.Env{
		Workspace:  o.Workspace,
		Snapshot:   o.Workspace.Snapshot(),
		Keys:       o.Keys,
		Reviewer:   o.Reviewer,
		ReadOnly:   func() bool { return o.ReadOnly != nil && o.ReadOnly() },
		Remote:     o.Remote,
		Theme:      render.NewTheme(true),
		Dark:       true,
		Message:    pane.Message{Text: o.Greeting},
		Comparison: pane.Comparison{Since: o.Since},
	}
}
