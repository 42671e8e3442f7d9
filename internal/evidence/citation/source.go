package citation

import (
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/model"
)

// Source is one reference of a record, opened. A citation of several places gives several.
type Source struct {
	model.Source
	// Place is where the cited text is now. Its Path is empty if the source is no file.
	Place anchor.Place
	// Text is the whole file, or nil if it cannot be shown.
	Text []byte
	// Remark is a sentence about the source, such as why it cannot be shown.
	Remark string
	// Mentioned are the lines of a file cited whole that hold the note's mentions, in order.
	Mentioned []int

	Narrowed   bool // the note cites the whole file, and names this definition in it
	Unwatched  bool // the last approval chose not to pin it
	Background bool // the record mentions it, but not as evidence

	// Change is set when the source is not as it was when approved or, failing that, when cited.
	Change *Change

	content []byte
	blob    string
	carried bool // from a pin of the last approval
	whole   bool // that pin was of the whole file, as a reviewer asked
}

// Watchable reports whether an approval can pin the source.
func (e *Source) Watchable() bool { return e.Kind == model.SourceFile && e.blob != "" }

// Change is a source as it was, beside what has become of it.
type Change struct {
	model.Drift
	Approved bool         // it is measured from an approval, not from the commit that wrote the note
	Since    string       // such as "as approved"
	Then     anchor.Place // where the text was
	Text     []byte       // the whole file then, or nil if it cannot be shown
	Commits  []*model.Commit

	after time.Time
}

// Unstored returns a copy of evidence as it will be opened once it is stored.
func Unstored(citation, path string, content []byte) Source {
	return Source{
		Source: model.Source{Cite: citation, Kind: model.SourceFile, Path: path, Stored: true},
		Place:  anchor.Place{Path: path}, content: content, blob: anchor.BlobID(content),
	}
}

// OfMention returns a file that holds a mention, as a source with no text to show.
func OfMention(text, path string, content []byte) Source {
	return Source{Source: model.Source{Cite: text, Kind: model.SourceMention, Path: path}, Place: anchor.Place{Path: path}, blob: anchor.BlobID(content)}
}

// These are functions because the methods of a Source show through package store, and are promised.

// Blob returns the id of the version of its file that a source was opened at, or "".
func Blob(e Source) string { return e.blob }

// WasWatchedWhole reports whether a reviewer had the last approval watch all of the source's file.
func WasWatchedWhole(e Source) bool { return e.whole }

// IsNotCheckedOut reports whether git has left the source's file out of the work tree.
func IsNotCheckedOut(e Source) bool { return e.Remark == remarkNotCheckedOut }

// Pin pins a place in a watchable source's file, as it was when opened. [anchor.NoteOthers] completes the pin.
func Pin(e Source, place anchor.Place) (anchor.Pin, error) {
	pin, err := anchor.Take(place, e.content)
	if err != nil {
		return pin, err
	}
	if pin = anchor.Upgrade(pin, e.content); e.Cite != pin.Place.String() {
		pin.Cite = e.Cite
	}
	return pin, nil
}
