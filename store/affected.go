package store

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/disk/watch"
	"suspec-review/internal/index"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// affected returns the records to read again, or all if that cannot be told. The
// list is empty but not nil when only evidence on someone's screen may have changed.
func (w *Workspace) affected(event watch.Event) (paths []string, all bool) {
	s, snapshot := w.setup.Load(), w.Snapshot()
	records, others, baseNames := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, name := range event.Paths {
		path, _ := sources.Within(w.Root, name)
		_, isRecord := s.RecordName(path)
		switch {
		case slices.ContainsFunc(s.tree.Repos(), func(repo *git.Repo) bool { _, in := sources.Within(repo.GitDir, name); return in }):
			all = all || filepath.Base(name) == "HEAD" // a commit or a switch
		case isRecord:
			records[path] = true
		case path == model.ConfigFile || path == s.config.Policy.AllowedSigners || s.isRecordFolder(path, name, snapshot):
			all = true
		case !s.InFolders(path) || s.IsEvidence(path):
			others[name], baseNames[filepath.Base(name)] = true, true
		}
	}
	if len(others) > 0 {
		s.tree.Forget()
		cites, awaits := citing(baseNames), w.awaiting(s.tree, others)
		for _, it := range snapshot.Items() {
			// Text that is missing may turn up in any file.
			if it.Flags.Has(model.SourceMissing) || dependsOn(s.tree, it, others) || cites(it) || awaits(it) {
				records[it.Path] = true
			}
		}
	} else if len(records) == 0 {
		return nil, all || event.Rescan
	}
	return slices.AppendSeq([]string{}, maps.Keys(records)), all || event.Rescan || len(records) > maxOneByOne
}

// isRecordFolder reports whether a changed path is or was a folder of records.
func (s *setup) isRecordFolder(path, onDisk string, snapshot *Snapshot) bool {
	if _, holdsRecords := s.RecordName(path + "/record.md"); !holdsRecords {
		return false
	}
	return index.IsFolder(onDisk) || index.HoldsUnder(snapshot, path)
}

// dependsOn reports whether a record's drift could change with some files or folders.
func dependsOn(tree *sources.Tree, it *model.Item, changed map[string]bool) bool {
	touched := func(path string) bool {
		return slices.ContainsFunc(upward(tree.OnDisk(path), ""), func(name string) bool { return changed[name] })
	}
	return slices.ContainsFunc(it.WatchedFiles(), touched)
}

// awaiting returns a test of whether some changed files are under a record's
// conditions, or now hold what its approval saw nowhere.
func (w *Workspace) awaiting(tree *sources.Tree, changed map[string]bool) func(*model.Item) bool {
	const mostRead = 50
	contents := sync.OnceValue(func() map[string][]byte {
		contents := map[string][]byte{}
		for name := range changed {
			file, _ := sources.Within(w.Root, name)
			contents[file], _ = tree.ReadToCompare(context.Background(), file) // what cannot be read holds nothing
		}
		return contents
	})
	return func(it *model.Item) bool {
		marks, _ := mention.Marks(it.WatchedMentions())
		marks, conditions := slices.DeleteFunc(marks, func(m mention.Mark) bool { return m.Path != "" }), it.WatchedConditions()
		if len(marks)+len(conditions) == 0 || len(changed) > mostRead {
			return len(marks)+len(conditions) > 0
		}
		for file, content := range contents() {
			holds := func(m mention.Mark) bool {
				return m.Kind == mention.Path && m.Fits(file) || mention.Hits(m.Term, content) != nil
			}
			if slices.ContainsFunc(marks, holds) || slices.ContainsFunc(conditions, func(c mention.Condition) bool { return c.Covers(file) }) {
				return true
			}
		}
		return false
	}
}

// pinnedIn returns the records with pinned text in some folders.
func (w *Workspace) pinnedIn(folders map[string]bool) []string {
	if len(folders) == 0 {
		return nil
	}
	var paths []string
	tree := w.setup.Load().tree
	for _, it := range w.Snapshot().Items() {
		if dependsOn(tree, it, folders) {
			paths = append(paths, it.Path)
		}
	}
	return paths
}

// citing returns a test of whether a record's provenance could rest on an id, or a file, with one of the names.
func citing(names map[string]bool) func(*model.Item) bool {
	// Each decision asks this of every record, with one name. Looking for a few is far quicker than parsing.
	const few = 8
	list := slices.Collect(maps.Keys(names))
	fits := func(ref cite.Ref) bool {
		if len(list) <= few && !slices.ContainsFunc(list, func(name string) bool { return strings.Contains(ref.Text, name) }) {
			return false
		}
		citation, isFile := cite.Parse(ref.Text)
		return names[ref.Text] || isFile && names[path.Base(citation.Path)]
	}
	return func(it *model.Item) bool { return it.NeedsSources() && slices.ContainsFunc(it.Evidence, fits) }
}
