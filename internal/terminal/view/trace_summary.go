package view

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/store"
)

// TraceSummary paints a trace of so many records in a few rows, for a form whose labels have
// a width. It lists at most so many conversations and commits, and leaves the rest to traceKey.
func (p Painter) TraceSummary(trace store.Trace, records, labelWidth, listed int, traceKey string) []string {
	page, t := &page{Painter: p}, p.Theme
	label := func(text string) string { return render.Fit(t.Muted.Render(text), labelWidth) }
	row := func(name string, style lipgloss.Style, text string) {
		page.addCut(label(name) + style.Render(termtext.Line(text)))
	}

	const scope = ", counting this machine only"
	switch {
	case len(trace.Given) > 0:
		page.hang(label("Told"), t.Warn, receivers(trace)+scope)
	case trace.Notice != "":
		page.hang(label("Told"), t.Warn, "not known")
	default:
		page.hang(label("Told"), t.Muted, "nobody"+scope)
	}
	if records > 1 && len(trace.Given) > 0 {
		titles := make([]string, len(trace.Given))
		for i, it := range trace.Given {
			titles[i] = "“" + it.Title + "”"
		}
		row("", t.Text, fmt.Sprintf("about %d of the %d: %s", len(titles), records, phrase.Brief(titles)))
	}
	var told []string
	for _, c := range trace.Conversations {
		parts := []string{phrase.Clip(conversationName(c), 24), p.ago(c.Last().At), phrase.Brief(c.Files())}
		told = append(told, strings.TrimSuffix(strings.Join(parts, " · "), " · "))
	}
	for _, run := range trace.Runs {
		told = append(told, "run "+run.ID+" · "+run.Describe())
	}
	for _, text := range told[:min(len(told), listed)] {
		row("", t.Text, text)
	}

	if len(trace.Commits) > 0 {
		row("Since", t.Warn, commitCount(trace)+" to those files")
	} else if hasFiles(trace) && trace.Notice == "" {
		row("Since", t.Muted, "no commit to those files")
	}
	for _, c := range trace.Commits[:min(len(trace.Commits), listed)] {
		row("", t.Text, c.Short()+" "+c.Subject+" · "+c.Author)
	}

	suspects := len(trace.Suspects())
	if suspects > 0 {
		row("Proposed", t.Warn, phrase.Count(suspects, "other note")+", not yet quarantined")
	}
	if traceKey != "" && (suspects > 0 || max(len(told), len(trace.Commits)) > listed) {
		page.Lines[len(page.Lines)-1] = withHint(page.Lines[len(page.Lines)-1], t.Muted.Render(" (all: "+traceKey+" on a record)"), p.Width)
	}
	if trace.Notice != "" {
		page.hang(label(""), t.Warn, trace.Notice)
	}
	return page.Lines
}

// withHint ends a row with a hint, for which the row gives way.
func withHint(row, hint string, width int) string {
	if room := width - lipgloss.Width(hint); room > width/2 {
		return strings.TrimRight(render.Fit(row, room), " ") + hint
	}
	return row
}
