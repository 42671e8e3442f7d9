package citation

import (
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/git"
	"suspec-review/internal/evidence/history"
	"suspec-review/model"
)

// Recall adds to each change the old text, if git has it, and the commits since.
func Recall(h *history.Reader, opened []Source) {
	for i, e := range opened {
		c := e.Change
		if c == nil || e.Kind == model.SourceOutside {
			continue
		}
		if h.IsIgnored(c.Pin.Path) {
			c.Text = nil
			if e.Kind == model.SourceGone {
				opened[i].Remark = remarkOutside
			}
			continue
		}
		revisions := h.Revisions(c.Pin.Path, c.after)
		since := slices.IndexFunc(revisions, func(r git.Revision) bool { return r.Blob == c.Pin.Blob })
		if c.Approved {
			since = recallText(h, c, revisions, since)
		}
		for i, revision := range revisions {
			if i < since || since < 0 && revision.Time.After(c.after) {
				c.Commits = append(c.Commits, (*model.Commit)(revision.Commit))
			}
		}
	}
}

// recallText finds approved text by its blob or, after a squash or on a dirty
// tree, in any version that has it. It returns the index of that revision, or known.
func recallText(h *history.Reader, c *Change, revisions []git.Revision, known int) int {
	pin := *c.Pin
	pin.Blob = "" // or the id alone would pass for a match
	has := func(blob string, worst anchor.Verdict) bool {
		content, ok := h.Blob(pin.Path, blob)
		if !ok || mention.IsBinary(content) {
			return false
		}
		if result := anchor.Compare(pin, content); result.Verdict <= worst {
			c.Text, c.Then = content, result.Now
		}
		return c.Text != nil
	}
	// A pin can name any blob, so one is shown only if the pin has the hash of all of it.
	if has(c.Pin.Blob, anchor.Same) {
		return known
	}
	return slices.IndexFunc(revisions[:min(len(revisions), history.MaxVersions)], func(r git.Revision) bool { return has(r.Blob, anchor.Moved) })
}
