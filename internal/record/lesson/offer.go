package lesson

import (
	"cmp"
	"slices"

	"suspec-review/internal/analysis/topic"
)

// Offer is a lesson that may have a share of a budget.
type Offer struct {
	// Text is nil for a record that is only named.
	Text *Text
	// Frame is what the lesson costs with none of its paragraphs, in tokens.
	Frame int
	// Limit is the most tokens of its text that it may have, though its rule may be longer. A text within it goes whole, if there is room.
	Limit int
	// Main says that it is one of the few lessons most about the subject. The others have what room is left.
	Main bool
	// Weight says how much its detail is worth beside that of others, up to 1.
	Weight float64
	// Subject, if set, favours the paragraphs that are about it.
	Subject *topic.Profile
	// MatchesOnly leaves out the paragraphs that are not about Subject. The lesson then leads with its best match, and not with its rule.
	MatchesOnly bool
	// RuleOnly leaves out the detail of a text that is not within Limit.
	RuleOnly bool

	// Admitted is set by [Spend]: the lesson goes out.
	Admitted bool

	ranked []candidate
	spent  int
}

// candidate is a paragraph, and what it is worth to the asker.
type candidate struct {
	*block
	offer *Offer
	value float64
}

// slack lets a note pass its limit by one part in this many and still go whole.
// An excerpt that saves less than that is not worth a second request.
const slack = 5

func (o *Offer) limit() int {
	if o.Text.fullTokens <= o.Limit+o.Limit/slack {
		return max(o.Limit, o.Text.fullTokens)
	}
	return o.Limit
}

func (o *Offer) reset() {
	o.Admitted, o.spent = false, 0
	if o.Text != nil {
		o.Text.chooseForced()
		o.rank()
	}
}

// rank orders the paragraphs that the offer may give, best first.
func (o *Offer) rank() {
	if o.ranked != nil {
		return
	}
	o.ranked = []candidate{}
	for _, b := range o.Text.offered {
		if value := o.valueOf(b); value > 0 {
			o.ranked = append(o.ranked, candidate{b, o, value})
		}
	}
	slices.SortStableFunc(o.ranked, func(a, b candidate) int { return cmp.Compare(b.value, a.value) })
	if o.MatchesOnly {
		return
	}
	// The more that a lesson has said, the less its next paragraph adds.
	const halvingLength = 500
	said := 0
	for i := range o.ranked {
		o.ranked[i].value /= 1 + float64(said)/halvingLength
		said += o.ranked[i].tokens
	}
}

// A paragraph is about a subject if it matches this well, and shares a name or this many words with it.
const minMatch, minSharedWords = 0.06, 4

func (o *Offer) valueOf(b *block) float64 {
	switch {
	case b.saysNothingAlone(), b.section.forced && !o.MatchesOnly:
		return 0
	case o.Subject == nil:
		return b.worth
	}
	switch m := o.Subject.Match(b.topic()); {
	case !o.MatchesOnly:
		return b.worth * (1 + 3*m.Score)
	case m.Score >= minMatch && (m.Names > 0 || m.Terms >= minSharedWords):
		return m.Score
	}
	return 0
}

// BestMatch returns how well the best paragraph of an offer that MatchesOnly matches, or 0 if none is about its Subject.
func (o *Offer) BestMatch() (best float64) {
	for _, b := range o.Text.offered {
		best = max(best, o.valueOf(b))
	}
	return best
}

// LeastText returns the fewest tokens of its text with which the lesson could go out.
func (o *Offer) LeastText() (tokens int) {
	if leads := o.leads(); len(leads) > 0 {
		tokens = slices.MinFunc(leads, func(a, b *block) int { return a.tokens - b.tokens }).tokens
	}
	return tokens
}

// leads returns the paragraphs that could stand for the lesson, best first. A Suspec record
// needs none, since its fields do that.
func (o *Offer) leads() (leads []*block) {
	switch {
	case o.Text == nil || o.Text.brief:
	case o.MatchesOnly:
		o.rank()
		for _, c := range o.ranked {
			leads = append(leads, c.block)
		}
	default:
		leads = o.Text.rules
	}
	const tries = 3 // a shorter paragraph may stand in for one that is too long
	return leads[:min(len(leads), tries)]
}
