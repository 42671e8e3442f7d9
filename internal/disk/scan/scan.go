// Package scan lists the files under a folder, each with a stamp that tells
// whether it has changed without reading it.
package scan

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"suspec-review/internal/parallel"
)

// A File is one entry found by Folder.
type File struct {
	Path  string // relative to the scanned folder, with slashes
	Stamp Stamp
	Mode  fs.FileMode
	Err   error // why the file, or the subfolder, could not be examined
}

// Folder lists what lies under dir, sorted by path. It leaves out each subfolder
// whose relative path skipDir accepts, and each other entry whose name keep
// refuses; both may be nil.
// Links and special files are listed with their mode, never followed or
// opened. A subfolder is listed only if it cannot be read. The error is for
// dir itself.
func Folder(dir string, skipDir func(rel string) bool, keep func(name string) bool) ([]File, error) {
	var files, unreadable []File
	// With the trailing separator a link to a folder is followed, and a FIFO in its place fails and cannot block.
	root := filepath.Clean(dir) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch rel := filepath.ToSlash(strings.TrimPrefix(name, root)); {
		case rel == "":
			return err
		case err != nil:
			unreadable = append(unreadable, File{Path: rel, Mode: fs.ModeDir, Err: err})
		case entry.IsDir() && skipDir != nil && skipDir(rel):
			return fs.SkipDir
		case !entry.IsDir() && (keep == nil || keep(entry.Name())):
			files = append(files, File{Path: rel})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	Stamps(dir, files)
	files = slices.DeleteFunc(append(files, unreadable...), func(f File) bool { return errors.Is(f.Err, fs.ErrNotExist) }) // deleted since it was listed
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// batchSize is how many files one goroutine stamps at a time.
const batchSize = 256

// Stamps fills in the stamp and mode, or else the error, of files under dir whose paths are set.
func Stamps(dir string, files []File) {
	batches := slices.Collect(slices.Chunk(files, batchSize))
	parallel.Each(context.Background(), len(batches), func(i int) { statAll(dir, batches[i]) })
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
