package model

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/audience"
	"suspec-review/internal/text/glob"
)

// SourceKind is what a reference turned out to point at.
type SourceKind string

// The kinds of source. The first seven are source references.
const (
	SourceFile      SourceKind = "file"
	SourceMention   SourceKind = "mention" // a name or snippet of the note's that is in the file
	SourceCommit    SourceKind = "commit"
	SourceURL       SourceKind = "url"
	SourceIssue     SourceKind = "issue"
	SourceArtifact  SourceKind = "artifact"  // a spec, task or review
	SourceRemark    SourceKind = "remark"    // a reviewer's own observation
	SourceHearsay   SourceKind = "hearsay"   // free text that no reviewer has vouched for
	SourceMemory    SourceKind = "memory"    // another record
	SourceAmbiguous SourceKind = "ambiguous" // a name that fits several files
	SourceOutside   SourceKind = "outside"   // a path that may not be opened
	SourceGone      SourceKind = "gone"      // a file that there once was
)

// Source is one of a record's references, resolved.
type Source struct {
	Cite    string     `json:"cite"` // as typed
	Kind    SourceKind `json:"kind"`
	Path    string     `json:"path,omitempty"`    // of a file or a record
	Choices []string   `json:"choices,omitempty"` // the files that an ambiguous name fits
	Stored  bool       `json:"-"`                 // the file is a copy kept under the findings folder
}

// Counts reports whether the source is a source reference.
func (s Source) Counts() bool {
	return slices.Contains([]SourceKind{SourceFile, SourceMention, SourceCommit, SourceURL, SourceIssue, SourceArtifact, SourceRemark}, s.Kind)
}

// countSources counts each file once, however often it is cited.
func countSources(sources []Source) int {
	var seen []string
	for _, s := range sources {
		key := s.Cite
		if s.Kind == SourceFile || s.Kind == SourceMention {
			key = s.Path
		}
		if s.Counts() && !slices.Contains(seen, key) {
			seen = append(seen, key)
		}
	}
	return len(seen)
}

// CitedFiles returns the distinct files among sources, as globs. They are a
// start for a reviewer who sets its paths. Beside code, a document is
// taken for background, and left out.
func CitedFiles(sources []Source) []string {
	var globs []string
	for _, s := range sources {
		if pattern := glob.Escape(s.Path); s.Kind == SourceFile && !s.Stored && !slices.Contains(globs, pattern) {
			globs = append(globs, pattern)
		}
	}
	isDocument := func(pattern string) bool { return strings.HasSuffix(strings.ToLower(pattern), ".md") }
	if code := slices.DeleteFunc(slices.Clone(globs), isDocument); len(code) > 0 {
		return code
	}
	return globs
}

// Part is one part of a record's provenance.
type Part string

// The parts of provenance.
const (
	PartClaim    Part = "claim"
	PartEvidence Part = "evidence"
	PartOrigin   Part = "origin"
	PartPaths    Part = "applies to"
	PartScope    Part = "scope"
	PartExpiry   Part = "expiry"
)

// Gap is a part of provenance that a record lacks.
type Gap struct {
	Part Part
	Objection
}

// Gaps says what a promotion would have to be given. What it can infer, which is
// only ever for an ordinary note, is no gap.
func Gaps(r *Record, policy Policy, facts *Facts) []Gap {
	var gaps []Gap
	lacks := func(part Part, field Field, text string) {
		gaps = append(gaps, Gap{part, field.Objection(text)})
	}
	if r.Claim == "" {
		lacks(PartClaim, FieldClaim, "it makes no claim")
	}
	if have := countSources(facts.Sources); onlyMemory(facts.Sources) {
		lacks(PartEvidence, FieldSource, "all of its evidence is other memory records")
	} else if have < policy.MinSources {
		gaps = append(gaps, Gap{PartEvidence, policy.tooFewSources(have)})
	}
	if r.Origin == "" && (r.Suspec || !facts.Committed) {
		lacks(PartOrigin, FieldOrigin, "it does not say where it came from")
	}
	if err := audience.CheckScope(r.Scope); err != nil {
		lacks(PartScope, FieldScope, err.Error())
	}
	if _, ok := expiryOf(r); r.Expires != "" && !ok {
		lacks(PartExpiry, "", fmt.Sprintf("expires: %s is not a clear date; write it as YYYY-MM-DD", r.Expires))
	}
	return gaps
}

func onlyMemory(sources []Source) bool {
	return !slices.ContainsFunc(sources, Source.Counts) &&
		slices.ContainsFunc(sources, func(s Source) bool { return s.Kind == SourceMemory })
}

func (it *Item) checkProvenance(policy Policy, facts *Facts) {
	var missing []string
	for _, gap := range Gaps(it.Record, policy, facts) {
		if gap.Part == PartEvidence && onlyMemory(facts.Sources) {
			it.flag(MemoryOnly, "%s", gap.Text)
		} else {
			missing = append(missing, gap.String())
		}
	}
	if len(missing) > 0 {
		it.Flags = append(it.Flags, Flag{Code: Incomplete, Detail: strings.Join(missing, "; ")})
	}
}
