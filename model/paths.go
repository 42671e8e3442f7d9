package model

import "suspec-review/internal/text/glob"

// Everywhere is the glob for the whole repository.
const Everywhere = "**"

// AppliesTo reports whether the record is scoped to a file, given relative to the workspace.
func (r *Record) AppliesTo(file string) bool {
	return Matches(r.Paths, file) && !Matches(r.Excludes, file)
}

// Matches reports whether a list of globs covers a file. A folder covers all that is
// in it, and a glob with no slash, such as *.sql, matches at any depth. A glob that
// starts with ! excludes, wherever it stands; a list of only those covers all other files.
func Matches(globs []string, file string) bool { return glob.Covers(globs, file) }
