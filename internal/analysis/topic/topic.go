// Package topic is the one measure of how much two texts are about the same thing.
//
// A text is reduced to its words, and to its identifiers both whole and split. Each
// weighs more the more often the text has it, and the fewer passages of a body of notes
// do. Two texts are compared by the cosine of those weights, from 0 to 1.
package topic

import (
	"cmp"
	"math"
	"slices"
)

// Profile is a text that is ready to be compared with many others.
type Profile struct {
	rarity  *Rarity
	terms   []term
	weights []float64 // their squares add up to 1
}

// Profile weighs the terms of a text.
func (r *Rarity) Profile(t Terms) Profile { return r.profile(t, r.weight) }

// Subject weighs the terms of a whole note, to be compared with that of another. Each
// repeat counts in full, since a long note mentions nearly everything once.
func (r *Rarity) Subject(t Terms) Profile {
	return r.profile(t, func(e entry) float64 { return float64(e.count) * r.weight(entry{term: e.term, count: 1}) })
}

func (r *Rarity) profile(t Terms, weigh func(entry) float64) Profile {
	p := Profile{rarity: r, terms: make([]term, t.len()), weights: make([]float64, t.len())}
	var squares float64
	for i := range p.terms {
		e := t.at(i)
		p.terms[i], p.weights[i] = e.term, weigh(e)
		squares += p.weights[i] * p.weights[i]
	}
	for i := range p.weights {
		p.weights[i] /= math.Sqrt(squares)
	}
	return p
}

// Match is how two texts compare.
type Match struct {
	Score float64 // from 0 to 1
	Terms int     // how many they share
	Names int     // how many of those are identifiers
	// Cover is how much of the other text this one holds, and NameCover how much of this one is identifiers that the other holds. Both go by weight.
	Cover, NameCover float64
}

// Match compares the text with another.
func (p Profile) Match(other Terms) (m Match) {
	var squares float64
	at := 0
	for i := range other.len() {
		e := other.at(i)
		weight := p.rarity.weight(e)
		squares += weight * weight
		for at < len(p.terms) && p.terms[at] < e.term {
			at++
		}
		if at < len(p.terms) && p.terms[at] == e.term {
			m.Score, m.Terms = m.Score+weight*p.weights[at], m.Terms+1
			m.Cover += weight * weight
			if e.term&kindMask == name {
				m.Names, m.NameCover = m.Names+1, m.NameCover+p.weights[at]*p.weights[at]
			}
		}
	}
	if m.Terms > 0 {
		m.Score, m.Cover = m.Score/math.Sqrt(squares), m.Cover/squares
	}
	return m
}

// Compare is [Profile.Match] for a text that has been weighed too. It gives no NameCover.
func (p Profile) Compare(other Profile) (m Match) {
	for i, j := 0, 0; i < len(p.terms) && j < len(other.terms); {
		switch a, b := p.terms[i], other.terms[j]; {
		case a < b:
			i++
		case a > b:
			j++
		default:
			if m.Score, m.Terms = m.Score+p.weights[i]*other.weights[j], m.Terms+1; a&kindMask == name {
				m.Names++
			}
			m.Cover += other.weights[j] * other.weights[j]
			i, j = i+1, j+1
		}
	}
	return m
}

// Shared returns the few terms that do most to make another text match, as that one
// spells them. If the two share any identifier, it gives only identifiers.
func (p Profile) Shared(other string, most int) []string {
	type shared struct {
		spelling string
		term     term
		weight   float64
	}
	var found []shared
	seen := map[term]bool{}
	for t, spelling := range scan(other) {
		if i, ok := slices.BinarySearch(p.terms, t); ok && !seen[t] && len(spelling) > 2 { // "go" and "py" explain nothing
			found, seen[t] = append(found, shared{spelling, t, p.weights[i] * p.rarity.weight(entry{term: t, count: 1})}), true
		}
	}
	if isWord := func(s shared) bool { return s.term&kindMask != name }; slices.ContainsFunc(found, func(s shared) bool { return !isWord(s) }) {
		found = slices.DeleteFunc(found, isWord)
	}
	slices.SortStableFunc(found, func(a, b shared) int { return cmp.Compare(b.weight, a.weight) })
	spellings := make([]string, min(len(found), most))
	for i := range spellings {
		spellings[i] = found[i].spelling
	}
	return spellings
}
