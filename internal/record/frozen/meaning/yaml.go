package meaning

import "strings"

// unfoldYAML joins each value that runs over several lines, but for the lines of a literal block.
func unfoldYAML(code []string) []string {
	var lines [][]string
	literal := -1 // the indentation of the key whose literal block is open
	folded := -1  // and that of the key whose folded block is
	canRunOn := false
	for _, line := range code {
		text := strings.TrimSpace(line)
		indent := len(line) - len(unindent(line))
		switch {
		case text == "":
		case literal >= 0 && indent > literal:
			lines = append(lines, []string{line})
		case folded >= 0 && indent > folded:
			lines[len(lines)-1] = append(lines[len(lines)-1], text)
		case canRunOn && !opensYAMLLine(text):
			lines[len(lines)-1] = append(lines[len(lines)-1], text)
			canRunOn = !strings.Contains(text, " #")
		default:
			lines, literal, folded = append(lines, []string{line}), -1, -1
			if head := strings.TrimRight(text, "+-"); strings.HasSuffix(head, " |") {
				literal = indent
			} else if strings.HasSuffix(head, " >") {
				folded = indent
			}
			canRunOn = literal < 0 && folded < 0 && !strings.Contains(" "+text, " #")
		}
	}
	joined := make([]string, len(lines))
	for i, parts := range lines {
		joined[i] = strings.Join(parts, " ")
	}
	return joined
}

func opensYAMLLine(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return first == "-" || first == "---" || first[0] == '#' || strings.HasSuffix(first, ":")
}

// appendYAML ignores the kind of quotes, the spaces round brackets and commas, and a list's last comma.
func appendYAML(out []byte, line string) []byte {
	const brackets = "[]{},"
	start := len(out)
	for _, c := range appendWords(nil, line) {
		last := byte('[')
		if len(out) > start {
			last = out[len(out)-1]
		}
		switch {
		case c == ' ' && strings.IndexByte(brackets, last) >= 0:
		case c == '\'':
			out = append(out, '"')
		case last == ' ' && strings.IndexByte(brackets, c) >= 0, last == ',' && (c == ']' || c == '}'):
			out[len(out)-1] = c
		default:
			out = append(out, c)
		}
	}
	return out
}
