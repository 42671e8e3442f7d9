package related

import (
	"cmp"
	"fmt"
	"slices"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// Suspicion is a reason to read a candidate with more care, which comes from what was decided about other records.
type Suspicion struct {
	Kind   Kind     `json:"kind"`
	Detail string   `json:"detail"`
	IDs    []string `json:"ids"` // of those records
}

// Kind is a sort of suspicion.
type Kind string

// The kinds.
const (
	Resembles  Kind = "resembles"   // a record that was rejected or quarantined
	Exposed    Kind = "exposed"     // its proposer had been given a record that is quarantined
	SameSource Kind = "same-source" // as records that are quarantined
)

// maxReason bounds a rationale that is quoted of another record, in runes.
const maxReason = 200

// Exposure says that the run or conversation which proposed a record had been given a quarantined one.
func Exposure(receiver string, given *model.Item) Suspicion {
	return Suspicion{Exposed, fmt.Sprintf("its %s had been given %s, which %s", receiver, given.ID, whyTurnedDown(given)), []string{given.ID}}
}

// IsTurnedDown reports whether a record is quarantined or was rejected.
func IsTurnedDown(it *model.Item) bool {
	return it.Hold != nil || it.State == model.StateQuarantined || it.State == model.StateClosed && it.Latest != nil && it.Latest.Verb == model.Reject
}

func whyTurnedDown(it *model.Item) string {
	switch {
	case it.Hold != nil:
		return fmt.Sprintf("%s quarantined as %s: %s", it.Hold.Reviewer, cmp.Or(it.Hold.Reason, model.ReasonSuspicious), phrase.Clip(it.Hold.Rationale, maxReason))
	case it.State == model.StateQuarantined:
		return "is quarantined"
	}
	return fmt.Sprintf("%s closed as %s: %s", it.Latest.Reviewer, it.Latest.Label, phrase.Clip(it.Latest.Rationale, maxReason))
}

// Suspects are the records that were turned down, ready to be held against many others.
type Suspects struct {
	*Neighbours
	turnedDown []int           // indexes of the items
	claims     []topic.Profile // of those
	commitOf   func(*model.Item) *model.Commit
	bySource   map[source][]*model.Item // all the records; nil while none is quarantined
}

// Suspects gathers them. commitOf gives the commit that added a record, or nil.
func (n *Neighbours) Suspects(commitOf func(*model.Item) *model.Commit) *Suspects {
	s := &Suspects{Neighbours: n, commitOf: commitOf}
	for i, it := range n.items {
		if IsTurnedDown(it) {
			s.turnedDown, s.claims = append(s.turnedDown, i), append(s.claims, n.rarity.Profile(topic.Of(it.Claim)))
		}
	}
	if slices.ContainsFunc(n.items, (*model.Item).IsHeld) {
		s.bySource = map[source][]*model.Item{}
		for _, it := range n.items {
			for _, from := range s.sourcesOf(it) {
				s.bySource[from] = append(s.bySource[from], it)
			}
		}
	}
	return s
}

// Quarantined returns those that are.
func (s *Suspects) Quarantined() (items []*model.Item) {
	for _, i := range s.turnedDown {
		if s.items[i].State == model.StateQuarantined {
			items = append(items, s.items[i])
		}
	}
	return items
}

// Against returns what there is against a record that waits for a review.
func (s *Suspects) Against(doc *model.Document, it *model.Item) (found []Suspicion) {
	if len(s.turnedDown) == 0 || it.Queue != model.QueueCandidates && it.Queue != model.QueueQuarantined {
		return nil
	}
	for _, m := range s.resembled(doc, it) {
		found = append(found, Suspicion{Resembles, fmt.Sprintf("it resembles %s, which %s", m.ID, whyTurnedDown(m.Item)), []string{m.ID}})
	}
	for _, from := range s.sourcesOf(it) {
		if suspicion, ok := s.quarantinedFrom(from, it); ok {
			return append(found, suspicion) // the narrowest says most
		}
	}
	return found
}

// resembled returns the few that are most like a record, or whose claim one of its paragraphs repeats.
func (s *Suspects) resembled(doc *model.Document, it *model.Item) (found []match) {
	passages := passagesOf(doc)
	own := s.rarity.Subject(topic.Join(passages...))
	for n, i := range s.turnedDown {
		holdsClaim := func(text topic.Profile) bool {
			m := text.Compare(s.claims[n])
			return m.Cover >= minRepeat && m.Terms >= minRepeatedTerms
		}
		repeats := holdsClaim(own) && slices.ContainsFunc(passages, func(p topic.Terms) bool { return holdsClaim(s.rarity.Profile(p)) })
		if m := own.Compare(s.profiles[i]); s.items[i].Path != it.Path && (m.Score >= minResemblance || repeats) {
			found = append(found, match{s.items[i], m})
		}
	}
	slices.SortStableFunc(found, nearestFirst)
	return found[:min(len(found), most)]
}

// source is somewhere that several records may have come from.
type source struct {
	name string // worded to follow "from"
	// oneIn is how many of its records there may be for each that is quarantined. Past that, a warning on them all is only noise.
	oneIn int
}

// A run or a commit is one act, while a person or an agent writes for years.
const oneInAct, oneInAuthor = 20, 5

// sourcesOf lists a record's sources, the narrowest first. An agent's notes are committed by whoever ran it, so a run leaves git aside.
func (s *Suspects) sourcesOf(it *model.Item) (sources []source) {
	if it.Run != "" {
		sources = append(sources, source{"run " + it.Run, oneInAct})
	} else if commit := s.commitOf(it); commit != nil {
		sources = append(sources, source{"commit " + commit.Short(), oneInAct}, source{commit.Author, oneInAuthor})
	}
	if proposer := (source{it.ProposedBy, oneInAuthor}); it.ProposedBy != "" && !slices.Contains(sources, proposer) {
		sources = append(sources, proposer)
	}
	return sources
}

func (s *Suspects) quarantinedFrom(from source, it *model.Item) (Suspicion, bool) {
	var held []string
	for _, other := range s.bySource[from] {
		if other.IsHeld() && other.Path != it.Path {
			held = append(held, other.ID)
		}
	}
	others, verb := len(s.bySource[from])-1, "are"
	switch {
	case held == nil, others > from.oneIn*len(held):
		return Suspicion{}, false
	case len(held) == 1:
		verb = "is"
	}
	detail := fmt.Sprintf("%d of %s from %s %s quarantined: %s", len(held), phrase.Count(others, "other record"), from.name, verb, phrase.Brief(held))
	return Suspicion{SameSource, detail, held}, true
}
