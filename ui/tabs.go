package ui

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/ui/internal/pane"
)

// tabBar is the top line: the queues, and who is reviewing.
type tabBar struct {
	env     *pane.Env
	current model.Queue
}

// labels returns each queue's tab, as fully worded as the width allows.
func (b tabBar) labels() []string {
	t := b.env.Theme
	for letters := len(model.QueueQuarantined); ; letters-- {
		var labels []string
		for i, queue := range model.Queues() {
			current := queue == b.current
			if queue == model.QueueClosed && !current && !b.env.Split() {
				continue
			}
			name, count := pane.Capital(queue), fmt.Sprint(len(b.env.Comparison.Queue(b.env.Snapshot, queue)))
			if !current {
				name = name[:min(letters, len(name))]
			}
			// Until the check is done, any approved record may yet turn out to be a conflict.
			if !b.env.Snapshot.Loaded {
				count = "…"
			} else if !b.env.Snapshot.Checked && (queue == model.QueueConflicts || queue == model.QueueActive) {
				count += "…"
			}
			key, text := b.env.Key(queueKeys()[i]), strings.TrimSpace(name+" "+count)
			switch {
			case current:
				labels = append(labels, t.Selected.Render("["+key+" "+text+"]"))
			case queue == model.QueueClosed || count == "0":
				labels = append(labels, " "+t.Faint.Render(key+" "+text)+" ")
			default:
				labels = append(labels, " "+t.Faint.Render(key)+" "+text+" ")
			}
		}
		if letters == 0 || lipgloss.Width(strings.Join(labels, "")) <= b.env.Width {
			return labels
		}
	}
}

func (b tabBar) queueAt(x int) (model.Queue, bool) {
	for i, label := range b.labels() {
		if x -= lipgloss.Width(label); x < 0 {
			return model.Queues()[i], true
		}
	}
	return "", false
}

// view also counts the standing notices, as far as there is room.
func (b tabBar) view(notices int) string {
	t, tabs, endings := b.env.Theme, strings.Join(b.labels(), ""), []string{b.identity()}
	if notices > 0 {
		count := phrase.Count(notices, "notice")
		endings = []string{t.Warn.Render(count+" ("+b.env.Key(keymap.Help)+")") + "  " + b.identity(), t.Warn.Render(count) + "  " + b.identity(), b.identity(), t.Warn.Render("notice")}
	}
	for _, ending := range endings {
		if lipgloss.Width(tabs+ending+" ") < b.env.Width {
			return pane.LeftAndRight(tabs, ending+" ", b.env.Width)
		}
	}
	return tabs
}

func (b tabBar) identity() string {
	switch name := termtext.Line(b.env.Reviewer); {
	case name == "":
		return b.env.Theme.Warn.Render("no reviewer")
	case b.env.ReadOnly():
		return b.env.Theme.Muted.Render(name) + b.env.Theme.Warn.Render(" read-only")
	default:
		return b.env.Theme.Muted.Render(name)
	}
}
