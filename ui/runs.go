package ui

import (
	tea "charm.land/bubbletea/v2"

	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// runBrowser lists runs and their artifacts, to choose lines that become a record.
type runBrowser struct {
	env     *pane.Env
	backend *backend.Backend
	loading bool
	rows    []backend.RunRow
	cursor  int

	lines []string // of the open artifact, safe to print; nil if none is open
	at    pane.LineCursor
}

func openRuns(env *pane.Env, b *backend.Backend) (*runBrowser, tea.Cmd) {
	r := &runBrowser{env: env, backend: b, loading: true}
	return r, func() tea.Msg {
		rows, err := b.Runs()
		return pane.Finish(func() {
			r.loading, r.rows = false, rows
			env.Report(err)
		})
	}
}

func (r *runBrowser) openArtifact(row backend.RunRow) tea.Cmd {
	r.loading = true
	return func() tea.Msg {
		lines, err := r.backend.Artifact(row)
		return pane.Finish(func() {
			if r.loading = false; err == nil {
				r.lines, r.at = lines, pane.LineCursor{Line: 1}
			}
			r.env.Report(err)
		})
	}
}

func (r *runBrowser) move(by int) {
	if r.lines != nil {
		r.at.Line = max(1, min(r.at.Line+by, len(r.lines)))
	} else if !r.loading {
		r.cursor = max(0, min(r.cursor+by, len(r.rows)-1))
	}
}

// act carries out an action that stays among the runs.
func (r *runBrowser) act(action keymap.Action) tea.Cmd {
	switch by, moves := pane.Distance(action, r.env.Height/2); {
	case moves:
		r.move(by)
	case action == keymap.Back:
		r.lines = nil
	case action == keymap.Select && r.lines != nil:
		r.at.ToggleRange()
	case action == keymap.SelectAll && r.lines != nil:
		r.at = pane.LineCursor{Line: len(r.lines), Mark: 1}
	case action == keymap.Focus && len(r.rows) > 0:
		return r.openArtifact(r.rows[r.cursor])
	default:
		r.env.Warn("That key does nothing among the runs; %s goes back", r.env.Key(keymap.Back))
	}
	return nil
}

// actOnRuns carries out the actions that leave the runs, and passes on the others.
func (c *Console) actOnRuns(action keymap.Action) tea.Cmd {
	switch r, open := c.runs, c.runs.lines != nil; {
	case action == keymap.Quit:
		return tea.Quit
	case action == keymap.Back && !open, action == keymap.Runs:
		c.runs = nil
	case (action == keymap.Promote || action == keymap.Focus) && open:
		row, lines := r.rows[r.cursor], r.at.Selected()
		excerpt := store.Excerpt{Run: row.Run.ID, Artifact: row.Artifact.Name, From: lines.Start, To: lines.End}
		c.showForm(model.Promote, c.forms.OpenAddition(excerpt, row.Run.OwnScope()))
	case action == keymap.Focus && len(r.rows) > 0 && r.rows[r.cursor].Artifact.Name == "":
		c.list.Filter.Set("run:" + r.rows[r.cursor].Run.ID)
		c.browser.showQueue(model.QueueCandidates)
		c.runs = nil
	default:
		return r.act(action)
	}
	return nil
}
