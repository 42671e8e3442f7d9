package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"suspec-review/keymap"
	"suspec-review/ui/internal/memory"
	"suspec-review/ui/internal/pane"
)

// openMemory opens the screen of what agents get for a file, on the files that the reviewer most likely means.
func (c *Console) openMemory() {
	var first []memory.Suggestion
	if c.memoryFile != "" {
		first = append(first, memory.Suggestion{File: c.memoryFile, Why: "seen last"})
	}
	if place, err := c.code.Place(); err == nil && c.layout().showCode {
		first = append(first, memory.Suggestion{File: place.Path, Why: "code pane"})
	}
	if it := c.list.Current(); it != nil {
		if d, _ := c.detail.Inspection(it.Path); d != nil {
			first = append(first, memory.FilesOf(d)...)
		}
	}
	c.memory, c.memoryFile = memory.Open(c.env, c.backend, first), ""
}

// memoryInput returns what is being typed on that screen, if anything.
func (c *Console) memoryInput() (in *pane.Input, label, help string) {
	if c.memory == nil || c.help != nil {
		return nil, "", ""
	}
	return c.memory.Input()
}

func (c *Console) closeMemory() {
	c.memory.Close()
	c.memory = nil
}

// actOnMemory carries out the actions that leave the screen, and passes on the others.
func (c *Console) actOnMemory(action keymap.Action) tea.Cmd {
	switch it := c.env.Snapshot.Item(c.memory.Record()); {
	case c.memory.Act(action):
	case action == keymap.Quit:
		return tea.Quit
	case action == keymap.Focus && it != nil && c.env.Comparison.Since != "" && c.env.Comparison.Record(it.Path) == nil:
		c.env.Warn("This console lists only what has changed since %s, and that record has not", c.env.Comparison.Since)
	case action == keymap.Focus && it != nil:
		c.memoryFile = c.memory.File()
		c.closeMemory()
		c.browser.openRecord(it)
	case slices.Contains(queueKeys(), action):
		c.closeMemory()
		c.browser.navigate(action)
	case verbOf(action) != "":
		c.env.Warn("To decide on a record, open it first with %s", c.env.Key(keymap.Focus))
		c.keyboard.ignoreTyping()
	default:
		c.env.Warn("That key does nothing here; %s goes back", c.env.Key(keymap.Back))
	}
	return nil
}
