package discovery

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"suspec-review/internal/importer"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/record/tools"
)

const (
	// A passage is looked for by its first words. With fewer than the least, a match could be chance.
	minPassageWords, maxPassageWords = 3, 16
	maxPassages                      = 20
)

// loadedFile is a file that another tool loads, prepared for finding a record in it.
type loadedFile struct {
	note     *note.Note
	named    map[string]int // the first line that names each other note
	imported map[string]int // the first that does so as @path
	words    string         // of the whole file, so that wrapping and emphasis do not hide a match
	starts   []int          // where each line starts in words
}

func newLoadedFile(name string, n *note.Note) *loadedFile {
	file := &loadedFile{note: n, named: map[string]int{}, imported: map[string]int{}}
	var words strings.Builder
	words.WriteByte(' ')
	lines := strings.Split(note.VisibleBody(n), "\n")
	for field := range n.Fields { // the tool loads its header too
		lines[field.First] = field.Text()
	}
	for i, line := range lines {
		file.starts = append(file.starts, words.Len())
		for _, word := range wordsOf(line) {
			words.WriteString(word + " ")
		}
		for _, other := range importer.NotesNamedIn(line) {
			for _, target := range []string{path.Join(path.Dir(name), other), other} {
				if file.named[target] == 0 {
					file.named[target] = i + 1
				}
			}
		}
	}
	for _, b := range note.Blocks(n) {
		for line, other := range tools.Imports(b) {
			if target := path.Join(path.Dir(name), other); file.imported[target] == 0 {
				file.imported[target] = line + 1
			}
		}
	}
	file.words = words.String()
	return file
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// passages returns the note's first paragraphs and list items, or else its description.
func (f *loadedFile) passages() []string {
	var passages []string
	for _, b := range note.Blocks(f.note) {
		if b.Kind != markdown.Heading {
			passages = append(passages, strings.Split(b.Text, "\n")...)
		}
	}
	return append(passages[:min(len(passages), maxPassages)], f.note.Value("description"))
}

// lineOf returns the line, from one, on which the file holds one of the passages, or 0. It tries them in order.
func (f *loadedFile) lineOf(passages ...string) int {
	for _, passage := range passages {
		words := wordsOf(passage)
		opening := strings.Join(words[:min(len(words), maxPassageWords)], " ")
		const longWord = 8 // a script without spaces has few words, and long ones
		if len(words) < minPassageWords && len(opening) < minPassageWords*longWord {
			continue
		}
		if at := strings.Index(f.words, " "+opening+" "); at >= 0 {
			line, _ := slices.BinarySearch(f.starts, at+2)
			return line
		}
	}
	return 0
}
