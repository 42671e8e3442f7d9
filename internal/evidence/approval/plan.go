// Package approval decides what an approval watches, given a record's opened sources, its
// fact check and the reviewer's choices, and takes the pins. It reads no file itself.
package approval

import (
	"cmp"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/citation"
	"suspec-review/internal/evidence/factcheck"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// Input is all that an approval could watch.
type Input struct {
	Sources    []citation.Source
	Mentions   []factcheck.Finding
	Conditions []factcheck.Condition
	// Cited are the files in which the mentions were sought first.
	Cited []string
	// Partial says that some sources are not checked out.
	Partial bool
	// Dropped holds the names that the last approval chose not to watch.
	Dropped []string
	Rule    model.WatchRule
}

// A Plan is what an approval is to watch.
type Plan struct {
	// Objections are the reasons why it cannot be carried out.
	Objections []model.Objection

	files   []watchedFile
	kept    []anchor.Pin // of the last approval, whose files are not checked out
	marks   []mention.Mark
	leftOut int

	ofFiles, ofMentions, ofConditions []Watch
}

type watchedFile struct {
	source  citation.Source
	place   anchor.Place
	trigger anchor.Trigger
}

// NewPlan applies a reviewer's request.
func NewPlan(in Input, request model.Request) *Plan {
	p, c := &Plan{Objections: refuseMistyped(in.Sources, request.Sources)}, choices{request, in.Dropped, map[string]bool{}}
	p.addMentions(in, c)
	p.addConditions(in.Conditions, c)
	p.addFiles(in, c)
	p.Objections = append(p.Objections, c.refuseUnused()...)
	return p
}

// addFiles watches a file that is cited whole only for its deletion, if the note
// has something narrower to go by, or shows code that is expected to go. A document is always watched so.
func (p *Plan) addFiles(in Input, c choices) {
	narrower := slices.ContainsFunc(p.marks, func(m mention.Mark) bool { return m.Path != "" && m.Text != "" }) ||
		slices.ContainsFunc(in.Mentions, func(f factcheck.Finding) bool { return f.Example && f.Holders != nil })
	for _, e := range in.Sources {
		if e.Kind == model.SourceMention {
			continue
		}
		whole, dropped := c.widens(e) || citation.WasWatchedWhole(e), c.dropsSource(e)
		if !e.Watchable() {
			p.addUnreadable(e, dropped)
			continue
		}
		file := watchedFile{source: e, place: e.Place}
		switch {
		case whole:
			file.place, file.trigger = anchor.Place{Path: e.Place.Path}, anchor.Everything
		case in.Rule != model.WatchFiles && (e.Place.Start == 0 || e.Narrowed) && e.Text != nil && !e.Stored && (narrower || mention.IsDocument(e.Place.Path)):
			file.place, file.trigger = anchor.Place{Path: e.Place.Path}, anchor.Existence
		}
		w := Watch{Kind: Lines, Name: e.Cite, Place: file.place, Detail: "any change to these lines", Dropped: dropped}
		if file.trigger == anchor.Existence {
			w.Kind, w.Detail = Existence, "its deletion"
		} else if file.place.Start == 0 {
			w.Kind, w.Detail = File, "any change"
		}
		if !slices.Contains(p.ofFiles, w) {
			p.ofFiles = append(p.ofFiles, w)
		}
		if !dropped && !slices.ContainsFunc(p.files, func(other watchedFile) bool { return other.place == file.place }) {
			p.files = append(p.files, file)
		}
	}
}

// addUnreadable never lets a file that is not checked out go unwatched in silence.
func (p *Plan) addUnreadable(e citation.Source, dropped bool) {
	pinned := e.Change != nil && e.Change.Approved
	switch {
	case pinned && e.Change.NotChecked && !dropped:
		p.kept = append(p.kept, *e.Change.Pin)
		p.ofFiles = append(p.ofFiles, Watch{Kind: File, Name: e.Cite, Place: e.Place, Detail: "as before; it is not checked out"})
	case citation.IsNotCheckedOut(e):
		p.ofFiles = append(p.ofFiles, Watch{Kind: File, Name: e.Cite, Place: e.Place, Detail: "it is not checked out", Dropped: dropped})
		if !dropped {
			p.Objections = append(p.Objections, model.FieldUnwatch.Objection(e.Place.Path+" is not checked out here, so it cannot be watched; check it out, or approve without it"))
		}
	case pinned:
		p.ofFiles = append(p.ofFiles, Watch{Name: e.Cite, Dropped: true})
	}
}

func (p *Plan) addMentions(in Input, c choices) {
	dropsFile := func(file string) bool {
		cited := slices.DeleteFunc(slices.Clone(in.Sources), func(e citation.Source) bool { return !e.Watchable() || e.Place.Path != file })
		if len(cited) > 0 {
			return !slices.ContainsFunc(cited, func(e citation.Source) bool { return !c.dropsSource(e) })
		}
		dropped := c.drops(func(name string) bool { return strings.TrimPrefix(name, "./") == file }, slices.Contains(c.dropped, file))
		if w := (Watch{Name: file, Dropped: true}); dropped && !slices.Contains(p.ofFiles, w) {
			p.ofFiles = append(p.ofFiles, w)
		}
		return dropped
	}
	pinned := 0
	byWorth := func(a, b factcheck.Finding) int { return b.Worth() - a.Worth() }
	for _, f := range slices.SortedStableFunc(slices.Values(in.Mentions), byWorth) {
		dropped := c.drops(f.NamedBy, slices.ContainsFunc(c.dropped, f.NamedBy))
		marks, gone := slices.Clone(f.Unchecked), f.State == mention.Gone
		if onlySeemsAbsent := f.Sites == nil && (marks != nil || in.Partial); f.Watchable(gone) && !onlySeemsAbsent {
			marks = append(f.Marks(gone), marks...)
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
	p.marks = mention.Arrange(p.marks, slices.DeleteFunc(slices.Clone(in.Cited), dropsFile))
}

func mentionWatch(marks []mention.Mark, dropped bool) Watch {
	first := marks[0]
	w := Watch{Kind: Mention, Name: first.Text, Place: anchor.Line(first.Path, first.Line), Detail: "its removal", Dropped: dropped}
	lines, files := 0, 0
	for _, m := range marks {
		lines, files = lines+m.Lines(), files+min(1, m.Lines())
	}
	switch {
	case first.Scope == mention.KnownGone:
		w.Kind, w.Detail = Absence, "gone; its return"
	case first.Scope == mention.Nowhere:
		w.Kind, w.Detail = Absence, "absent; its appearance"
	case lines > 0:
		w.Detail = "its removal, or a change to " + phrase.Count(lines, "line")
		if w.Lines, w.Files = lines, files; files > 1 {
			w.Detail += " in " + phrase.Count(files, "file")
		}
	}
	return w
}

func (p *Plan) addConditions(conditions []factcheck.Condition, chosen choices) {
	for _, c := range conditions {
		fits := func(name string) bool {
			named, err := mention.ParseCondition(name)
			return name == c.Text || err == nil && named.String() == c.Text
		}
		dropped := chosen.drops(fits, slices.Contains(chosen.dropped, c.Text) && !slices.ContainsFunc(chosen.request.HoldsWhile, fits))
		p.ofConditions = append(p.ofConditions, Watch{Kind: Condition, Name: c.Text, Detail: cmp.Or(c.Problem, "its failure"), Dropped: dropped})
		if !dropped && !c.Holds {
			p.Objections = append(p.Objections, model.FieldHoldsWhile.Objection("the condition `"+c.Text+"` does not hold: "+c.Problem))
		}
	}
}

// Watches returns all that could be watched, with what is dropped marked so. It leaves out
// what has no kind: sources that are remembered as dropped and cannot be watched.
func (p *Plan) Watches() []Watch {
	return slices.DeleteFunc(slices.Concat(p.ofConditions, p.ofFiles, p.ofMentions), func(w Watch) bool { return w.Kind == "" })
}

// Unwatched returns the names that the approval must remember, so that the next one leaves them alone too.
func (p *Plan) Unwatched() (names []string) {
	all := slices.Concat(p.ofFiles, p.ofMentions, p.ofConditions)
	for _, w := range all {
		kept := slices.ContainsFunc(all, func(other Watch) bool { return other.Name == w.Name && !other.Dropped })
		if !kept && !slices.Contains(names, w.Name) {
			names = append(names, w.Name)
		}
	}
	return names
}

// MentionPins returns the pins of the mentions.
func (p *Plan) MentionPins() []mention.Pin { return mention.Pins(p.marks, p.leftOut) }

// Pins takes the pins of cited text, and says why any cannot be taken. Each notes its look-alikes among the other files.
func (p *Plan) Pins(others anchor.Tree) (pins []anchor.Pin, objections []model.Objection) {
	for _, file := range p.files {
		pin, err := citation.Pin(file.source, file.place)
		if pin.Watch = file.trigger; err != nil {
			objections = append(objections, model.FieldUnwatch.Objection(err.Error()))
		} else {
			pins = append(pins, pin)
		}
	}
	anchor.NoteOthers(others, pins)
	return append(pins, p.kept...), objections
}
