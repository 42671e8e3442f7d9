package evidence

import (
	"fmt"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// FactCheck checks a record's mentions and conditions against the code.
func (r *Reader) FactCheck(doc *model.Document, it *model.Item, opened []OpenedSource) FactCheck {
	s := r.surveyOf(it, opened)
	s.askOrigins(r, true)
	if life := r.History.Life(it.Path); len(life) > 0 {
		r.History.reachBack(life[len(life)-1].Time)
	}
	if !it.Date.IsZero() {
		r.History.reachBack(it.Date)
	}
	if approval := it.LastApproval(); approval != nil {
		r.History.reachBack(approval.Time)
	}
	var check FactCheck
	mentions, leftOut := model.MentionsOf(doc.Note)
	for _, m := range mentions {
		i := slices.IndexFunc(s.findings, func(f mention.Finding) bool { return f.Term == m.Term })
		if i < 0 {
			continue
		}
		checked := factChecker{r}.checkMention(s, s.findings[i], it)
		checked.Text, checked.Quoted, checked.NoteLines = m.Text, m.Quoted, m.Lines
		if m.Term.Kind != mention.Path || checked.State != mention.Found { // that is a citation
			check.Mentions = append(check.Mentions, checked)
		}
	}
	check.Conditions = s.view.conditions(it.HoldsWhile)
	for i, c := range check.Conditions {
		if n := slices.IndexFunc(it.Drift, func(d model.Drift) bool { return d.IsConflict() && d.Subject() == c.Text }); n >= 0 {
			check.Conditions[i].Change = factChecker{r}.openChange(it.Drift[n], s.view).Change
		}
	}
	check.Limits = factChecker{r}.limits(s, it, leftOut)
	return check
}

// A factChecker fills in what a reviewer is shown of each mention.
type factChecker struct{ reader *Reader }

func (r factChecker) checkMention(s *survey, f mention.Finding, it *model.Item) Mention {
	m := Mention{State: s.stateOf(f), Files: f.Files}
	for _, drift := range it.Drift {
		if drift.IsConflict() && drift.Mention.Event != 0 && drift.Mention.Term == f.Term {
			m.Changes = append(m.Changes, r.openChange(drift, s.view))
		}
	}
	origin := s.origins.of(f.Term)
	switch {
	case f.Sites != nil:
		m.Place = lineOf(f.Sites[0].Path, f.Sites[0].Line())
		m.Source, _ = s.view.Read(m.Place.Path)
		if m.State == mention.Appeared {
			arrival := model.MentionDrift(mention.Drift{Mark: mention.Mark{Term: f.Term}, Event: mention.Arrived, NowPath: m.Place.Path})
			m.Commit = tracer{r.reader.History}.breaking(arrival).commit()
		}
	case m.State == mention.Gone && m.Changes != nil:
		r.traceLoss(&m, f.Term, m.Changes[0].Change.Pin.Path, s.view)
	case m.State == mention.Gone && origin.Path != "":
		r.traceLoss(&m, f.Term, origin.Path, s.view)
	}
	return m
}

func lineOf(path string, line int) anchor.Place {
	return anchor.Place{Path: path, Start: line, End: line}
}

// traceLoss finds where a gone term last stood, the commit that removed it, and what took its place.
func (r factChecker) traceLoss(m *Mention, term mention.Term, file string, view *codeView) {
	if r.reader.History.ignored(file) { // such as a .env that was once committed by mistake
		return
	}
	loss := model.MentionDrift(mention.Drift{Mark: mention.Mark{Term: term, Path: file}, Event: mention.Vanished, NowPath: file})
	edit := tracer{r.reader.History}.breaking(loss)
	m.Place, m.Commit = anchor.Place{Path: file}, edit.commit()
	if edit.path == "" || r.reader.History.ignored(edit.path) {
		return
	}
	before, after := tracer{r.reader.History}.around(edit)
	m.Place, m.Source = lineOf(edit.path, loss.Mention.OldLine(before)), showable(before)
	if edit.revision == nil {
		after, _ = view.Read(edit.path)
	}
	if name := mention.Successor(term, m.Source, after); name != "" {
		if now := mention.Find(mention.Term{Kind: mention.Name, Text: name}, []string{edit.path}, view); now.Sites != nil {
			m.NewName, m.NewPlace = name, lineOf(now.Sites[0].Path, now.Sites[0].Line())
		}
	}
}

func showable(content []byte) []byte {
	if unshowable(content) != "" {
		return nil
	}
	return content
}

// openChange opens the file that the drift of a mention or a condition is about, as it is and as it was approved.
func (r factChecker) openChange(drift model.Drift, view *codeView) OpenedSource {
	change := &Change{Drift: drift, Approved: true, Since: "as approved", Then: drift.Pin.Place}
	e := OpenedSource{Source: model.Source{Cite: drift.Subject(), Kind: model.SourceMention, Path: drift.Now.Path}, Place: drift.Now, Change: change}
	if e.Text, _ = view.Read(drift.Now.Path); e.Text == nil {
		e.Remark = "The file has been deleted."
	} else if drift.Verdict == anchor.Missing {
		e.Remark = "It is gone from this file."
	}
	if r.reader.History.ignored(drift.Pin.Path) {
		return e
	}
	change.Text, change.Commits = tracer{r.reader.History}.lastIntact(drift)
	if change.Text == nil || e.Text == nil {
		return e
	}
	if line := drift.Mention.OldLine(change.Text); line > 0 {
		change.Then = lineOf(drift.Pin.Path, line)
		e.Place = anchor.Follow(lineOf(drift.Now.Path, line), change.Text, e.Text)
	} else if line = drift.Condition.Line(change.Text); drift.Condition.Glob != "" && line > 0 {
		change.Then = lineOf(drift.Pin.Path, line)
		e.Place = anchor.Follow(change.Then, change.Text, e.Text)
	} else {
		change.Then = anchor.Follow(drift.Now, e.Text, change.Text)
	}
	return e
}

func (r factChecker) limits(s *survey, it *model.Item, leftOut int) (limits []string) {
	say := func(format string, args ...any) { limits = append(limits, fmt.Sprintf(format, args...)) }
	absent := slices.ContainsFunc(s.findings, func(f mention.Finding) bool { return f.Sites == nil })
	untold := slices.ContainsFunc(s.findings, func(f mention.Finding) bool {
		origin := s.origins.of(f.Term)
		return f.Sites == nil && s.approved[f.Term] == "" && origin.Path == "" && (!origin.Answered || r.reader.History.isCutOff(origin.Commit.SHA))
	})
	switch {
	case absent && s.view.Partial():
		say("Some sources are not checked out here, so a name that was not found may be in one of them.")
	case untold:
		say("Without git's history, it cannot tell a name that is gone from one that is absent.")
	}
	if skipped := r.reader.search.skipped(); absent && skipped > 0 {
		say("The search left out %s: over %d MiB, or minified.", phrase.Count(skipped, "file"), mention.MaxFileSize>>20)
	}
	if leftOut > 0 {
		say("The note has %d more mentions than the %d that are checked; they are left out.", leftOut, mention.MaxMentions)
	}
	if _, unpinned := mention.Marks(it.WatchedMentions()); unpinned > 0 {
		say("Its approval left out %s, over the limit of %d that are watched.", phrase.Count(unpinned, "mention"), mention.MaxPinned)
	}
	return limits
}
