package view

import (
	"slices"
	"strings"

	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
)

const (
	// DeliveredBar stands beside the lines that agents get.
	DeliveredBar = "┃"

	maxFoldedLines = 5000 // of a note or a raw file
	minGuttered    = 10   // the least width that has room for the bar
)

// body paints the note's text, with its mentions and citations marked, and a bar beside what agents get.
func (n notePage) body() {
	d, plan := n.d, n.deliveryPlan()
	n.heading(d.Item.Path, DeliveredBar+" for agents: "+plan.Summary())
	for _, warning := range plan.Warnings {
		n.hang(n.Theme.Warn.Render("? "), n.Theme.Warn, warning)
	}

	gutter := len("| ")
	if n.Width < minGuttered {
		gutter = 0
	}
	marks := make([]render.Mark, len(n.pointers))
	for i, p := range n.pointers {
		marks[i] = p.mark
	}
	lines, folded := n.foldLong(bodyLines(d.Doc.Note, d.Item.Title), plan)
	text := n.Theme.Markdown(strings.Join(lines, "\n"), n.Width-gutter, marks...)
	n.placeMarks(text.Spots, gutter)
	rows, style := deliveredRows(text, plan, len(lines)), n.Theme.Accent
	if !slices.Contains(rows, false) { // with nothing to tell apart, the bar need not catch the eye
		style = n.Theme.Border
	}
	bar := style.Render(DeliveredBar) + " "
	for y, delivered := range rows {
		if delivered && gutter > 0 {
			n.add(bar + text.Lines[y])
		} else {
			n.add(strings.Repeat(" ", gutter) + text.Lines[y])
		}
	}
	if folded > 0 {
		n.say(n.Theme.Warn, "⋯ "+phrase.Count(folded, "more line")+", which no packet holds"+n.unfoldHint())
	}

	if remarks := d.Doc.Remarks(); len(remarks) > 0 {
		n.gap()
		n.say(n.Theme.Muted, "Also under Status history, and not a decision:")
		n.say(n.Theme.Text, strings.Join(remarks, "\n"))
	}
}

// foldLong leaves out the end of an enormous note, but for what a packet holds. It counts the lines left out.
func (n notePage) foldLong(lines []string, plan lesson.Plan) (kept []string, folded int) {
	if n.Expanded || len(lines) <= maxFoldedLines {
		return lines, 0
	}
	end := maxFoldedLines
	for i := end; i < len(lines); i++ {
		if plan.Delivers(i + 1) {
			end = i + 1
		} else if lines[i] != "" {
			lines[i], folded = "", folded+1
		}
	}
	return lines[:end], folded
}

func (n notePage) deliveryPlan() lesson.Plan {
	choice := n.d.Item.SectionChoice()
	if n.Choice != nil {
		choice = *n.Choice
	}
	return n.d.Doc.DeliveryPlan(choice, n.Packet)
}

// placeMarks gives a stop to each pointer that is marked in a text, which is about to be added behind a gutter.
func (n notePage) placeMarks(spots map[int]render.Spot, gutter int) {
	first := map[string]int{} // A citation of several places has one mark, and a stop for each place.
	for i, p := range n.pointers {
		if _, seen := first[p.mark.Text]; !seen {
			first[p.mark.Text] = i
		}
		if spot, ok := spots[first[p.mark.Text]]; ok {
			spot = render.Spot{Line: spot.Line + len(n.Lines), From: spot.From + gutter, To: spot.To + gutter}
			n.Stops, n.pointers[i].placed = append(n.Stops, Stop{spot, p.Target}), true
		}
	}
}

// deliveredRows reports for each painted row whether agents get it. A block counts if
// they get any line of it, so that no delivered text is left without its bar.
func deliveredRows(text render.Marked, plan lesson.Plan, lastLine int) []bool {
	delivered := make([]bool, len(text.Lines))
	next, inBlock := lastLine+1, false // next is where the block below begins
	for y, start := range slices.Backward(text.Source) {
		if y+1 == len(delivered) || start != text.Source[y+1] {
			inBlock = false
			for line := start; line < next && !inBlock; line++ {
				inBlock = plan.Delivers(line)
			}
			next = start
		}
		isGap := text.Lines[y] == "" && y+1 < len(delivered)
		delivered[y] = inBlock && (!isGap || delivered[y+1])
	}
	return delivered
}

// bodyLines returns a note's lines with its header and history blanked, so that
// each keeps its number. An opening heading that only repeats the title is blanked too.
func bodyLines(n *note.Note, title string) []string {
	lines := note.TypedLines(n)
	if blocks := note.Blocks(n); len(blocks) > 0 && blocks[0].Kind == markdown.Heading && sameWords(strings.TrimPrefix(blocks[0].Text, "Finding:"), title) {
		// A comment beside the title stays in sight.
		if heading := lines[blocks[0].First:blocks[0].End]; !strings.Contains(heading[0], "<!--") {
			clear(heading)
		}
	}
	return lines
}
