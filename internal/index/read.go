package index

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"time"

	"suspec-review/internal/disk/safefile"
	"suspec-review/internal/disk/scan"
	"suspec-review/model"
)

func (l Layout) readListed(entry scan.File) File {
	if entry.Err != nil {
		return File{Record: model.UnreadableRecord(entry.Path, l.NameOf(entry.Path), safefile.Cause(entry.Err))}
	}
	doc, stamp := l.readAs(entry.Path, entry.Mode)
	if doc == nil {
		return File{}
	}
	return File{stamp, doc.Record}
}

// Read parses a record from its file. It gives nil if the file is gone.
func (l Layout) Read(file string) (*model.Document, scan.Stamp) {
	info, err := os.Lstat(l.OnDisk(file))
	if err != nil {
		return l.unreadable(file, safefile.Cause(err)), scan.Stamp{}
	}
	for dir, name := path.Dir(file), path.Dir(l.NameOf(file)); name != "." && name != "/"; dir, name = path.Dir(dir), path.Dir(name) {
		if above, err := os.Lstat(l.OnDisk(dir)); err != nil || !above.IsDir() {
			return nil, scan.Stamp{} // behind a link, where a scan does not look either
		}
	}
	return l.readAs(file, info.Mode())
}

func (l Layout) readAs(file string, mode fs.FileMode) (*model.Document, scan.Stamp) {
	if mode&fs.ModeSymlink != 0 {
		return l.unreadable(file, errors.New("it is a symbolic link, and links are not followed")), scan.Stamp{}
	}
	readAt := time.Now()
	data, info, err := safefile.Read(l.OnDisk(file), model.MaxFileSize)
	if errors.Is(err, safefile.ErrTooLarge) {
		err = model.ErrTooLarge
	}
	if err != nil {
		return l.unreadable(file, err), scan.Stamp{}
	}
	stamp := scan.StampOf(info)
	if !stamp.Settled(readAt) {
		stamp = scan.Stamp{}
	}
	return model.Read(file, l.NameOf(file), string(data)), stamp
}

func (l Layout) unreadable(file string, cause error) *model.Document {
	if errors.Is(cause, fs.ErrNotExist) {
		return nil
	}
	return &model.Document{Record: model.UnreadableRecord(file, l.NameOf(file), cause)}
}

// Document is like Read, for a caller that does not keep the record.
func (l Layout) Document(file string) *model.Document {
	doc, _ := l.Read(file)
	return doc
}
