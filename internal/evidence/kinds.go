package evidence

import "suspec-review/internal/evidence/approval"

// WatchKind is a sort of thing that an approval can watch.
type WatchKind = approval.Kind

// The kinds, for the packages that show them.
const (
	WatchLines     = approval.Lines
	WatchFile      = approval.File
	WatchExistence = approval.Existence
	WatchMention   = approval.Mention
	WatchAbsence   = approval.Absence
	WatchCondition = approval.Condition
)
