package evidence

import (
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/disk/git"
	"suspec-review/model"
)

// RecallChanges adds to each change the old text, if git has it, and the commits since.
func (h *History) RecallChanges(opened []OpenedSource) {
	var paths []string
	for _, e := range opened {
		if e.Change != nil {
			h.reachBack(e.Change.after)
			paths = append(paths, e.Change.Pin.Path)
		}
	}
	histories := h.revisions(paths)
	for i, e := range opened {
		c := e.Change
		if c == nil || e.Kind == model.SourceOutside {
			continue
		}
		if h.ignored(c.Pin.Path) { // such as a .env that was once committed by mistake
			c.Text = nil
			if e.Kind == model.SourceGone {
				opened[i].Remark = remarkOutside
			}
			continue
		}
		revisions := histories[c.Pin.Path]
		since := slices.IndexFunc(revisions, func(r git.Revision) bool { return r.Blob == c.Pin.Blob })
		if c.Approved {
			since = h.recallText(c, revisions, since)
		}
		for i, revision := range revisions {
			if i < since || since < 0 && revision.Time.After(c.after) {
				c.Commits = append(c.Commits, (*model.Commit)(revision.Commit))
			}
		}
	}
}

func (h *History) ignored(path string) bool {
	root, rel := h.tree.RootOf(path)
	return root.Repo != nil && !h.tree.List(h.ctx).Has(path) && root.Repo.Ignores(h.ctx, rel)
}

// recallText finds approved text by its blob or, after a squash or on a dirty
// tree, in any version that has it. It returns the index of that revision, or known.
func (h *History) recallText(c *Change, revisions []git.Revision, known int) int {
	root, _ := h.tree.RootOf(c.Pin.Path)
	if root.Repo == nil {
		return known
	}
	pin := *c.Pin
	pin.Blob = "" // or the id alone would pass for a match
	has := func(blob string, worst anchor.Verdict) bool {
		content, ok := h.Objects(root.Repo).Blob(blob)
		if !ok || unshowable(content) != "" {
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
	return slices.IndexFunc(revisions[:min(len(revisions), maxVersions)], func(r git.Revision) bool { return has(r.Blob, anchor.Moved) })
}
