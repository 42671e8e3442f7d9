package model

import (
	"slices"
	"strings"

	"suspec-review/internal/record/frozen"
)

// merge settles a half-merged file. Whichever text is kept, it gets both sides' history.
func (p *patch) merge(r Request) []Objection {
	whole := p.Doc
	switch {
	case whole.Sides == nil:
		return object("its two sides cannot both be read; resolve it in an editor")
	case r.Keep != Both:
		return p.keepSide(whole, r.Keep)
	case whole.decides(Ours) && whole.decides(Theirs):
		return []Objection{FieldKeep.Objection("both sides have decided on it, so keep ours or theirs")}
	}
	merged := whole.Merged()
	if merged == nil {
		return []Objection{FieldKeep.Objection("both sides have changed the same lines, so keep ours or theirs, or resolve it in an editor")}
	}
	p.startFrom(merged.readyFor(Merge, p.ReadByTool))
	p.restore(merged.Status)
	return nil
}

// keepSide lets one side's text and decision stand, and sets aside all that the other decided.
func (p *patch) keepSide(whole *Document, side Side) []Objection {
	kept, others := whole.Sides[side], whole.OnlyOn(side.other())
	stays, goes := standingOf(kept.Record), standingOf(whole.Sides[side.other()].Record)
	var entries strings.Builder
	for _, decision := range others {
		entries.WriteString(decision.entry().String())
		p.entry.Undoes = append(p.entry.Undoes, decision.ID)
		// Two reviewers who approved the same text are two approvals, whoever's choices stand.
		stood := slices.ContainsFunc(goes.approvals, func(d *Decision) bool { return d.ID == decision.ID })
		if stood && stays.recorded == StateAccepted && goes.recorded == StateAccepted && kept.Matches(&decision) {
			p.entry.Counts = append(p.entry.Counts, decision.ID)
		}
	}
	if p.startFrom(kept.reread(frozen.Append(kept.Note, entries.String()), &kept.given).readyFor(Merge, p.ReadByTool)); p.Doc.IsBroken() {
		return wouldBreak(p.Doc)
	}
	if goes.Latest != nil && goes.Latest.Verb == Supersede && (stays.Latest == nil || stays.Latest.Verb != Supersede) {
		p.putBack("superseded_by", goes.Latest)
	}
	if stays.Approval == nil || !kept.Matches(stays.Approval) {
		p.restoreProvenance(whole.keysOnlyFrom(side.other()))
	}
	p.restore(whole.statusKept(side, p.Rules.Config.Statuses))
	return nil
}

// keysOnlyFrom returns, as [Decision.Had] does, the keys that one side's approvals wrote and that git has put in both versions.
func (d *Document) keysOnlyFrom(side Side) (had []string) {
	own, other := d.Sides[side], d.Sides[side.other()]
	if own.given.only || other.given.only {
		return nil
	}
	seen := map[string]bool{}
	for _, decision := range d.OnlyOn(side.other()) {
		for _, former := range decision.Had {
			key, _, _ := strings.Cut(former, " ")
			seen[key] = true
		}
	}
	for _, decision := range d.OnlyOn(side) {
		for _, former := range decision.Had {
			if key, _, _ := strings.Cut(former, " "); !seen[key] && decision.entry().IsIntact() && own.editor().Typed(key) == other.editor().Typed(key) {
				had, seen[key] = append(had, former), true
			}
		}
	}
	return had
}

// statusKept returns the status that goes with a side's text. If only the other changed the status, git has put its value in both.
func (d *Document) statusKept(side Side, statuses Statuses) string {
	kept, dropped := d.Sides[side], d.Sides[side.other()]
	stays, goes := standingOf(kept.Record), standingOf(dropped.Record)
	switch typed := statuses.Meaning(kept.Status); {
	case statuses.Meaning(dropped.Status) == StateQuarantined && goes.Hold == nil:
		return dropped.Status // a quarantine typed by hand survives too
	case d.decides(side.other()) && typed == statuses.Meaning(goes.word(statuses)) && typed != statuses.Meaning(stays.word(statuses)):
		return stays.word(statuses)
	}
	return kept.Status
}
