package store

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/disk/watch"
	"suspec-review/internal/index"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// affected returns the records to read again, or all if that cannot be told. The
// list is empty but not nil when only evidence on someone's screen may have changed.
func (w *Workspace) affected(ctx context.Context, event watch.Event) (paths []string, all bool) {
	s, snapshot := w.setup.Load(), w.Snapshot()
	inSources := false
	for _, name := range event.Paths {
		switch path, _ := sources.Within(w.Root, name); {
		case slices.ContainsFunc(s.tree.Repos(), func(repo *git.Repo) bool { _, in := sources.Within(repo.GitDir, name); return in }):
			all = all || filepath.Base(name) == "HEAD" // a commit or a switch
		case s.IsRecord(path):
			paths = append(paths, path)
		case path == model.ConfigFile || path == s.config.Policy.AllowedSigners || s.isRecordFolder(path, name, snapshot):
			all = true
		case !s.InFolders(path) || s.IsEvidence(path):
			inSources = true
		}
	}
	if all || event.Rescan {
		return nil, true
	} else if inSources {
		paths = append(w.outdated(ctx), paths...)
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	return paths, len(paths) > maxOneByOne
}

// outdated returns the records that the sources now show in another light. It is never nil.
func (w *Workspace) outdated(ctx context.Context) []string {
	op := w.begin(ctx, w.setup.Load())
	defer op.end()
	op.evidence.Sources.ListAll()
	items, paths := w.index.Unpaired(), []string{}
	for i, facts := range op.facts(items, true) {
		if !index.LooksSame(items[i], model.Assess(items[i].Record, op.rules, &facts)) {
			paths = append(paths, items[i].Path)
		}
	}
	return paths
}

// isRecordFolder reports whether a changed path is or was a folder of records.
func (s *setup) isRecordFolder(path, onDisk string, snapshot *Snapshot) bool {
	return s.IsRecord(path+"/record.md") && (index.IsFolder(onDisk) || index.HoldsUnder(snapshot, path))
}

// pinnedIn returns the records that watch a file in some folders.
func (w *Workspace) pinnedIn(folders map[string]bool) (paths []string) {
	tree := w.setup.Load().tree
	isInside := func(path string) bool {
		return slices.ContainsFunc(upward(tree.OnDisk(path), ""), func(name string) bool { return folders[name] })
	}
	for _, it := range w.Snapshot().Items() {
		if len(folders) > 0 && slices.ContainsFunc(it.WatchedFiles(), isInside) {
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
