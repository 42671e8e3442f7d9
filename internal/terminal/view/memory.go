package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// FileMemory paints what an agent is told when it opens a file: a summary with what is left out, and then
// the very text. Each record of the summary is a stop, whose label is the record's path.
func (p Painter) FileMemory(file string, memory store.FileMemory, err error) Page {
	page, t := &page{Painter: p}, p.Theme
	page.say(t.Title, file)
	if err != nil {
		page.say(t.Bad, err.Error())
		return page.Page
	}
	packet := memory.Packet
	page.say(t.Muted, memorySummary(memory))
	for _, notice := range packet.Notices {
		page.hang(t.Warn.Render("? "), t.Warn, notice)
	}
	if withheld := withheldCounts(packet); withheld != "" {
		page.say(t.Warn, "Withheld: "+withheld+".")
	}
	if len(packet.Records) > 0 {
		page.heading("Given, in this order", "")
	}
	for i, l := range packet.Records {
		page.lesson(fmt.Sprintf("%2d. ", i+1), l, howGiven(l))
	}
	if len(memory.LeftOut) > 0 {
		page.heading("Left out", "less relevant, or no room")
	}
	for _, l := range memory.LeftOut {
		page.lesson("  · ", l, l.ID+" · "+l.Why)
	}
	if len(packet.Records)+len(packet.CutRecords) > 0 {
		page.heading("As the agent reads it", "")
		page.packet(packet.Text())
	}
	return page.Page
}

func memorySummary(memory store.FileMemory) string {
	packet := memory.Packet
	summary := "On first opening it, an agent is given no lesson"
	if len(packet.Records) > 0 {
		summary = fmt.Sprintf("On first opening it: %s, about %d of %d tokens", phrase.Count(len(packet.Records), "lesson"), packet.Tokens, packet.Budget)
	}
	if n := len(memory.LeftOut); n > 0 {
		summary += fmt.Sprintf("; %d left out", n)
	}
	return summary + "."
}

func withheldCounts(packet *model.Packet) string {
	var counts []string
	for _, why := range slices.Sorted(maps.Keys(packet.Withheld)) {
		counts = append(counts, fmt.Sprintf("%d %s", packet.Withheld[why], why))
	}
	return strings.Join(counts, ", ")
}

// howGiven says why a lesson came, and whether it is cut short or flagged.
func howGiven(l model.Lesson) string {
	facts := []string{"why: " + l.Why}
	if l.Excerpt != nil && *l.Excerpt {
		facts = append(facts, "excerpt")
	}
	for _, flag := range l.Flags {
		facts = append(facts, Label(flag.Code))
	}
	return strings.Join(slices.Compact(facts), " · ")
}

// lesson paints a lesson's title, and some facts below it. The title keeps to one line, so that the order can be taken in.
func (p *page) lesson(bullet string, l model.Lesson, facts string) {
	_, path, _ := l.Origin()
	p.add(p.labelled(p.Theme.Muted.Render(bullet), p.Theme.Text, cmp.Or(l.Title, l.ID), ""))
	p.stop(len(p.Lines)-1, Target{Label: path})
	p.hang(strings.Repeat(" ", lipgloss.Width(bullet)), p.Theme.Muted, facts)
}

// packet paints the text that an agent reads. Each record is a part, and a quoted line that wraps stays behind its mark.
func (p *page) packet(text string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		switch quoted, isQuoted := strings.CutPrefix(line, "> "); {
		case isQuoted:
			words := strings.TrimLeft(quoted, " ")
			p.hang(p.Theme.Muted.Render("> ")+quoted[:len(quoted)-len(words)], p.Theme.Text, words)
		case line == "":
			p.gap()
		case strings.HasPrefix(line, "Record ("):
			p.Parts = append(p.Parts, len(p.Lines))
			p.say(p.Theme.Title, line)
		case line == ">":
			p.say(p.Theme.Muted, line)
		default:
			p.say(p.Theme.Text, line)
		}
	}
}
