package render

import (
	"iter"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

// Parsing is worse than linear in some of these, so they are checked first.
const (
	maxFormatted = 512 << 10
	maxNesting   = 32
	maxTreeDepth = 2*maxNesting + 8 // A list and its item are a level each.
	maxMarkup    = 8000             // marks between two blank lines
	maxCells     = 50_000

	tooDeep = "it is nested more than 32 levels deep"
)

// tooCostly says why source should not be parsed, or returns "".
func tooCostly(source string) string {
	if len(source) > maxFormatted {
		return "it is larger than 512 KiB"
	}
	markup, columns, cells := 0, 0, 0
	for line := range strings.Lines(source) {
		if strings.TrimSpace(line) == "" {
			markup, columns = 0, 0
			continue
		}
		if opensTooMany(line) {
			return tooDeep
		}
		if strings.Trim(line, "|-:> \t\n") == "" {
			columns = max(columns, strings.Count(line, "|")) // Short rows are filled up to this.
		}
		for _, mark := range []string{"[", "]", "<", "*", "_", "`"} {
			markup += strings.Count(line, mark)
		}
		if cells += columns; markup > maxMarkup || cells > maxCells {
			return "it holds too much markup to format"
		}
	}
	return ""
}

// opensTooMany counts the quote and list markers that begin a line.
func opensTooMany(line string) bool {
	markers := line[:len(line)-len(strings.TrimLeft(line, ">-+*.)0123456789 \t"))]
	depth := strings.Count(markers, ">")
	if strings.Trim(line, "-* \t\n") != "" { // "- - -" is a rule.
		for marker := range strings.FieldsSeq(markers) {
			if strings.ContainsAny(marker[len(marker)-1:], "-+*.)") {
				depth++
			}
		}
	}
	return depth > maxNesting
}

func deeperThan(node ast.Node, depth int) bool {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if depth == 0 || deeperThan(child, depth-1) {
			return true
		}
	}
	return false
}

// leftOut makes sure that formatting hides nothing: it paints each line of the source
// that holds a word which was not shown.
func (t Theme) leftOut(source string, shown wordSet, width int) []string {
	var missing []span
	for line := range strings.Lines(source) {
		if !shown.holdsAll(line) {
			missing = append(missing, span{text: line})
		}
	}
	if missing == nil {
		return nil
	}
	rows := append([]string{""}, t.Wrap("Formatting left out part of these lines:", t.Warn, width, "", "")...)
	return append(rows, wrap([]span{{text: strings.TrimSuffix(joinText(missing), "\n")}}, width, "", "")...)
}

type wordSet map[string]bool

func (s wordSet) add(text string) {
	for word := range words(text) {
		s[word] = true
	}
}

func (s wordSet) holdsAll(text string) bool {
	for word := range words(text) {
		if !s[word] {
			return false
		}
	}
	return true
}

// words ignores case, as the labels of links do.
func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r)
	})
}
