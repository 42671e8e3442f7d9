package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// Trace paints who received a record, what each of them proposed, and the commits since.
func (p Painter) Trace(it *model.Item, trace store.Trace, err error) []string {
	page, t := &page{Painter: p}, p.Theme
	page.header(it)
	page.gap()
	if err != nil {
		page.say(t.Bad, err.Error())
		return page.Lines
	}
	page.say(t.Text, "It reached "+Reach(trace)+".")
	for _, run := range trace.Runs {
		page.heading(run.ID, p.ago(run.Started))
		page.say(t.Muted, run.About())
		page.proposals(run.Proposed)
		if len(run.Proposed) == 0 {
			page.say(t.Muted, "It proposed nothing.")
		}
	}
	page.conversations(it, trace)
	page.notice(t.Warn, trace.Notice)
	return page.Lines
}

// Conversations paints the part of [Painter.Trace] that follows the runs.
func (p Painter) Conversations(it *model.Item, trace store.Trace) []string {
	page := &page{Painter: p}
	page.conversations(it, trace)
	return page.Lines
}

// Reach words how many received a record, as in "1 run and 2 conversations on this machine".
func Reach(trace store.Trace) string {
	if len(trace.Runs)+len(trace.Conversations) == 0 {
		if trace.Notice != "" {
			return "nobody that is known of, but not all could be read"
		}
		return "no run on this machine, and no conversation"
	}
	return receivers(trace) + " on this machine"
}

func receivers(trace store.Trace) string {
	var counts []string
	if n := len(trace.Runs); n > 0 {
		counts = append(counts, phrase.Count(n, "run"))
	}
	if n := len(trace.Conversations); n > 0 {
		counts = append(counts, phrase.Count(n, "conversation"))
	}
	return strings.Join(counts, " and ")
}

func (p *page) conversations(it *model.Item, trace store.Trace) {
	t := p.Theme
	for _, c := range trace.Conversations {
		p.heading("Conversation "+conversationName(c), p.ago(c.Last().At))
		p.deliveries(it, c)
		p.proposals(c.Proposed)
	}
	if len(trace.Commits) > 0 {
		p.heading("Commits to those files since", commitCount(trace))
	} else if hasFiles(trace) && trace.Notice == "" {
		p.gap()
		p.say(t.Muted, "No commit has changed those files since.")
	}
	for _, c := range trace.Commits {
		p.hang(t.Accent.Render(c.Short()+" "), t.Text, c.Subject)
		p.hang("        ", t.Muted, strings.Join([]string{c.Author, p.ago(c.Time), phrase.Brief(c.Files)}, " · "))
	}
	logged := "Its log of hooks and MCP is empty."
	if !trace.LogBegins.IsZero() {
		logged = "Its log of hooks and MCP begins on " + trace.LogBegins.Format(time.DateOnly) + "."
	} else if trace.Notice != "" {
		logged = ""
	}
	p.gap()
	p.say(t.Muted, strings.TrimSpace("This covers this machine only. "+logged))
}

// deliveries paints a conversation's first delivery and its latest few, and whether it still has the record.
func (p *page) deliveries(it *model.Item, c store.TracedConversation) {
	const shown = 4
	t, skipped := p.Theme, len(c.Deliveries)-shown
	for i, d := range c.Deliveries {
		switch {
		case i == 0 || i > skipped:
			p.hang(t.Muted.Render(d.At.UTC().Format("2006-01-02 15:04 MST")+" "), t.Text, describeDelivery(it, d))
		case i == 1:
			p.say(t.Muted, "… "+phrase.Count(skipped, "more time"))
		}
	}
	switch {
	case c.Withdrawn():
		p.say(t.Good, "told to disregard it "+p.ago(c.Last().Withdrawn))
	case !it.Active:
		p.say(t.Warn, "not yet told to disregard it")
	}
}

func describeDelivery(it *model.Item, d store.TracedDelivery) string {
	parts := []string{d.Route}
	if len(d.Files) > 0 {
		parts[0] += ", for " + phrase.Brief(d.Files)
	}
	if d.Subagent != "" {
		parts = append(parts, "subagent "+d.Subagent)
	}
	if d.WorkTree != "" {
		parts = append(parts, "work tree "+d.WorkTree)
	}
	if d.Hash != it.Hash {
		parts = append(parts, "another version, "+phrase.Clip(d.Hash, 8))
	}
	return strings.Join(parts, " · ")
}

func (p *page) proposals(proposed []*model.Item) {
	for _, it := range proposed {
		p.hang(p.Theme.Muted.Render("proposed "), p.Theme.Text, fmt.Sprintf("%s (%s)", it.Title, it.State))
	}
}

// commitCount words how many commits a trace has found.
func commitCount(trace store.Trace) string {
	if trace.MoreCommits {
		return "over " + phrase.Count(len(trace.Commits), "commit")
	}
	return phrase.Count(len(trace.Commits), "commit")
}

func hasFiles(trace store.Trace) bool {
	return slices.ContainsFunc(trace.Conversations, func(c store.TracedConversation) bool { return len(c.Files()) > 0 })
}

func conversationName(c store.TracedConversation) string {
	return cmp.Or(c.ID, "(no id)")
}
