package ui

import (
	tea "charm.land/bubbletea/v2"

	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/code"
	"suspec-review/ui/internal/detail"
	"suspec-review/ui/internal/form"
	"suspec-review/ui/internal/pane"
)

// focus names the pane of the main screen that has the keys.
type focus string

const (
	onList focus = ""
	onNote focus = "note"
	onCode focus = "code"
)

// reader is one record being read: the note, the code beside it, and looking things up.
type reader struct {
	env     *pane.Env
	backend *backend.Backend
	detail  *detail.Pane
	code    *code.Pane
	forms   *form.Session

	focus  focus
	prompt *prompt // nil unless a search is being typed
	path   string  // of the record that the code pane belongs to
}

// searchable is a pane that can be searched.
type searchable interface {
	Query() string
	Find(query string)
	NextMatch(by int)
}

func (r *reader) reading() bool { return r.focus != onList }

func (r *reader) focused() searchable {
	if r.focus == onCode {
		return r.code
	}
	return &r.detail.Cursor
}

// searching reports whether the focused pane has a search, whose keys then come before all others.
func (r *reader) searching() bool { return r.reading() && r.focused().Query() != "" }

// besideCode reports whether the note and the code are both in sight.
func (r *reader) besideCode() bool {
	return r.reading() && r.env.Split() && (r.detail.HasCode() || r.focus == onCode)
}

// open brings the note forward, unless the record is being read already.
func (r *reader) open() {
	if !r.reading() && r.detail.Item != nil {
		r.focus = onNote
	}
}

func (r *reader) sync() tea.Cmd {
	if it := r.detail.Item; it == nil || it.Path != r.path || !r.reading() {
		r.code.CloseSearch()
	}
	if r.detail.Item == nil || !r.reading() {
		return nil
	}
	r.path = r.detail.Item.Path
	stop, _ := r.detail.Cursor.Stop()
	r.code.Show(stop.Target)
	r.code.Waiting = r.detail.Behind()
	return r.code.Sync()
}

// act carries out an action of the note or the code pane, and reports whether it was one.
func (r *reader) act(action keymap.Action) (tea.Cmd, bool) {
	if r.env.Keys.Binding(action).Group == keymap.GroupLookUp {
		return r.lookUp(action), true
	} else if !r.reading() {
		return nil, false
	}
	switch by, moves := pane.Distance(action, r.detail.Cursor.Height()/2); {
	case moves && r.focus == onCode:
		r.code.Move(by)
	case moves:
		r.detail.Cursor.Move(by)
	case action == keymap.Filter:
		r.prompt = &prompt{input: pane.NewInput("")}
	case action == keymap.Back:
		r.back()
	case action == keymap.Focus && r.focus == onCode:
		r.code.OpenHit()
	case action == keymap.Focus:
		if _, ok := r.detail.Cursor.Stop(); ok && (r.besideCode() || r.detail.Page().IsList) {
			r.focus = onCode
		}
	case action == keymap.Select && r.focus == onCode:
		r.code.ToggleRange()
	case action == keymap.Edit && r.focus == onCode:
		return r.editCode(), true
	default:
		return nil, false
	}
	return nil, true
}

// back takes one step back, from whatever was entered last.
func (r *reader) back() {
	switch {
	case r.searching():
		r.focused().Find("")
	case r.focus == onCode && r.code.Back():
	case r.focus == onCode:
		r.code.CloseSearch()
		r.focus = onNote
	case r.detail.Overlaid():
		r.detail.CloseOverlay()
	default:
		r.focus = onList
	}
}

func (r *reader) hasNames() bool {
	d := r.detail.Page().Inspection
	return d != nil && len(d.Mentions) > 0
}

// hints returns the keys of the focused pane, most useful first.
func (r *reader) hints() []pane.Hint {
	e := r.env
	stop, hasStop := r.detail.Cursor.Stop()
	var h pane.Hints
	h.Offer(r.searching(), pane.Hint{Key: e.Key(keymap.NextMatch) + e.Key(keymap.PrevMatch), Label: "match"})
	if r.focus == onCode && r.code.ListsHits() {
		h.Offer(true, e.HintAs(keymap.Focus, "open"))
		h.Offer(!e.ReadOnly(), e.Hint(keymap.Condition), e.Hint(keymap.Search))
		return h
	}
	listing := r.detail.Current() == detail.Names
	h.Offer(r.focus == onNote && !listing && r.hasNames(), e.Hint(keymap.Names))
	h.Offer(r.focus == onNote && listing, e.HintAs(keymap.Names, "note"))
	h.Offer(hasStop && (!listing || r.focus == onCode), e.Hint(keymap.NextMention))
	h.Offer(r.focus == onNote && !listing && r.detail.Cursor.Troubles() > 0, e.Hint(keymap.NextTrouble))
	h.Offer(r.focus == onNote && hasStop, e.HintAs(keymap.Flip, "code"))
	h.Offer(r.focus == onCode, e.HintAs(keymap.Flip, "note"))
	h.Offer(stop.Trouble && stop.Watch != "" && r.detail.Queue == model.QueueConflicts && !e.ReadOnly(), e.Hint(keymap.Unwatch))
	h.Offer(!e.ReadOnly(), e.Hint(keymap.Search))
	if _, err := r.code.Place(); err == nil && r.focus == onCode {
		h.Offer(!e.ReadOnly(), e.Hint(keymap.Cite), e.Hint(keymap.Condition), e.HintAs(keymap.Select, "range"))
		h.Offer(!e.Remote, e.Hint(keymap.EditCode))
	}
	h.Offer(true, e.HintAs(keymap.Filter, "find"))
	return h
}
