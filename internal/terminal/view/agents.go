package view

import (
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// Agent paints the text that an agent would be given for a record, or the error in getting it.
// fileKey names the key that shows what it is given for a file.
func (p Painter) Agent(it *model.Item, text string, err error, fileKey string) Page {
	page := &page{Painter: p}
	page.header(it)
	if fileKey != "" {
		page.say(p.Theme.Muted, "This is the record alone. "+fileKey+" shows all that an agent gets for a file.")
	}
	page.gap()
	if err != nil {
		page.say(p.Theme.Bad, err.Error())
	} else {
		page.packet(text)
	}
	return page.Page
}

// Trace paints the runs that received a record, with what each of them proposed.
func (p Painter) Trace(it *model.Item, trace store.Trace, err error) []string {
	page, t := &page{Painter: p}, p.Theme
	page.header(it)
	page.gap()
	switch {
	case err != nil:
		page.say(t.Bad, err.Error())
	case len(trace.Runs) == 0:
		page.say(t.Muted, "No run on this machine has received it. Only answers given under --run are logged.")
	default:
		page.say(t.Text, phrase.Count(len(trace.Runs), "run")+" on this machine received it.")
	}
	for _, run := range trace.Runs {
		page.heading(run.ID, p.ago(run.Started))
		page.say(t.Muted, run.About())
		for _, proposed := range run.Proposed {
			page.hang(t.Muted.Render("proposed "), t.Text, proposed.Title+" ("+string(proposed.State)+")")
		}
		if len(run.Proposed) == 0 {
			page.say(t.Muted, "It proposed nothing.")
		}
	}
	page.notice(t.Warn, trace.Notice)
	return page.Lines
}
