package meaning

import (
	"slices"
	"strconv"
	"strings"
)

// Key is one key of a note's header.
type Key struct {
	Name string
	// Values holds the items of a list or a mapping, or a scalar's one value, as they are read.
	Values []string
	IsList bool
	// Typed is the key's lines as they stand in the file, comments included.
	Typed string
}

// Header appends the reduced form of a header to out: a line for each key, in order
// of name. comments are the header's lines that belong to no key.
func Header(out []byte, keys []Key, comments string) []byte {
	keys = slices.Clone(keys)
	slices.SortStableFunc(keys, func(a, b Key) int { return strings.Compare(a.Name, b.Name) })
	for _, key := range keys {
		out = append(strconv.AppendQuoteToASCII(out, key.Name), ':')
		if key.IsList {
			out = append(out, " list"...)
		}
		for _, value := range key.Values {
			// An item that is itself a mapping or a list is read with its quotes and spacing.
			if key.IsList && (strings.Contains(value, ": ") || strings.HasPrefix(value, "[")) {
				value = string(appendYAML(nil, value))
			}
			out = strconv.AppendQuoteToASCII(append(out, ' '), string(appendWords(nil, value)))
		}
		// The letters as typed cover what is not read as a value, such as a comment.
		out = append(Letters(append(out, ' '), key.Typed), '\n')
	}
	if letters := Letters(nil, comments); len(letters) > 0 {
		out = append(append(append(out, "# "...), letters...), '\n')
	}
	return out
}

// Letters appends text to out without its spaces and ASCII punctuation, which is all that formatters change.
func Letters(out []byte, text string) []byte {
	for _, c := range []byte(text) {
		if !isSpace(c) && c != '\r' && !isPunctuation(c) {
			out = append(out, c)
		}
	}
	return out
}
