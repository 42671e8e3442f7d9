package ui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/keymap"
	"suspec-review/ui/internal/pane"
)

// help is the screen of keys, signs and standing notices.
type help struct {
	env        *pane.Env
	notices    *notices
	signsFirst bool // it was opened over a note
	top        int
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
	const keysWidth, sentenceWidth = 50, 76
	t := h.env.Theme
	lines := t.Wrap(fmt.Sprintf("Agents get only the lessons that a person has approved. Read one with its evidence, "+
		"press %s to promote it or %s to quarantine it, say why, and press enter. The decision is written into the lesson's own file.",
		h.env.Key(keymap.Promote), h.env.Key(keymap.Quarantine)), t.Text, min(width, 2*sentenceWidth), "", "")
	for _, notice := range h.notices.all() {
		lines = append(lines, t.Wrap(pane.Sentence(notice), t.Warn, width, t.Warn.Render("Notice: "), "  ")...)
	}
	keys := inColumns(width, min(width/keysWidth, 3), h.keys(keymap.GroupDecide), h.keys(keymap.GroupRead), h.keys(keymap.GroupLookUp),
		h.keys(keymap.GroupQueues), h.keys(keymap.GroupMove), h.keys(keymap.GroupGeneral))
	switch {
	case width >= 2*sentenceWidth:
		return slices.Concat(lines, inColumns(width, 2, h.queues, h.signs), keys)
	case h.signsFirst:
		return slices.Concat(lines, h.signs(width), keys, h.queues(width))
	}
	return slices.Concat(lines, h.queues(width), keys, h.signs(width))
}

// A helpPart paints a part of the help screen at a width.
type helpPart func(width int) []string

// inColumns puts each part below the shortest of some columns.
func inColumns(width, count int, parts ...helpPart) (lines []string) {
	columns := make([][]string, max(1, count))
	width /= len(columns)
	for _, part := range parts {
		shortest := 0
		for i, column := range columns {
			if len(column) < len(columns[shortest]) {
				shortest = i
			}
		}
		columns[shortest] = append(columns[shortest], part(width)...)
	}
	for row := range len(slices.MaxFunc(columns, func(a, b []string) int { return len(a) - len(b) })) {
		var line strings.Builder
		for _, column := range columns {
			cell := ""
			if row < len(column) {
				cell = column[row]
			}
			line.WriteString(render.Fit(cell, width))
		}
		lines = append(lines, line.String())
	}
	return lines
}

// define paints a styled term, and beside it what it means.
func (h *help) define(term, meaning string, width int) []string {
	const termWidth = 12
	return h.env.Theme.Wrap(meaning, h.env.Theme.Muted, width, render.Fit(term, termWidth), strings.Repeat(" ", termWidth))
}

func (h *help) queues(width int) []string {
	lines := []string{""}
	for _, queue := range openQueues() {
		lines = append(lines, h.define(pane.Capital(queue), pane.QueuePurpose(queue), width)...)
	}
	return lines
}

func (h *help) signs(width int) []string {
	t := h.env.Theme
	lines := []string{"", t.Title.Render("Signs")}
	for _, sign := range view.Signs() {
		lines = append(lines, h.define(sign.Style(t).Render(sign.Glyph)+" "+sign.Word, sign.Meaning, width)...)
	}
	return append(lines, h.define(t.Accent.Render(view.DeliveredBar), "agents get this line of the note", width)...)
}

func (h *help) keys(group keymap.Group) helpPart {
	t := h.env.Theme
	bindings := slices.DeleteFunc(h.env.Keys.Bindings(), func(b keymap.Binding) bool { return b.Group != group || b.Key() == "" })
	keyWidth := 0
	for _, b := range bindings {
		keyWidth = max(keyWidth, lipgloss.Width(b.AllKeys())+2)
	}
	return func(width int) []string {
		lines := []string{"", t.Title.Render(string(group))}
		for _, b := range bindings {
			lines = append(lines, t.Wrap(b.Help, t.Text, width-1, render.Fit(t.Key.Render(b.AllKeys()), keyWidth), strings.Repeat(" ", keyWidth))...)
		}
		return lines
	}
}
