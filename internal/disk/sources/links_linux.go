//go:build !android

package sources

import (
	"slices"

	"golang.org/x/sys/unix"
)

// hasNoLinks reports that a file exists with no link on the way to it, at the
// cost of one question to the kernel and not one for each folder. It opens nothing for reading.
func hasNoLinks(name string) bool {
	fd, err := unix.Openat2(unix.AT_FDCWD, name, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	return err == nil && unix.Close(fd) == nil
}

// readWithoutLinks reads a regular file of at most MaxSize with no link on the way to
// it, in a third of the calls to the kernel. False means that the usual way must be taken.
func readWithoutLinks(name string, buf []byte) ([]byte, bool) {
	how := unix.OpenHow{Flags: unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOCTTY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}
	fd, err := unix.Openat2(unix.AT_FDCWD, name, &how)
	if err != nil {
		return nil, false
	}
	defer func() { _ = unix.Close(fd) }()
	var st unix.Stat_t
	if unix.Fstat(fd, &st) != nil || st.Mode&unix.S_IFMT != unix.S_IFREG || st.Size > MaxSize {
		return nil, false
	}
	size := int(st.Size)
	content := slices.Grow(buf[:0], size+1)[:size+1] // one byte more shows whether it has grown
	n, err := unix.Read(fd, content)
	return content[:size], err == nil && n == size
}
