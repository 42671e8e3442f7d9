// Package memory is the screen on which a reviewer picks a file, and sees what an
// agent is told when it opens that file.
package memory

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"suspec-review/keymap"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// Screen is a list of files beside the answer for the one under the cursor. A narrow
// terminal shows one of the two. Its owner sets Area, and then calls Sync.
type Screen struct {
	Area image.Rectangle

	env     *pane.Env
	backend *backend.Backend
	picker  picker
	answer  answer
	reading bool        // the keys go to the answer, and not to the list
	search  *pane.Input // nil unless a search of the answer is being typed
}

// Open returns the screen, with some files at the top of its list.
func Open(env *pane.Env, b *backend.Backend, first []Suggestion) *Screen {
	return &Screen{env: env, backend: b, picker: picker{suggested: first, query: pane.NewInput("")}}
}

// Close ends the screen's background work.
func (s *Screen) Close() { s.answer.stop() }

// File returns the file under the cursor, or "".
func (s *Screen) File() string { return s.picker.current() }

// Record returns the path of the record under the answer's cursor, or "" if none is in sight.
func (s *Screen) Record() string {
	if stop, ok := s.answer.cursor.StopInSight(); ok && s.reading {
		return stop.Label
	}
	return ""
}

// Loading reports whether the files have yet to be listed.
func (s *Screen) Loading() bool { return s.picker.loading }

// Busy reports whether any background work is under way.
func (s *Screen) Busy() bool { return s.Loading() || s.answer.cancel != nil }

// Searching reports whether the answer has a search, whose keys then come before all others.
func (s *Screen) Searching() bool { return s.reading && s.answer.cursor.Query() != "" }

// Sync starts the work that the screen's state calls for.
func (s *Screen) Sync() tea.Cmd {
	list, answer := s.areas()
	load := s.picker.sync(s.backend, s.env.ReadOnly(), list)
	if s.File() == "" {
		s.reading, s.search = false, nil
	}
	return tea.Batch(load, s.answer.sync(s.env, s.backend, s.File(), answer))
}

// Input returns the text that is being typed, with its label and a line of help. It is nil if keys are actions.
func (s *Screen) Input() (in *pane.Input, label, help string) {
	switch {
	case !s.reading:
		return &s.picker.query, "File:", "Type part of a name. ↑↓ move, enter reads what an agent gets, esc goes back."
	case s.search != nil:
		return s.search, "/", pane.SearchHelp
	}
	return nil, "", ""
}

// Type takes a key or a paste while there is an Input, and reports whether the screen is still open.
func (s *Screen) Type(msg tea.Msg) (open bool) {
	key, _ := msg.(tea.KeyPressMsg)
	switch name := key.String(); {
	case !s.reading && name == "esc":
		return false
	case !s.reading && name == "enter":
		s.reading = s.File() != ""
	case !s.reading:
		s.env.Report(s.picker.update(msg))
	case name == "enter":
		s.search = nil
	case name == "esc":
		s.search = nil
		s.answer.cursor.Find("")
	default:
		s.env.Report(s.search.Update(msg))
		s.answer.cursor.Find(s.search.Value())
	}
	return true
}

// Act carries out an action on the answer, and reports whether it was one.
func (s *Screen) Act(action keymap.Action) bool {
	cursor := &s.answer.cursor
	if by, moves := pane.Distance(action, cursor.Height()/2); moves {
		cursor.Scroll(by)
		return true
	}
	switch step := pane.Direction(action); action {
	case keymap.ScrollUp, keymap.ScrollDown:
		s.picker.move(step)
	case keymap.PrevPart, keymap.NextPart:
		cursor.Jump(step)
	case keymap.PrevMention, keymap.NextMention:
		cursor.Step(step, false)
	case keymap.PrevMatch, keymap.NextMatch:
		cursor.NextMatch(step)
	case keymap.Filter:
		s.search = new(pane.NewInput(""))
	case keymap.Back:
		s.reading = s.Searching()
		cursor.Find("")
	case keymap.FileMemory:
		s.reading = false
		s.picker.clear()
	default:
		return false
	}
	return true
}

// Hints returns the keys for the footer, while the answer has them.
func (s *Screen) Hints() []pane.Hint {
	e := s.env
	_, hasRecords := s.answer.cursor.Stop()
	var h pane.Hints
	h.Offer(s.Searching(), pane.Hint{Key: e.Key(keymap.NextMatch) + e.Key(keymap.PrevMatch), Label: "match"})
	h.Offer(true, e.HintAs(keymap.Back, "files"))
	h.Offer(hasRecords, e.HintAs(keymap.NextMention, "next record"))
	h.Offer(s.Record() != "", e.HintAs(keymap.Focus, "open it"))
	h.Offer(true, e.HintAs(keymap.Filter, "search"), e.HintAs(keymap.NextPart, "next part"), e.HintAs(keymap.ScrollDown, "next file"))
	return append(h, e.Hint(keymap.Help))
}
