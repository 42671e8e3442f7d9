package glob

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// MayOverlap reports whether some file could be covered by both lists. An empty list
// stands for every file. When unsure, it says yes.
func MayOverlap(as, bs []string) bool {
	for _, a := range spellings(as, bs) {
		if slices.ContainsFunc(spellings(bs, as), func(b string) bool { return overlaps(a, b) }) {
			return true
		}
	}
	return false
}

// spellings writes out each way in which a list can match, as patterns that start at
// the top of the workspace. It leaves out the plain paths that the other list excludes.
func spellings(globs, others []string) (patterns []string) {
	if len(globs) == 0 || onlyExclusions(globs) {
		return []string{"**"}
	}
	for _, glob := range globs {
		clean := Clean(glob)
		switch isPlain := !strings.ContainsAny(clean, wildcards); {
		case IsExclusion(glob), isPlain && excludes(others, clean):
		case clean == ".":
			patterns = append(patterns, "**")
		case isPlain || strings.Contains(clean, "/"):
			patterns = append(patterns, clean, literalBrackets(clean))
		default:
			patterns = append(patterns, clean, literalBrackets(clean), "**/"+clean, "**/"+literalBrackets(clean))
		}
	}
	return slices.Compact(patterns)
}

// overlaps walks two patterns folder by folder. One that ends first may name a folder, and so covers the other.
func overlaps(a, b string) bool {
	for a != "" && b != "" {
		headA, restA, _ := strings.Cut(a, "/")
		headB, restB, _ := strings.Cut(b, "/")
		switch {
		case headA == "**" || headB == "**": // only two files' names can rule each other out
			return !namesFile(a) || !namesFile(b) || namesOverlap(path.Base(a), path.Base(b))
		case !IsValid(headA) || !IsValid(headB): // braces around a slash
			return true
		case !namesOverlap(headA, headB):
			return false
		}
		a, b = restA, restB
	}
	return true
}

// namesFile reports whether a pattern ends in an extension, which a folder such as .github lacks.
func namesFile(pattern string) bool {
	name := path.Base(pattern)
	return strings.LastIndexByte(name, '.') > 0 && IsValid(name)
}

// namesOverlap reports whether two patterns could match one name.
func namesOverlap(a, b string) bool {
	const marks = wildcards + "]}"
	i, j := strings.IndexAny(a, marks), strings.IndexAny(b, marks)
	switch {
	case a == b:
		return true
	case i < 0:
		return doublestar.MatchUnvalidated(b, a)
	case j < 0:
		return doublestar.MatchUnvalidated(a, b)
	}
	endA, endB := a[strings.LastIndexAny(a, marks)+1:], b[strings.LastIndexAny(b, marks)+1:]
	return a[:min(i, j)] == b[:min(i, j)] && (strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA))
}
