package cache

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"sync"

	"suspec-review/internal/disk/scan"
)

// A cache file is a magic word, the key of the build that wrote it, one value, and that value's checksum.
const (
	magic      = "suspec-review cache\n"
	headerSize = len(magic) + sha256.Size
	bufferSize = 64 << 10
)

var (
	errDamaged    = errors.New("the cache is damaged")
	errOtherBuild = errors.New("the cache is another build's")
)

func writeTo[T any](w io.Writer, value T) error {
	key, err := buildKey()
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, magic+key); err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	e := encoder{out: bufio.NewWriterSize(io.MultiWriter(w, sum), bufferSize)}
	e.value(reflect.ValueOf(value))
	if err := cmp.Or(e.err, e.out.Flush()); err != nil {
		return err
	}
	_, err = w.Write(sum.Sum(nil))
	return err
}

// readFrom fills in a zero value from a file of the given size.
func readFrom[T any](r io.Reader, size int64, value *T) error {
	var header [headerSize]byte
	if _, err := io.ReadFull(r, header[:]); err != nil || string(header[:len(magic)]) != magic {
		return errDamaged
	}
	if key, err := buildKey(); err != nil || string(header[len(magic):]) != key {
		return errOtherBuild
	}
	var body strings.Builder
	sum, length := crc32.NewIEEE(), max(0, size-int64(headerSize)-crc32.Size)
	body.Grow(int(length))
	_, bodyErr := io.CopyN(io.MultiWriter(&body, sum), r, length)
	if stored, err := io.ReadAll(r); bodyErr != nil || err != nil || string(stored) != string(sum.Sum(nil)) {
		return errDamaged
	}
	d := decoder{rest: body.String()}
	if d.value(reflect.ValueOf(value).Elem()); d.failed || d.rest != "" {
		return errDamaged
	}
	return nil
}

// buildKey identifies the running executable. Another build may have other
// types, or parse the same file with another result.
var buildKey = sync.OnceValues(func() (string, error) {
	// On Linux this is the running file even after an upgrade has taken its name.
	info, err := os.Stat("/proc/self/exe")
	if err != nil {
		var path string
		if path, err = os.Executable(); err == nil {
			info, err = os.Stat(path)
		}
	}
	if err != nil {
		return "", fmt.Errorf("cannot identify the executable: %w", err)
	}
	modules, _ := debug.ReadBuildInfo()
	key := sha256.Sum256(fmt.Append(nil, scan.StampOf(info), modules))
	return string(key[:]), nil
})
