package ui

import (
	"errors"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/ui/internal/detail"
	"suspec-review/ui/internal/pane"
)

func (r *reader) lookUp(action keymap.Action) tea.Cmd {
	if r.detail.Item == nil {
		r.env.Warn("There is no record here")
		return nil
	}
	switch action {
	case keymap.Names:
		r.detail.Toggle(detail.Names)
		r.focus = onNote
	case keymap.NextMention:
		r.step(1, false)
	case keymap.PrevMention:
		r.step(-1, false)
	case keymap.NextTrouble:
		r.step(1, true)
	case keymap.Flip:
		r.focus = map[focus]focus{onList: onCode, onNote: onCode, onCode: onNote}[r.focus]
	case keymap.NextMatch:
		r.focused().NextMatch(1)
	case keymap.PrevMatch:
		r.focused().NextMatch(-1)
	case keymap.Search:
		// A read-only key was given for the records and what they point at, not for every file.
		if r.env.ReadOnly() {
			r.env.Warn("Your key is read-only, so it cannot search the repository")
			break
		}
		r.prompt = &prompt{input: pane.NewInput(""), everywhere: true, suggestion: r.suggestion()}
	case keymap.EditCode:
		return r.editCode()
	default:
		r.amend(action)
	}
	return nil
}

func (r *reader) step(step int, troubleOnly bool) {
	r.code.CloseSearch()
	r.detail.Cursor.Find("")
	switch {
	case r.detail.Cursor.Step(step, troubleOnly):
	case troubleOnly:
		r.env.Tell("Nothing in this view is gone or changed.")
	default:
		r.env.Tell("This view has no mention or citation to step to.")
	}
}

// amend puts what the code pane shows into the draft of the record's approval.
func (r *reader) amend(action keymap.Action) {
	it := r.detail.Item
	if action != keymap.Unwatch && r.focus != onCode {
		r.env.Warn("Go to the code with %s first; %s there selects lines", r.env.Key(keymap.Flip), r.env.Key(keymap.Select))
		return
	}
	var err error
	switch stop, _ := r.detail.Cursor.Stop(); {
	case action == keymap.Cite:
		var place anchor.Place
		if place, err = r.code.Place(); err == nil {
			r.forms.Amend(it, model.FieldSource, place.String())
		}
	case action == keymap.Condition:
		var condition string
		if condition, err = r.code.Condition(); err == nil {
			r.forms.Amend(it, model.FieldHoldsWhile, condition)
		}
	case stop.Watch == "":
		err = errors.New("nothing that is watched is under the cursor")
	default:
		r.forms.Amend(it, model.FieldWatch, stop.Watch)
	}
	r.env.Report(err)
}

// editsLoaded reports whether the key for editing code is meant for the place that still loads a withheld record.
func (r *reader) editsLoaded() bool {
	return r.focus != onCode && r.detail.Item != nil && r.detail.Item.Flags.Has(model.StillLoaded)
}

func (r *reader) editCode() tea.Cmd {
	place, err := r.code.Place()
	switch {
	case r.env.Remote:
		r.env.Warn("There is no editor over SSH")
	case r.detail.Page().Beside != nil:
		return r.backend.Edit(r.detail.Page().Beside.Path, 0)
	case r.editsLoaded():
		return r.backend.EditLoaded(r.detail.Item)
	case err != nil:
		r.env.Report(err)
	default:
		return r.backend.EditSource(place.Path, place.Start)
	}
	return nil
}
