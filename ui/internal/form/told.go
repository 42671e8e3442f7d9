package form

import (
	tea "charm.land/bubbletea/v2"

	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/pane"
)

// told is who has been given the records that a form would quarantine. Finding
// that reads every log and asks git, so it runs once, and nothing waits for it.
type told struct {
	started bool
	trace   *store.Trace // nil until it is known
	err     error
}

func (t *told) running() bool { return t.started && t.trace == nil }

func (f *Form) findTold() tea.Cmd {
	if f.verb != model.Quarantine || f.told.started {
		return nil
	}
	f.told.started = true
	b, paths := f.session.backend, make([]string, len(f.records))
	for i, it := range f.records {
		paths[i] = it.Path
	}
	return func() tea.Msg {
		trace, err := b.Trace(paths...)
		return pane.Finish(func() { f.told.trace, f.told.err = &trace, err })
	}
}

// maxListed is the most conversations, and the most commits, that a form names.
const maxListed = 4

// rows returns the painted fields and, below them, who was told. That names fewer if the height calls for it.
func (f *Form) rows(width, height int) (rows []string, focusRow int, cursor *tea.Position) {
	p := f.painter()
	rows, focusRow, cursor = p.paint(width)
	var summary []string
	switch {
	case f.told.err != nil:
		summary = p.sentences("? ", []string{"who was told is not known: " + f.told.err.Error()}, p.Warn, width)
	case f.told.trace != nil:
		for listed := maxListed; summary == nil || listed >= 0 && len(rows)+len(summary) > height; listed-- {
			summary = f.env.Painter(width).TraceSummary(*f.told.trace, len(f.records), labelWidth, listed, f.env.Key(keymap.Trace))
		}
	}
	return append(rows, summary...), focusRow, cursor
}
