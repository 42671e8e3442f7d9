package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/frozen/outline"
)

// This file reads a file that git left half-merged.

// Side is one version of a half-merged file.
type Side string

// The sides, as git names them, and the text that has the changes of both.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
	Both   Side = "both"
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

// MergeVersions are the three texts that git is merging.
type MergeVersions struct{ Base, Ours, Theirs string }

// splitSides rebuilds the versions from the markers. Only git's diff3 style gives the base
// of a conflict. It reports false if the markers are out of order, as when someone has begun to edit them.
func splitSides(text string, firstMarker int) (v MergeVersions, ok bool) {
	lines := outline.Split(text)
	_, _ = outline.Classify(lines) // mergeMarker has met any error
	var base, ours, theirs strings.Builder
	zone := byte('>') // the last marker seen
	for _, line := range lines[firstMarker-1:] {
		m := marker(line.Text)
		switch {
		case zone == '>' && line.Kind == outline.Code: // an example, in a note about merging
		case m == '<' && zone == '>', m == '|' && zone == '<', m == '=' && (zone == '<' || zone == '|'), m == '>' && zone == '=':
			zone = m
			continue
		case m == '<' || m == '>':
			return v, false
		}
		for own, version := range map[byte]*strings.Builder{'<': &ours, '|': &base, '=': &theirs} {
			if zone == '>' || zone == own {
				version.WriteString(text[line.Start:line.End])
			}
		}
	}
	above := text[:lines[firstMarker-1].Start]
	return MergeVersions{above + base.String(), above + ours.String(), above + theirs.String()}, zone == '>'
}

// readSides describes a half-merged file by our side, with the history of both.
func (d *Document) readSides(line int) {
	fault := Flag{Code: MergeConflict, Detail: fmt.Sprintf("git left conflict markers, from line %d", line), Line: line}
	if v, ok := splitSides(d.Text, line); ok && mergeMarker(v.Ours) == 0 && mergeMarker(v.Theirs) == 0 {
		ours, theirs := d.reread(v.Ours, nil), d.reread(v.Theirs, nil)
		if !ours.IsBroken() && !theirs.IsBroken() {
			maps.Copy(ours.pins.known, theirs.pins.known)
			d.pins.known, theirs.pins.known = ours.pins.known, ours.pins.known
			d.Sides, d.mergeBase = map[Side]*Document{Ours: ours, Theirs: theirs}, v.Base
			record := *ours.Record
			record.History = inOrder(slices.Concat(ours.History, theirs.History))
			d.Record, d.Note, d.stored = &record, ours.Note, ours.stored
		}
	}
	d.Faults = Flags{fault}
}

// Merging returns a half-merged file with what only git can tell: the text that both sides started
// from, and which of them made a decision whose entry was merged without a conflict.
func (d *Document) Merging(v MergeVersions) *Document {
	if d.Sides == nil {
		return d
	}
	made := map[Side]map[string]int{Ours: indexByID(Read(d.Path, d.name, v.Ours).History), Theirs: indexByID(Read(d.Path, d.name, v.Theirs).History)}
	known := *d
	known.Sides, known.mergeBase = map[Side]*Document{}, v.Base
	for side, doc := range d.Sides {
		known.Sides[side] = doc.reread(doc.stored.Without(func(e frozen.Entry) bool {
			_, own := made[side][e.ID]
			_, others := made[side.other()][e.ID]
			return others && !own
		}), nil)
		if known.Sides[side].IsBroken() {
			return d
		}
	}
	return &known
}

// OnlyOn returns the decisions that one side of a half-merged file has and the other lacks.
func (d *Document) OnlyOn(side Side) []Decision {
	if d.Sides[side] == nil {
		return nil
	}
	shared := indexByID(d.Sides[side.other()].History)
	return slices.DeleteFunc(slices.Clone(d.Sides[side].History), func(decision Decision) bool {
		_, both := shared[decision.ID]
		return both
	})
}

// decides reports whether a side has changed the record's state.
func (d *Document) decides(side Side) bool {
	return slices.ContainsFunc(d.OnlyOn(side), func(own Decision) bool { return own.Verb.leadsTo() != "" || own.Verb == Undo })
}

// Merged returns a half-merged file with the edits and the entries of both sides. It
// gives nil if both have changed its state, or the same lines.
func (d *Document) Merged() *Document {
	if d.Sides == nil || d.decides(Ours) && d.decides(Theirs) {
		return nil
	}
	first := Ours // of two insertions at one place, a header must come first
	if d.decides(Theirs) {
		first = Theirs
	}
	ended := func(text string) string { return strings.TrimRight(text, "\r\n") + outline.LineEnd(d.Text) }
	base := ended(d.mergeBase)
	var entries strings.Builder
	var edits [][]udiff.Edit
	for _, side := range []Side{first, first.other()} {
		own := d.OnlyOn(side)
		for i := range own {
			entries.WriteString(own[i].entry().String())
		}
		isOwn := indexByID(own)
		text := d.Sides[side].stored.Without(func(e frozen.Entry) bool { _, found := isOwn[e.ID]; return found })
		edits = append(edits, udiff.Lines(base, ended(text)))
	}
	both, ok := udiff.Merge(edits[0], edits[1])
	text, err := udiff.Apply(base, both)
	merged := d.reread(text, nil)
	if !ok || err != nil || merged.IsBroken() || len(merged.Note.Headers) > max(len(d.Sides[Ours].Note.Headers), len(d.Sides[Theirs].Note.Headers)) {
		return nil
	}
	if merged = d.reread(frozen.Append(merged.Note, entries.String()), &d.Sides[first].given); merged.IsBroken() {
		return nil
	}
	return merged
}

// SideState returns the state that a side of a half-merged file would be left in, and a few words that say
// so. Its status key does not tell: if only one side changed that, git has put the new value in both.
func (d *Document) SideState(side Side, statuses Statuses) (State, string) {
	doc := d.Sides[side]
	if side == Both {
		doc = d.Merged()
	}
	if doc == nil {
		return "", ""
	}
	standing := standingOf(doc.Record)
	typed := doc.Status
	if side != Both {
		typed = d.statusKept(side, statuses)
	}
	switch state := stricter(statuses.Meaning(typed), standing.recorded); {
	case state == StateAccepted && standing.Latest == nil, state == StateCandidate:
		return StateCandidate, "not reviewed"
	case state == StateAccepted && !doc.Matches(standing.Approval):
		return StateCandidate, "edited, so it needs a review"
	case state == standing.recorded:
		return state, standing.word(nil) + " by " + standing.Latest.Reviewer
	default:
		return state, string(state)
	}
}
