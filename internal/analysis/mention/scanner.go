package mention

import (
	"math/bits"
	"slices"
)

// A Scanner finds any number of terms in one pass over a file. It is safe for concurrent use.
type Scanner struct {
	patterns []pattern
	// triggers holds the patterns to try at a word, by its print, or by the prints of it and the word before.
	triggers map[uint64]*bucket
	sieve    []uint64 // a bit for each trigger, to spare most lookups
}

// A bucket is the patterns that share a trigger, as indexes.
type bucket struct {
	atOnce []int32
	// qualified names wait for the end of the file, where its summary rules out most of them.
	qualified []int32
}

// A Match is a term that a file holds.
type Match struct {
	Term int // an index into the scanner's terms
	Role Role
}

const sieveBits = 20

// NewScanner prepares to find terms. Those of kind Path are never found.
func NewScanner(terms []Term) *Scanner {
	s := &Scanner{patterns: make([]pattern, len(terms)), triggers: map[uint64]*bucket{}, sieve: make([]uint64, 1<<sieveBits/64)}
	shared := map[uint64]int{} // how many phrases have each pair of words
	for i, term := range terms {
		if term.Kind != Path {
			s.patterns[i] = compile(term)
		}
		for n := 1; s.patterns[i].isPhrase() && n < len(s.patterns[i].words); n++ {
			shared[s.patterns[i].trigger(n)]++
		}
	}
	for i := range s.patterns {
		p := &s.patterns[i]
		if p.words == nil {
			continue
		}
		// Quoted lines have much in common. A pair that many share would have each of them tried at every occurrence.
		for n := 1; p.isPhrase() && n < len(p.words) && shared[p.trigger(p.pivot)] > 1; n++ {
			if shared[p.trigger(n)] < shared[p.trigger(p.pivot)] {
				p.pivot = n
			}
		}
		trigger := p.trigger(p.pivot)
		if s.triggers[trigger] == nil {
			s.triggers[trigger] = &bucket{}
		}
		if b := s.triggers[trigger]; p.Kind == Name && p.member != p.Text {
			b.qualified = append(b.qualified, int32(i))
		} else {
			b.atOnce = append(b.atOnce, int32(i))
		}
		s.sieve[slot(trigger)/64] |= 1 << (slot(trigger) % 64)
	}
	return s
}

// isPhrase reports whether the pattern has a choice of pivots. Its role must not depend on that choice.
func (p *pattern) isPhrase() bool { return p.Kind == Literal && len(p.words) > 2 }

func (p *pattern) trigger(pivot int) uint64 {
	if p.Kind == Literal && pivot > 0 {
		return uint64(p.print(pivot-1))<<32 | uint64(p.print(pivot))
	}
	return uint64(p.print(pivot))
}

func mix(n uint64) uint64 { return (n ^ n>>29) * 0x9E3779B97F4A7C15 }

func slot(trigger uint64) uint64 { return mix(trigger) >> (64 - sieveBits) }

// Scan returns the terms that content holds, each with its best role, and a summary of its words.
func (s *Scanner) Scan(content []byte) ([]Match, Summary) {
	var inWord [256]bool
	for c := range inWord {
		inWord[c] = isWordByte(byte(c))
	}
	filter := make([]uint64, 1<<bits.Len(uint(len(content)/48)))
	sieve, mask := (*[1 << sieveBits / 64]uint64)(s.sieve), uint64(len(filter)-1)
	found := findings{source: &source{content: content}, roles: map[int32]Role{}, waiting: map[*bucket]bool{}}
	var previous uint64
	for i := 0; i < len(content); i++ {
		if !inWord[content[i]] {
			continue
		}
		from, sum := i, uint32(0)
		for ; i < len(content) && inWord[content[i]]; i++ {
			sum = sum*printBase + uint32(content[i])
		}
		word, pair := uint64(sum), previous<<32|uint64(sum)
		block, set := summaryBits(sum)
		filter[block&mask] |= set
		if n := slot(word); sieve[n/64]>>(n%64)&1 != 0 {
			s.try(word, content, span{from, i}, found)
		}
		if n := slot(pair); sieve[n/64]>>(n%64)&1 != 0 {
			s.try(pair, content, span{from, i}, found)
		}
		previous = word
	}

	summary := summarize(filter)
	var matches []Match
	for i, role := range found.roles {
		matches = append(matches, Match{int(i), role})
	}
	for b := range found.waiting {
		for _, i := range b.qualified {
			if p := &s.patterns[i]; summary.mayHold(p) {
				if hits := p.hits(found.source, maxHits); hits != nil {
					matches = append(matches, Match{int(i), bestHit(hits).Role})
				}
			}
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return a.Term - b.Term })
	return matches, summary
}

// findings are what a scan has come across so far.
type findings struct {
	source  *source
	roles   map[int32]Role
	waiting map[*bucket]bool
}

func (s *Scanner) try(trigger uint64, content []byte, word span, found findings) {
	b := s.triggers[trigger]
	if b == nil {
		return
	}
	if b.qualified != nil {
		found.waiting[b] = true
	}
	for _, i := range b.atOnce {
		p := &s.patterns[i]
		best, seen := found.roles[i]
		if seen && (p.Kind == Word || best == Defines || best >= Uses && !p.mayDefine(content, word)) {
			continue // its role cannot improve
		}
		if start, ok := p.matchAt(content, word); ok && p.Kind == Word {
			found.roles[i] = Uses
		} else if ok {
			found.roles[i] = max(best, p.roleOf(found.source, start, word))
		}
	}
}

// MayMatch reports whether a file could hold any of the terms. If not, it need not be read.
func (s *Scanner) MayMatch(summary Summary) bool {
	for i := range s.patterns {
		if p := &s.patterns[i]; p.words != nil && summary.mayHold(p) {
			return true
		}
	}
	return false
}
