package view

import (
	"slices"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// StampLayout is how a history gives the time of a decision or a commit.
const StampLayout = "2006-01-02 15:04"

// History paints every decision, merged with the file's commits, newest first.
func (p Painter) History(d *store.Inspection) []string {
	page := &page{Painter: p}
	it, commits := d.Item, d.Commits
	page.header(it)
	commitsAfter := func(t time.Time) {
		for ; len(commits) > 0 && !commits[0].Time.Before(t); commits = commits[1:] {
			page.gap()
			c := commits[0]
			page.hang(p.Theme.Muted.Render("○ "), p.Theme.Muted, c.Time.Format(StampLayout)+"  commit "+c.Short()+" by "+c.Author)
			page.hang("  ", p.Theme.Muted, c.Subject)
		}
	}
	// Decisions keep their own order, whatever the clocks said.
	for i := range slices.Backward(it.History) {
		commitsAfter(it.History[i].Time)
		page.gap()
		page.decision(&it.History[i], Fate(it, i))
	}
	commitsAfter(time.Time{})
	if len(it.History) == 0 {
		page.gap()
		page.say(p.Theme.Muted, "No decision has been recorded.")
	}
	if remarks := d.Doc.Remarks(); len(remarks) > 0 {
		page.heading("Also in its history", "not decisions")
		page.say(p.Theme.Text, strings.Join(remarks, "\n"))
	}
	page.notice(p.Theme.Muted, d.Notice)
	return page.Lines
}

// Fate says what later became of the decision at index i of a history, if anything did.
func Fate(it *model.Item, i int) string {
	switch {
	case it.Undone(i):
		return "undone"
	case it.SetAside(i):
		return "set aside in a merge"
	}
	return ""
}

// Headline says who made a decision, and its [Fate]. The text is not yet safe to print.
func Headline(d *model.Decision, fate string) string {
	headline := d.Verb.Past() + " by " + d.Reviewer
	if fate != "" {
		headline += " (" + fate + ")"
	}
	return headline
}

func (p *page) decision(d *model.Decision, fate string) {
	t := p.Theme
	style := p.verbStyle(d.Verb)
	if fate != "" {
		style = t.Muted
	}
	p.hang(style.Render("● "), style, d.Time.Format(StampLayout)+"  "+Headline(d, fate))
	p.hang("  ", t.Text, d.Rationale)
	if more := details(d); len(more) > 0 {
		p.hang("  ", t.Muted, strings.Join(more, " · "))
	}
	for _, old := range d.Replaced {
		p.hang("  ", t.Muted, "replaced "+old)
	}
}

func (p *page) verbStyle(verb model.Verb) lipgloss.Style {
	switch verb {
	case model.Promote, model.Reverify:
		return p.Theme.Good
	case model.Quarantine:
		return p.Theme.Bad
	case model.Stale, model.Reject, model.Supersede:
		return p.Theme.Warn
	}
	return p.Theme.Title
}

// details words what a decision holds beyond who made it, when and why.
func details(d *model.Decision) []string {
	var details []string
	if d.Reason != "" {
		details = append(details, string(d.Reason))
	}
	if d.Confidence != "" {
		details = append(details, string(d.Confidence)+" confidence")
	}
	places := make([]string, len(d.Pins))
	for i, pin := range d.Pins {
		places[i] = PlaceName(pin.Place)
	}
	if n := len(PinnedMentions(d)); n > 0 {
		places = slices.Insert(places, 0, phrase.Count(n, "mention"))
	}
	switch {
	case len(places) > 0:
		details = append(details, "watching "+phrase.Brief(places))
	case d.PinProblem != "":
		details = append(details, "its pin file is missing or altered")
	case d.Verb.IsApproval():
		details = append(details, "drift not watched")
	}
	if len(d.Unwatched) > 0 {
		details = append(details, "not watching "+phrase.Brief(d.Unwatched))
	}
	if len(d.Delivered) > 0 {
		details = append(details, "ticked in "+strings.Join(d.Delivered, ", "))
	}
	if len(d.Omitted) > 0 {
		details = append(details, "ticked out "+strings.Join(d.Omitted, ", "))
	}
	for _, code := range d.Acknowledged {
		details = append(details, "acknowledged "+string(code))
	}
	if !d.Snooze.IsZero() {
		details = append(details, "snoozed until "+d.Snooze.Format(time.DateOnly))
	}
	if d.Reworded() {
		details = append(details, "its words were edited afterwards")
	}
	if d.Signature != "" {
		details = append(details, "signed")
	}
	return details
}
