package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// checklist gives a row to each part of provenance that is missing or in doubt. Unfolded, every
// part has a row. None has a tick, since that a note has these parts says nothing of its truth.
func (n notePage) checklist() {
	t, d := n.Theme, n.d
	label := func(part model.Part) string { return t.Muted.Render(fmt.Sprintf("%-11s", part)) }
	for _, row := range checklistRows(d) {
		i := slices.IndexFunc(d.Gaps, func(gap model.Gap) bool { return gap.Part == row.part })
		switch {
		case i >= 0:
			n.hang(t.Warn.Render("✗ ")+label(row.part), t.Warn, d.Gaps[i].String())
		case row.text != "" && n.Expanded:
			n.hang(t.Muted.Render("· ")+label(row.part), t.Text, row.text)
		case row.part == model.PartEvidence && !watchesAnything(d):
			n.hang(t.Muted.Render("· "), t.Muted, "drift not watched: an approval would watch nothing in the code")
		}
	}
	for _, doubt := range doubts(d.Sources) {
		n.hang(t.Warn.Render("? "), t.Warn, doubt)
	}
	for _, condition := range d.Conditions {
		n.condition(condition, 0)
	}
	n.nameSummary()
	if len(d.Item.Paths) == 0 {
		n.hang(t.Muted.Render("· "), t.Muted, "no paths, so it applies wherever it fits"+exceptions(d.Item))
	}
}

func exceptions(it *model.Item) string {
	if len(it.Excludes) == 0 {
		return ""
	}
	return ", but not " + phrase.Brief(it.Excludes)
}

// checklistRow is a part of provenance, and what the record has for it.
type checklistRow struct {
	part model.Part
	text string
}

func checklistRows(d *store.Inspection) []checklistRow {
	it := d.Item
	claim := checklistRow{model.PartClaim, "stated"}
	if it.ClaimInferred {
		claim.text = "inferred from the text"
	}
	evidence := checklistRow{model.PartEvidence, evidenceSummary(d)}
	if !watchesAnything(d) {
		evidence.text += "; drift not watched"
	}
	origin := checklistRow{model.PartOrigin, d.Proposal.Origin}
	if it.Origin == "" && origin.text != "" {
		origin.text += ", which added it"
	}
	paths := checklistRow{part: model.PartPaths}
	if len(it.Paths) > 0 {
		paths.text = phrase.Brief(it.Paths) + exceptions(it)
	}
	return []checklistRow{claim, evidence, origin, paths, {part: model.PartScope}, {model.PartExpiry, it.Expires}}
}

func evidenceSummary(d *store.Inspection) string {
	var files, others []string
	for _, e := range d.Sources {
		switch {
		case e.Background:
		case e.Kind == model.SourceFile && !slices.Contains(files, e.Path):
			files = append(files, e.Path)
		case e.Kind != model.SourceFile && e.Counts():
			others = append(others, e.Cite)
		}
	}
	var parts []string
	if len(files) == 1 {
		parts = append(parts, files[0])
	} else if len(files) > 1 {
		parts = append(parts, phrase.Count(len(files), "file"))
	}
	switch {
	case len(others) == 1 && len(others[0]) <= 40:
		parts = append(parts, others[0])
	case len(others) > 0 && len(files) > 0:
		parts = append(parts, phrase.Count(len(others), "other reference"))
	case len(others) > 0:
		parts = append(parts, phrase.Count(len(others), "reference"))
	}
	if found := CountNames(d.Mentions).Found; found > 0 {
		parts = append(parts, phrase.Count(found, "name")+" in the code")
	}
	return cmp.Or(strings.Join(parts, " and "), "none")
}

// doubts lists the problems with evidence that do not block a promotion.
func doubts(sources []store.OpenedSource) []string {
	var found, astray []string
	changed := 0
	for _, e := range sources {
		if e.Change != nil && e.Change.IsConflict() && !e.Change.Approved && !isBusyFile(e) {
			changed++
		} else if e.Change == nil && e.Text != nil && e.Kind == model.SourceFile && e.Remark != "" {
			astray = append(astray, e.Cite)
		}
	}
	if changed > 0 {
		found = append(found, phrase.Count(changed, "cited place")+" changed since it was written")
	}
	if len(astray) > 0 {
		found = append(found, "no such line or symbol: "+phrase.Brief(astray))
	}
	return found
}
