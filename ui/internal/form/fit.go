package form

import (
	"context"
	"errors"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// fitFinder finds the files that a record fits. That reads every source, so it
// runs apart from the preview, one search at a time, and nothing waits for it.
type fitFinder struct {
	found    *store.Fitting // nil until it is known for the form as it stands
	err      error
	question string // what found answers
	outdated bool
	cancel   context.CancelFunc // nil unless a search is running
}

// sync starts a search if the last one does not answer for this version of a record and this request.
func (f *fitFinder) sync(b *backend.Backend, it *model.Item, r model.Request) tea.Cmd {
	r.Paths = nil // where it fits does not depend on them, and half-typed ones would be refused
	question := fmt.Sprintf("%q", [][]string{{it.Digest, r.Claim, r.Scope}, r.Sources, r.Unwatch, r.Watch, r.Whole, r.Deliver, r.Omit})
	if question != f.question {
		f.stop()
		f.found, f.err, f.question, f.outdated = nil, nil, question, true
	}
	if !f.outdated || f.cancel != nil {
		return nil
	}
	ctx, cancel := b.Job()
	f.outdated, f.cancel = false, cancel
	return func() tea.Msg {
		defer cancel()
		found, err := b.Fitting(ctx, it.Path, r)
		return pane.Finish(func() {
			switch f.cancel = nil; {
			case errors.Is(err, context.Canceled), question != f.question:
			case err != nil:
				f.found, f.err = nil, err
			default:
				f.found, f.err = &found, nil
			}
		})
	}
}

// stop ends a search that is running. The next sync starts it again.
func (f *fitFinder) stop() {
	if f.cancel != nil {
		f.cancel()
		f.outdated = true
	}
}

func (f *fitFinder) files() []string {
	if f.found == nil {
		return nil
	}
	return f.found.Files
}
