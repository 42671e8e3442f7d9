package ui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/keymap"
	"suspec-review/ui/internal/pane"
)

// help is the screen of keys.
type help struct {
	env *pane.Env
	top int
}

func (h *help) scroll(by, height int) {
	h.top = max(0, min(h.top+by, len(h.lines(h.env.Width-render.FrameWidth))-(height-render.FrameHeight)))
}

func (h *help) view(height int) []string {
	t, lines, more := h.env.Theme, h.lines(h.env.Width-render.FrameWidth), ""
	lines = lines[min(h.top, len(lines)):]
	if len(lines) > height-render.FrameHeight {
		more = t.Muted.Render("↓ more")
	}
	return t.Box(t.Title.Render("Help"), more, lines, h.env.Width, height, true)
}

// lines says first what the console is for, since its reader may have read nothing else.
func (h *help) lines(width int) []string {
	t := h.env.Theme
	lines := t.Wrap(fmt.Sprintf("Agents get only the lessons that a person has approved. Read one with its evidence, "+
		"press %s to promote it or %s to quarantine it, say why, and press enter. The decision is written into the lesson's own file.",
		h.env.Key(keymap.Promote), h.env.Key(keymap.Quarantine)), t.Text, min(width, 100), "", "")
	lines = append(lines, "")
	for _, queue := range openQueues() {
		lines = append(lines, t.Wrap(pane.QueuePurpose(queue), t.Muted, width, fmt.Sprintf("%-12s", pane.Capital(queue)), strings.Repeat(" ", 12))...)
	}

	const columnWidth = 50
	groups := []keymap.Group{keymap.GroupDecide, keymap.GroupRead, keymap.GroupLookUp, keymap.GroupQueues, keymap.GroupMove, keymap.GroupGeneral}
	columns := make([][]string, max(1, min(width/columnWidth, 3)))
	for _, group := range groups {
		shortest := 0
		for i, column := range columns {
			if len(column) < len(columns[shortest]) {
				shortest = i
			}
		}
		columns[shortest] = append(columns[shortest], h.group(group, width/len(columns))...)
	}
	for row := range len(slices.MaxFunc(columns, func(a, b []string) int { return len(a) - len(b) })) {
		var line strings.Builder
		for _, column := range columns {
			cell := ""
			if row < len(column) {
				cell = column[row]
			}
			line.WriteString(render.Fit(cell, width/len(columns)))
		}
		lines = append(lines, line.String())
	}
	return lines
}

func (h *help) group(group keymap.Group, width int) []string {
	t := h.env.Theme
	bindings := slices.DeleteFunc(h.env.Keys.Bindings(), func(b keymap.Binding) bool { return b.Group != group || b.Key() == "" })
	keyWidth := 0
	for _, b := range bindings {
		keyWidth = max(keyWidth, lipgloss.Width(b.AllKeys())+2)
	}
	lines := []string{"", t.Title.Render(string(group))}
	for _, b := range bindings {
		lines = append(lines, t.Wrap(b.Help, t.Text, width-1, render.Fit(t.Key.Render(b.AllKeys()), keyWidth), strings.Repeat(" ", keyWidth))...)
	}
	return lines
}
