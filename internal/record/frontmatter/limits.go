package frontmatter

import (
	"fmt"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

var errTooLarge = fmt.Errorf("the front matter is larger than the limit of %d KiB", MaxSize>>10)

func unclosed(open int, closer string) error {
	return fmt.Errorf("the front matter that opens on line %d has no closing %s", open+1, closer)
}

func (b Block) check(header []outline.Line) error {
	for _, field := range b.Fields {
		if !field.isBlockScalar() && field.depth() > outline.MaxDepth {
			return tooDeep(field.First + 1)
		}
	}
	return b.checkAgreement(header)
}

func tooDeep(line int) error {
	return fmt.Errorf("line %d of the front matter is nested deeper than the limit of %d levels", line, outline.MaxDepth)
}

// depth is the deepest nesting in a value, by brackets or by indentation.
func (f Field) depth() int {
	var deepest, brackets int
	var indents []int
	scan := func(text string) {
		for i := range len(text) {
			switch text[i] {
			case '[', '{':
				brackets++
				deepest = max(deepest, brackets)
			case ']', '}':
				brackets = max(brackets-1, 0)
			}
		}
	}
	if head := trim(f.head); head != "" && head[0] != '[' && head[0] != '{' {
		return 0
	}
	scan(f.head)
	for _, line := range f.more {
		scan(line.Text)
		content := strings.TrimLeft(line.Text, " \t-")
		indent := len(line.Text) - len(content)
		for len(indents) > 0 && indents[len(indents)-1] >= indent {
			indents = indents[:len(indents)-1]
		}
		indents = append(indents, indent)
		deepest = max(deepest, len(indents), strings.Count(line.Text[:indent], "- "))
	}
	return deepest
}
