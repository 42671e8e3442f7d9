package model

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/meaning"
	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// unproven says why an approval does not vouch for what agents would get, although it has the record's hash.
// That can happen in version 2, whose hash forgives some edits that change a lesson.
func (d *Document) unproven(approval *Decision) string {
	if !d.Matches(approval) {
		return ""
	}
	if approval.Version == 2 && escapesMatter(d.Note) {
		return "a backslash in it changes what agents get, and its version 2 approval cannot show that the reviewer saw it; re-verify it"
	}
	for _, name := range lesson.Unfound(d.Note, approval.choice()) {
		// Version 2 kept the name of a section that had gone before the text was approved again.
		carried := func(earlier Decision) bool {
			return earlier.Record != approval.Record && slices.Contains(earlier.Omitted, name)
		}
		if approval.Version > 2 || !slices.ContainsFunc(d.History, carried) {
			return fmt.Sprintf("the section %q was ticked out, and cannot be found", name)
		}
	}
	return ""
}

// forgivenEscape matches the backslashes that version 2's hash takes for needless.
var forgivenEscape = regexp.MustCompile(`\\([!"#$%&'()+,\-./:;=>?@\]^{}~])`)

// escapesMatter reports whether agents would get other words without those backslashes, as when one spoils a comment.
func escapesMatter(n *note.Note) bool {
	if !strings.Contains(n.Text, `\`) {
		return false
	}
	typed := strings.Join(note.TypedLines(n), "\n")
	unescaped := forgivenEscape.ReplaceAllString(typed, "$1")
	told := func(text string) []byte { return meaning.Letters(nil, markdown.Write(markdown.Parse(text))) }
	return unescaped != typed && !bytes.Equal(told(typed), told(unescaped))
}
