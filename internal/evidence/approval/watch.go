package approval

import "suspec-review/internal/analysis/anchor"

// Kind is a sort of thing that an approval can watch.
type Kind string

// The kinds.
const (
	Lines     Kind = "lines"     // cited lines, or a definition
	File      Kind = "file"      // any change to a file
	Existence Kind = "existence" // a cited file, for its deletion and for the mentions in it
	Mention   Kind = "mention"   // a mention that is in the sources
	Absence   Kind = "absence"   // a mention that is not, in case it appears
	Condition Kind = "condition"
)

// Watch is one thing that an approval watches, or would if it were not dropped.
type Watch struct {
	Kind Kind
	// Name is what [model.Request.Unwatch] and Watch take for it.
	Name  string
	Place anchor.Place // it has no path for an absence or a condition
	// Detail says in a few words what raises a conflict, such as "any change".
	Detail string
	// Lines counts the lines of a rare mention that are watched for any change, and Files the files that they are in.
	Lines, Files int
	Dropped      bool
}
