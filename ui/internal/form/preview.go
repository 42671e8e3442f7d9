package form

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"suspec-review/model"
	"suspec-review/store"
)

// maxPreviewed is the largest batch that is tried out while the reviewer types.
const maxPreviewed = 200

// preview is what is known of the decision before it is made.
type preview struct {
	running, outdated bool
	pending           *store.Result // what would be written of the subject
	findings
}

// findings are what a preview learns apart from the decision's result.
type findings struct {
	globs    []string
	matches  int                 // how many files the globs match
	warnings []string            // about the globs
	loaded   []store.LoadedPlace // what withholding the records would not reach
}

// Pending returns what the decision would write of its subject, or nil.
func (f *Form) Pending() *store.Result { return f.preview.pending }

// Busy reports whether a preview is under way.
func (f *Form) Busy() bool { return f.preview.running }

// Reloaded has the form look again, so that it warns of a change before enter is pressed.
func (f *Form) Reloaded() { f.preview.outdated = f.preview.outdated || len(f.records) == 1 }

// Refresh has the decision previewed again.
func (f *Form) Refresh() { f.preview.outdated = true }

func (f *Form) startPreview() tea.Cmd {
	if !f.preview.outdated || f.preview.running || len(f.records) > maxPreviewed {
		return nil
	}
	f.preview.outdated, f.preview.running = false, true
	b, done := f.session.backend, Previewed{form: f, targets: f.targets(cmp.Or(f.rationale(), "…")), files: f.paths.files}
	hasPaths := f.fields.get(model.FieldPaths) != nil
	if done.globs = f.fields.globs(); f.approves() {
		done.inspection = f.inspection
	}
	var withheld []*model.Item
	if slices.Contains([]model.Verb{model.Quarantine, model.Stale, model.Reject}, f.verb) {
		withheld = slices.Clone(f.records)
	}
	return func() tea.Msg {
		done.loaded = b.LoadedElsewhere(withheld)
		if hasPaths && done.files == nil {
			done.files, _ = b.SourceFiles() // it fails only when the console has closed
		}
		done.judgePaths()
		if done.inspection != nil {
			var err error
			if done.watches, err = b.Watches(done.targets[0]); err != nil {
				done.inspection = nil // the list stays as it is, with its ticks, and the preview says what is wrong
			}
		}
		if len(done.targets) > 0 {
			done.results, done.err = b.Preview(done.targets)
		}
		return done
	}
}

// Previewed is the end of a preview.
type Previewed struct {
	form       *Form
	inspection *store.Inspection // what watches was found for, if it was
	targets    []store.Target
	results    []store.Result
	err        error
	files      []string
	watches    []store.Watch
	findings
}

func (m *Previewed) judgePaths() {
	if len(m.globs) == 0 {
		return
	}
	for _, file := range m.files {
		if model.Matches(m.globs, file) {
			m.matches++
		}
	}
	m.warnings = model.PathWarnings(m.globs, m.files)
}

// Apply gives the preview to the form that asked for it.
func (m Previewed) Apply() {
	f := m.form
	f.preview, f.paths.files = preview{outdated: f.preview.outdated, findings: m.findings}, m.files
	for i, result := range m.results[:min(len(m.results), len(m.targets))] {
		path := result.Item.Path
		if path == f.subject.Path {
			f.preview.pending = &m.results[i]
		}
		// From here on a batch is bound to its sources too.
		if f.tokens[path] == "" && slices.ContainsFunc(f.records, func(it *model.Item) bool { return it.Path == path && it.Digest == m.targets[i].Token }) {
			f.tokens[path] = result.Token
		}
	}
	if m.inspection != nil && m.inspection == f.inspection && !f.preview.outdated {
		f.adopt(m.watches)
	}
	if p := &f.problems; !p.refused || m.err == nil && !p.changed && !p.failed && f.rationale() != "" {
		p.lines, p.refused = f.explain(m.err, false), false
	}
}

// adopt shows what follows from the sources as they now stand: what is watched, and any paths that are inferred.
func (f *Form) adopt(watches []store.Watch) {
	paths := f.proposal.Paths
	if pending := f.preview.pending; pending != nil && len(f.inspection.Item.Paths) == 0 && f.fields.get(model.FieldPaths).given() == "" {
		paths = pending.Item.Paths
	}
	if f.preview.outdated = !slices.Equal(paths, f.proposal.Paths); f.preview.outdated || !slices.Equal(watches, f.watches) {
		f.watches, f.proposal.Paths = watches, paths
		f.build()
	}
}
