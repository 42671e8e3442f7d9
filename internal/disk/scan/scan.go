// Package scan lists the files under a folder, each with a stamp that tells
// whether it has changed without reading it.
package scan

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A File is one entry found by Folder.
type File struct {
	Path  string // relative to the scanned folder, with slashes
	Stamp Stamp
	Mode  fs.FileMode
	Err   error // why the file, or the subfolder, could not be examined
}

// batchSize is how many names are listed before they go off to be stamped.
const batchSize = 512

// Folder lists what lies under dir, sorted by path. It leaves out each subfolder
// whose relative path skipDir accepts, and each other entry whose name keep
// refuses; both are called from the caller's goroutine, and may be nil.
// Links and special files are listed with their mode, never followed or
// opened. A subfolder is listed only if it cannot be read. The error is for
// dir itself.
func Folder(dir string, skipDir func(rel string) bool, keep func(name string) bool) ([]File, error) {
	s := scanner{root: dir, skipDir: skipDir, keep: keep}
	s.stats.SetLimit(4 * runtime.GOMAXPROCS(0))
	err := s.walk(dir, "")
	slices.SortFunc(s.found, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	_ = s.stats.Wait() // each failure is kept with its file
	if err != nil {
		return nil, err
	}
	files := make([]File, 0, len(s.found))
	for _, f := range s.found {
		if !errors.Is(f.Err, fs.ErrNotExist) { // else deleted since it was listed
			files = append(files, *f)
		}
	}
	return files, nil
}

type scanner struct {
	root    string
	skipDir func(rel string) bool
	keep    func(name string) bool
	found   []*File
	stats   errgroup.Group
}

// walk scans dir, whose entries' relative paths start with prefix.
func (s *scanner) walk(dir, prefix string) error {
	subfolders, err := s.list(dir, prefix)
	for _, name := range subfolders {
		rel := prefix + name
		if s.skipDir != nil && s.skipDir(rel) {
			continue
		}
		if err := s.walk(filepath.Join(dir, name), rel+"/"); err != nil {
			s.found = append(s.found, &File{Path: rel, Mode: fs.ModeDir, Err: err})
		}
	}
	return err
}

// list takes in the files directly in dir, and returns its subfolders' names.
func (s *scanner) list(dir, prefix string) (subfolders []string, err error) {
	// With the trailing separator, a FIFO in the folder's place fails and cannot block.
	f, err := os.Open(filepath.Clean(dir) + string(filepath.Separator))
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	for {
		entries, err := f.ReadDir(batchSize)
		batch := make([]File, 0, len(entries))
		for _, e := range entries {
			if e.IsDir() {
				subfolders = append(subfolders, e.Name())
			} else if s.keep == nil || s.keep(e.Name()) {
				batch = append(batch, File{Path: prefix + e.Name()})
				s.found = append(s.found, &batch[len(batch)-1])
			}
		}
		if len(batch) > 0 {
			s.stats.Go(func() error { statAll(s.root, batch); return nil })
		}
		if errors.Is(err, io.EOF) {
			return subfolders, nil
		} else if err != nil {
			return subfolders, err
		}
	}
}

// lstat fills in f, whose path is relative to dir.
func (f *File) lstat(dir string) {
	info, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(f.Path)))
	if err != nil {
		f.Err = err
		return
	}
	f.Stamp, f.Mode = StampOf(info), info.Mode()
}
