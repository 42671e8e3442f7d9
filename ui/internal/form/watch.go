package form

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/evidence"
	"suspec-review/internal/record/cite"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// watchFields list what an approval will watch, and the names that the reviewer must pick a file for.
func (d *decision) watchFields(kept draft) (all fields) {
	for _, source := range d.inspection.Sources {
		if source.Kind == model.SourceAmbiguous {
			pick := choiceField(fieldPick, notPicked, append([]string{notPicked}, source.Choices...)...)
			pick.subject, pick.placeholder = source.Cite, fmt.Sprintf("%s could be %d files; watch", source.Cite, len(source.Choices))
			all = append(all, pick)
		}
	}
	add := func(name, text string, canWiden bool) {
		key := fieldKey{model.FieldWatch, name}
		if all.find(key) != nil {
			return
		}
		state, states := ticked, []string{ticked, unticked}
		if slices.ContainsFunc(d.inspection.Watches, func(w store.Watch) bool { return w.Name == name && w.Dropped }) {
			state = unticked
		}
		if canWiden || kept[key] == widened {
			states = append(states, widened)
		}
		watch := choiceField(model.FieldWatch, state, states...)
		watch.subject, watch.placeholder = name, text
		all = append(all, watch)
	}
	for _, w := range d.watches {
		add(w.Name, watchText(w), w.Kind == evidence.WatchLines || w.Kind == evidence.WatchExistence)
	}
	for _, key := range d.picked {
		if key.id == model.FieldWatch && kept[key] == unticked {
			add(key.subject, key.subject, false)
		}
	}
	return all
}

func watchText(w store.Watch) string {
	switch w.Kind {
	case evidence.WatchLines:
		if citation, _ := cite.Parse(w.Name); len(citation.Spans) > 1 {
			return w.Name
		}
		return view.PlaceName(w.Place)
	case evidence.WatchFile, evidence.WatchExistence:
		return w.Place.Path + ": " + w.Detail
	case evidence.WatchCondition:
		return "that " + w.Name
	case evidence.WatchMention:
		return "`" + phrase.Clip(w.Name, 40) + "` in " + path.Base(w.Place.Path) + ": " + w.Detail
	}
	return "`" + phrase.Clip(w.Name, 40) + "`: " + w.Detail
}

// watchSummary counts what will be watched, for while the list is folded.
func watchSummary(watches []store.Watch) string {
	nouns := map[evidence.WatchKind]string{
		evidence.WatchLines: "cited place", evidence.WatchFile: "whole file", evidence.WatchExistence: "file",
		evidence.WatchMention: "name", evidence.WatchAbsence: "name", evidence.WatchCondition: "condition",
	}
	var order, parts []string
	counts, dropped := map[string]int{}, 0
	for _, w := range watches {
		if noun := nouns[w.Kind]; w.Dropped {
			dropped++
		} else if counts[noun]++; counts[noun] == 1 {
			order = append(order, noun)
		}
	}
	for _, noun := range order {
		parts = append(parts, phrase.Count(counts[noun], noun))
	}
	summary := cmp.Or(strings.Join(parts, ", "), "nothing")
	if dropped > 0 {
		summary += fmt.Sprintf(" (%d dropped)", dropped)
	}
	return summary
}
