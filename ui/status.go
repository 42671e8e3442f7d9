package ui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/text/termtext"
	"suspec-review/ui/internal/pane"
)

const maxStatusLines = 3

// statusLines returns what is above the footer. There is always a line, so that a message moves nothing.
func (c *Console) statusLines() []string {
	lines := c.status()
	if lines == nil {
		lines = c.noticeLines()
	}
	if len(lines) == 0 {
		lines = []string{""}
	}
	if len(c.peers.others) > 0 {
		return append([]string{" " + c.peers.line()}, lines...)
	}
	return lines
}

// say words a line of the status, which may take a few rows.
func (c *Console) say(style lipgloss.Style, mark, text string) []string {
	lines := c.env.Theme.Wrap(termtext.Line(text), style, c.env.Width-1, " "+style.Render(mark), strings.Repeat(" ", 1+lipgloss.Width(mark)))
	return lines[:min(len(lines), maxStatusLines, max(c.env.Height/4, 1))]
}

// showsNotices reports whether the notices that are yet to be seen have the status to themselves.
func (c *Console) showsNotices() bool {
	return c.env.Width > 0 && c.form == nil && c.help == nil && c.status() == nil
}

func (c *Console) noticeLines() []string {
	if unseen := c.notices.unseen(); len(unseen) > 0 && c.showsNotices() {
		return c.say(c.env.Theme.Warn, "· ", pane.Sentence(strings.Join(unseen, ". Also: ")))
	}
	return nil
}

// status returns a message, else progress, else nil.
func (c *Console) status() []string {
	t, message, say := c.env.Theme, c.env.Message, c.say
	progress := c.env.Workspace.Progress()
	_, _, memoryHelp := c.memoryInput()
	switch {
	case message.Text != "" && message.Tone == pane.Good:
		return say(t.Good, "✓ ", message.Text)
	case message.Text != "" && message.Tone == pane.Bad:
		return say(t.Warn, "! ", message.Text)
	case message.Text != "":
		return say(t.Text, "", message.Text)
	case c.reader.prompt != nil:
		return say(t.Muted, "", c.reader.prompt.help())
	case memoryHelp != "":
		return say(t.Muted, "", memoryHelp)
	case c.browser.filtering:
		return say(t.Muted, "", "Fuzzy words, \"any text\", flag: path: by: commit: run: scope: reviewer: state:")
	case c.waitsOnStore() && progress.Total > 0:
		bar := t.Bar(float64(progress.Done)/float64(progress.Total), 20)
		return []string{" " + bar + t.Muted.Render(fmt.Sprintf(" %s, %d of %d", progress.Doing, progress.Done, progress.Total))}
	case c.waitsOnStore() && progress.Doing != "":
		return say(t.Muted, "", progress.Doing+"…")
	case c.form != nil:
		return nil
	}
	if it := c.list.Current(); it != nil && c.forms.Amendments(it) != "" {
		return say(t.Accent, "+ ", "Waiting for your approval: "+c.forms.Amendments(it)+".")
	}
	return nil
}
