package panetest

import (
	"strings"

	tea "charm.land/bubbletea/v2"
)

// Keys turns each word that names a key into that key, and any other into its letters.
func Keys(words ...string) []tea.Msg {
	named := map[string]tea.Key{
		"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "tab": {Code: tea.KeyTab}, "space": {Code: tea.KeySpace, Text: " "},
		"shift+tab": {Code: tea.KeyTab, Mod: tea.ModShift}, "up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown},
		"left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight}, "pgdown": {Code: tea.KeyPgDown}, "backspace": {Code: tea.KeyBackspace},
	}
	var msgs []tea.Msg
	for _, word := range words {
		if key, ok := named[word]; ok {
			msgs = append(msgs, tea.KeyPressMsg(key))
		} else if letter, ok := strings.CutPrefix(word, "ctrl+"); ok {
			msgs = append(msgs, tea.KeyPressMsg{Code: rune(letter[0]), Mod: tea.ModCtrl})
		} else {
			for _, r := range word {
				msgs = append(msgs, tea.KeyPressMsg{Code: r, Text: string(r)})
			}
		}
	}
	return msgs
}
