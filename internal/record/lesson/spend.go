package lesson

import (
	"cmp"
	"maps"
	"slices"
)

// Spend shares a budget among some lessons, which are in order of relevance, and marks in each
// Text what is chosen. Each main lesson gets its rule before any gets its detail.
func Spend(offers []*Offer, budget int) {
	s := spending{budget: budget, room: budget, headed: map[*section]bool{}}
	for _, o := range offers {
		o.reset()
	}
	for _, o := range offers {
		if o.Main {
			s.admit(o, s.room)
		}
	}
	// The rule of a convention is worth more than the last details of the main lessons.
	s.admitInOrder(offers, budget/5*2)
	s.addDetail(offers, func(o *Offer) bool { return o.Main })
	s.admitInOrder(offers, 0)
	s.addDetail(offers, func(o *Offer) bool { return !o.Main })
}

// spending is a budget that is being spent.
type spending struct {
	budget, room int
	headed       map[*section]bool // sections whose headings are paid for
}

// admitInOrder admits lessons while that leaves some room. Once one does not fit, none
// that ranks lower takes its place, unless it could never have fitted.
func (s *spending) admitInOrder(offers []*Offer, kept int) {
	for _, o := range offers {
		if !o.Admitted && !s.admit(o, s.room-kept) && o.Frame <= s.budget {
			return
		}
	}
}

// admit pays for a lesson's frame and its leading paragraph, if together they cost no more than limit.
func (s *spending) admit(o *Offer, limit int) bool {
	if limit -= o.Frame; limit < 0 {
		return false
	}
	leads := o.leads()
	took := slices.ContainsFunc(leads, func(b *block) bool {
		if !s.take(o, b, min(limit, max(2*o.Limit, longRule))) {
			return false
		}
		if b.follower != nil { // "Change it to:" says nothing without its code
			s.take(o, b.follower, min(limit, max(o.Limit, longRule))-o.spent)
		}
		return true
	})
	if o.Admitted = took || len(leads) == 0; o.Admitted {
		s.room -= o.Frame
	}
	return o.Admitted
}

const (
	longRule  = 300 // the tokens that a rule may take, however low its lesson's limit
	shortCode = 50  // the tokens of code that go along with what announces them
)

func (s *spending) addDetail(offers []*Offer, wants func(*Offer) bool) {
	var ranked []candidate
	for _, o := range offers {
		if o.Admitted && wants(o) && o.Text != nil && (!o.RuleOnly || o.limit() >= o.Text.fullTokens) {
			ranked = append(ranked, o.ranked...)
		}
	}
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Compare(b.value*b.offer.Weight, a.value*a.offer.Weight) })
	for _, c := range ranked {
		o := c.offer
		left := func() int { return min(s.room, o.limit()-o.spent) }
		// Long code waits for its own turn, or it would crowd out the prose.
		if s.take(o, c.block, left()) && c.follower != nil && (c.follower.kind != code || c.follower.tokens <= shortCode) {
			s.take(o, c.follower, min(left(), o.Limit/4))
		}
	}
	// A text that lacks only labels gets those too, and so goes whole.
	for _, o := range offers {
		if o.Admitted && wants(o) && o.Text != nil && !o.MatchesOnly && !slices.ContainsFunc(o.ranked, func(c candidate) bool { return !c.chosen }) {
			for _, b := range o.Text.offered {
				s.take(o, b, s.room)
			}
		}
	}
}

// take chooses a block and those that it needs, if together they cost no more than limit.
func (s *spending) take(o *Offer, b *block, limit int) bool {
	needed := b.context()
	if b.fix != nil {
		needed = append(needed, b.fix.context()...)
		if b.fix.follower != nil {
			needed = append(needed, b.fix.follower)
		}
	}
	var fresh []*block
	for _, b := range needed {
		if !b.chosen && !slices.Contains(fresh, b) {
			fresh = append(fresh, b)
		}
	}
	cost, headings := 0, headingsOf(fresh)
	for _, b := range fresh {
		cost += b.tokens
	}
	for section := range headings {
		if !s.headed[section] {
			cost += section.headingTokens
		}
	}
	if cost > limit {
		return false
	}
	for _, b := range fresh {
		b.chosen = true
	}
	maps.Copy(s.headed, headings)
	s.room, o.spent = s.room-cost, o.spent+cost
	return true
}
