package contextsize

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

const longestSections = 3

// document is a File, with the parsed text that the survey still needs.
type document struct {
	File
	abs    string
	info   fs.FileInfo
	fault  error
	loaded Size // less than Size if the tool cuts it off

	header   frontmatter.Block
	imports  []mention
	mentions []mention
	targets  []*document // of imports
}

// mention is a path as it was written.
type mention struct {
	path string
	line int
	link bool // the target of a Markdown link
}

func measure(text string) Size {
	lines := strings.Count(text, "\n")
	if text != "" && !strings.HasSuffix(text, "\n") {
		lines++
	}
	return Size{Bytes: len(text), Lines: lines, Tokens: phrase.Tokens(text)}
}

func parse(text string) *document {
	doc := &document{File: File{
		Size: measure(text), Tools: []Tool{}, ImportedBy: []string{}, DeadPaths: []DeadPath{}, Warnings: []Warning{},
	}}
	doc.loaded = doc.Size

	// A file with a bad header, or nested too deep, still has a size.
	lines := outline.Split(text)
	doc.header, _ = frontmatter.Parse(lines)
	_, _ = outline.Classify(lines)

	doc.Sections = longest(text, lines)
	listsAbsent := false // the section is a list of deleted files
	for i, line := range lines {
		if line.Kind == outline.Heading {
			listsAbsent = absentHeading.MatchString(line.Title())
		} else if line.Kind != outline.Prose {
			continue
		}
		for _, path := range importsIn(line.Text) {
			doc.imports = append(doc.imports, mention{path: path, line: i + 1})
		}
		cite.Scan(line.Text, func(ref cite.Ref) {
			if c, ok := cite.Parse(ref.Text); ok && ref.Kind == cite.File && !listsAbsent && !saidAbsent(lines, i, ref.Text) {
				doc.mentions = append(doc.mentions, mention{c.Path, i + 1, strings.Contains(line.Text, "]("+ref.Text)})
			}
		})
	}
	return doc
}

func longest(text string, lines []outline.Line) []Section {
	sections := []Section{}
	first := 0
	for i := range lines {
		if i+1 < len(lines) && lines[i+1].Kind != outline.Heading {
			continue
		}
		section := Section{Line: first + 1, Tokens: phrase.Tokens(text[lines[first].Start:lines[i].End])}
		if lines[first].Kind == outline.Heading {
			section.Title = termtext.Line(lines[first].Title())
		}
		sections = append(sections, section)
		first = i + 1
	}
	slices.SortStableFunc(sections, func(a, b Section) int { return cmp.Compare(b.Tokens, a.Tokens) })
	return sections[:min(len(sections), longestSections)]
}

// importsIn finds each @path that starts a word outside a code span.
func importsIn(line string) (paths []string) {
	const escapedSpace = "\x00"
	for word := range strings.FieldsSeq(strings.ReplaceAll(withoutCodeSpans(line), `\ `, escapedSpace)) {
		if path, ok := strings.CutPrefix(strings.TrimLeft(word, "*_"), "@"); ok {
			path, _, _ = strings.Cut(path, "#")
			if path = strings.TrimRight(path, ".,;:!?)*"); path != "" {
				paths = append(paths, strings.ReplaceAll(path, escapedSpace, " "))
			}
		}
	}
	return paths
}

// withoutCodeSpans drops what lies between two equally long runs of backticks.
func withoutCodeSpans(line string) string {
	var kept []byte
	open, openAt := 0, 0
	for line != "" {
		run := len(line) - len(strings.TrimLeft(line, "`"))
		switch {
		case run == 0:
			run = 1
			kept = append(kept, line[0])
		case open == 0:
			open, openAt = run, len(kept)
		case open == run:
			open, kept = 0, append(kept[:openAt], ' ')
		}
		line = line[run:]
	}
	return string(kept)
}

// cutAsMemory counts only as much as Claude Code loads of a MEMORY.md.
func (d *document) cutAsMemory(text string) {
	end, lines := 0, 0
	for line := range strings.Lines(text) {
		lines++
		if lines > memoryLines {
			break
		}
		end += len(line)
	}
	if end = min(end, memoryBytes); end < len(text) {
		d.loaded = measure(text[:end])
		d.warn(CutOff, "Claude Code loads only the first %d lines or %d KB, so it stops at line %d of %d",
			memoryLines, memoryBytes/1000, d.loaded.Lines, d.Lines)
	}
}

func (d *document) loadedBy(tool Tool) {
	d.AtStart = true
	if !slices.Contains(d.Tools, tool) {
		d.Tools = append(d.Tools, tool)
		slices.Sort(d.Tools)
	}
}

func (d *document) isLoadedBy(tool Tool) bool { return d != nil && slices.Contains(d.Tools, tool) }

// reaches reports whether goal is d, or imported by it at any depth.
func (d *document) reaches(goal *document, seen map[*document]bool) bool {
	if seen[d] {
		return false
	}
	seen[d] = true
	return d == goal || slices.ContainsFunc(d.targets, func(t *document) bool { return t.reaches(goal, seen) })
}

func (d *document) warn(code Code, format string, args ...any) {
	if w := warning(code, format, args...); !slices.Contains(d.Warnings, w) {
		d.Warnings = append(d.Warnings, w)
	}
}
