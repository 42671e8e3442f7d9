package frozen

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
)

// Vocabulary says which words an entry may use. One with any other is not well formed.
type Vocabulary struct {
	HasLabel  func(label string) bool
	HasFields func(Entry) bool
}

// File is a note with the well-formed entries of its history, in the order of their lines.
type File struct {
	Note    *note.Note
	Entries []Located

	vocabulary Vocabulary
}

// Read finds a note's entries. The only error is an entry from a newer release.
func Read(n *note.Note, vocabulary Vocabulary) (File, error) {
	f := File{Note: n, vocabulary: vocabulary}
	for i := 0; i < len(n.Lines); i++ {
		if n.Lines[i].Kind != outline.History {
			continue
		}
		entry, ok, err := vocabulary.readEntry(n.Lines, i)
		if err != nil {
			return f, fmt.Errorf("it needs a newer release of suspec-review: the entry on line %d holds %w", i+1, err)
		}
		if ok {
			f.Entries, i = append(f.Entries, entry), entry.End-1
		}
	}
	return f, nil
}

// EntryLines marks the lines of the entries.
func (f File) EntryLines() []bool {
	marked := make([]bool, len(f.Note.Lines))
	for _, entry := range f.Entries {
		fill(marked[entry.Start:entry.End])
	}
	return marked
}

// Remarks returns the lines of the history section that are not entries.
func (f File) Remarks() (remarks []string) {
	inHistory, inEntry := false, f.EntryLines()
	for i, line := range f.Note.Lines {
		inHistory = outline.InHistory(line, inHistory)
		if inHistory && !isBlank(line) && !f.Note.IsHistoryHeading(i) && !inEntry[i] {
			remarks = append(remarks, line.Text)
		}
	}
	return remarks
}

// Append adds entries to a note's history, in the note's own line ends. It
// makes the section if there is none, closing first what the note left open.
func Append(n *note.Note, entries string) string {
	last, at := n.HistoryEnd(), len(n.Text)
	if last >= 0 {
		at = n.Lines[last].End
	}
	added := ""
	if n.Closer != "" && strings.TrimSpace(n.Text[at:]) == "" {
		added, at = n.Closer+"\n", len(n.Text)
	}
	switch {
	case entries == "":
	case last < 0:
		if added != "" || len(n.Lines) > 0 && !isBlank(n.Lines[len(n.Lines)-1]) {
			added += "\n"
		}
		added += outline.HistoryHeading + "\n\n" + entries
	case added == "" && outline.IsItem(n.Lines[last].Text):
		added = entries
	default:
		added += "\n" + entries
	}
	if before := strings.TrimPrefix(n.Text[:at], outline.BOM); added != "" && before != "" && !strings.HasSuffix(before, "\n") {
		added = "\n" + strings.TrimSuffix(added, "\n") // the file has no final newline, and keeps that form
	}
	return n.Text[:at] + strings.ReplaceAll(added, "\n", outline.LineEnd(n.Text)) + n.Text[at:]
}

// Without returns a note's text less some of its entries, and less the history's heading if nothing else is left below it.
func (f File) Without(isDropped func(Entry) bool) string {
	n, dropped := f.Note, make([]bool, len(f.Note.Lines))
	for _, entry := range f.Entries {
		if isDropped(entry.Entry) {
			fill(dropped[entry.Start:entry.End])
		}
	}
	end := len(n.Lines)
	for end > 0 && (dropped[end-1] || isBlank(n.Lines[end-1]) || n.IsHistoryHeading(end-1)) {
		end--
	}
	if slices.Contains(dropped[end:], true) {
		fill(dropped[end:])
	}
	var b strings.Builder
	done := 0
	for i, line := range n.Lines {
		if dropped[i] {
			b.WriteString(n.Text[done:line.Start])
			done = line.End
		}
	}
	return b.String() + n.Text[done:]
}

func fill(flags []bool) {
	for i := range flags {
		flags[i] = true
	}
}

func isBlank(line outline.Line) bool { return strings.Trim(line.Text, " \t") == "" }
