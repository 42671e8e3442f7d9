// Package deliverylog keeps what agents were told on this machine, and which notes they proposed.
//
//	SESSION-READER.jsonl    what one reader of a conversation was given, and told to disregard
//	SESSION-READER.state    where the hook stands in that conversation
//	proposals.jsonl         the conversation that each proposal came from
//	lock-N                  the locks, each of which serves many files
//
// Any number of processes may use one log at once. No verdict on a record depends on it.
package deliverylog

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/safefile"
)

const (
	folderName  = "suspec-review.deliveries"
	entrySuffix = ".jsonl"
	stateSuffix = ".state"
	// maxFiles bounds the files of each suffix. Past it, a tenth of them go at once.
	maxFiles = 2000
	// lockWait is how long a writer waits for the others.
	lockWait = 5 * time.Second
)

// Log is the log of one workspace.
type Log struct {
	dir  string
	repo *git.Repo // nil without git
}

// In returns the log of the workspace at root. It is in the folder that a repository's work
// trees share, so it is never committed and outlasts any of them. Without git it is in root.
func In(root string) Log {
	repo := git.Open(root)
	if repo == nil {
		return Log{dir: filepath.Join(root, "."+folderName)}
	}
	name := folderName
	if within := strings.TrimPrefix(root, repo.Top); within != "" { // one of several workspaces, perhaps
		name += "-" + digest(filepath.ToSlash(within))
	}
	return Log{dir: filepath.Join(repo.CommonDir(), name), repo: repo}
}

// workTree names a linked work tree. The main one has no name.
func (l Log) workTree() string {
	if l.repo == nil || l.repo.GitDir == l.repo.CommonDir() {
		return ""
	}
	return filepath.Base(l.repo.GitDir)
}

// lockPath returns the lock of the file with a name. Locks are few, so that none has to be removed.
func (l Log) lockPath(name string) string { return filepath.Join(l.dir, "lock-"+digest(name)[:1]) }

// lock makes the log's folder if need be, and keeps other writers from the file with a name.
func (l Log) lock(ctx context.Context, name string) (unlock func(), err error) {
	switch info, err := os.Lstat(l.dir); {
	case errors.Is(err, fs.ErrNotExist):
		// The folder may be in the workspace, and that may get a repository later.
		if err := safefile.Create(filepath.Join(l.dir, ".gitignore"), []byte("*\n"), 0o666); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	case err != nil:
		return nil, err
	case !info.IsDir():
		return nil, fmt.Errorf("%s is a file or a link, not a folder", l.dir)
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	return safefile.Lock(ctx, l.lockPath(name))
}

// list returns the files whose names have a prefix and a suffix.
func (l Log) list(prefix, suffix string) ([]fs.DirEntry, error) {
	files, err := os.ReadDir(l.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return slices.DeleteFunc(files, func(file fs.DirEntry) bool {
		return !strings.HasPrefix(file.Name(), prefix) || !strings.HasSuffix(file.Name(), suffix) || file.Name() == proposalsFile
	}), err
}

// makeRoom is called before a file is written. If there are too many of its kind, it removes those that
// were written longest ago. Only one new file in sixteen has them counted, since that slows a hook by a tenth.
func (l Log) makeRoom(path string) {
	if _, err := os.Lstat(path); err == nil || !strings.HasPrefix(filepath.Base(path), "0") {
		return
	}
	files, _ := l.list("", filepath.Ext(path)) // the write will tell what is wrong
	if len(files) < maxFiles {
		return
	}
	written := make(map[string]time.Time, len(files))
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			written[file.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(files, func(a, b fs.DirEntry) int { return written[b.Name()].Compare(written[a.Name()]) })
	for _, file := range files[maxFiles*9/10:] {
		_ = os.Remove(filepath.Join(l.dir, file.Name())) // another writer may have been first
	}
}

// digest makes a file's name of any text, so that no id can reach outside the folder.
func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}
