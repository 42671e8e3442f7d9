package evidence

import (
	"cmp"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// Watches returns all that an approval could watch, with what the request drops marked so.
func (r *Reader) Watches(it *model.Item, opened []OpenedSource, request model.Request) []Watch {
	return r.planWatch(it, opened, request).watches()
}

// A watchPlan is what an approval is to watch.
type watchPlan struct {
	files   []watchedFile
	kept    []anchor.Pin // of the last approval, whose files are not checked out
	marks   []mention.Mark
	leftOut int

	ofFiles, ofMentions, ofConditions []Watch
	objections                        []model.Objection

	request model.Request
	dropped []string        // by the last approval
	named   map[string]bool // the request's names that stand for something
}

type watchedFile struct {
	source OpenedSource
	place  anchor.Place
	watch  anchor.Trigger
}

func (r *Reader) planWatch(it *model.Item, opened []OpenedSource, request model.Request) *watchPlan {
	p := &watchPlan{request: request, named: map[string]bool{}}
	if approval := it.LastApproval(); approval != nil {
		p.dropped = approval.Unwatched
	}
	s := r.surveyOf(it, opened)
	s.askOrigins(r, false)
	p.planMentions(s, opened)
	p.planConditions(s.view.conditions(slices.Concat(it.HoldsWhile, request.HoldsWhile)))
	p.planFiles(opened, r.watch)
	p.refuseUnknown(request.Unwatch, model.FieldUnwatch, "its sources, mentions or conditions")
	p.refuseUnknown(request.Watch, model.FieldWatch, "its sources, mentions or conditions")
	p.refuseUnknown(request.Whole, model.FieldWhole, "its sources")
	return p
}

func (p *watchPlan) refuseUnknown(names []string, field model.Field, among string) {
	for _, name := range names {
		if !p.named[name] {
			p.objections = append(p.objections, field.Objection(name+" is not among "+among))
		}
	}
}

// asks reports whether any of the request's names fits.
func (p *watchPlan) asks(names []string, fits func(string) bool) (asked bool) {
	for _, name := range names {
		if fits(name) {
			p.named[name], asked = true, true
		}
	}
	return asked
}

// drops applies the reviewer's choice or, if they made none, that of the last approval.
func (p *watchPlan) drops(fits func(string) bool, droppedBefore bool) bool {
	unwatch, watch := p.asks(p.request.Unwatch, fits), p.asks(p.request.Watch, fits)
	return unwatch || droppedBefore && !watch
}

func (p *watchPlan) dropsSource(e *OpenedSource) bool {
	return p.drops(e.isNamedBy, e.Unwatched && !p.asks(p.request.Whole, e.isNamedBy))
}

// isNamedBy reports whether a name is the source's citation, file or place.
func (e *OpenedSource) isNamedBy(name string) bool {
	name = strings.TrimPrefix(name, "./")
	return name == strings.TrimPrefix(e.Cite, "./") || e.Place.Path != "" && (name == e.Place.Path || name == e.Place.String())
}

// planFiles watches a file that is cited whole only for its deletion, if the note
// has something narrower to go by. A document is always watched so.
func (p *watchPlan) planFiles(opened []OpenedSource, rule model.WatchRule) {
	narrower := slices.ContainsFunc(p.marks, func(m mention.Mark) bool { return m.Path != "" && m.Text != "" })
	for _, e := range opened {
		if e.Kind == model.SourceMention {
			continue
		}
		whole := p.asks(p.request.Whole, e.isNamedBy) || e.whole
		dropped := p.dropsSource(&e)
		if !e.Watchable() {
			p.planUnreadable(e, dropped)
			continue
		}
		file := watchedFile{source: e, place: e.Place}
		w := Watch{Kind: WatchLines, Name: e.Cite, Detail: "any change to these lines", Dropped: dropped}
		switch {
		case whole:
			file.place, file.watch = anchor.Place{Path: e.Place.Path}, anchor.Everything
		case rule != model.WatchFiles && (e.Place.Start == 0 || e.Narrowed) && e.Text != nil && !e.Stored && (narrower || mention.IsDocument(e.Place.Path)):
			file.place, file.watch = anchor.Place{Path: e.Place.Path}, anchor.Existence
		}
		if w.Place = file.place; file.watch == anchor.Existence {
			w.Kind, w.Detail = WatchExistence, "its deletion"
		} else if file.place.Start == 0 {
			w.Kind, w.Detail = WatchFile, "any change"
		}
		if !slices.Contains(p.ofFiles, w) {
			p.ofFiles = append(p.ofFiles, w)
		}
		if !dropped && !slices.ContainsFunc(p.files, func(other watchedFile) bool { return other.place == file.place }) {
			p.files = append(p.files, file)
		}
	}
}

// planUnreadable never lets a file that is not checked out go unwatched in silence.
func (p *watchPlan) planUnreadable(e OpenedSource, dropped bool) {
	pinned := e.Change != nil && e.Change.Approved
	switch {
	case pinned && e.Change.NotChecked && !dropped:
		p.kept = append(p.kept, *e.Change.Pin)
		p.ofFiles = append(p.ofFiles, Watch{Kind: WatchFile, Name: e.Cite, Place: e.Place, Detail: "as before; it is not checked out"})
	case e.Remark == remarkNotCheckedOut:
		p.ofFiles = append(p.ofFiles, Watch{Kind: WatchFile, Name: e.Cite, Place: e.Place, Detail: "it is not checked out", Dropped: dropped})
		if !dropped {
			p.objections = append(p.objections, model.FieldUnwatch.Objection(e.Place.Path+" is not checked out here, so it cannot be watched; check it out, or approve without it"))
		}
	case pinned:
		p.ofFiles = append(p.ofFiles, Watch{Name: e.Cite, Dropped: true})
	}
}

func (p *watchPlan) planMentions(s *survey, opened []OpenedSource) {
	dropsFile := func(file string) bool {
		cited := slices.DeleteFunc(slices.Clone(opened), func(e OpenedSource) bool { return !e.Watchable() || e.Place.Path != file })
		if len(cited) > 0 {
			return !slices.ContainsFunc(cited, func(e OpenedSource) bool { return !p.dropsSource(&e) })
		}
		dropped := p.drops(func(name string) bool { return strings.TrimPrefix(name, "./") == file }, slices.Contains(p.dropped, file))
		if w := (Watch{Name: file, Dropped: true}); dropped && !slices.Contains(p.ofFiles, w) {
			p.ofFiles = append(p.ofFiles, w)
		}
		return dropped
	}
	pinned := 0
	for _, f := range mention.ByWorth(s.findings) {
		dropped := p.drops(f.NamedBy, slices.Contains(p.dropped, f.Text))
		marks := slices.Clone(s.unchecked[f.Term])
		if onlySeemsAbsent := f.Sites == nil && (marks != nil || s.view.Partial()); f.Watchable() && !onlySeemsAbsent {
			marks = append(f.Marks(s.stateOf(f) == mention.Gone), marks...)
		}
		if marks = slices.DeleteFunc(marks, func(m mention.Mark) bool { return m.Path != "" && dropsFile(m.Path) }); len(marks) == 0 {
			continue
		}
		if !dropped {
			if pinned++; pinned > mention.MaxPinned {
				p.leftOut++
				continue
			}
			p.marks = append(p.marks, marks...)
		}
		p.ofMentions = append(p.ofMentions, mentionWatch(marks, dropped))
	}
	p.marks = mention.Arrange(p.marks, slices.DeleteFunc(slices.Clone(s.cited), dropsFile))
}

func mentionWatch(marks []mention.Mark, dropped bool) Watch {
	first := marks[0]
	w := Watch{Kind: WatchMention, Name: first.Text, Place: lineOf(first.Path, first.Line), Detail: "its removal", Dropped: dropped}
	lines, files := 0, 0
	for _, m := range marks {
		lines, files = lines+m.Lines(), files+min(1, m.Lines())
	}
	switch {
	case first.Scope == mention.KnownGone:
		w.Kind, w.Detail = WatchAbsence, "gone; its return"
	case first.Scope == mention.Nowhere:
		w.Kind, w.Detail = WatchAbsence, "absent; its appearance"
	case lines > 0:
		w.Detail = "its removal, or a change to " + phrase.Count(lines, "line")
		if w.Lines, w.Files = lines, files; files > 1 {
			w.Detail += " in " + phrase.Count(files, "file")
		}
	}
	return w
}

func (p *watchPlan) planConditions(conditions []Condition) {
	for _, c := range conditions {
		fits := func(name string) bool {
			named, err := mention.ParseCondition(name)
			return name == c.Text || err == nil && named.String() == c.Text
		}
		dropped := p.drops(fits, slices.Contains(p.dropped, c.Text) && !slices.ContainsFunc(p.request.HoldsWhile, fits))
		p.ofConditions = append(p.ofConditions, Watch{Kind: WatchCondition, Name: c.Text, Detail: cmp.Or(c.Problem, "its failure"), Dropped: dropped})
		if !dropped && !c.Holds {
			p.objections = append(p.objections, model.FieldHoldsWhile.Objection("the condition `"+c.Text+"` does not hold: "+c.Problem))
		}
	}
}

// watches leaves out what has no kind: sources that are remembered as dropped and cannot be watched.
func (p *watchPlan) watches() []Watch {
	return slices.DeleteFunc(slices.Concat(p.ofConditions, p.ofFiles, p.ofMentions), func(w Watch) bool { return w.Kind == "" })
}

// unwatched returns the names that the approval must remember, so that the next one leaves them alone too.
func (p *watchPlan) unwatched() (names []string) {
	all := slices.Concat(p.ofFiles, p.ofMentions, p.ofConditions)
	for _, w := range all {
		kept := slices.ContainsFunc(all, func(other Watch) bool { return other.Name == w.Name && !other.Dropped })
		if !kept && !slices.Contains(names, w.Name) {
			names = append(names, w.Name)
		}
	}
	return names
}
