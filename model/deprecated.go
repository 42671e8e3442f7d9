package model

import "reflect"

// Grounds is the released name of [ApprovalEvidence].
//
// Deprecated: use ApprovalEvidence.
type Grounds = ApprovalEvidence

// upgraded moves what a caller put in a deprecated field to its successor.
func (c Case) upgraded() Case {
	if reflect.ValueOf(c.Evidence).IsZero() {
		c.Evidence = c.Grounds
	}
	return c
}

// Shelf is the released name of [RecordSource].
//
// Deprecated: use RecordSource.
type Shelf = RecordSource

// SuggestedPaths returns the files that a record cites, as globs.
//
// Deprecated: approvals write no paths of their own. Use [CitedFiles], or [FitOf].
func SuggestedPaths(sources []Source) []string { return CitedFiles(sources) }
