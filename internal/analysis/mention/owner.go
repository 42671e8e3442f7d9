package mention

import (
	"bytes"
	"slices"
	"strings"
)

// This file tells a member of Owner.member, or a nested key, from a namesake in the same file.

// An owner is the part of a qualified name that comes before its member, with its bodies in one file.
type owner struct {
	name   string
	bodies []span // in order, and apart
}

// ownerIn also looks for the type that a variable is named after: Engine for engine.
func ownerIn(content []byte, name string) owner {
	o := owner{name: name}
	for _, spelling := range slices.Compact([]string{name, strings.ToUpper(name[:1]) + name[1:]}) {
		for at := indexWord(content, spelling, 0); at >= 0; {
			next := at + len(spelling)
			if end := bodyEnd(content, span{at, next}); end > next {
				o.bodies, next = append(o.bodies, span{at, end}), end
			}
			at = indexWord(content, spelling, next)
		}
	}
	return o
}

// owns reports whether a member follows its owner, or stands in the owner's body and is no other object's.
func (o owner) owns(content []byte, member span) bool {
	before := content[lineAround(content, member, reach).from:member.from]
	previous := lastWord(before)
	switch {
	case strings.EqualFold(strings.ReplaceAll(previous, "_", ""), strings.ReplaceAll(o.name, "_", "")), strings.Contains(o.name, "-") && strings.HasSuffix(o.name, "-"+previous):
		return true
	case bytes.HasSuffix(before, []byte(".")) && previous != "self" && previous != "this":
		return false
	}
	return slices.ContainsFunc(o.bodies, func(body span) bool { return body.from < member.from && member.from < body.to })
}

func lastWord(text []byte) string {
	end := len(text)
	for end > 0 && !isWordByte(text[end-1]) {
		end--
	}
	start := end
	for start > 0 && isWordByte(text[start-1]) {
		start--
	}
	return string(text[start:end])
}

// bodyEnd returns where the body that a word opens ends, or 0 if the word is only used there.
func bodyEnd(content []byte, word span) int {
	line := lineAround(content, word, reach)
	before := bytes.TrimSpace(content[line.from:word.from])
	first, _, _ := bytes.Cut(before, []byte(" "))
	isReceiver := string(first) == "func" && !bytes.ContainsRune(before, ')') && bytes.HasPrefix(before, []byte("func ("))
	switch {
	case string(first) == "package", string(first) == "namespace":
		return len(content)
	case bytes.HasPrefix(before, []byte("[")) && bytes.HasPrefix(content[word.to:], []byte("]")): // a section of a TOML or INI file
		return indexFrom(content, "\n[", word.to)
	case bytes.HasPrefix(content[word.to:], []byte(".")), bytes.ContainsAny(before, "(=") && !isReceiver,
		isImport(first), isControl(first), len(before) > 0 && opensComment(content[line.from+indentOf(content[line.from:]):line.to], true):
		return 0
	}
	return blockEnd(content, line.from)
}

// blockEnd returns the end of a line and of all that is indented under it. What only
// opens, continues or labels a block may stand at the line's own depth.
func blockEnd(content []byte, lineStart int) int {
	depth, end := indentOf(content[lineStart:]), lineStart
	for line := range bytes.Lines(content[lineStart:]) {
		text := bytes.TrimSpace(line)
		if end > lineStart && len(text) > 0 && indentOf(line) <= depth && strings.IndexByte("{)#/", text[0]) < 0 &&
			!slices.Contains([]string{"public:", "protected:", "private:"}, string(text)) {
			break
		}
		end += len(line)
	}
	return end
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }
