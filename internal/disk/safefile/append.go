package safefile

import (
	"errors"
	"io/fs"
	"os"
)

// Durability says whether a write waits for the disk. One that does not survives a kill, but not a loss of power.
type Durability bool

// The kinds of write.
const (
	Sync   Durability = true
	NoSync Durability = false
)

// AppendLines adds whole lines to a regular file, which it makes if need be. A line
// that a crash has torn does not take the new ones with it. The caller must hold the Lock.
func AppendLines(path string, lines []byte, perm fs.FileMode, durability Durability) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return writeError(path, errors.New("it is not a regular file"))
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, perm)
	if err != nil {
		return writeError(path, err)
	}
	if endsMidLine(file) {
		lines = append([]byte("\n"), lines...)
	}
	if _, err = file.Write(lines); err == nil && durability == Sync {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return writeError(path, err)
	}
	return nil
}

func endsMidLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last [1]byte
	n, _ := file.ReadAt(last[:], max(info.Size()-1, 0))
	return n == 1 && last[0] != '\n'
}
