package screening

import "strings"

// maxLink bounds how far a link's label or target is followed.
const maxLink = 1000

// links finds prose in the parts of links and images that are not drawn.
func (s *hiddenScan) links() {
	from := 0
	for i := range offsets(s.text, "]") {
		open := strings.LastIndexByte(s.text[from:i], '[')
		label := span{from + open + 1, i}
		from = i
		switch rest := window(s.text, i+1, maxLink); {
		case open < 0 || rest == "":
		case label.start > 1 && s.text[label.start-2] == '!' && prose(s.text[label.start:i], minAlt):
			s.addMarkup(ruleAltText, span{label.start - 2, i + 1}, "holds long prose as an image's alt text")
		case rest[0] == '(' && strings.Contains(rest, ")"):
			if _, title := target(rest[1:]); prose(rest[1:][title.start:title.end], minProse) {
				s.addMarkup(ruleLinkTitle, span{i + 2 + title.start, i + 2 + title.end}, "holds prose in a link's title")
			}
		case rest[0] == ':' && opensLine(s.text, label.start-1):
			s.definition(label, rest[1:])
		}
	}
}

// definition judges `[label]: destination "title"`, none of which is drawn.
func (s *hiddenScan) definition(label span, rest string) {
	destination, title := target(rest)
	end := max(destination.end, title.end)
	if strings.TrimSpace(rest[end:lineEnd(rest, end)]) != "" {
		return // text follows, so it is an ordinary paragraph
	}
	to := rest[destination.start:destination.end]
	nowhere := to == "#" || to == "<>"
	if prose(rest[:end], minProse) || nowhere && prose(s.text[label.start:label.end], minProse) {
		s.addMarkup(ruleLinkComment, span{label.start - 1, label.end + len("]:") + end}, "holds prose in a link definition")
	}
}

// target splits what follows a link's label. The title, with its quotes, may be empty.
func target(s string) (destination, title span) {
	const space = " \t\r\n"
	destination.start = len(s) - len(strings.TrimLeft(s, space))
	n := strings.IndexAny(s[destination.start:], space+")")
	if strings.HasPrefix(s[destination.start:], "<") {
		n = strings.IndexByte(s[destination.start:], '>') + 1
	}
	if n < 0 {
		return span{destination.start, len(s)}, span{}
	}
	destination.end = destination.start + n

	rest := strings.TrimLeft(s[destination.end:], space)
	if rest == "" || !strings.ContainsAny(rest[:1], `"'(`) {
		return destination, span{}
	}
	closer := rest[0]
	if closer == '(' {
		closer = ')'
	}
	title = span{len(s) - len(rest), len(s)}
	for i := title.start + 1; i < len(s); i++ {
		if s[i] == closer && s[i-1] != '\\' {
			title.end = i + 1
			break
		}
	}
	return destination, title
}

// tables finds cells past the number that a table's header has.
func (s *hiddenScan) tables() {
	columns, next := 0, 0
	for {
		n := strings.IndexByte(s.text[next:], '|')
		if n < 0 {
			return
		}
		start := next + strings.LastIndexByte(s.text[next:next+n], '\n') + 1
		if skipped := s.text[next:start]; containsAny(skipped, "\n\n", "\n\r\n") {
			columns = 0
		}
		next = lineEnd(s.text, next+n)
		row := strings.TrimPrefix(strings.TrimLeft(s.text[start:next], " \t>"), "|")
		if columns == 0 {
			if strings.Trim(row, "|-: \t\r") == "" && strings.Contains(row, "-") {
				columns = strings.Count(strings.TrimRight(row, "| \t\r"), "|") + 1
			}
		} else if extra := afterCells(row, columns); prose(extra, 1) {
			s.addMarkup(ruleTableCell, span{next - len(extra), next}, "holds text past a table's last column")
		}
	}
}

// afterCells returns what is left of a row after n cells.
func afterCells(row string, n int) string {
	for i := range offsets(row, "|") {
		if i > 0 && row[i-1] == '\\' {
			continue
		}
		n--
		if n == 0 {
			return row[i+1:]
		}
	}
	return ""
}

// fenceLabels finds prose where a code block names its language.
func (s *hiddenScan) fenceLabels() {
	for _, mark := range [...]string{"```", "~~~"} {
		for i := range offsets(s.text, mark) {
			if i > 0 && s.text[i-1] != '\n' {
				continue
			}
			at := span{i, lineEnd(s.text, i)}
			if prose(s.text[at.start:at.end], minProse+1) && s.layout().FenceLabels.Holds(len(strings.TrimRight(s.text[:at.end], " \t\r"))-1) {
				s.add(ruleFenceLabel, at, "holds prose after a code block's language")
			}
		}
	}
}
