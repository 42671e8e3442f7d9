package mention

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"suspec-review/internal/text/glob"
)

// A Condition is something that must stay true of the sources for a note to hold.
// Its text is literal, white space aside. Nothing in it is ever run.
type Condition struct {
	Glob  string
	Lacks bool // no file may have the text; otherwise some file must
	Text  string
}

const maxConditionLength = 1000

// ParseCondition reads "GLOB has TEXT" or "GLOB lacks TEXT".
func ParseCondition(text string) (Condition, error) {
	if len(text) > maxConditionLength {
		return Condition{}, fmt.Errorf("a condition is longer than %d bytes", maxConditionLength)
	}
	words := strings.Fields(text)
	for i := 1; i < len(words)-1; i++ {
		if words[i] != "has" && words[i] != "lacks" {
			continue
		}
		files := strings.Join(words[:i], " ")
		for strings.HasPrefix(files, "./") && !strings.HasPrefix(files, "./ ") {
			files = files[len("./"):]
		}
		if clean := path.Clean(files); !glob.IsValid(files) || path.IsAbs(files) || clean == "." || strings.HasPrefix(clean+"/", "../") {
			return Condition{}, fmt.Errorf("in the condition %q, %q is not a glob inside the workspace", text, files)
		}
		return Condition{Glob: files, Lacks: words[i] == "lacks", Text: strings.Join(words[i+1:], " ")}, nil
	}
	return Condition{}, fmt.Errorf(`%q is not a condition: write "GLOB has TEXT" or "GLOB lacks TEXT"`, text)
}

func (c Condition) String() string {
	if c.Lacks {
		return c.Glob + " lacks " + c.Text
	}
	return c.Glob + " has " + c.Text
}

// Covers reports whether the condition is about a file. Its glob means what it would among a record's paths.
func (c Condition) Covers(file string) bool { return glob.Covers([]string{c.Glob}, file) }

// Prefix returns what the path of every covered file begins with. It is the whole glob if that has no wildcard.
func (c Condition) Prefix() string { return glob.Prefix(c.Glob) }

// Line returns the first line of content on which the text begins, or 0.
func (c Condition) Line(content []byte) int {
	at := bytes.Index(withoutSpace(content), withoutSpace([]byte(c.Text)))
	if at < 0 {
		return 0
	}
	line := 1
	for _, b := range content {
		if b == '\n' {
			line++
		} else if !isBlank(b) {
			if at--; at < 0 {
				break
			}
		}
	}
	return line
}

// isBlank counts NUL, so that plain text is found in a UTF-16 file.
func isBlank(c byte) bool { return c == 0 || isSpace(c) }

func withoutSpace(text []byte) []byte {
	kept := make([]byte, 0, len(text))
	for _, c := range text {
		if !isBlank(c) {
			kept = append(kept, c)
		}
	}
	return kept
}
