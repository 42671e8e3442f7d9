package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"suspec-review/internal/disk/cache"
	"suspec-review/internal/disk/safefile"
	"suspec-review/internal/disk/scan"
	"suspec-review/internal/parallel"
	"suspec-review/model"
)

// File is a record and the state of the file that it was read from. The zero
// Stamp means that the file must be read again before it is trusted.
type File struct {
	Stamp  scan.Stamp
	Record *model.Record
	Pins   []PinStamp
}

// Scan returns every record, in order of path. It parses only the files that
// differ from what is in memory or, the first time, in the cache.
// It reports how many of those it has parsed.
func (x *Records) Scan(ctx context.Context, l Layout, saved *cache.Folder, report func(done, total int)) ([]File, error) {
	known := x.Files()
	firstTime := known == nil
	if !x.readUnder(l.Folders) {
		known = nil // a record's id can depend on its folder
	}
	var reading sync.WaitGroup
	if firstTime {
		reading.Go(func() { known = cache.Load[[]File](saved, l.cacheName()) })
	}
	var pins pinFolder
	reading.Go(func() { pins = l.listPins() })
	listed, err := l.list()
	reading.Wait()
	if err != nil {
		return nil, err
	}

	files := make([]File, len(listed))
	var misses []int
	rest := known
	for i, entry := range listed {
		for len(rest) > 0 && rest[0].Record.Path < entry.Path {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].Record.Path == entry.Path && rest[0].Stamp == entry.Stamp && entry.Err == nil && pins.holds(rest[0].Pins) {
			files[i] = rest[0]
		} else {
			misses = append(misses, i)
		}
	}
	var parsed atomic.Int64
	parallel.Each(ctx, len(misses), func(n int) {
		files[misses[n]] = l.readListed(listed[misses[n]])
		report(int(parsed.Add(1)), len(misses))
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	files = slices.DeleteFunc(files, func(f File) bool { return f.Record == nil })

	// Parsing a few files again is cheaper than writing the whole cache.
	if outdated := len(misses) + max(0, len(known)-len(files)); firstTime && outdated > len(files)/100 {
		x.saving.Go(func() { cache.Save(saved, l.cacheName(), files) })
	}
	return files, nil
}

// cacheName covers the folders, since a record's id can depend on its folder.
func (l Layout) cacheName() string { return "index-" + model.Digest(strings.Join(l.Folders, "\x00")) }

// list finds what may be a record, under its path in the workspace.
func (l Layout) list() ([]scan.File, error) {
	var all []scan.File
	for _, folder := range l.Folders {
		found, err := scan.Folder(l.OnDisk(folder),
			func(dir string) bool { return l.skipsFolder(folder, dir) },
			func(base string) bool { return base[0] != '.' })
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("%s: %w", folder, safefile.Cause(err))
		}
		all = slices.Grow(all, len(found))
		for _, entry := range found {
			isRecord := IsRecordFile(path.Base(entry.Path))
			if !isRecord && l.skipsFolder(folder, entry.Path) {
				continue
			}
			if folder != "." {
				entry.Path = folder + "/" + entry.Path
			}
			// Records behind a linked or unreadable folder would vanish without a word.
			if isRecord || entry.Err != nil || entry.Mode&fs.ModeSymlink != 0 && IsFolder(l.OnDisk(entry.Path)) {
				all = append(all, entry)
			}
		}
	}
	if len(l.Folders) > 1 {
		slices.SortFunc(all, func(a, b scan.File) int { return strings.Compare(a.Path, b.Path) })
	}
	return all, nil
}

// Wait returns once the cache is saved.
func (x *Records) Wait() { x.saving.Wait() }
