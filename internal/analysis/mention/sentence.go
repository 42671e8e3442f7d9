package mention

import (
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
)

// This file reads what the few words beside a name say of it: which file it is in, and what its value is.

// fileBeside returns the file that a sentence puts a span's name in, or "".
func fileBeside(b markdown.Block, i int) string {
	const (
		filler = " a an the function method class constant variable field helper type struct interface enum hook component module macro test "
		is     = " is lives defined declared implemented located found exported "
		in     = " in inside from at "
		has    = " s defines declares has exports contains provides implements "
	)
	before, after := linkWords(b.Between(i)), linkWords(b.Between(i+1))
	inNext := allAmong(after, filler+is+in) && !allAmong(after, filler+is) || strings.TrimSpace(b.Between(i+1)) == "("
	if next := fileIn(b, i+1); next != "" && inNext {
		return next
	} else if allAmong(before, filler+has) && !allAmong(before, filler) {
		return fileIn(b, i-1)
	}
	return ""
}

// fileIn returns the source file that a span names, or "".
func fileIn(b markdown.Block, i int) string {
	if i < 0 || i >= len(b.Spans) || b.Spans[i].Kind != markdown.CodeSpan {
		return ""
	}
	if file, ok := pathIn(b.Spans[i].Value); ok && !strings.HasSuffix(file, "/") && !IsDocument(file) {
		return pathTerm(file).Text
	}
	return ""
}

// valueBeside returns a span's name with the value that its sentence or its table's row gives it, or the zero Term.
func valueBeside(b markdown.Block, i int, name Term) Term {
	const links = " is are defaults default value set to of at equals stays stay must be now currently capped limited by which "
	after := b.Between(i + 1)
	value := ""
	if digit := strings.IndexAny(after, "0123456789"); digit >= 0 {
		value, _, _ = strings.Cut(after[digit:], " ")
		after, value = after[:digit], strings.TrimRight(value, ".,;:)*")
	} else if i+1 < len(b.Spans) && b.Spans[i+1].Kind == markdown.CodeSpan {
		value = singleSpaced(b.Spans[i+1].Value)
	}
	words := linkWords(after)
	linked := len(words) > 0 || isConstant(value) && slices.Contains([]string{"=", ":", "(", "|"}, strings.Trim(after, "* "))
	if !linked || !allAmong(words, links) || !name.IsName() || name.Kind == Task || len(value) > maxLength/2 || hasControl(value) {
		return Term{}
	}
	return valueTerm(memberOf(name.Text) + " = " + value)
}

// linkWords returns the words of a short stretch of prose. The end of a sentence or a cell counts as a word, which links nothing.
func linkWords(prose string) []string {
	const longest = 60
	if len(prose) > longest {
		return []string{"."}
	}
	if strings.Trim(prose, "* ") == "|" {
		return nil
	}
	return strings.FieldsFunc(strings.ToLower(prose), func(r rune) bool { return strings.ContainsRune(" *_(:=,'’", r) })
}

func allAmong(words []string, list string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(list, " "+word+" ") })
}
