package anchor

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Locate judges every pin against a tree, and returns the results in order.
//
// Each cited file is read once, and normalised only if it differs. If some text
// has left its file, one further pass over the files of the same language seeks
// all such text together. No file is held after its turn.
func Locate(tree Tree, pins []Pin) []Result {
	each := make([]*Pin, len(pins))
	for i := range pins {
		each[i] = &pins[i]
	}
	return LocateEach(tree.Read, tree, each)
}

// LocateEach is Locate for a caller that reads the pins' own files in one way, and searches the others in another.
func LocateEach(readOwn func(path string) ([]byte, error), others Tree, pins []*Pin) []Result {
	byPath := map[string][]int{}
	for i, pin := range pins {
		byPath[pin.Path] = append(byPath[pin.Path], i)
	}
	results, left := make([]Result, len(pins)), make([]*displaced, len(pins))
	inParallel(maps.Keys(byPath), func(path string) {
		own := make([]*Pin, len(byPath[path]))
		for n, i := range byPath[path] {
			own[n] = pins[i]
		}
		for n, o := range compareFile(readOwn, own) {
			i := byPath[path][n]
			results[i] = o.Result
			if o.left {
				left[i] = &displaced{target: newTarget(pins[i]), inOwnFile: o, result: &results[i]}
			}
		}
	})
	if lost := slices.DeleteFunc(left, func(s *displaced) bool { return s == nil }); len(lost) > 0 {
		seek(others, lost)
	}
	return results
}

func compareFile(read func(path string) ([]byte, error), pins []*Pin) []outcome {
	content, err := read(pins[0].Path)
	if err == nil {
		return compareAll(pins, content)
	}
	gone, note := errors.Is(err, fs.ErrNotExist), noteDeleted
	if !gone {
		note = "The file cannot be read: " + err.Error() + "."
	}
	outcomes := make([]outcome, len(pins))
	for i, pin := range pins {
		outcomes[i] = outcome{Result: Result{Verdict: Missing, Now: pin.Place, Note: note}, left: gone, gone: gone}
	}
	return outcomes
}

func inParallel(paths iter.Seq[string], do func(path string)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for path := range paths {
		group.Go(func() error {
			do(path)
			return nil
		})
	}
	_ = group.Wait() // no task fails
}
