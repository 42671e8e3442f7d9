// Package anchor pins cited text and finds it again after the code has changed.
//
// A Pin holds only hashes and counts, yet it is enough to tell, with no git
// history, whether the text is untouched, has moved, was reformatted, was
// edited or is gone. When the evidence is unclear, the text counts as changed.
//
// The package does no I/O of its own. Each version's format and rules are
// frozen; docs/pins.md specifies them.
package anchor

import "strconv"

// A Place is a file, or a span of its lines.
type Place struct {
	Path       string
	Start, End int    // 1-based and inclusive; Start is 0 for the whole file
	Symbol     string // set when the span is a named definition
}

// Line returns the place of one line, or of the whole file for line 0.
func Line(path string, n int) Place { return Place{Path: path, Start: n, End: n} }

// String gives a/b.go, a/b.go:12 or a/b.go:12-30.
func (p Place) String() string { return string(p.appendLines([]byte(p.Path))) }

func (p Place) appendLines(b []byte) []byte {
	if p.Start > 0 {
		b = strconv.AppendInt(append(b, ':'), int64(p.Start), 10)
		if p.End > p.Start {
			b = strconv.AppendInt(append(b, '-'), int64(p.End), 10)
		}
	}
	return b
}

// A Verdict says what became of pinned text. Later ones are graver.
type Verdict int

// The verdicts.
const (
	Same    Verdict = iota // the file is as it was, line ends aside
	Nearby                 // the file changed outside the text
	Moved                  // the text is at other lines, in another file, or reformatted
	Changed                // the text was edited
	Missing                // the text, or its file, is gone
)

func (v Verdict) String() string {
	names := [...]string{"same", "nearby", "moved", "changed", "missing"}
	if v < 0 || int(v) >= len(names) {
		return "verdict(" + strconv.Itoa(int(v)) + ")"
	}
	return names[v]
}

// A Result is the verdict on one pin.
type Result struct {
	Verdict Verdict
	// Now is where the text is. For Changed it is the best guess at the edited
	// region, fit to pin again; for Missing it is the pin's own place.
	Now         Place
	Reformatted bool   // only the text's formatting differs
	Note        string // an optional sentence for the reviewer; it quotes no source
}

// A Tree is the present state of the sources. It must be safe for concurrent use.
type Tree interface {
	// Read returns a file's content, or fs.ErrNotExist when it is gone.
	Read(path string) ([]byte, error)
	// Paths lists every file. It is called only when some text has left its file.
	Paths() []string
}

// An IndexedTree can say which files are worth searching for a pin's text.
// In any other Tree, every file of the pin's language is searched.
type IndexedTree interface {
	Tree
	// Shortlists returns the [Shortlist] of each pin, or nil for one of version 1.
	Shortlists(pins []*Pin) [][]string
}

// A Definition is a named span, body included. A member's name is qualified
// by its owner, as in Client.Retry.
type Definition struct {
	Name       string
	Start, End int
}
