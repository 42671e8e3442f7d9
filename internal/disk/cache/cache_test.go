package cache

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type word string

type part struct {
	Path, Text, Shape, Blob string
	First, Last             int
	Moved                   bool
	Tags                    []word
}

type value struct {
	ID, Body string
	Status   word
	Small    int8
	Inode    uint64
	ByName   map[word]part
	At, Zero time.Time
	Own      part
	Parts    []part
	Maybe    *part
}

func sample(n int) []value {
	zones := []*time.Location{time.UTC, time.Local, time.FixedZone("", -5*3600)}
	values := make([]value, n)
	for i := range values {
		hash := fmt.Sprintf("%032x", i)
		p := part{"pay/refund.go", hash, hash, hash, i, -i, i%2 == 0, []word{"a", "é"}}
		values[i] = value{
			ID: hash, Body: strings.Repeat("text ", 30),
			Status: "accepted", Small: int8(-i), Inode: ^uint64(i),
			At: time.Unix(int64(i)<<20, 5).In(zones[i%3]), Own: p, Parts: []part{p, p, p},
		}
		if i%2 == 1 {
			values[i].Maybe, values[i].Parts[0].Tags, values[i].ByName = &p, nil, map[word]part{"full": p, "empty": {}}
		}
	}
	return values
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func TestValuesComeBack(t *testing.T) {
	f := &Folder{dir: filepath.Join(t.TempDir(), "new")}
	for _, n := range []int{1, 500} {
		want := sample(n)
		Save(f, "notes", want)
		got := Load[[]value](f, "notes")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%d values:\n%s", n, diff)
		}
		for i := range got {
			if got[i].At.Format(time.RFC3339) != want[i].At.Format(time.RFC3339) || cap(got[i].Parts) != len(got[i].Parts) {
				t.Fatalf("value %d lost its zone, or can append over its neighbour", i)
			}
		}
	}
}

func TestAnyDamageIsAMiss(t *testing.T) {
	var buf bytes.Buffer
	must(t, writeTo(&buf, sample(2)))
	good := buf.Bytes()
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1 << (i % 8)
		for _, bad := range [][]byte{flipped, good[:i], append(slices.Clone(good), 0)} {
			if err := readFrom(bytes.NewReader(bad), int64(len(bad)), new([]value)); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestTroubleIsANotice(t *testing.T) {
	f := &Folder{dir: t.TempDir()}
	file := filepath.Join(f.dir, "notes"+fileSuffix)
	expect := func(when, want string) {
		t.Helper()
		ok := Load[[]value](f, "notes") != nil
		if got := f.Notice(); ok || (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: loaded=%v, notice %q, want %q", when, ok, got, want)
		}
	}
	expect("never saved", "")
	must(t, os.WriteFile(file, []byte(magic+strings.Repeat("x", headerSize)), 0o600))
	expect("another build's", "")
	must(t, os.WriteFile(file, nil, 0o600))
	expect("emptied", "damaged")
	expect("afterwards", "")
	must(t, os.Mkdir(file, 0o700))
	Save(f, "notes", sample(1))
	expect("blocked", "cannot be saved")
	if left, _ := os.ReadDir(f.dir); len(left) != 1 {
		t.Errorf("left %v behind", left)
	}
}

func TestOnlyUnusedCachesArePruned(t *testing.T) {
	t.Setenv(dirVariable, t.TempDir())
	dirs := map[string]string{"foreign": filepath.Join(os.Getenv(dirVariable), "foreign")}
	for _, root := range []string{"unused", "read", "written"} {
		dir, err := Dir(root)
		must(t, err)
		dirs[root] = dir
	}
	for _, dir := range dirs {
		Save(&Folder{dir: dir}, "notes", sample(1))
	}
	long := time.Now().Add(-unusedAfter - day)
	for _, dir := range dirs {
		must(t, os.Chtimes(filepath.Join(dir, "notes"+fileSuffix), long, long))
		must(t, os.Chtimes(dir, long, long))
	}
	Load[[]value](&Folder{dir: dirs["read"]}, "notes")
	Save(&Folder{dir: dirs["written"]}, "notes", sample(1))
	for name, dir := range dirs {
		if _, err := os.Stat(dir); (err != nil) != (name == "unused") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatWouldNotComeBackIsNotSaved(t *testing.T) {
	f := &Folder{dir: t.TempDir()}
	for want, save := range map[string]func(){
		"is not exported":  func() { Save(f, "notes", []struct{ hidden int }{{1}}) },
		"cannot be stored": func() { Save(f, "notes", struct{ Call func() }{}) },
	} {
		save()
		if left, _ := os.ReadDir(f.dir); len(left) > 0 || !strings.Contains(f.Notice(), want) {
			t.Errorf("left %v with the notice %q, want %q", left, f.Notice(), want)
		}
	}
}

// FuzzDecode goes in beneath the checksum, which would stop nearly every input.
func FuzzDecode(f *testing.F) {
	encode := func(values []value) string {
		var text strings.Builder
		e := encoder{out: bufio.NewWriter(&text)}
		e.value(reflect.ValueOf(values))
		_ = e.out.Flush() // a Builder takes every write
		return text.String()
	}
	decode := func(data string) (values []value, ok bool) {
		d := decoder{rest: data}
		d.value(reflect.ValueOf(&values).Elem())
		return values, !d.failed
	}
	f.Add(encode(sample(2)))
	f.Add(strings.Repeat("\xff", 64))
	f.Fuzz(func(t *testing.T, data string) {
		first, ok := decode(data)
		if len(first) > len(data) {
			t.Errorf("%d bytes gave %d values", len(data), len(first))
		}
		// A time's odd offset can be read and not written. The encoder reports that, and nothing is saved.
		if second, again := decode(encode(first)); ok && again && !cmp.Equal(first, second) {
			t.Error("what was decoded does not survive a round trip")
		}
	})
}

func TestATableIsWrittenOnlyIfSomethingWasPut(t *testing.T) {
	f := &Folder{dir: t.TempDir()}
	table := NewTable[int](f, "counts")
	table.Get("a")
	table.Save()
	if left, _ := os.ReadDir(f.dir); len(left) > 0 {
		t.Errorf("it wrote %v", left)
	}
	table.Put("a", 1)
	table.Save()
	if again := NewTable[int](f, "counts"); again.Get("a") != 1 || again.Get("b") != 0 {
		t.Errorf("got %v", again.values)
	}
}
