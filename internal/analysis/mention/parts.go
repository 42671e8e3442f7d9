package mention

import (
	"iter"
	"strings"
)

// namesIn yields what may be a distinctive name in code: a flag, a path, or a name that is compound or qualified.
func namesIn(text string) iter.Seq[span] {
	isJoiner := func(c byte) bool { return c == '-' || c == '.' || c == '/' }
	return func(yield func(span) bool) {
		for i := 0; i < len(text); i++ {
			from := i
			for i < len(text) && (isWordByte(text[i]) || isJoiner(text[i])) {
				i++
			}
			word := strings.TrimRight(text[from:i], "-./")
			if (isCompound(word) || strings.ContainsAny(word, "-./")) && !yield(span{from, from + len(word)}) {
				return
			}
		}
	}
}

// partsOf returns the distinctive names in a snippet, a quoted line or a command, to be sought if it is not found whole.
// Most words of quoted code and commands are a library's, another program's or a local variable's. Those
// count only where the repository defines them.
func partsOf(text string, quoted bool) (parts []Query) {
	command := isCommand(text)
	add := func(term Term, least Role) {
		if term.Text != "" && len(term.Text) <= maxLength {
			parts = append(parts, Query{term, Context{Part: true, Least: least}})
		}
	}
	for at := range namesIn(text) {
		word, isCalled := text[at.from:at.to], strings.HasPrefix(text[at.to:], "(")
		file, isFile := pathIn(word)
		switch name := nameTerm(word, false); {
		case strings.HasPrefix(word, "--") && isFlagName(word):
			add(flagTerm(word), Assigns)
		case isFile && command:
			add(pathTerm(file), Namesake)
		case command && isFlagName(word) && !isDigit(word[0]) && strings.Contains(word[1:], "-"):
			add(flagTerm(word), Assigns)
		case isFile, strings.Contains(word, "/"), name.Text == "" || !isCompound(memberOf(name.Text)):
		case !quoted && !command, command && isUpperCase(name.Text):
			add(name, Imports)
		case isUpperCase(memberOf(name.Text)):
			add(name, Assigns)
		case isCalled, isCapital(name.Text), command:
			add(name, Defines)
		}
	}
	return parts
}

// isCommand tells a shell's command, or the flags that continue one, from a line of a program.
func isCommand(text string) bool {
	fields := strings.Fields(text)
	for len(fields) > 1 && isAssignment(fields[0]) {
		fields = fields[1:]
	}
	if len(fields) == 0 || strings.HasPrefix(fields[0], "--") {
		return len(fields) > 0
	}
	program := fields[0]
	if len(fields) == 1 || isDefiner(program) || isControl([]byte(program)) || isImport([]byte(program)) || isCapital(program) {
		return false
	}
	return !strings.ContainsAny(program, "=:([{<\"'") && !strings.ContainsAny(fields[1][:1], "=:+*<>!({") && !strings.Contains(strings.ReplaceAll(text, "$(", ""), "(")
}

func isUpperCase(name string) bool { return name == strings.ToUpper(name) }
