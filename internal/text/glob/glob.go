// Package glob holds the one meaning of a glob, for a record's paths, a condition, a pair
// of records and the filter. Paths are relative to the workspace, and have slashes.
//
// A folder covers all that is in it. A pattern with no slash, such as *.sql, matches at any
// depth. Square brackets also stand for themselves, as in the route folder app/[id]/. In a
// list, a glob that starts with ! excludes.
package glob

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const wildcards = `*?[{\`

// Covers reports whether a list of globs covers a file. An exclusion holds wherever
// it stands, and a list of only exclusions covers all other files.
func Covers(globs []string, file string) bool {
	included := slices.ContainsFunc(globs, func(glob string) bool { return !IsExclusion(glob) && Matches(glob, file) })
	return (included || onlyExclusions(globs)) && !excludes(globs, file)
}

// ReachesInto reports whether a list names something inside a folder, and does not exclude the folder.
func ReachesInto(globs []string, folder string) bool {
	return !excludes(globs, folder) && slices.ContainsFunc(globs, func(glob string) bool {
		return folder == "." || strings.HasPrefix(strings.ReplaceAll(Clean(glob), `\`, ""), folder+"/")
	})
}

// IsExclusion reports whether a glob takes files out of its list.
func IsExclusion(glob string) bool { return strings.HasPrefix(glob, "!") }

func excludes(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return IsExclusion(glob) && Matches(glob[1:], file) })
}

func onlyExclusions(globs []string) bool {
	return len(globs) > 0 && !slices.ContainsFunc(globs, func(glob string) bool { return !IsExclusion(glob) })
}

// Matches reports whether one glob covers a file.
func Matches(glob, file string) bool {
	glob = Clean(glob)
	return matchesAsWritten(glob, file) || strings.Contains(file, "[") && matchesAsWritten(literalBrackets(glob), file)
}

func matchesAsWritten(glob, file string) bool {
	wildcard := strings.IndexAny(glob, wildcards)
	switch {
	case glob == "." || glob == file || len(file) > len(glob) && file[len(glob)] == '/' && strings.HasPrefix(file, glob):
		return true
	case wildcard < 0 || hasTooManyChoices(glob):
		return false
	case !strings.Contains(glob, "/") && doublestar.MatchUnvalidated(glob, path.Base(file)):
		return true
	case !strings.HasPrefix(file+"/", glob[:wildcard]): // spares most globs the match
		return false
	}
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

// literalBrackets escapes the brackets of a glob that escapes nothing itself.
func literalBrackets(glob string) string {
	if strings.Contains(glob, `\`) {
		return glob
	}
	return strings.ReplaceAll(strings.ReplaceAll(glob, "[", `\[`), "]", `\]`)
}

// hasTooManyChoices guards against a record whose braces multiply the work of a match.
func hasTooManyChoices(glob string) bool {
	const most = 4096
	choices := 1
	for _, group, ok := strings.Cut(glob, "{"); ok && choices <= most; _, group, ok = strings.Cut(group, "{") {
		own, _, _ := strings.Cut(group, "}")
		choices *= 1 + strings.Count(own, ",")
	}
	return choices > most
}

// Clean drops the ./ or / that may open a glob, and the slash that may end it.
func Clean(glob string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), "/")
}

// Prefix returns what every path that a glob covers begins with, but for a folder's last
// slash. It is the whole glob if that has no wildcard.
func Prefix(glob string) string {
	switch wildcard := strings.IndexAny(glob, wildcards); {
	case IsExclusion(glob):
		return ""
	case wildcard < 0:
		return glob
	case strings.Contains(Clean(glob), "/"):
		return strings.TrimSuffix(glob[:wildcard], "/")
	}
	return ""
}

// Escape returns a glob for exactly one path. A comma becomes ?, since commas part the globs of a list.
func Escape(file string) string {
	if !strings.ContainsAny(file, "[]{}*?,") {
		return file
	}
	return strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "*", `\*`, "?", `\?`, ",", "?").Replace(file)
}

// Split cuts a list at its commas, but not at those inside braces.
func Split(list string) []string {
	var globs []string
	depth, start := 0, 0
	for i, c := range list + "," {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && (depth <= 0 || i == len(list)):
			if glob := strings.TrimSpace(list[start:i]); glob != "" {
				globs = append(globs, glob)
			}
			start = i + 1
		}
	}
	return globs
}

// IsValid reports whether a glob is well formed.
func IsValid(glob string) bool {
	return strings.TrimSpace(glob) != "" && doublestar.ValidatePattern(glob) && !hasTooManyChoices(glob)
}
