package frozen

import (
	"iter"
	"slices"
	"strings"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
)

// HashesV1 returns the hashes that a version 1 decision on this text may hold, which bind every byte.
// There are two if a formatter has changed an entry, since the decision may have come before that or after.
func (f File) HashesV1() []string {
	if f.hidesHeader() {
		return nil
	}
	all, read := f.EntryLines(), f.EntryLines()
	for _, entry := range f.Entries {
		if entry.isV1() {
			clear(read[entry.firstReleaseEnd:entry.End])
		}
	}
	hashes := []string{digestOf(f.content(all), HashDigits)}
	if !slices.Equal(all, read) {
		hashes = append(hashes, digestOf(f.content(read), HashDigits))
	}
	return hashes
}

// hidesHeader reports whether a header of nothing but summary keys stands above
// another. Version 1's hash is blind to it, though it turns the other's keys into text.
func (f File) hidesHeader() bool {
	n := f.Note
	if !n.Front.Found || slices.ContainsFunc(n.Front.Fields, func(f frontmatter.Field) bool { return !note.IsSummaryKey(f.Key) }) {
		return false
	}
	rest := slices.Concat(n.Lines[:n.Front.Open], n.Lines[n.Front.Close+1:])
	below, _ := frontmatter.Parse(rest)
	return below.Found
}

// Content returns the file without its entries and summary keys.
func (f File) Content() string { return strings.Join(slices.Collect(f.content(f.EntryLines())), "") }

// content yields the lines that decisions do not write.
func (f File) content(inEntry []bool) iter.Seq[string] {
	n, own, skip := f.Note, f.Note.Own(), slices.Clone(inEntry)
	inHeader := own.Close - own.Open - 1
	for _, field := range own.Fields {
		if note.IsSummaryKey(field.Key) {
			fill(skip[field.First : field.Last+1])
			inHeader -= field.Last + 1 - field.First
		}
	}
	if own.Found && inHeader == 0 {
		skip[own.Open], skip[own.Close] = true, true
	}
	end := len(n.Lines)
	for end > 0 && (skip[end-1] || isBlank(n.Lines[end-1]) || n.IsHistoryHeading(end-1)) {
		end--
	}
	return func(yield func(string) bool) {
		for i, line := range n.Lines[:end] {
			if skip[i] || line.Kind == outline.History && isBlank(line) {
				continue
			}
			if !yield(line.Text) || !yield("\n") {
				return
			}
		}
	}
}
