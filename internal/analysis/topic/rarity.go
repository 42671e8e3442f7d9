package topic

import "math"

// Rarity knows in how many passages of a body of notes each term occurs.
type Rarity struct {
	slots []slot // a hash table, at most half full
	used  int
	// weights holds, for each number of passages, the weight of a term that is in so many.
	weights []float64
}

type slot struct {
	term     term
	passages uint32
}

// unseenPassages are counted beside the real ones, so that a few notes do not make every word of theirs common.
const unseenPassages = 200

// NewRarity counts the terms of some notes.
func NewRarity(notes []Terms) *Rarity {
	r, passages := &Rarity{slots: make([]slot, 1<<12)}, unseenPassages
	for _, note := range notes {
		passages += note.passages()
		for i := range note.len() {
			e := note.at(i)
			r.add(e.term, uint32(e.passages))
		}
	}
	r.weights = make([]float64, min(passages, 1<<12))
	for holders := range r.weights {
		r.weights[holders] = math.Log(float64(passages) / float64(max(holders, 1)))
	}
	return r
}

func (r *Rarity) add(t term, passages uint32) {
	s := r.slotOf(t)
	if s.passages == 0 {
		r.used++
	}
	if s.term, s.passages = t, s.passages+passages; 2*r.used > len(r.slots) {
		old := r.slots
		r.slots = make([]slot, 4*len(old))
		for _, s := range old {
			if s.passages > 0 {
				*r.slotOf(s.term) = s
			}
		}
	}
}

func (r *Rarity) slotOf(t term) *slot {
	mask := len(r.slots) - 1
	for i := int(t>>2) & mask; ; i = (i + 1) & mask {
		if s := &r.slots[i]; s.passages == 0 || s.term == t {
			return s
		}
	}
}

// An identifier is shared by chance far less often than a word, and a single character far more.
var kindWeights = [kindMask + 1]float64{word: 1, name: 3, character: 0.5}

// countWeights holds 1 + log n, since a term that is repeated says less each time.
var countWeights = func() (weights [256]float64) {
	for n := 1; n < len(weights); n++ {
		weights[n] = 1 + math.Log(float64(n))
	}
	return weights
}()

func (r *Rarity) weight(e entry) float64 {
	holders := min(int(r.slotOf(e.term).passages), len(r.weights)-1)
	return r.weights[holders] * countWeights[e.count] * kindWeights[e.term&kindMask]
}
