// Package hook runs the gate as a coding agent's hook. It reads an event, answers
// it, remembers what each conversation was told, and installs itself.
//
// [Gate] delivers memory, and [Guard] refuses the commands that decide. Whatever is
// particular to one [Client] is in that client's file.
package hook

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"suspec-review/store"
)

// Gate answers a client's events from a workspace.
type Gate struct {
	Client    string
	Workspace store.Options
	// Request says who asks. Each event supplies the paths.
	Request store.DeliveryRequest
}

// Run answers one event.
func (g Gate) Run(ctx context.Context, in io.Reader, out io.Writer) {
	respond(g.Client, in, out, func(client Client, e event) (reply, error) { return g.answer(ctx, client, e) })
}

func (g Gate) answer(ctx context.Context, client Client, e event) (reply, error) {
	if e.moment == beforeToolNoText && len(e.written) == 0 || e.moment == onFailure && e.failure == "" {
		return reply{}, nil
	}
	file := openHistory(ctx, conversationsFolder(), e.conversation)
	defer file.close()
	x := exchange{client: client, event: e, history: &file.history, request: g.Request, now: time.Now()}
	x.history.catchUp(client, e, x.now)
	if e.source == startCompacted {
		// The agent may go on editing these files without reading them again.
		x.event.paths = x.history.Paths
	}
	if len(x.event.paths) == 0 && x.event.prompt+x.event.failure == "" && len(x.history.Given) == 0 {
		_ = file.save() // only a place in the transcript would be lost
		return reply{}, nil
	}

	hold, err := x.findWorkspace(g.Workspace)
	if err != nil {
		return reply{}, err
	}
	// An edit that cannot be remembered would be turned back every time.
	if hold && e.moment.canStop() && file.save() == nil {
		if r, err := x.holdEdit(ctx); err != nil || r != (reply{}) && file.save() == nil {
			return r, err
		}
	}
	var r reply
	if e.moment != beforeToolNoText {
		r, err = x.inform(ctx)
	}
	_ = file.save() // at worst, a record is repeated
	return r, err
}

// findWorkspace settles where memory comes from, and reports whether its config
// turns first edits back. Having no workspace is no error: the packet says so.
func (x *exchange) findWorkspace(options store.Options) (holdFirstEdit bool, err error) {
	x.options = options
	x.options.Dir = cmp.Or(options.Dir, x.event.dir)
	w, err := store.Open(x.options)
	if project := os.Getenv(x.client.projectVariable); errors.Is(err, store.ErrNoWorkspace) && options.Dir == "" && project != "" {
		x.options.Dir = project // the agent has changed directory
		w, err = store.Open(x.options)
	}
	if errors.Is(err, store.ErrNoWorkspace) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer w.Close()
	x.root = w.Root
	return w.Config().Gate.HoldFirstEdit, nil
}
