// Package note reads what a Markdown note says: its title, claim, origin, scope
// and references, in either Suspec dialect or in no dialect at all. It knows
// nothing of decisions, except that the history is no part of what a note says.
package note

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
)

// HistoryHeading opens the section that decisions are appended to.
const HistoryHeading = outline.HistoryHeading

// maxStrayNULs is how many NUL bytes a text may hold and not count as binary. Screening flags each.
const maxStrayNULs = 3

// Note is a parsed file.
type Note struct {
	Text   string
	Lines  []outline.Line
	Front  frontmatter.Block // the YAML header, if the file opens with one
	Closer string            // the line that would end a fence or comment left open at the end
	// Headers holds Front, any other header at the top of the file, and last the key
	// block. Their lines are of the kind FrontMatter.
	Headers []frontmatter.Block

	keyBlock frontmatter.Block
	flowed   []outline.Line // Lines, unwrapped
	sections []section
	history  []int // the history headings' lines
}

type section struct {
	name        string // without numbering or emphasis
	first, last int    // the lines below the heading; last is excluded
}

func (s section) is(name string) bool {
	return len(s.name) == len(name) && strings.EqualFold(s.name, name)
}

func (s section) holds(line int) bool { return s.first <= line && line < s.last }

// Parse reads a note. Its errors are sentences about the file, without its name.
func Parse(text string) (*Note, error) {
	if err := checkEncoding(text); err != nil {
		return nil, err
	}
	n := &Note{Text: text, Lines: outline.Split(text)}
	if err := n.readHeaders(); err != nil {
		return nil, err
	}
	n.findSections()
	n.flowed = outline.Unwrap(n.Lines)
	return n, nil
}

func checkEncoding(text string) error {
	const advice = "; save it as UTF-8"
	nul := strings.IndexByte(text, 0)
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"),
		nul >= 0 && nul < 2 && len(text) > 3 && text[nul+2] == 0 && text[1-nul] != 0:
		return errors.New("the file is encoded as UTF-16" + advice)
	case nul >= 0 && (strings.Count(text, "\x00") > maxStrayNULs || !utf8.ValidString(text)):
		return errors.New("the file is binary: it holds NUL bytes")
	case !utf8.ValidString(text):
		line := 1 + strings.Count(text[:invalidOffset(text)], "\n")
		return fmt.Errorf("line %d is not UTF-8, but probably Latin-1 or Windows-1252%s", line, advice)
	case strings.Contains(text, "\r") && strings.Count(text, "\r")-strings.Count(text, "\r\n") > strings.Count(text, "\n"):
		return errors.New("the lines end in CR alone; save the file with LF or CRLF line ends")
	}
	return nil
}

func invalidOffset(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			return i
		}
	}
	return 0
}

func (n *Note) findSections() {
	n.sections = make([]section, 0, 8)
	open := make([]int, 0, 6) // indexes into n.sections, outermost first
	inHistory := false
	for i := range n.Lines {
		line := &n.Lines[i]
		if line.Kind == outline.Heading && (!inHistory || line.Level <= 2) {
			inHistory = outline.OpensHistory(*line)
			for len(open) > 0 && (inHistory || n.Lines[n.sections[open[len(open)-1]].first-1].Level >= line.Level) {
				n.sections[open[len(open)-1]].last = i
				open = open[:len(open)-1]
			}
			if inHistory {
				n.history = append(n.history, i)
			} else {
				open = append(open, len(n.sections))
				name := strings.Trim(strings.ReplaceAll(line.Title(), "\u00a0", " "), "0123456789.*_: ")
				n.sections = append(n.sections, section{name: name, first: i + 1, last: len(n.Lines)})
			}
		}
		if inHistory && line.Kind != outline.Code && line.Kind != outline.Comment && line.Kind != outline.FrontMatter {
			line.Kind = outline.History
		}
	}
}

// HistoryEnd returns the index of the last line with text in the last history
// section, or -1 if the note has no such section.
func (n *Note) HistoryEnd() int {
	if len(n.history) == 0 {
		return -1
	}
	end := n.history[len(n.history)-1]
	for i := end; i < len(n.Lines) && n.Lines[i].Kind != outline.Heading; i++ {
		if strings.TrimSpace(n.Lines[i].Text) != "" {
			end = i
		}
	}
	return end
}

// IsHistoryHeading reports whether line i opens a history section.
func (n *Note) IsHistoryHeading(i int) bool {
	_, found := slices.BinarySearch(n.history, i)
	return found
}

// section returns the first section that has one of the names, tried in order.
func (n *Note) section(names ...string) (section, bool) {
	for _, name := range names {
		for _, s := range n.sections {
			if s.is(name) {
				return s, true
			}
		}
	}
	return section{}, false
}

// sectionText returns a section's Markdown, unwrapped, less comments and placeholders.
func (n *Note) sectionText(names ...string) string {
	s, _ := n.section(names...)
	return textOf(n.flowed[s.first:s.last])
}

func textOf(lines []outline.Line) string {
	var kept []string
	for _, line := range lines {
		if line.Kind == outline.Prose && outline.IsRule(line.Text) {
			break // what follows a rule is a footer
		}
		isHidden := line.Kind == outline.Comment || line.Kind == outline.FrontMatter || line.Kind == outline.Joined
		if !isHidden && (line.Kind == outline.Code || !Unfilled(outline.Content(line.Text))) {
			kept = append(kept, line.Text)
		}
	}
	return filled(strings.TrimSpace(strings.Join(kept, "\n")))
}

// Body returns the note's Markdown without its headers and history.
func (n *Note) Body() string {
	var b strings.Builder
	b.Grow(len(n.Text))
	for _, line := range n.outsideHistory {
		if line.Kind != outline.FrontMatter {
			b.WriteString(line.Text)
			b.WriteByte('\n')
		}
	}
	return strings.Trim(b.String(), "\n")
}

// BodyLines yields the lines of Body, the empty ones around it, and those of any header
// that decisions do not edit. Stored digests are taken over it, so it is frozen.
func (n *Note) BodyLines(yield func(string) bool) {
	for i, line := range n.outsideHistory {
		if !n.Front.Holds(i) && !n.keyBlock.Holds(i) && !yield(line.Text) {
			return
		}
	}
}

func (n *Note) outsideHistory(yield func(int, outline.Line) bool) {
	inHistory := false
	for i, line := range n.Lines {
		inHistory = line.Kind == outline.History || inHistory && line.Kind != outline.Heading
		if !inHistory && !yield(i, line) {
			return
		}
	}
}
