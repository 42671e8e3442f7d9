package discovery

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"suspec-review/internal/importer"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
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
	for i, line := range n.Lines {
		file.starts = append(file.starts, words.Len())
		if line.Kind == outline.Comment || line.Kind == outline.History {
			continue
		}
		for _, word := range wordsOf(outline.Content(line.Text)) {
			words.WriteString(word + " ")
		}
		for _, other := range importer.NotesNamedIn(line.Text) {
			for _, target := range []string{path.Join(path.Dir(name), other), other} {
				if file.named[target] == 0 {
					file.named[target] = i + 1
				}
			}
			isImport := strings.Contains(line.Text, "@"+other) || strings.Contains(line.Text, "@./"+other)
			if target := path.Join(path.Dir(name), other); isImport && line.Kind != outline.Code && file.imported[target] == 0 {
				file.imported[target] = i + 1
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
	for i, line := range f.note.Lines {
		switch {
		case line.Kind != outline.Prose && line.Kind != outline.Code:
		case passages != nil && line.Kind == outline.Prose && f.note.Lines[i-1].Kind == outline.Prose && !outline.IsItem(line.Text):
			passages[len(passages)-1] += " " + line.Text
		case len(passages) == maxPassages:
			return passages
		default:
			passages = append(passages, outline.Content(line.Text))
		}
	}
	return append(passages, f.note.Value("description"))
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
