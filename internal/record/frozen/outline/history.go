package outline

import "strings"

// HistoryHeading opens the section that decisions are appended to.
const HistoryHeading = "## Status history"

// MarkHistory gives the kind History to the prose and headings of each history section,
// and returns the lines that open those sections.
func MarkHistory(lines []Line) (headings []int) {
	inHistory := false
	for i := range lines {
		line := &lines[i]
		if line.Kind == Heading && line.Level <= 2 {
			if inHistory = OpensHistory(*line); inHistory {
				headings = append(headings, i)
			}
		}
		if inHistory && line.Kind != Code && line.Kind != Comment && line.Kind != FrontMatter {
			line.Kind = History
		}
	}
	return headings
}

// OpensHistory reports whether a line is the history's heading, before it is marked.
func OpensHistory(line Line) bool {
	return line.Kind == Heading && line.Level == 2 && strings.EqualFold(strings.TrimSpace(line.Text), HistoryHeading)
}

// InHistory reports whether a marked line is in a history section, given whether the one above it is.
func InHistory(line Line, above bool) bool {
	return line.Kind == History || above && line.Kind != Heading
}

// SectionEnd returns the index past the last line of the section that a heading opens.
func SectionEnd(lines []Line, heading int) int {
	end := heading + 1
	for end < len(lines) && lines[end].Kind != History && (lines[end].Kind != Heading || lines[end].Level > lines[heading].Level) {
		end++
	}
	return end
}
