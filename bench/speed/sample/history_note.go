package sample

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// codeFile is a real source that notes can be about.
type codeFile struct {
	path  string
	lines []string
	names []string
}

var (
	longName = regexp.MustCompile(`\b[A-Za-z][a-z]{2,}([A-Z_][a-z]{2,}){1,4}\b`)
	codeSpan = regexp.MustCompile("`\\w+`")
	safePath = regexp.MustCompile(`^\w[\w./-]*\.\w+$`)
)

// readCode returns those of the files that are in the commonest language, and have enough to write about.
func readCode(dir string, paths []string) []codeFile {
	slices.Sort(paths)
	byExtension := map[string][]codeFile{}
	commonest := ""
	for _, name := range slices.Compact(paths) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		names := longName.FindAllString(string(data), -1)
		slices.Sort(names)
		file := codeFile{name, strings.Split(string(data), "\n"), slices.Compact(names)}
		if err != nil || !safePath.MatchString(name) || len(file.lines) < 40 || len(file.names) < 8 {
			continue
		}
		extension := path.Ext(name)
		if byExtension[extension] = append(byExtension[extension], file); len(byExtension[extension]) > len(byExtension[commonest]) {
			commonest = extension
		}
	}
	return byExtension[commonest]
}

// noteOn returns a note of made-up prose about two real files. It cites one, names
// what both hold and a little that neither does, and may quote some lines.
func (g *generator) noteOn(code []codeFile, n int, written time.Time) (Record, string) {
	w := g.writer(streamNote, n)
	cited, other := code[w.IntN(len(code))], code[w.IntN(len(code))]
	record := Record{ID: fmt.Sprintf("note-%04d", n), Title: w.fill(capital(w.oneOf(g.verbs)) + " the A N before the N is A")}
	record.Path = "findings/" + record.ID + ".md"

	citation, line := cited.path, 10+w.IntN(len(cited.lines)-20)
	if n%3 == 0 {
		citation += fmt.Sprintf(":%d-%d", line, line+5)
	}
	paths := "" // the hook must then work out whether it fits
	if n%8 < 4 {
		paths = "paths:\n  - " + cited.path + "\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "---\nfrom: REVIEW-%s\ndate: %s\n%s---\n\n# %s\n\n%s\n\nThe code is in `%s`.\n",
		w.oneOf(g.nouns), written.Format(time.DateOnly), paths, record.Title, g.claim(n), citation)
	if n%4 < 2 {
		fmt.Fprintf(&b, "\n````\n%s\n````\n", strings.Join(cited.lines[line:line+4], "\n"))
	}
	for size := 1500 + w.IntN(2500) + w.IntN(2500); b.Len() < size; {
		b.WriteString("\n" + codeSpan.ReplaceAllStringFunc(w.paragraph(), func(invented string) string {
			switch w.IntN(8) {
			case 0:
				return invented
			case 1, 2:
				return "`" + w.oneOf(other.names) + "`"
			}
			return "`" + w.oneOf(cited.names) + "`"
		}) + "\n")
	}
	return record, b.String()
}
