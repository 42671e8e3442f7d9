package form

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/detail"
	"suspec-review/ui/internal/pane"
)

// Session opens forms, and keeps what outlives one: drafts, rationales and what can be undone.
type Session struct {
	env        *pane.Env
	backend    *backend.Backend
	detail     *detail.Pane
	alwaysSign bool

	drafts     map[draftName]draft
	rationales []string   // newest first
	undoable   [][]string // the paths of each decision or batch
}

// NewSession returns a session whose forms show their evidence in a detail pane.
func NewSession(env *pane.Env, b *backend.Backend, evidence *detail.Pane, alwaysSign bool) *Session {
	return &Session{env: env, backend: b, detail: evidence, alwaysSign: alwaysSign, drafts: map[draftName]draft{}}
}

// CanUndo reports whether a decision made in this console can still be undone.
func (s *Session) CanUndo() bool { return len(s.undoable) > 0 }

func (s *Session) signs() bool { return s.alwaysSign || s.env.Snapshot.Config.Policy.RequireSignature }

func (s *Session) keepDraft(f *Form) {
	if d := f.draft(); len(d) > 0 {
		s.drafts[f.name()] = d
		s.env.Tell("Nothing was written. Your draft is kept.")
	} else {
		delete(s.drafts, f.name())
	}
}

// FindRationales returns the command that finds the reviewer's rationales of earlier sessions, so that they can be recalled too.
func (s *Session) FindRationales() tea.Cmd {
	const limit = 50
	snapshot, reviewer := s.env.Snapshot, s.env.Reviewer
	return func() tea.Msg {
		var own []*model.Decision
		for _, it := range snapshot.Items() {
			if d := it.Latest; d != nil && model.SamePerson(d.Reviewer, reviewer) {
				own = append(own, d)
			}
		}
		slices.SortFunc(own, func(x, y *model.Decision) int { return y.Time.Compare(x.Time) })
		return pane.Finish(func() {
			for _, d := range own[:min(len(own), limit)] {
				if !slices.Contains(s.rationales, d.Rationale) {
					s.rationales = append(s.rationales, d.Rationale)
				}
			}
		})
	}
}

// remember makes a rationale the first that is recalled.
func (s *Session) remember(rationale string) {
	s.rationales = slices.Insert(slices.DeleteFunc(s.rationales, func(r string) bool { return r == rationale }), 0, rationale)
}
