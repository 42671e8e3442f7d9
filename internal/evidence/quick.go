package evidence

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
	"suspec-review/model"
)

// QuickFacts is [Reader.Facts] for the hook, which runs before each of an agent's
// edits and has no time to list the tree. It takes the files that a record watches as
// they are, and all others as they are staged. A verdict then stands until one of those
// files or git's index changes, so remembering it changes no result.
func (r *Reader) QuickFacts(items []*model.Item) []model.Facts {
	indexStamp, ok := r.tree.StagedStamp()
	if !ok {
		return r.Facts(items)
	}
	memory, staged := r.memo.quickVerdicts.open(r.tree.Cache, "quick-verdicts"), newStagedTree(r)
	staged.reader.search.expect(func() []names.Query { return expectedQueries(items) })
	facts := make([]model.Facts, len(items))
	for i, it := range items {
		v := memory.get(it.Path)
		if v.OfRecord == r.digests.ofRecord(it) && v.OfFiles == r.digests.ofStamps(v.Files) && (!v.isWide() || v.OfTree == indexStamp) {
			facts[i].Drift = v.Drifts
			continue
		}
		v = staged.judge(it)
		switch {
		case v.suspectsLoss(it) && slices.ContainsFunc(v.Files, staged.differs):
			// Something is leaving a file that is being edited, perhaps for one that is not staged either.
			v = r.judge(items[i:i+1], judging{})[0]
		case (v.isWide() || watchesMore(it)) && r.sound():
			v.OfRecord, v.OfFiles, v.OfTree = r.digests.ofRecord(it), r.digests.ofStamps(v.Files), indexStamp
			memory.put(v)
		}
		facts[i].Drift = v.Drifts
	}
	return facts
}

// suspectsLoss reports whether the verdict looked in other files for something that
// was in the sources at the approval, or for a condition.
func (v verdict) suspectsLoss(it *model.Item) bool {
	marks, _ := mention.Marks(it.WatchedMentions())
	return v.Sought || slices.ContainsFunc(v.Queries, func(q names.Query) bool { return !wasNowhere(marks, q.Term) })
}

// stagedTree is the sources as git's index has them. It is listed when first needed.
type stagedTree struct {
	reader *Reader // searches the staged files
	// edited holds the staged blob id of each file that is different on disk, or gone from it.
	edited func() map[string]string
}

func newStagedTree(r *Reader) *stagedTree {
	onDisk := sync.OnceValue(func() *listing { return newListing(r.layout, r.tree.ListTracked(r.ctx), r.tree.Cache) })
	t := &stagedTree{edited: sync.OnceValue(func() map[string]string {
		edited := map[string]string{}
		for _, path := range onDisk().sources {
			file, listed := onDisk().file(path)
			if !listed {
				_, err := onDisk().all.Read(path)
				file.Dirty = errors.Is(err, fs.ErrNotExist)
			}
			if file.Dirty {
				edited[path] = onDisk().all.StagedBlob(path)
			}
		}
		return edited
	})}
	t.reader = r.seeing(func() *listing { return onDisk().with(t.edited(), t.read) })
	return t
}

func (t *stagedTree) read(path string) ([]byte, error) {
	content, ok := t.reader.History.staged(path)
	if !ok {
		err := fmt.Errorf("git cannot give %s as it is staged", path)
		t.reader.History.failed(err) // so that the verdict is not remembered
		return nil, err
	}
	return content, nil
}

// differs reports whether a file on disk is not as it is staged.
func (t *stagedTree) differs(path string) bool {
	_, edited := t.edited()[path]
	return edited || !t.reader.listing().all.Has(path) && t.reader.digests.stamp(path) != ""
}

func (t *stagedTree) judge(it *model.Item) verdict {
	return t.reader.judge([]*model.Item{it}, judging{files: stagedFiles{pinnedFiles{t.reader}, t, it.Watched()}})[0]
}

// stagedFiles gives package anchor the pinned files as they are, and the others as they are staged.
type stagedFiles struct {
	pinnedFiles
	tree *stagedTree
	pins []model.Pin
}

func (f stagedFiles) Read(path string) ([]byte, error) {
	if !slices.ContainsFunc(f.pins, func(pin model.Pin) bool { return pin.Path == path }) {
		if f.tree.edited()[path] != "" {
			return f.tree.read(path)
		}
	}
	return f.pinnedFiles.Read(path)
}
