package pane

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/analysis/invisible"
)

const maxInput = 4000 // characters

// Input is one line of text being edited. Bubbles does the editing. The painting
// is done here, so that long text wraps and nothing in it is hidden.
type Input struct{ model textinput.Model }

// NewInput returns an input that holds a value.
func NewInput(value string) Input {
	m := textinput.New()
	m.CharLimit = maxInput
	m.SetVirtualCursor(false)
	m.KeyMap.Paste.SetEnabled(false) // it would read the clipboard of the machine that serves
	m.Focus()
	in := Input{m}
	in.Set(value)
	return in
}

// Empty reports whether nothing is typed, not even a space.
func (in *Input) Empty() bool { return in.model.Value() == "" }

// AtEnd reports whether the cursor is after the last character.
func (in *Input) AtEnd() bool { return in.model.Position() == len([]rune(in.model.Value())) }

// Value returns the text, trimmed.
func (in *Input) Value() string { return strings.TrimSpace(in.model.Value()) }

// Set replaces the text, and puts the cursor at its end.
func (in *Input) Set(value string) {
	in.model.SetValue(value)
	in.model.CursorEnd()
}

// Update takes a key or a paste.
func (in *Input) Update(msg tea.Msg) { in.model, _ = in.model.Update(msg) }

// Paint wraps the text to a width, and says where the cursor is among the lines.
func (in *Input) Paint(style lipgloss.Style, width int) (lines []string, cursor tea.Position) {
	runes := []rune(in.model.Value())
	before := invisible.Spell(string(runes[:in.model.Position()]))
	text := before + invisible.Spell(string(runes[in.model.Position():]))
	width = max(width, 2)
	for start := 0; ; {
		line := ansi.Truncate(text[start:], width-1, "") // one cell is left for the cursor
		last := start+len(line) == len(text) || line == ""
		if space := strings.LastIndexByte(line, ' '); !last && space > len(line)/2 {
			line = line[:space+1]
		}
		if at := len(before) - start; at >= 0 && (at < len(line) || last) {
			cursor = tea.Position{X: ansi.StringWidth(line[:min(at, len(line))]), Y: len(lines)}
		}
		lines, start = append(lines, style.Render(line)), start+len(line)
		if last {
			return lines, cursor
		}
	}
}
