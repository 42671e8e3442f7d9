package note

import (
	"strings"
	"sync"

	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/example"
	"suspec-review/internal/record/markdown"
)

// MaxRefs bounds the work that one note can cause. Real notes have under a hundred references.
const MaxRefs = 1000

// Refs returns what the note points at, each once, in order of appearance, up to
// [MaxRefs]. Its history, its summary keys and its scope point at nothing.
func (n *Note) Refs() []cite.Ref {
	refs, _ := n.LimitedRefs()
	return refs
}

// LimitedRefs returns [Note.Refs], and whether the note has more than those.
func (n *Note) LimitedRefs() (refs []cite.Ref, more bool) {
	expected := min(len(n.Text)/128, MaxRefs) // about as dense as real notes
	set := refSet{refs: make([]cite.Ref, 0, expected), index: make(map[string]int, expected)}
	suspec := n.IsSuspec()

	for _, source := range n.List("sources") {
		set.addAll(cite.Entry(source), true)
	}
	for _, trace := range n.List("origin_traces") {
		set.add(traceRef(trace), true)
	}

	evidence, _ := n.section("evidence")
	hasEvidence := suspec && n.sectionText("evidence") != ""
	applies, _ := n.section("where it applies", "applies when")
	excluded, _ := n.section("where it does not apply", "does not apply when")
	inContext := sync.OnceValue(func() []example.Block { return example.Read(n.blocks) })
	for i, b := range n.blocks {
		if applies.holds(i) || excluded.holds(i) || b.Kind != markdown.Code && Unfilled(b.Text) {
			continue
		}
		add := func(ref cite.Ref) {
			// A file that the claim cites backs up an Evidence section written as prose.
			set.add(ref, !suspec || evidence.holds(i) || hasEvidence && ref.Kind == cite.File)
		}
		cite.Scan(b, add)
		old := sync.OnceValue(func() map[string]bool { return placesOfOldCode(inContext()[i]) })
		cite.ScanLoose(b, func(ref cite.Ref) {
			if b.Kind != markdown.Code || !old()[ref.Text] {
				add(ref)
			}
		})
	}

	for field := range n.Fields {
		if !IsSummaryKey(field.Key) && !describesOnly(field.Key) {
			for _, item := range field.List() {
				set.addKey(item, !suspec)
			}
		}
	}
	return set.refs, set.overflowed
}

// placesOfOldCode says of each place in a code block whether it is given only for old code. Other code is on those lines now.
func placesOfOldCode(b example.Block) map[string]bool {
	old := map[string]bool{}
	for _, line := range b.Lines() {
		cite.ScanCode(line.Text, func(ref cite.Ref) {
			soFar, seen := old[ref.Text]
			old[ref.Text] = line.Old && (soFar || !seen)
		})
	}
	return old
}

// traceRef takes a trace of any spelling as an artifact, unless it is plainly
// something else: a file to watch, or another memory record, which proves nothing.
func traceRef(trace string) cite.Ref {
	if ref := cite.Entry(trace)[0]; ref.Kind == cite.File || ref.Kind == cite.Finding {
		return ref
	}
	return cite.Ref{Text: markdown.Visible(trace), Kind: cite.Artifact}
}

// describesOnly lists the keys whose values may look like references and are not.
func describesOnly(key string) bool {
	switch key {
	case "id", "sources", "applies_when", "scope", "subsystem", "from", "run", "claim", "proposed_by", "contradicts",
		"superseded_by", "reviewer_or_tool", "origin_traces", "revises", "imported_hash", "holds_while", "type", "date", "tags":
		return true
	}
	return IsPathsKey(key)
}

type refSet struct {
	refs       []cite.Ref
	index      map[string]int
	overflowed bool
}

func (s *refSet) add(ref cite.Ref, evidence bool) {
	if ref.Text == "" {
		return
	}
	if i, seen := s.index[ref.Text]; seen {
		s.refs[i].Evidence = s.refs[i].Evidence || evidence
		s.refs[i].Loose = s.refs[i].Loose && ref.Loose
	} else if len(s.refs) < MaxRefs {
		ref.Evidence = evidence
		s.index[ref.Text] = len(s.refs)
		s.refs = append(s.refs, ref)
	} else {
		s.overflowed = true
	}
}

func (s *refSet) addAll(refs []cite.Ref, evidence bool) {
	for _, ref := range refs {
		s.add(ref, evidence)
	}
}

// addKey takes the references in a key's value, which may be "a.go, b.go".
func (s *refSet) addKey(value string, evidence bool) {
	if Unfilled(value) {
		return
	}
	for part := range strings.SplitSeq(markdown.Visible(value), ", ") {
		for _, ref := range cite.Entry(part) {
			if ref.Kind != cite.Remark {
				s.add(ref, evidence)
			}
		}
	}
}
