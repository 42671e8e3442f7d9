package view

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/record/cite"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

const (
	contextLines = 2
	// A file that is cited whole is only sampled, or it would bury the others.
	sampleLines = 15
	// Stored evidence is there to be read.
	evidenceLines = 400
	expandedLines = 20_000
)

// sources opens each citation.
func (n notePage) sources() {
	whole := map[string]bool{} // the files that have been shown in full
	for _, e := range joinNeighbours(n.d.Sources) {
		if e.Place.Path == "" {
			continue
		}
		n.heading(PlaceName(e.Place), sourceRole(e))
		heading := n.Parts[len(n.Parts)-1]
		n.placeAt(heading, e.Cite)
		if n.Sources == 0 && e.Text != nil {
			n.Sources = heading
		}
		n.sourceRemarks(e)
		n.sourceText(e, n.Expanded && !whole[e.Place.Path])
		whole[e.Place.Path] = true
	}
}

// placeAt gives a stop, on the line at an index, to the pointers with a label that have none yet.
func (n notePage) placeAt(line int, label string) {
	for i := range n.pointers {
		if p := &n.pointers[i]; p.Label == label && !p.placed {
			n.stop(line, p.Target)
			p.placed = true
		}
	}
}

func (n notePage) isUnplaced(label string) bool {
	return slices.ContainsFunc(n.pointers, func(p pointer) bool { return p.Label == label && !p.placed })
}

// references lists what the page has not opened or marked yet.
func (n notePage) references() {
	t := n.Theme
	var others []store.OpenedSource
	var memories []string
	for _, e := range n.d.Sources {
		switch name := path.Base(cmp.Or(e.Path, e.Cite)); {
		case e.Place.Path != "" && !n.isUnplaced(e.Cite), len(others) > 0 && others[len(others)-1].Cite == e.Cite:
		case e.Kind != model.SourceMemory:
			others = append(others, e)
		case !slices.Contains(memories, name):
			memories = append(memories, name)
		}
	}
	if len(others)+len(memories) > 0 {
		n.heading("Other references", "")
	}
	if len(memories) > 0 {
		n.hang(t.Muted.Render("· "), t.Muted, "Other memory records, which are not sources: "+strings.Join(memories, ", "))
	}
	for _, e := range others {
		mark, line := t.Muted.Render("· "), len(n.Lines)
		if e.Counts() {
			mark = t.Muted.Render("• ") // no tick, since nobody has opened it
		}
		n.hang(mark, t.Text, e.Cite)
		n.placeAt(line, e.Cite)
		if remark := strings.TrimSpace(e.Remark + "\n" + choicesOf(e)); remark != "" {
			n.hang("  ", t.Muted, remark)
		}
	}
}

// joinNeighbours makes one source of definitions on adjoining lines, such as a run of constants.
func joinNeighbours(sources []store.OpenedSource) []store.OpenedSource {
	var joined []store.OpenedSource
	for _, e := range sources {
		if n := len(joined) - 1; n >= 0 && e.Narrowed && e.Change == nil {
			last := &joined[n]
			if last.Narrowed && last.Change == nil && last.Place.Path == e.Place.Path && last.Place.End+1 == e.Place.Start {
				last.Place.End, last.Place.Symbol = e.Place.End, last.Place.Symbol+", "+e.Place.Symbol
				continue
			}
		}
		joined = append(joined, e)
	}
	return joined
}

func (n notePage) sourceRemarks(e store.OpenedSource) {
	t := n.Theme
	if e.Kind == model.SourceFile && !isWhereCited(e) {
		n.say(t.Muted, "Cited as "+e.Cite+".")
	}
	if c := e.Change; isBusyFile(e) {
		n.say(t.Muted, busyRemark)
	} else if c != nil && c.IsConflict() && e.Kind == model.SourceFile {
		n.hang(t.Warn.Render("? "), t.Warn, "No longer "+c.Since+"; the provenance diff shows how.")
	}
	if e.Remark != "" {
		n.say(t.Muted, e.Remark)
	}
}

func (n notePage) sourceText(e store.OpenedSource, inFull bool) {
	switch {
	case e.Text == nil:
	case e.Place.Start > 0 && inFull:
		n.code(e.Place, e.Text, expandedLines/2)
	case e.Place.Start > 0:
		n.code(e.Place, e.Text, contextLines)
	case n.Expanded:
		n.sample(e.Place.Path, e.Text, expandedLines)
	case len(e.Mentioned) > 0:
		n.mentionedLines(e)
	case e.Stored:
		n.sample(e.Place.Path, e.Text, evidenceLines)
	default:
		n.sample(e.Place.Path, e.Text, sampleLines)
	}
}

// mentionedLines opens a file that is cited whole at the first few lines that the note mentions.
func (n notePage) mentionedLines(e store.OpenedSource) {
	const maxPlaces = 4
	var places []anchor.Place
	for _, line := range slices.Sorted(slices.Values(e.Mentioned)) {
		if len(places) == 0 || line > places[len(places)-1].End+2*contextLines {
			places = append(places, anchor.Place{Path: e.Place.Path, Start: line, End: line})
		}
	}
	for i, place := range places[:min(len(places), maxPlaces)] {
		if i > 0 {
			n.say(n.Theme.Faint, "  ⋯")
		}
		n.code(place, e.Text, contextLines)
	}
	if more := len(places) - maxPlaces; more > 0 {
		n.say(n.Theme.Muted, "⋯ "+phrase.Count(more, "more place")+" that the note mentions"+n.unfoldHint())
	}
}

// isWhereCited reports whether the text still has the file name and the lines that the note gives.
func isWhereCited(e store.OpenedSource) bool {
	citation, _ := cite.Parse(e.Cite)
	sameLines := citation.Spans == nil || slices.Contains(citation.Spans, cite.Span{Start: e.Place.Start, End: e.Place.End})
	return sameLines && path.Base(citation.Path) == path.Base(e.Place.Path)
}

func sourceRole(e store.OpenedSource) string {
	switch {
	case e.Kind == model.SourceArtifact:
		return e.Cite
	case e.Kind != model.SourceFile:
		return string(e.Kind)
	case e.Unwatched:
		return "not watched"
	case e.Stored:
		return "stored evidence"
	case e.Narrowed:
		return "named in the note"
	case e.Place.Start == 0:
		return "whole file"
	}
	return "cited"
}
