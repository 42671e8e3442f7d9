package mention

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"suspec-review/internal/record/cite"
)

// This file decides what to look for, given the text of a code span or a quoted
// line. The zero Term stands for text that is too plain to mean one thing.

// The least number of bytes in the words of a snippet, and of a quoted line.
const (
	leastSnippet = 5
	leastQuote   = 10
)

// spanTerm also returns the name that a snippet calls, since its arguments are often only an example.
func spanTerm(text string) (term, callee Term) {
	if text == "" || len(text) > maxLength || strings.Contains(text, "://") || isHash(text) || hasControl(text) {
		return Term{}, Term{}
	}
	if file, ok := pathIn(text); ok {
		if strings.ContainsAny(file, "*?{<$~") || strings.HasPrefix(file, "/") || wordsOf(file) == nil {
			return Term{}, Term{}
		}
		return Term{Path, file}, Term{}
	}
	head, arguments, called := strings.Cut(withoutReceiver(text), "(")
	if name := nameTerm(head, called && strings.Trim(arguments, ".…) ") == ""); name.Text != "" {
		if !strings.ContainsAny(arguments, "\"'0123456789=") {
			return name, Term{}
		}
		callee = name
	}
	if flag := strings.TrimLeft(text, "-"); strings.HasPrefix(text, "--") && strings.Contains(flag, "-") && !strings.ContainsAny(flag, " =") {
		return literalTerm(flag, 1, 1), Term{} // most programs declare a flag without its dashes
	}
	if isPlainWord(text) {
		return Term{}, Term{}
	}
	return literalTerm(text, 1, leastSnippet-min(1, strings.Count(text, ":"))), callee
}

func quotedTerm(line string) Term {
	line = strings.TrimPrefix(line, "$ ")
	if first, _, _ := strings.Cut(line, " "); isCommentMarker(first) || isStackFrame(line) {
		return Term{}
	}
	for _, marker := range []string{" // ", " # ", " <- ", " ← "} { // a remark that the note's author added
		line, _, _ = strings.Cut(line, marker)
	}
	return literalTerm(strings.TrimRight(line, " ,;{\\"), 2, leastQuote)
}

// isStackFrame reports whether a line points at a line of a file, as a trace or a compiler does. That is a citation.
func isStackFrame(line string) (frame bool) {
	cite.ScanCode(line, func(cite.Ref) { frame = true })
	return frame
}

func literalTerm(text string, leastWords, leastBytes int) Term {
	words, size := 0, 0
	for w := range eachWord(text) {
		words, size = words+1, size+w.to-w.from
	}
	elided := strings.Contains(text, "…") || strings.Contains(text, " ...") || strings.Contains(text, "(...)")
	if words < leastWords || size < leastBytes || elided || hasControl(text) || !strings.ContainsFunc(text, unicode.IsLetter) {
		return Term{}
	}
	return Term{Literal, text}
}

// withoutReceiver turns (*T).Name into T.Name, and drops the keyword of a definition.
func withoutReceiver(text string) string {
	if receiver, rest, ok := strings.Cut(text, ")."); ok && text[0] == '(' {
		return strings.TrimLeft(receiver, "(*") + "." + rest
	}
	if keyword, rest, ok := strings.Cut(text, " "); ok && isDefiner(keyword) {
		return rest
	}
	return text
}

// nameTerm reads Name, Type.name, Type::name, Type#name, $NAME, @Name or Name<T>.
func nameTerm(text string, called bool) Term {
	if open := strings.IndexByte(text, '<'); open > 0 && strings.HasSuffix(text, ">") {
		text = text[:open]
	}
	text = strings.TrimRight(strings.TrimLeft(text, "*&$@."), "?![]")
	for _, separator := range []string{"::", "->", "#"} {
		text = strings.ReplaceAll(text, separator, ".")
	}
	parts := strings.Split(text, ".")
	if slices.ContainsFunc(parts, func(part string) bool { return !isIdentifier(part) }) {
		return Term{}
	}
	last := parts[len(parts)-1]
	switch {
	case len(parts) > 1 && isCompound(last) && !isCapital(parts[len(parts)-2]):
		return Term{Name, last} // a variable or a module goes by other names in other files
	case len(parts) > 1 && len(text) > leastSnippet:
		return Term{Name, strings.Join(parts[max(0, len(parts)-3):], ".")}
	case len(parts) == 1 && (isCompound(last) && len(last) > 3 || (called || isCapital(last)) && len(last) > 4):
		return Term{Name, last}
	}
	return Term{}
}

func isIdentifier(text string) bool { return isPlainWord(text) && !isDigit(text[0]) }

func isPlainWord(text string) bool {
	for i := range len(text) {
		if !isWordByte(text[i]) {
			return false
		}
	}
	return text != ""
}

func isCapital(word string) bool { return 'A' <= word[0] && word[0] <= 'Z' }

// isCompound reports whether a word is made of several, as no word of prose is.
func isCompound(word string) bool {
	inner := strings.Trim(word, "_")
	return strings.ContainsAny(word, "_0123456789") && len(inner) > 2 ||
		len(inner) > 1 && strings.ContainsFunc(inner[1:], unicode.IsUpper) && strings.ContainsFunc(inner, unicode.IsLower)
}

func hasControl(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' })
}

func isHash(text string) bool {
	return len(text) >= 7 && strings.Trim(text, "0123456789abcdef") == "" && strings.ContainsAny(text, "0123456789")
}

// pathIn returns the file or folder that a span names, without its lines or symbol.
func pathIn(text string) (string, bool) {
	file := text
	if end := strings.IndexAny(text, ":#"); end > 0 {
		file = text[:end]
	}
	if strings.ContainsAny(file, " \"'=(@") {
		return "", false
	}
	for _, prefix := range []string{"./", "../", ".../", "…/"} {
		for strings.HasPrefix(file, prefix) {
			file = file[len(prefix):]
		}
	}
	extension := strings.TrimPrefix(path.Ext(file), ".")
	isFile := isExtension(extension) && len(file) > len(extension)+1
	return file, isFile || strings.HasSuffix(file, "/")
}

// isExtension tells config.yaml, which is a file, from config.retries, which is a name.
func isExtension(text string) bool {
	const known = " adoc bash bzl c cc cfg cjs clj conf cpp cs css csv dart erl ex exs go gradle graphql groovy h hcl hpp hs html ini java" +
		" js json jsonc jsonl jsx kt kts lock lua md mdx mjs mk ml mod nix php pl png properties proto ps1 py pyi rb rs rst scala scss sh" +
		" sql svelte svg swift tf tmpl toml ts tsx txt vue xml yaml yml zig zsh "
	return text != "" && strings.Contains(known, " "+text+" ")
}
