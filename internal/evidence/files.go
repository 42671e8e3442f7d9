package evidence

import (
	"cmp"
	"crypto/sha256"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/disk/names"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
)

// fileList remembers the latest listing, so that it is worked out once and not once for each record.
type fileList struct {
	mu   sync.Mutex
	last *listing
}

func (c *fileList) of(layout index.Layout, all *sources.Listing, folder *cache.Folder) *listing {
	c.mu.Lock()
	defer c.mu.Unlock()
	if l := c.last; l == nil || l.all != all || !slices.Equal(l.layout.Folders, layout.Folders) || l.layout.Runs != layout.Runs {
		c.last = newListing(layout, all, folder)
	}
	return c.last
}

// A listing is the files of the sources that are not records, at one moment. Each part is worked out when first needed.
type listing struct {
	layout  index.Layout
	all     *sources.Listing
	sources []string // all but records
	// code is without copies of evidence too: what survives only as a quotation has not moved.
	code      func() []string
	documents func() []string       // Markdown that is not memory
	files     func() []sources.File // the regular files among the sources, with their blob ids
	read      func(path string, buf []byte) ([]byte, error)
	cache     *cache.Folder
	searched  func() *names.Files
	digest    func() string // changes when any file does
	byName    func() map[string][]string
	folders   func() []string // each with a slash after it
}

func newListing(layout index.Layout, all *sources.Listing, folder *cache.Folder) *listing {
	isRecord := func(file string) bool { _, ok := layout.RecordName(file); return ok }
	l := &listing{layout: layout, all: all, read: all.ReadFile, cache: folder, sources: slices.DeleteFunc(slices.Clone(all.Paths), isRecord)}
	l.code = sync.OnceValue(func() []string { return slices.DeleteFunc(slices.Clone(l.sources), l.isQuotation) })
	l.documents = sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Clone(l.sources), func(file string) bool { return path.Ext(file) != ".md" || layout.IsMemory(file) })
	})
	l.files = sync.OnceValue(func() []sources.File { return all.Files(isRecord) })
	l.searched = sync.OnceValue(func() *names.Files {
		tree := &names.Files{List: make([]names.File, 0, len(l.files())), Read: l.read, Cache: folder}
		for _, f := range l.files() {
			if !l.isQuotation(f.Path) {
				tree.List = append(tree.List, names.File{Path: f.Path, Version: f.Blob, Size: f.Size})
			}
		}
		return tree
	})
	l.digest = sync.OnceValue(l.hash)
	l.byName = sync.OnceValue(func() map[string][]string {
		byName := make(map[string][]string, len(l.searched().List))
		for _, f := range l.searched().List {
			byName[path.Base(f.Path)] = append(byName[path.Base(f.Path)], f.Path)
		}
		return byName
	})
	l.folders = sync.OnceValue(func() (folders []string) {
		for _, file := range l.sources {
			if dir, _ := path.Split(file); len(folders) == 0 || folders[len(folders)-1] != dir {
				folders = append(folders, dir)
			}
		}
		return folders
	})
	return l
}

// with returns the listing as it would be if some files had other blobs, which read gives.
func (l *listing) with(blobs map[string]string, read func(path string) ([]byte, error)) *listing {
	other := newListing(l.layout, l.all, l.cache)
	other.files = sync.OnceValue(func() []sources.File {
		files := slices.DeleteFunc(slices.Clone(l.files()), func(f sources.File) bool { return blobs[f.Path] != "" })
		for path, blob := range blobs {
			files = append(files, sources.File{Path: path, Blob: blob}) // a size would only spare reading it
		}
		slices.SortFunc(files, func(a, b sources.File) int { return cmp.Compare(a.Path, b.Path) })
		return files
	})
	other.read = func(path string, buf []byte) ([]byte, error) {
		if blobs[path] != "" {
			return read(path)
		}
		return l.read(path, buf)
	}
	return other
}

// isQuotation reports whether a file only repeats what notes and agents have said.
func (l *listing) isQuotation(file string) bool {
	if _, inRuns := index.Under(l.layout.Runs, file); inRuns {
		return true
	}
	return l.layout.InFolders(file) && (l.layout.IsEvidence(file) || l.layout.IsMemory(file))
}

func (l *listing) hash() string {
	sum, line := sha256.New(), []byte(nil)
	_, _ = sum.Write(strconv.AppendBool(nil, l.all.Partial()))
	for _, f := range l.files() {
		line = append(append(append(line[:0], f.Path...), 0), f.Blob...)
		_, _ = sum.Write(line) // a hash takes every write
	}
	return string(sum.Sum(nil))
}

// file returns a regular file of the sources, or false if the listing has none at that path.
func (l *listing) file(name string) (sources.File, bool) {
	files := l.files()
	i, found := slices.BinarySearchFunc(files, name, func(f sources.File, name string) int { return cmp.Compare(f.Path, name) })
	if !found {
		return sources.File{}, false
	}
	return files[i], true
}

// fitting returns the files that a term of kind Path names or, for a folder, one file in it.
func (l *listing) fitting(t mention.Term) (holders []mention.Holder) {
	if strings.HasSuffix(t.Text, "/") {
		if i := slices.IndexFunc(l.folders(), t.Fits); i >= 0 {
			first, _ := slices.BinarySearch(l.sources, l.folders()[i])
			return []mention.Holder{{Path: l.sources[first]}}
		}
		return nil
	}
	for _, file := range l.byName()[path.Base(t.Text)] {
		if t.Fits(file) {
			holders = append(holders, mention.Holder{Path: file})
		}
	}
	return holders
}
