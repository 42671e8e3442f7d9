package memory

import (
	"context"
	"errors"
	"image"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/store"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/detail"
	"suspec-review/ui/internal/pane"
)

// answer is what an agent gets for one file. It asks for one file at a time,
// so holding a key down starts no more work than can be finished.
type answer struct {
	cursor  detail.Cursor
	file    string // that the cursor belongs to
	painted answerKey
	cancel  context.CancelFunc // nil unless the store is being asked
}

// answerKey is all that decides the painted answer.
type answerKey struct {
	file     string
	snapshot *store.Snapshot
	width    int
	dark     bool
}

// sync keeps the answer current. The last one for the same file stays in sight meanwhile.
func (a *answer) sync(env *pane.Env, b *backend.Backend, file string, area image.Rectangle) tea.Cmd {
	if file != a.file {
		a.stop()
		a.cursor, a.file, a.painted = detail.Cursor{}, file, answerKey{}
	}
	a.cursor.SetHeight(render.Inside(area).Dy())
	key := answerKey{file, env.Snapshot, render.Inside(area).Dx(), env.Dark}
	if file == "" || a.cancel != nil || key == a.painted {
		return nil
	}
	ctx, cancel := b.Job()
	a.cancel = cancel
	painter := env.Painter(key.width)
	return func() tea.Msg {
		defer cancel()
		memory, err := b.FileMemory(ctx, file)
		page := painter.FileMemory(file, memory, err)
		return pane.Finish(func() {
			if a.cancel = nil; file == a.file && !errors.Is(err, context.Canceled) {
				a.painted = key
				a.cursor.SetPage(page)
			}
		})
	}
}

func (a *answer) stop() {
	if a.cancel != nil {
		a.cancel()
	}
}
