package similar

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
)

// The bounds on the work for each item, which keep Pairs linear.
const (
	keysPerItem = 6  // it is filed under this many of its rarest terms,
	window      = 24 // set beside this many neighbours under each,
	maxTrials   = 8  // and judged against this many that resemble it
	maxCopies   = 4  // it is also paired with this many copies of itself
)

// Pairs returns the duplicates and contradictions among items, in order, with
// A < B. A small cluster of duplicates yields all of its pairs, and a large one
// enough to connect it. The work for each item is bounded, so among very many
// look-alikes a contradiction that Against would find can be missed.
func Pairs(items []Item) []Pair {
	s := newSearch(items)
	// Claims with the same terms are next to each other, and come first.
	for i := 1; i < len(s.entries); i++ {
		if s.entries[i].signature == s.entries[i-1].signature {
			s.try(int32(i), int32(i-1))
		}
	}
	for filed := s.file(); len(filed) > 0; {
		n := 1
		for n < len(filed) && filed[n].key() == filed[0].key() {
			n++
		}
		s.compareNeighbours(filed[:n])
		filed = filed[n:]
	}
	s.pairCopies()
	slices.SortFunc(s.pairs, func(p, q Pair) int { return cmp.Or(p.A-q.A, p.B-q.B) })
	return s.pairs
}

type search struct {
	items   []Item
	entries []entry // the items that can be judged, with the alike close together
	nearby  []outline
	pairs   []Pair
}

type entry struct {
	outline
	item   int32
	tried  [maxTrials]int32
	trials uint8
}

func newSearch(items []Item) *search {
	// Ordered by their lowest hashes, sets that share most terms tend to meet.
	type ranked struct {
		lowest uint64
		item   int32
	}
	order := make([]ranked, 0, len(items))
	for i, item := range items {
		if item.Sketch.valid() {
			order = append(order, ranked{lowestTerms(item.Sketch), int32(i)})
		}
	}
	slices.SortFunc(order, func(a, b ranked) int {
		if a.lowest != b.lowest {
			return cmp.Compare(a.lowest, b.lowest)
		}
		x, y := items[a.item].Sketch, items[b.item].Sketch
		if c := strings.Compare(string(x[signatureAt:termsAt]), string(y[signatureAt:termsAt])); c != 0 {
			return c
		}
		return cmp.Or(strings.Compare(string(x), string(y)), int(a.item-b.item))
	})
	s := &search{items: items, entries: make([]entry, len(order))}
	for i, r := range order {
		s.entries[i] = entry{outline: items[r.item].Sketch.outline(), item: r.item}
	}
	return s
}

// lowestTerms packs the tops of the four lowest hashes in a claim.
func lowestTerms(s Sketch) (lowest uint64) {
	for i, shift := 0, 48; i < s.size() && shift >= 0; i++ {
		if t, place := s.term(i); place < s.claimSize() {
			lowest |= uint64(t>>16) << shift
			shift -= 16
		}
	}
	return lowest
}

// A filing puts an entry under a term. From the top, it holds how common the
// term is (8 bits), its slot (24) and the entry (32), so that in order the
// rarest terms come first, each with its entries together.
type filing uint64

func (f filing) key() uint32  { return uint32(f >> 32) }
func (f filing) entry() int32 { return int32(f) }

// file files each entry under the rarest terms that it shares with any other.
func (s *search) file() []filing {
	slotBits := min(24, max(16, bits.Len(uint(len(s.entries)))+4))
	counts := make([]uint16, 1<<slotBits)
	for _, item := range s.items {
		if !item.Sketch.valid() {
			continue
		}
		for i := range item.Sketch.size() {
			if t, _ := item.Sketch.term(i); counts[t>>(32-slotBits)] < 1<<16-1 {
				counts[t>>(32-slotBits)]++
			}
		}
	}
	filed := make([]filing, 0, keysPerItem*len(s.entries))
	for e := range s.entries {
		sketch := s.items[s.entries[e].item].Sketch
		var rarest [keysPerItem]filing
		n := 0
		for i := range sketch.size() {
			t, _ := sketch.term(i)
			slot := t >> (32 - slotBits)
			if counts[slot] < 2 {
				continue
			}
			f := commonness(counts[slot])<<56 | filing(slot)<<32 | filing(e)
			if n == keysPerItem && f > rarest[n-1] {
				continue
			}
			n = min(n+1, keysPerItem)
			j := n - 1
			for ; j > 0 && rarest[j-1] > f; j-- {
				rarest[j] = rarest[j-1]
			}
			rarest[j] = f
		}
		filed = append(filed, rarest[:n]...)
	}
	return sortByKey(filed)
}

// commonness squeezes a count into a byte, keeping the order of small ones.
func commonness(count uint16) filing {
	if count < 128 {
		return filing(count)
	}
	return 128 + filing(min(127, count>>6))
}

// sortByKey is a stable radix sort, several times quicker here than comparing.
func sortByKey(filed []filing) []filing {
	spare := make([]filing, len(filed))
	for shift := 32; shift < 64; shift += 8 {
		var next [257]int
		for _, f := range filed {
			next[int(byte(f>>shift))+1]++
		}
		for digit := range 256 {
			next[digit+1] += next[digit]
		}
		for _, f := range filed {
			spare[next[byte(f>>shift)]] = f
			next[byte(f>>shift)]++
		}
		filed, spare = spare, filed
	}
	return filed
}

// compareNeighbours tries each entry under one term with those just before it.
func (s *search) compareNeighbours(filed []filing) {
	s.nearby = s.nearby[:0]
	for i, f := range filed {
		e := &s.entries[f.entry()]
		s.nearby = append(s.nearby, e.outline)
		for j := i - 1; j >= max(0, i-window) && e.trials < maxTrials; j-- {
			if e.resembles(&s.nearby[j]) {
				s.try(f.entry(), filed[j].entry())
			}
		}
	}
}

// try judges entry i against an earlier one, unless it has done so, or they are copies.
func (s *search) try(i, earlier int32) {
	e, other := &s.entries[i], &s.entries[earlier]
	if e.wording != other.wording && !slices.Contains(e.tried[:e.trials], earlier) {
		e.tried[e.trials] = earlier
		e.trials++
		s.judge(e.item, other.item)
	}
}

// pairCopies judges each item against the last few with its wording.
func (s *search) pairCopies() {
	copies := make(map[uint64][]int32, len(s.entries))
	for _, e := range s.entries {
		earlier := copies[e.wording]
		for _, other := range earlier[max(0, len(earlier)-maxCopies):] {
			s.judge(e.item, other)
		}
		copies[e.wording] = append(earlier, e.item)
	}
}

func (s *search) judge(a, b int32) {
	if p, ok := judge(s.items, int(min(a, b)), int(max(a, b))); ok {
		s.pairs = append(s.pairs, p)
	}
}
