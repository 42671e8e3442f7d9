package contextsize

import (
	"regexp"
)

const (
	// removed may stand before the path of a file that is no longer there, and gone after it.
	removed = `(?:deleted|removed|dropped|retired|renamed|moved|replaced)`
	gone    = `(?:` + removed + `|superseded|merged into|gone)`
	// filler may stand between such a word and a path: quotes, articles, and other paths of a list.
	filler = "(?:[\\s`*_\"'\\[\\],:(]|\\b(?:the|old|legacy|both|and|or|files?|folders?|director(?:y|ies)|scripts?|modules?|PATH)\\b)*"
	// nearby is how many bytes on each side of a path are read.
	nearby = 300
)

var (
	otherPath    = regexp.MustCompile(`[\w.-]+/(?:[\w./-]*[\w/])?`)
	absentBefore = regexp.MustCompile(`(?i)\b(?:` + removed + `|(?:renamed|moved) from|formerly|previously(?: in| at)?|used to (?:be|live)(?: in| at)?|there is no|no longer (?:have|has|use|uses)|` +
		`(?:not|never|n't) (?:re-?)?(?:create|add|restore))` + filler + `$`)
	absentAfter = regexp.MustCompile(`(?i)^` + filler + `(?:(?:which |that )?(?:was|were|is|are|got|ha(?:s|ve)(?: since)? been)\s+(?:\w+\s+)?` + gone +
		`|(?:no longer|do(?:es)? not|do(?:es)?n't)\s+exists?|` + gone + `(?:\s*(?:[).;|]|$)|\s+(?:in|on|since|to|by)\b))`)
	absentHeading = regexp.MustCompile(`(?i)^(?:deleted|removed|retired)(?: files| paths| folders| modules)?:?$`)
)

// saidAbsent reports whether the words around a path say that it is not there.
func saidAbsent(before, after string) bool {
	// The words within another path, as in jobs/removed.go, say nothing.
	before = otherPath.ReplaceAllString(before[max(0, len(before)-nearby):], "PATH")
	after = otherPath.ReplaceAllString(after[:min(len(after), nearby)], "PATH")
	return absentBefore.MatchString(before) || absentAfter.MatchString(after)
}
