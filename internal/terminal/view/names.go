package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/store"
)

// nameSummary gives the counts of the name check, and a row of the first doubtful names.
func (n notePage) nameSummary() {
	t := n.Theme
	counts := NameCounts(t, CountNames(n.d.Mentions))
	if counts == "" {
		return
	}
	if len(n.d.Limits) > 0 {
		counts += t.Muted.Render("; a limited check")
	}
	if hint := " (" + n.NamesKey + " lists them)"; n.NamesKey != "" && lipgloss.Width("· names: "+counts+hint) <= n.Width {
		counts += t.Muted.Render(hint)
	}
	n.addCut(t.Muted.Render("· names: ") + counts)

	var doubts []string
	for _, m := range byDoubt(n.d.Mentions) {
		// A quoted line is seldom in the code word for word, and would crowd out the names.
		if kind := kindOf(m); kind < found && (!m.Quoted || kind < weak) {
			doubts = append(doubts, signOf(m).lead(t)+termtext.Line(phrase.Clip(m.Text, 40)))
		}
	}
	if doubts != nil {
		n.addCut("  " + strings.Join(doubts, "  "))
	}
}

// Names paints a record's mentions as a table, so that one screen holds many.
func (p Painter) Names(d *store.Inspection) Page {
	page, t := &page{Painter: p, Page: Page{IsList: true}}, p.Theme
	page.addCut(t.Title.Render(termtext.Line(d.Item.Title)))
	if counts := NameCounts(t, CountNames(d.Mentions)); counts != "" {
		page.addCut(t.Muted.Render("names: ") + counts)
	} else if len(d.Mentions) == 0 {
		page.gap()
		page.say(t.Muted, "It has no name or line of code that could be checked.")
	}
	page.limits(d)
	table, last := newNameTable(d, p.Width), ""
	for _, m := range byDoubt(d.Mentions) {
		if heading := t.Accent.Render(signOf(m).Word) + t.Muted.Render(" · "+meaningFor(m)); heading != last {
			page.Parts, last = append(page.Parts, len(page.Lines)), heading
			page.addCut(heading)
		}
		row := len(page.Lines)
		page.nameRow(m, table)
		page.stop(row, mentionTarget(d, m))
	}
	return page.Page
}

// limits says what the name check could not tell.
func (p *page) limits(d *store.Inspection) {
	for _, limit := range d.Limits {
		p.hang(p.Theme.Muted.Render("· "), p.Theme.Muted, limit)
	}
}

// nameTable holds the widths of the columns beside the code, and what the rows are read from.
type nameTable struct {
	name, place int
	lines       sourceLines
	note        noteText
}

func newNameTable(d *store.Inspection, width int) nameTable {
	table := nameTable{lines: sourceLines{}, note: newNoteText(d.Doc.Note)}
	for _, m := range d.Mentions {
		if cells := lipgloss.Width(termtext.Line(m.Text)); cells <= width/4 && !m.Quoted {
			table.name = max(table.name, cells)
		}
		table.place = min(max(table.place, lipgloss.Width(termtext.Line(m.Place.String()))), width*3/10)
	}
	return table
}

// nameRow paints a mention, its line of code and its place. It takes one row, unless there is more to say.
func (p *page) nameRow(m store.Mention, table nameTable) {
	const gap = "  "
	t, sign, name := p.Theme, signOf(m), termtext.Line(m.Text)
	room := p.Width - lipgloss.Width(sign.lead(t))
	row := func(lead, text string) { p.addCut(lead + text) }
	if m.Place.Path != "" {
		room -= len(gap) + table.place
		place := t.Muted.Render(placeWithin(m.Place, table.place))
		row = func(lead, text string) { p.addCut(lead + render.Fit(text, room) + gap + place) }
	}
	column := table.name
	if lipgloss.Width(name) > column {
		column = max(column, room/2)
	}
	beside := room - column - len(gap)
	var context string
	if code := table.lines.at(m); code != "" && !strings.Contains(name, code) {
		context = t.Border.Render("│ ") + t.Muted.Render(around(code, m.Text, beside-len("| ")))
	} else if m.Place.Path == "" && !m.Quoted && lipgloss.Width(name) <= column {
		if sentence := withoutBold(table.note.sentenceWith(m.Text)); sentence != "" && !sameWords(sentence, m.Text) {
			context = t.Faint.Render("“" + around(termtext.Line(sentence), m.Text, beside-len(`""`)) + "”")
		}
	}
	const leastBeside = 16
	if context != "" && beside >= leastBeside {
		name = render.Fit(name, column) + gap + context
	}
	row(sign.lead(t), name)
	if kindOf(m) < weak {
		p.addCut("  " + sign.Style(t).Render(termtext.Line(strings.TrimPrefix(mentionRemark(m), "Gone; "))))
	}
}

// meaningFor says what a mention's sign means. Weak matches have a heading for each way of being weak.
func meaningFor(m store.Mention) string {
	if kindOf(m) == weak {
		return string(m.Weak) + ", so it is not watched"
	}
	return signOf(m).Meaning
}

// placeWithin words a place in a width. Its outer folders give way first.
func placeWithin(place anchor.Place, width int) string {
	text := termtext.Line(place.String())
	for lipgloss.Width(text) > width {
		_, rest, nested := strings.Cut(strings.TrimPrefix(text, "…/"), "/")
		if !nested {
			return shortPlace(strings.TrimPrefix(text, "…/"), width)
		}
		text = "…/" + rest
	}
	return text
}

// around cuts a safe line to a width. It drops the start if that is needed to keep a name in sight.
func around(line, name string, width int) string {
	if before, _, has := strings.Cut(line, name); has {
		if over := min(lipgloss.Width(before+name+"…")-width, lipgloss.Width(before)-1); over > 0 && lipgloss.Width(line) > width {
			line = render.CutLeft(line, over)
		}
	}
	return strings.TrimRight(render.Fit(line, width), " ")
}

// names lists mentions below a note, each with the line of code that holds it. Unless
// all are wanted, it lists only those that the note's text could not mark.
func (n notePage) names(all bool) {
	t := n.Theme
	listed := slices.DeleteFunc(byDoubt(n.d.Mentions), func(m store.Mention) bool { return !all && !n.isUnplaced(m.Text) })
	if len(listed) == 0 && len(n.d.Limits) == 0 {
		return
	}
	n.heading("Names", "")
	if all {
		n.Sources = cmp.Or(n.Sources, n.Parts[len(n.Parts)-1])
	}
	n.limits(n.d)
	lines := sourceLines{}
	for _, m := range listed {
		row, sign, place := len(n.Lines), signOf(m), m.Place.String()
		if kindOf(m) >= absent && kindOf(m) != found {
			place = strings.TrimSuffix(fmt.Sprintf("%s, %s", sign.Word, place), ", ")
		}
		n.add(n.labelled(sign.lead(t), t.Text, m.Text, place))
		n.placeAt(row, m.Text)
		if kindOf(m) < absent {
			n.hang("  ", sign.Style(t), mentionRemark(m))
		}
		if code := lines.at(m); code != "" && code != m.Text {
			n.addCut("  " + t.Border.Render("│ ") + t.Muted.Render(around(code, m.Text, n.Width-len("  | "))))
		}
	}
}

// sourceLines holds files made safe and cut into lines, since many mentions share a file.
type sourceLines map[*byte][]string

// at returns the line of code that holds a mention, or "".
func (s sourceLines) at(m store.Mention) string {
	if len(m.Source) == 0 || m.Place.Start == 0 {
		return ""
	}
	file := &m.Source[0]
	if s[file] == nil {
		s[file] = strings.Split(termtext.Block(string(m.Source)), "\n")
	}
	if m.Place.Start > len(s[file]) {
		return ""
	}
	const longest = 400 // runes; more than a row holds
	return strings.Join(strings.Fields(phrase.Clip(s[file][m.Place.Start-1], longest)), " ")
}
