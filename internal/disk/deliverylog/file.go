package deliverylog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"suspec-review/internal/disk/safefile"
)

const (
	formatVersion = 1
	// maxFileBytes bounds one file. Past it, the file is cut to three quarters of that.
	maxFileBytes = 256 << 10
	// maxReadBytes leaves room for a file that something else has added to.
	maxReadBytes = 16 << 20
)

// readEntries returns a file's entries, oldest first. If lines are damaged it
// returns the rest, and an error that names the first.
func readEntries(path string) (entries []Entry, damage error) {
	text, _, err := safefile.Read(path, maxReadBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		switch e, err := parseEntry(line); {
		case err == nil:
			entries = append(entries, e)
		case damage == nil && len(bytes.TrimSpace(line)) > 0:
			damage = fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return entries, damage
}

func parseEntry(line []byte) (Entry, error) {
	var e Entry
	switch err := json.Unmarshal(bytes.TrimPrefix(line, []byte("\ufeff")), &e); {
	case e.Format > formatVersion:
		return e, fmt.Errorf("format %d needs a newer release of suspec-review", e.Format)
	case err != nil, e.Format < 1, e.At.IsZero(), e.ID == "", !slices.Contains([]Event{Given, Withdrawn, Proposed}, e.Event):
		return e, errors.New("the line is damaged")
	}
	return e, nil
}

func encodeEntries(entries []Entry) []byte {
	var text bytes.Buffer
	for _, e := range entries {
		_ = json.NewEncoder(&text).Encode(e) // an entry holds nothing that could fail
	}
	return text.Bytes()
}

// appendEntries adds to a file, and keeps it within its bound. The caller holds its lock.
// It does not wait for the disk, which would take a hook longer than its answer does.
func appendEntries(path string, entries []Entry) error {
	text := encodeEntries(entries)
	var size int64
	if info, err := os.Lstat(path); err == nil {
		size = info.Size()
	}
	if size+int64(len(text)) <= maxFileBytes {
		return safefile.AppendLines(path, text, 0o666, safefile.NoSync)
	}
	earlier, _ := readEntries(path) // damaged lines are the first to go
	return safefile.Put(path, encodeEntries(shorten(append(earlier, entries...), maxFileBytes*3/4)))
}

// shorten drops entries until the rest fit a size, the oldest first. It spares as long as it can
// the first and the last about each record, which say since when it was known and whether it still is.
func shorten(entries []Entry, size int) []Entry {
	type subject struct{ workTree, id string }
	first, last := map[subject]int{}, map[subject]int{}
	order, sizes, total := make([]int, len(entries)), make([]int, len(entries)), 0
	for i, e := range entries {
		s := subject{e.WorkTree, e.KnownAs()}
		if _, seen := first[s]; !seen {
			first[s] = i
		}
		last[s], order[i], sizes[i] = i, i, len(encodeEntries(entries[i:i+1]))
		total += sizes[i]
	}
	worth := make([]int, len(entries))
	for s := range first {
		worth[first[s]]++
		worth[last[s]] += 2
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(min(worth[a], 2), min(worth[b], 2)) })
	for ; total > size; order = order[1:] {
		total -= sizes[order[0]]
	}
	slices.Sort(order)
	kept := make([]Entry, len(order))
	for n, i := range order {
		kept[n] = entries[i]
	}
	return kept
}
