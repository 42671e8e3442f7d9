package view

import (
	"cmp"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/store"
)

// mentionHunk is the changes to mentions that one hunk shows.
type mentionHunk struct {
	mentions []store.Mention
	changes  []store.OpenedSource // one for each mention
}

func (h mentionHunk) path() string { return h.changes[0].Change.Pin.Path }

func (h mentionHunk) isIn(hunk render.Hunk) bool {
	return slices.ContainsFunc(h.changes, func(e store.OpenedSource) bool {
		if hasArrived(e.Change) {
			return hunk.New.Has(e.Place.Start)
		}
		return hunk.Old.Has(e.Change.Then.Start)
	})
}

// mentionHunks groups the conflicts of mentions: those on nearby lines of one file share a hunk.
func mentionHunks(mentions []store.Mention) []mentionHunk {
	var hunks []mentionHunk
	for _, m := range mentions {
		for _, e := range m.Changes {
			i := slices.IndexFunc(hunks, func(h mentionHunk) bool { return areNeighbours(h.changes[0].Change, e.Change) })
			if i < 0 {
				i, hunks = len(hunks), append(hunks, mentionHunk{})
			}
			hunks[i].mentions, hunks[i].changes = append(hunks[i].mentions, m), append(hunks[i].changes, e)
		}
	}
	// One file's hunks go together, in the file's order.
	slices.SortStableFunc(hunks, func(a, b mentionHunk) int {
		return cmp.Or(cmp.Compare(a.path(), b.path()), a.changes[0].Change.Pin.Start-b.changes[0].Change.Pin.Start)
	})
	return hunks
}

func areNeighbours(a, b *store.Change) bool {
	apart := max(a.Pin.Start-b.Pin.Start, b.Pin.Start-a.Pin.Start)
	return a.Pin.Path == b.Pin.Path && apart <= 2*diffContext && hasArrived(a) == hasArrived(b)
}

func hasArrived(c *store.Change) bool { return c.Mention.Event == mention.Arrived }

// mentions paints what has become of the mentions since the approval.
func (c changesPage) mentions(hunks []mentionHunk) {
	const maxFolded = 12
	for i, hunk := range hunks {
		first := hunk.changes[0]
		if i == maxFolded && !c.Expanded {
			c.gap()
			c.say(c.Theme.Muted, "⋯ "+phrase.Count(len(hunks)-i, "more change")+" to what it names"+c.unfoldHint())
			return
		}
		c.heading(first.Change.Pin.Place.String(), first.Change.Since+" → now")
		for j, m := range hunk.mentions {
			c.mentionRow(m, hunk.changes[j])
		}
		c.quoteAll(hunk.mentions)
		whole := c.mentionDiff(hunk)
		c.commits(first.Change.Cause, first.Change.Commits, first.Change.Uncommitted)
		if i+1 == len(hunks) || hunks[i+1].path() != hunk.path() {
			c.restOfFile(whole, hunks)
		}
	}
}

// mentionRow says what happened to a mention. The heading and the commit below say where and when.
func (c changesPage) mentionRow(m store.Mention, e store.OpenedSource) {
	change, row := e.Change, len(c.Lines)
	what := map[mention.Event]string{
		mention.Vanished: "is gone", mention.LeftFile: "has left this file", mention.Arrived: "has appeared", mention.LineChanged: "is on a line that changed",
	}[change.Mention.Event]
	if m.NewName != "" {
		what += "; probably renamed to `" + m.NewName + "`"
	} else if change.Mention.Event == mention.LeftFile && m.State.Present() {
		what += "; it is in " + m.Place.String()
	}
	c.hang(c.Theme.Bad.Render("! "), c.Theme.Text, "`"+m.Text+"` "+what)
	c.stop(row, conflictTarget(m, e))
}

// quoteAll paints the note's sentences about some mentions, each once.
func (c changesPage) quoteAll(mentions []store.Mention) {
	const maxQuoted = 3
	var quoted []string
	for _, m := range mentions {
		if sentence := c.text.sentenceWith(m.Text); len(quoted) < maxQuoted && !slices.Contains(quoted, sentence) {
			quoted = append(quoted, sentence)
			c.quote(m.Text)
		}
	}
}

// mentionDiff paints the lines around a hunk's mentions, and returns the diff of their whole file.
func (c changesPage) mentionDiff(hunk mentionHunk) render.Diff {
	first := hunk.changes[0]
	if first.Change.Text == nil {
		c.withoutOldText(first)
		return render.Diff{}
	}
	whole := render.Diff{Path: first.Change.Pin.Path, Old: string(withLF(first.Change.Text)), Context: diffContext}
	if first.Place.Path == first.Change.Then.Path || hasArrived(first.Change) {
		whole.New = string(withLF(first.Text))
	}
	near := whole
	for _, e := range hunk.changes {
		if hasArrived(e.Change) {
			near.NearNew = append(near.NearNew, max(1, e.Place.Start))
		} else {
			near.NearOld = append(near.NearOld, max(1, e.Change.Then.Start))
		}
	}
	if first.Text == nil {
		c.say(c.Theme.Muted, first.Remark)
	}
	c.diff(near)
	return whole
}

// restOfFile counts the hunks of a file that are not among those shown or, unfolded, paints its whole diff.
func (c changesPage) restOfFile(whole render.Diff, shown []mentionHunk) {
	if whole.New == "" {
		return
	}
	hunks := c.Theme.Hunks(whole, c.Width, c.SideBySide)
	others := slices.DeleteFunc(slices.Clone(hunks), func(hunk render.Hunk) bool {
		return slices.ContainsFunc(shown, func(h mentionHunk) bool { return h.path() == whole.Path && h.isIn(hunk) })
	})
	if c.Expanded {
		c.heading("All of "+whole.Path, "")
		c.add(c.Theme.Join(hunks, c.Width)...)
	} else {
		c.foldedHunks(len(others))
	}
}

func (c changesPage) withoutOldText(e store.OpenedSource) {
	if !hasArrived(e.Change) {
		c.say(c.Theme.Muted, "Git does not have the text "+e.Change.Since+".")
	}
	if e.Text != nil && e.Place.Start > 0 {
		c.code(e.Place, e.Text, contextLines)
	}
}

// sinceWritten returns the mentions that went or came after the note was written, and are no conflict.
func sinceWritten(mentions []store.Mention) []store.Mention {
	return slices.DeleteFunc(slices.Clone(mentions), func(m store.Mention) bool {
		return len(m.Changes) > 0 || m.State != mention.Gone && m.State != mention.Appeared
	})
}

// writtenMention paints a mention that went or came after the note was written.
func (c changesPage) writtenMention(m store.Mention) {
	c.heading(phrase.Clip(m.Text, c.Width/2), string(m.State)+" since it was written")
	c.stopAtHeading(mentionTarget(c.d, m))
	c.quote(m.Text)
	if m.Source != nil && m.Place.Start > 0 {
		c.say(c.Theme.Muted, m.Place.Path)
		c.code(anchor.Place{Path: m.Place.Path, Start: m.Place.Start}, m.Source, 1)
	}
	c.hang(signOf(m).lead(c.Theme), c.Theme.Text, mentionRemark(m))
}

// failedCondition paints a condition that does not hold, with the offending line.
func (c changesPage) failedCondition(condition store.Condition) {
	c.heading("A condition fails", condition.Place.String())
	c.condition(condition, contextLines)
	if change := condition.Change; change != nil {
		c.commits(change.Cause, change.Commits, change.Uncommitted)
	}
}
