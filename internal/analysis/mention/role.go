package mention

import (
	"bytes"
	"strings"
)

// Role is what a line does with a name. Later ones say more about it.
type Role uint8

// The roles. A match in either of the first two is weak.
const (
	Namesake Role = iota // a word that only happens to end a qualified name
	Comments             // a comment, or a sentence in a string
	Imports
	Uses
	Assigns // a key, a field or a variable that is given a value, or a flag that is declared
	Defines
)

// roleOf returns the role of a match that starts at an offset, given where its pivot is.
func (p *pattern) roleOf(s *source, start int, word span) Role {
	around := s.enclosureAt(start)
	switch {
	case around.isComment, around.isString() && p.Kind == Name && isSentence(s.content, around.span, word):
		return Comments
	case p.Kind == Task, p.Kind == Value, around.isString() && p.declaredBy(s.content[around.from:around.to]):
		return Assigns
	case p.isPhrase():
		return Uses
	case p.Kind == Name:
		word.from = start
	}
	return roleInCode(s.content, word)
}

// declaredBy reports whether a string is the pattern's flag or subcommand, as a parser of arguments is given it.
func (p *pattern) declaredBy(text []byte) bool {
	return p.Kind == Literal && isFlagName(p.Text) && (string(text) == p.Text || bytes.HasPrefix(text, []byte("-")))
}

// reach is how far from a word its line is read, in bytes.
const reach = 160

// roleInCode goes by a few habits that most languages share.
func roleInCode(content []byte, word span) Role {
	line := lineAround(content, word, reach)
	before, after := bytes.TrimSpace(content[line.from:word.from]), bytes.TrimSpace(content[word.to:line.to])
	first, _, _ := bytes.Cut(before, []byte(" "))
	last := bytes.TrimSuffix(before, []byte(` "`)) // as in: variable "name" {
	last = last[bytes.LastIndexByte(last, ' ')+1:]
	opensBody := len(after) > 1 && after[0] == '(' && after[len(after)-1] == '{' && !bytes.Contains(after, []byte("=>"))
	switch {
	case isImport(first):
		return Imports
	case isControl(first):
		return Uses
	case bytes.HasPrefix(after, []byte("(")) && definesMember(before):
		return Defines
	case isReference(content, word):
		return Uses
	case string(first) == "func" && bytes.HasSuffix(last, []byte(")")) && bytes.HasPrefix(after, []byte("(")): // a method in Go
		return Defines
	case isDefiner(string(last)), opensBody && len(before) > 0 && !bytes.ContainsAny(before, "=(.,"):
		return Defines
	case declares(before, after):
		return Assigns
	}
	return Uses
}

// definesMember reports whether a line opens the definition of a method outside its type, as "fun Cart." and "def self." do.
func definesMember(before []byte) bool {
	space := bytes.LastIndexByte(before, ' ')
	return space > 0 && bytes.HasSuffix(before, []byte(".")) && isDefiner(lastWord(before[:space])) && isWordByte(before[space-1])
}

// declares reports, from the rest of its line, that a word is given a value or a type.
func declares(before, after []byte) bool {
	opensWith := func(text string) bool { return bytes.HasPrefix(after, []byte(text)) }
	switch {
	case opensWith(`":`), opensWith("= "), opensWith(":= "):
		return true
	case bytes.HasPrefix(before, []byte("-")) && opensWith(")"): // a flag in a shell's case
		return true
	case len(bytes.Trim(before, `"'- `)) == 0: // a key, a field and its type, or a member of a list of names
		after = bytes.TrimLeft(after, `"'? `)
		return len(after) > 0 && (after[0] == ':' || after[0] == '=' && !opensWith("={") || len(before) == 0 && (isWordByte(after[0]) || after[0] == '*' || string(after) == ","))
	}
	// A type and a method or a field, as C and Java have them.
	last := before[len(before)-1]
	return (isWordByte(last) || last == '>' || last == '*') && !bytes.ContainsAny(before, "=(\"") && (opensWith("(") || opensWith(";") || opensWith("{"))
}

// mayDefine rules out most matches from the bytes beside them, so that a scan need not read their lines.
func (p *pattern) mayDefine(content []byte, word span) bool {
	if p.Kind != Name {
		return !p.isPhrase() || isFlagName(p.Text)
	}
	return !isReference(content, word) || word.to < len(content) && content[word.to] == '('
}

// isReference reports, from one byte, that a word is a member, a variable or an argument, and so is only used.
func isReference(content []byte, word span) bool {
	return word.from > 0 && strings.IndexByte(`.>:$(\`, content[word.from-1]) >= 0
}

func isImport(word []byte) bool {
	switch string(word) {
	case "import", "from", "use", "using", "#include":
		return true
	}
	return false
}

func isControl(word []byte) bool {
	switch string(word) {
	case "return", "if", "elif", "else", "for", "while", "with", "switch", "case", "await", "new", "throw", "raise", "assert":
		return true
	}
	return false
}

func isDefiner(word string) bool {
	switch word {
	case "func", "fun", "fn", "def", "defp", "function", "class", "type", "struct", "enum", "interface", "trait", "object", "module",
		"record", "const", "val", "var", "let", "message", "typealias", "variable", "#define":
		return true
	}
	return false
}
