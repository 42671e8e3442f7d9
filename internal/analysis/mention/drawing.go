package mention

import (
	"strings"
	"unicode/utf8"

	"suspec-review/internal/record/example"
)

// A drawing reads the lines of a drawn directory tree in turn.
type drawing struct {
	root    string // the folder on the line above the branches, with a slash
	folders []branch
}

type branch struct {
	depth int // the column of its fork
	name  string
}

// forks are what a branch is drawn with. The dashes that follow are not counted.
var forks = []string{"├", "└", "┣", "┗", "|--", "`--", "+--", `\--`}

// cutBranch returns the first word after a line's fork, and that fork's column. It reports false for a line that is no branch.
func cutBranch(line string) (b branch, ok bool) {
	for _, fork := range forks {
		if before, after, found := strings.Cut(line, fork); found && strings.Trim(before, "│┃| \t\u00a0") == "" {
			b.name, _, _ = strings.Cut(singleSpaced(strings.TrimLeft(after, "─━- \u00a0")), " ")
			b.depth = utf8.RuneCountInString(before)
			return b, true
		}
	}
	return branch{}, false
}

func isDrawing(lines []example.Line) bool {
	branches := 0
	for _, line := range lines {
		if b, ok := cutBranch(line.Text); ok && b.name != "" {
			branches++
		}
	}
	return branches > 0 && 3*branches >= len(lines)
}

// read returns the name on a line, and the file that it stands for. A folder, or a box in a
// diagram, stands for none. The root may be the repository itself, so it is no part of the path.
func (d *drawing) read(line string) (name string, file Query) {
	b, ok := cutBranch(line)
	if !ok {
		if root, _, _ := strings.Cut(singleSpaced(line), " "); wordsOf(root) != nil {
			d.root, d.folders = pathTerm(strings.TrimSuffix(strings.TrimPrefix(root, "./"), "/")+"/").Text, nil
		}
		return "", Query{}
	}
	for len(d.folders) > 0 && d.folders[len(d.folders)-1].depth >= b.depth {
		d.folders = d.folders[:len(d.folders)-1]
	}
	var path strings.Builder
	for _, folder := range d.folders {
		path.WriteString(strings.TrimSuffix(folder.name, "/") + "/")
	}
	if path.Len() < maxLength {
		d.folders = append(d.folders, b)
	}
	if whole, isFile := pathIn(path.String() + b.name); isFile && !strings.HasSuffix(whole, "/") {
		return b.name, Query{pathTerm(whole), Context{File: d.root}}
	}
	return "", Query{}
}
