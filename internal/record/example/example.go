// Package example tells which code a note shows as old or wrong: a "before" or "wrong" block, the
// removed side of a diff, or a name that the note says was removed. Such code is expected to go.
package example

import (
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
)

// A Block is a block of a note, with what its heading, its lead-in or its table says of it.
type Block struct {
	markdown.Block
	label   label
	columns []label // of a table's row
}

// Read puts each of a note's blocks in its context.
func Read(blocks []markdown.Block) []Block {
	read := make([]Block, len(blocks))
	fix := lastFix(blocks)
	var headings []Block // of the sections that are open, outermost first
	var columns []label
	for i, b := range blocks {
		for b.Kind == markdown.Heading && len(headings) > 0 && headings[len(headings)-1].Level >= b.Level {
			headings = headings[:len(headings)-1]
		}
		around := unlabelled
		if len(headings) > 0 {
			around = headings[len(headings)-1].label
		}
		read[i] = Block{Block: b, label: around}
		switch b.Kind {
		case markdown.Heading:
			if own := labelOf(b.Text); own != problem || i < fix { // an open problem shows the code as it is
				read[i].label = own.within(around)
			}
			headings = append(headings, read[i])
		case markdown.Code:
			if i > 0 && blocks[i-1].Kind == markdown.Paragraph {
				read[i].label = leadIn(blocks[i-1].Text).within(around)
			}
		case markdown.TableHead:
			columns = nil
			for cell := range strings.SplitSeq(b.Text, "|") {
				columns = append(columns, labelOf(cell))
			}
		case markdown.TableRow:
			read[i].columns = columns
		default:
		}
	}
	return read
}

// lastFix returns the index of the last heading such as "Solution" that has code below it, or -1.
func lastFix(blocks []markdown.Block) int {
	hasCode := false
	for i, b := range slices.Backward(blocks) {
		if hasCode = hasCode || b.Kind == markdown.Code; hasCode && b.Kind == markdown.Heading && labelOf(b.Text) == solution {
			return i
		}
	}
	return -1
}

// A Line is a line of a code block.
type Line struct {
	Number int    // in the note, counted from 0
	Text   string // without the sign that a diff gives it
	Old    bool
}

// Lines returns the lines of a code block, less the headers of a diff. A comment such as
// "# Before" labels the lines below it, and one that follows code labels that line alone.
func (b Block) Lines() (lines []Line) {
	isDiff, state := b.isDiff(), b.label
	for number, text := range b.CodeLines {
		removed := false
		if isDiff {
			if isDiffHeader(text) {
				continue
			}
			if removed = strings.HasPrefix(text, "-"); removed || strings.HasPrefix(text, "+") {
				text = text[1:]
			}
		}
		code, comment := cutComment(text)
		own := labelOf(comment).within(state)
		if code == "" {
			state = own
		}
		lines = append(lines, Line{number, text, removed || own.showsOldCode() && (!isDiff || b.label == failed)})
	}
	return lines
}

// isDiff also recognises a diff that is fenced as its file's language, or as none.
func (b Block) isDiff() bool {
	if strings.HasPrefix(b.Info, "diff") || b.Info == "patch" {
		return true
	}
	text := "\n" + b.Text
	return strings.Contains(text, "\n@@ ") || strings.Contains(text, "\n-") && strings.Contains(text, "\n+")
}

func isDiffHeader(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return slices.Contains([]string{"---", "+++", "@@", "diff", "index"}, first)
}

// cutComment splits a line where a comment starts, in the languages that notes most often quote.
func cutComment(line string) (code, comment string) {
	if !strings.ContainsAny(line, "/#-←") {
		return strings.TrimSpace(line), ""
	}
	code = " " + line
	for _, marker := range []string{" // ", " # ", " -- ", " /* ", " {/* ", " <!-- ", " <- ", " ← "} {
		if before, after, found := strings.Cut(code, marker); found {
			code, comment = before, after
		}
	}
	return strings.TrimSpace(code), comment
}
