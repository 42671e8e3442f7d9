package safefile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
)

// The reasons for which Read refuses a file.
var (
	ErrTooLarge   = errors.New("it is too large")
	ErrNotRegular = errors.New("it is a folder, a pipe or a device, not a regular file")
)

// Read returns a regular file of at most limit bytes, and its state before it was
// read. The errors leave the file's name to the caller.
func Read(name string, limit int64) ([]byte, fs.FileInfo, error) { return ReadInto(nil, name, limit) }

// ReadInto is Read into buf, if that has room.
func ReadInto(buf []byte, name string, limit int64) ([]byte, fs.FileInfo, error) {
	file, info, err := openRegular(name, limit)
	if err != nil {
		return nil, info, err
	}
	defer file.Close() //nolint:errcheck // only read
	// One byte more than expected shows whether the file has grown meanwhile.
	size := int(info.Size()) + 1
	content := slices.Grow(buf[:0], size)[:size]
	n, err := io.ReadFull(file, content)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return content[:n], info, nil
	} else if err != nil {
		return nil, info, Cause(err)
	}
	rest, err := io.ReadAll(io.LimitReader(file, limit+1-int64(n)))
	if content = append(content, rest...); int64(len(content)) > limit {
		return nil, info, ErrTooLarge
	}
	return content, info, Cause(err)
}

// ReadText is Read for a large file that is wanted as a string. It makes no second copy.
func ReadText(name string, limit int64) (string, error) {
	file, info, err := openRegular(name, limit)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // only read
	var text strings.Builder
	text.Grow(int(info.Size()))
	if n, err := io.Copy(&text, io.LimitReader(file, limit+1)); err != nil || n > limit {
		return "", cmp.Or(Cause(err), ErrTooLarge)
	}
	return text.String(), nil
}

func openRegular(name string, limit int64) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, Cause(err)
	}
	info, err := file.Stat()
	switch {
	case err != nil:
		err = Cause(err)
	case !info.Mode().IsRegular():
		err = ErrNotRegular
	case info.Size() > limit:
		err = ErrTooLarge
	default:
		return file, info, nil
	}
	_ = file.Close()
	return nil, info, err
}

// Cause strips the operation and the path from an error of the file system.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
