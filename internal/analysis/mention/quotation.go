package mention

import (
	"slices"
	"strings"

	"suspec-review/internal/record/example"
)

// withoutComments returns the code of each line, less comments, docstrings and the remarks that a note's author adds.
func withoutComments(lines []example.Line) []string {
	var block source
	for _, line := range lines {
		block.content = append(append(block.content, line.Text...), '\n')
	}
	code, start := make([]string, len(lines)), 0
	for i, line := range lines {
		text := line.Text
		if last := len(strings.TrimRight(text, " \t")) - 1; last >= 0 {
			if e := block.enclosureAt(start + last); e.isComment {
				text = strings.TrimRight(text[:max(0, e.from-start)], `#/*<!-"' `+"\t")
			}
		}
		for _, arrow := range []string{" <- ", " ← "} {
			text, _, _ = strings.Cut(text, arrow)
		}
		code[i], start = singleSpaced(text), start+len(line.Text)+1
	}
	return code
}

// markIncidental picks out the lines of a long quotation that the note is not about. Some line of
// a whole function changes with almost any work on it, and the note is no less true for that.
func markIncidental(mentions []entry) {
	const mostInShort = 6 // lines
	lines, named := map[int]int{}, map[string]bool{}
	for _, m := range mentions {
		if m.isQuotedLine() && !m.Example {
			lines[m.Block]++
		} else if !m.Quoted() && !m.Example && m.Kind == Name {
			named[memberOf(m.Text)] = true
		}
	}
	for i, m := range mentions {
		mentions[i].Incidental = m.isQuotedLine() && lines[m.Block] > mostInShort && !saysMuch(m.Text, named)
	}
}

// saysMuch reports whether a line holds a name that the note's prose has too, or gives something a number or a truth value.
func saysMuch(line string, named map[string]bool) bool {
	first, _, _ := strings.Cut(line, " ")
	if isImport([]byte(first)) {
		return false
	}
	code := source{content: []byte(line)}
	return slices.ContainsFunc(wordsOf(line), func(w span) bool {
		word, before := line[w.from:w.to], strings.TrimRight(line[:w.from], " -(")
		isSetting := isConstant(word) && word != "0" && word != "1" && before != "" && strings.ContainsAny(before[len(before)-1:], "=:<>") && !strings.HasSuffix(before, "[:")
		return (named[word] || isSetting) && !code.enclosureAt(w.from).isString()
	})
}
