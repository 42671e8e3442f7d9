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

	lines      []string // of the open artifact, safe to print; nil if none is open
	line, mark int      // the cursor, and where a range began
}

const noMark = -1

// runsRead is the list of runs, or the lines of one artifact.
type runsRead struct {
	rows  []backend.RunRow
	lines []string
	err   error
}

func openRuns(env *pane.Env, b *backend.Backend) (*runBrowser, tea.Cmd) {
	return &runBrowser{env: env, backend: b, loading: true}, func() tea.Msg {
		rows, err := b.Runs()
		return runsRead{rows: rows, err: err}
	}
}

func (r *runBrowser) receive(m runsRead) {
	r.loading = false
	if m.rows != nil {
		r.rows = m.rows
	}
	if m.err != nil {
		r.env.Report(m.err)
	} else {
		r.lines, r.line, r.mark = m.lines, 0, noMark
	}
}

func (r *runBrowser) move(by int) {
	if r.lines != nil {
		r.line = max(0, min(r.line+by, len(r.lines)-1))
	} else if !r.loading {
		r.cursor = max(0, min(r.cursor+by, len(r.rows)-1))
	}
}

// chosen returns the first and last line of the range, from zero.
func (r *runBrowser) chosen() (from, to int) {
	if r.mark == noMark {
		return r.line, r.line
	}
	return min(r.mark, r.line), max(r.mark, r.line)
}

// act carries out an action that stays among the runs.
func (r *runBrowser) act(action keymap.Action) tea.Cmd {
	switch by, moves := pane.Distance(action, r.env.Height/2); {
	case moves:
		r.move(by)
	case action == keymap.Back:
		r.lines = nil
	case action == keymap.Select && r.lines != nil && r.mark == noMark:
		r.mark = r.line
	case action == keymap.Select && r.lines != nil:
		r.mark = noMark
	case action == keymap.SelectAll && r.lines != nil:
		r.mark, r.line = 0, len(r.lines)-1
	case action == keymap.Focus && len(r.rows) > 0:
		r.loading = true
		b, row := r.backend, r.rows[r.cursor]
		return func() tea.Msg {
			lines, err := b.Artifact(row)
			return runsRead{lines: lines, err: err}
		}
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
		row := r.rows[r.cursor]
		from, to := r.chosen()
		excerpt := store.Excerpt{Run: row.Run.ID, Artifact: row.Artifact.Name, From: from + 1, To: to + 1}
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
