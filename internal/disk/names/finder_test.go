package names_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/cache"
	"suspec-review/internal/disk/names"
	"suspec-review/internal/disk/sources"
)

// disk is files by path, and which of them have been read.
type disk struct {
	files  map[string]string
	cache  *cache.Folder
	read   sync.Map
	digest uint64 // of the last answer
}

func newDisk(t *testing.T, files map[string]string) *disk {
	t.Helper()
	t.Setenv("SUSPEC_REVIEW_CACHE_DIR", t.TempDir())
	return &disk{files: files, cache: cache.Open(".")}
}

func (d *disk) tree() *names.Files {
	files := maps.Clone(d.files)
	tree := &names.Files{Read: func(path string, _ []byte) ([]byte, error) {
		d.read.Store(path, true)
		return []byte(files[path]), nil
	}}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		tree.List = append(tree.List, sources.File{Path: path, Blob: "v" + files[path]})
	}
	return tree
}

// search asks as a new process does, and returns the holders and the files that it had to read.
func (d *disk) search(t *testing.T, q names.Query) (holders, read []string) {
	t.Helper()
	index := names.NewFinder(d.cache)
	defer index.Save()
	d.read.Clear()
	results := index.Search(t.Context(), d.tree(), q, func() []names.Query { return nil })
	d.digest, _ = results.Digest(q)
	for _, h := range results.Holders(q) {
		holders = append(holders, h.Path)
	}
	for path := range d.read.Range {
		read = append(read, fmt.Sprint(path))
	}
	return holders, read
}

func name(text string) names.Query { return names.Query{Text: text} }

func TestOnlyFilesThatMayMatterAreReadAgain(t *testing.T) {
	d := newDisk(t, map[string]string{"vendor/a.go": "step7", "min.js": strings.Repeat("step7;", 1000)})
	for i := range 100 {
		d.files[fmt.Sprint(i, ".go")] = fmt.Sprint("func step", i, "() {}\n")
	}
	expect := func(q names.Query, holders string, mostRead int) {
		t.Helper()
		if got, read := d.search(t, q); strings.Join(got, " ") != holders || len(read) > mostRead {
			t.Errorf("%v is held by %v, which took reading %v", q, got, read)
		}
	}
	expect(name("step7"), "7.go", 101)
	expect(name("step7"), "7.go", 0)
	expect(name("step8"), "8.go", 3)
	d.files["9.go"] = "step7()\n"
	delete(d.files, "7.go")
	expect(name("step7"), "9.go", 1)
	expect(names.QueryOf(mention.Condition{Glob: "vendor/**", Text: "tep 7"}), "vendor/a.go", 2)
}

func TestAnswersAreThoseOfReadingEveryFile(t *testing.T) {
	d := newDisk(t, map[string]string{})
	paths, words := rapid.SampledFrom([]string{"a.go", "b.go", "c/d.py"}), rapid.SampledFrom([]string{"one", "two", "three", "four"})
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	digests := map[string]uint64{}
	rapid.Check(t, func(rt *rapid.T) {
		if text := rapid.SliceOfN(words, 0, 3).Draw(rt, "text"); len(text) == 0 {
			delete(d.files, paths.Draw(rt, "deleted"))
		} else {
			d.files[paths.Draw(rt, "written")] = strings.Join(text, " + ")
		}
		q := name(words.Draw(rt, "word"))
		want := slices.DeleteFunc(slices.Sorted(maps.Keys(d.files)), func(path string) bool { return !strings.Contains(d.files[path], q.Text) })
		got, _ := d.search(t, q)
		if !slices.Equal(got, want) {
			rt.Fatalf("%v in %v: got %v", q, d.files, got)
		}
		digests[fmt.Sprint(got)] = cmp.Or(digests[fmt.Sprint(got)], d.digest)
		for holders, digest := range digests {
			if digest == d.digest != (holders == fmt.Sprint(got)) {
				rt.Fatalf("the digests of %s and %v are %d and %d", holders, got, digest, d.digest)
			}
		}
	})
}
