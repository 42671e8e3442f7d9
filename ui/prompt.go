package ui

import (
	"cmp"

	tea "charm.land/bubbletea/v2"

	"suspec-review/ui/internal/pane"
)

// prompt is a search being typed in the footer.
type prompt struct {
	input      pane.Input
	everywhere bool   // it searches the repository, not the focused pane
	suggestion string // what is searched for if nothing is typed
}

func (p *prompt) label() string {
	if p.everywhere {
		return "Search the repository:"
	}
	return "/"
}

func (p *prompt) help() string {
	switch {
	case !p.everywhere:
		return pane.SearchHelp
	case p.suggestion != "" && p.input.Empty():
		return "Enter searches for " + pane.Quoted(p.suggestion) + ", and tab lets you edit that."
	}
	return "Literal text, where case matters only with a capital; or a path, or path:line."
}

// promptInput takes a key of the prompt. A pane is searched at each letter, the repository at enter.
func (r *reader) promptInput(msg tea.Msg) tea.Cmd {
	p := r.prompt
	key, _ := msg.(tea.KeyPressMsg)
	switch key.String() {
	case "enter":
		r.prompt = nil
		if query := cmp.Or(p.input.Value(), p.suggestion); p.everywhere && query != "" {
			r.focus = onCode
			return r.code.Search(query)
		}
		return nil
	case "esc":
		r.prompt = nil
		p.input.Set("")
	case "tab":
		p.input.Set(cmp.Or(p.input.Value(), p.suggestion))
	default:
		r.env.Report(p.input.Update(msg))
	}
	if !p.everywhere {
		r.focused().Find(p.input.Value())
	}
	return nil
}

// suggestion returns what is under the note's cursor or, if that was renamed, its likely new name.
func (r *reader) suggestion() string {
	stop, _ := r.detail.Cursor.Stop()
	if d := r.detail.Page().Inspection; d != nil {
		for _, mention := range d.Mentions {
			if mention.Text == stop.Label && mention.NewName != "" {
				return mention.NewName
			}
		}
	}
	return stop.Label
}
