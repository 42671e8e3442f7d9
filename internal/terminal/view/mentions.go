package view

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
	"suspec-review/store"
)

// mentionPointers returns the note's mentions, each with its mark.
func mentionPointers(t render.Theme, d *store.Inspection) []pointer {
	pointers := make([]pointer, len(d.Mentions))
	for i, m := range d.Mentions {
		sign := signOf(m)
		isWholeSpan := !m.Quoted && strings.Contains(d.Doc.Text, "`"+m.Text+"`")
		mark := render.Mark{Text: termtext.Line(m.Text), Style: sign.Style(t), Sign: sign.Glyph, Inner: !isWholeSpan, Quiet: kindOf(m) == found}
		pointers[i] = pointer{Target: mentionTarget(d, m), mark: mark}
	}
	return pointers
}

// conflictTarget opens the edit that raised a conflict, and not some other place that has the mention.
func conflictTarget(m store.Mention, e store.OpenedSource) Target {
	change := e.Change
	target := Target{Label: m.Text, Remark: change.Flag().Detail + ".", Trouble: true, Watch: change.Subject()}
	if m.NewName != "" {
		target.Remark += " It was probably renamed to `" + m.NewName + "`."
	}
	switch {
	case change.Verdict == anchor.Missing && change.Text != nil:
		target.Place, target.Text, target.Past = change.Then, change.Text, true
	case e.Text != nil:
		target.Place, target.Text = e.Place, e.Text
	}
	return target
}

func mentionTarget(d *store.Inspection, m store.Mention) Target {
	if len(m.Changes) > 0 {
		return conflictTarget(m, m.Changes[0])
	}
	target := Target{
		Label: m.Text, Place: m.Place, Text: m.Source, Past: m.State == mention.Gone,
		Remark: mentionRemark(m), Trouble: m.State == mention.Gone || m.State == mention.Appeared && m.Weak == "",
	}
	if m.Source == nil && (target.Past || m.Place.Start == 0) { // a folder, or a file that git no longer has
		target.Place.Path = ""
	} else if target.Past {
		target.Remark += " This is the code before that."
	}
	if slices.ContainsFunc(d.Watches, func(w store.Watch) bool { return w.Name == m.Text && !w.Dropped }) {
		target.Watch = m.Text
	}
	return target
}

// mentionRemark says what has become of a mention, unless it is simply there.
func mentionRemark(m store.Mention) string {
	switch {
	case m.State == mention.Gone:
		return "Gone; " + Loss(m.NewName, m.Commit) + "."
	case m.Example && m.State.Present():
		return "The note shows it as old or wrong, so it is not watched. It is still in the code."
	case m.Example:
		return "The note shows it as old or wrong, so it is not watched. It is not in the code."
	case m.Weak != "":
		return "A weak match, which is not watched: " + string(m.Weak) + "."
	case m.State == mention.Appeared:
		return "Appeared" + inCommit(m.Commit) + ", after the note was written."
	case len(m.Changes) > 0:
		return m.Changes[0].Change.Flag().Detail + "."
	case m.State == mention.Absent:
		return "Absent: it is not in the code, and is not known to have been. It may be a library's, an illustration, or made up."
	case m.Files > 1:
		return "It is in " + phrase.Count(m.Files-1, "other file") + " too."
	}
	return ""
}

// Loss says how a name left the code. Either of its new name and its commit may be unknown.
func Loss(newName string, commit *model.Commit) string {
	switch {
	case newName != "":
		return "probably renamed to `" + newName + "`" + inCommit(commit)
	case commit != nil:
		return "removed" + inCommit(commit)
	}
	return "removed since it was written"
}

func inCommit(commit *model.Commit) string {
	if commit == nil {
		return ""
	}
	return fmt.Sprintf(" in %s, “%s”", commit.Short(), phrase.Clip(commit.Subject, 72))
}
