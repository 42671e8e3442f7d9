package model

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/frozen/outline"
)

// Side is one version of a half-merged file.
type Side string

// The sides, as git names them.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
)

func (s Side) other() Side {
	if s == Ours {
		return Theirs
	}
	return Ours
}

// marker returns the character of a conflict marker, or 0 for any other line.
func marker(line string) byte {
	const size = 7
	if len(line) < size || !strings.ContainsAny(line[:1], "<|=>") || strings.Trim(line[:size], line[:1]) != "" {
		return 0
	}
	if rest := line[size:]; rest == "" || rest[0] == ' ' && line[0] != '=' {
		return line[0]
	}
	return 0
}

// mergeMarker returns the number of the first line outside a code fence that
// opens or closes a conflict, or 0.
func mergeMarker(text string) int {
	if !strings.Contains(text, "<<<<<<<") && !strings.Contains(text, ">>>>>>> ") {
		return 0
	}
	lines := outline.Split(text)
	if _, err := outline.Classify(lines); err != nil {
		return 0 // the parse reports it
	}
	for i, line := range lines {
		if m := marker(line.Text); (m == '<' || m == '>') && line.Kind != outline.Code {
			return i + 1
		}
	}
	return 0
}

// splitSides rebuilds both versions, from the first marker on. It reports false
// if the markers are out of order, as when someone has begun to edit them.
func splitSides(text string, firstMarker int) (ours, theirs string, ok bool) {
	lines := outline.Split(text)
	_, _ = outline.Classify(lines) // mergeMarker has met any error
	var a, b strings.Builder
	a.WriteString(text[:lines[firstMarker-1].Start])
	b.WriteString(a.String())
	zone := byte('>') // the last marker seen
	for _, line := range lines[firstMarker-1:] {
		m := marker(line.Text)
		switch {
		case zone == '>' && line.Kind == outline.Code: // an example, in a note about merging
		case m == '<' && zone == '>', m == '|' && zone == '<', m == '=' && (zone == '<' || zone == '|'), m == '>' && zone == '=':
			zone = m
			continue
		case m == '<' || m == '>':
			return "", "", false
		}
		if zone == '>' || zone == '<' {
			a.WriteString(text[line.Start:line.End])
		}
		if zone == '>' || zone == '=' {
			b.WriteString(text[line.Start:line.End])
		}
	}
	return a.String(), b.String(), zone == '>'
}

// readSides describes a half-merged file by our side, with the history of both.
func (d *Document) readSides(line int) {
	fault := Flag{Code: MergeConflict, Detail: fmt.Sprintf("git left conflict markers, from line %d", line), Line: line}
	if ourText, theirText, ok := splitSides(d.Text, line); ok && mergeMarker(ourText) == 0 && mergeMarker(theirText) == 0 {
		ours, theirs := Read(d.Path, d.name, ourText), Read(d.Path, d.name, theirText)
		if !ours.IsBroken() && !theirs.IsBroken() {
			d.Sides = map[Side]*Document{Ours: ours, Theirs: theirs}
			record := *ours.Record
			record.History = inOrder(slices.Concat(ours.History, theirs.History))
			d.Record, d.Note, d.stored = &record, ours.Note, ours.stored
		}
	}
	d.Faults = Flags{fault}
}

// OnlyOn returns the decisions that one side of a half-merged file has and the other lacks.
func (d *Document) OnlyOn(side Side) []Decision {
	if d.Sides == nil {
		return nil
	}
	shared := indexByID(d.Sides[side.other()].History)
	return slices.DeleteFunc(slices.Clone(d.Sides[side].History), func(decision Decision) bool {
		_, both := shared[decision.ID]
		return both
	})
}

// merge keeps one side's text and both sides' history.
func (p *patch) merge(r Request) []Objection {
	whole := p.Doc
	if whole.Sides == nil {
		return object("its two sides cannot both be read; resolve it in an editor")
	}
	kept, dropped := whole.Sides[r.Keep], whole.Sides[r.Keep.other()]
	stays, goes := standingOf(kept.Record), standingOf(dropped.Record)
	// Two sides that approved the same text are in no conflict, and both approvals count.
	approvesKept := func(s Standing) bool { return s.recorded == StateAccepted && kept.Matches(s.Approval) }
	agree := approvesKept(stays) && approvesKept(goes)
	var entries strings.Builder
	wroteStatus := false
	for _, decision := range whole.OnlyOn(r.Keep.other()) {
		entries.WriteString(decision.entry().String())
		if !agree {
			p.entry.Undoes = append(p.entry.Undoes, decision.ID)
		}
		wroteStatus = wroteStatus || decision.Verb.leadsTo() != "" || decision.Verb == Undo
	}
	p.startFrom(Read(whole.Path, whole.name, frozen.Append(kept.Note, entries.String())))
	if p.Doc.IsBroken() {
		return wouldBreak(p.Doc)
	}
	// If only one side changed the status, git has already put its value in both versions.
	statuses, word := p.Rules.Config.Statuses, kept.Status
	switch typed := statuses.Meaning(word); {
	case statuses.Meaning(dropped.Status) == StateQuarantined && goes.Hold == nil:
		word = dropped.Status // a quarantine typed by hand survives too
	case wroteStatus && typed == statuses.Meaning(goes.word(statuses)) && typed != statuses.Meaning(stays.word(statuses)):
		word = stays.word(statuses)
	}
	if goes.Latest != nil && goes.Latest.Verb == Supersede && (stays.Latest == nil || stays.Latest.Verb != Supersede) {
		p.putBack("superseded_by", goes.Latest)
	}
	p.restore(word)
	return nil
}
