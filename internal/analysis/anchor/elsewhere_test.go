package anchor

import (
	"slices"
	"strings"
	"testing"
)

// indexedFiles answers as the index of names does, and notes what is read.
type indexedFiles struct {
	files
	reads chan string
}

func (f indexedFiles) Read(path string) ([]byte, error) {
	f.reads <- path
	return f.files.Read(path)
}

func (f indexedFiles) Shortlists(pins []*Pin) (lists [][]string) {
	for _, pin := range pins {
		prints := WordPrints(pin)
		holders := make([][]string, len(prints))
		for _, path := range f.Paths() {
			for _, word := range strings.FieldsFunc(f.files[path], func(r rune) bool { return !isWordByte(byte(r)) }) {
				if i := slices.Index(prints, uint32(newPrefixPrints([]byte(word))[len(word)])); i >= 0 && !slices.Contains(holders[i], path) {
					holders[i] = append(holders[i], path)
				}
			}
		}
		lists = append(lists, Shortlist(pin, holders, nil, nil))
	}
	return lists
}

func TestVersion2KnowsItsTwinsAndReadsFewFiles(t *testing.T) {
	const code = "package pay\n\nfunc lockCardAfterRetries(card Card) error {\n\treturn gateway.FreezeAccount(card, tooManyAttempts)\n}\n"
	tree := indexedFiles{files{"pay/lock.go": code, "pay/lock_linux.go": code, "pay/other.go": "package pay\n"}, make(chan string, 100)}
	old := take(t, Place{Path: "pay/lock.go", Start: 3, End: 5}, code)
	pins := []Pin{Upgrade(old, []byte(code))}
	NoteOthers(tree, pins)
	if again, err := ParsePin(pins[0].String()); err != nil || again != pins[0] {
		t.Fatalf("%s reads back as %s, %v", pins[0], again, err)
	}

	delete(tree.files, "pay/lock.go")
	if got := Locate(tree, pins)[0]; got.Verdict != Missing {
		t.Errorf("with only its twin left: %+v", got)
	}
	if got := Locate(tree.files, []Pin{old})[0]; got.Verdict != Moved {
		t.Errorf("version 1 has changed its verdict: %+v", got)
	}
	tree.files["cards/freeze.go"] = "// Moved.\n" + code
	if got := Locate(tree, pins)[0]; got.Verdict != Moved || got.Now.String() != "cards/freeze.go:4-6" {
		t.Errorf("after a move: %+v", got)
	}
	close(tree.reads)
	for path := range tree.reads {
		if path == "pay/other.go" {
			t.Error("a file without the text's words was read")
		}
	}
}
