package similar

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A Sketch is what comparing needs of one record, packed to be cached:
//
//	1 byte     how many terms there are
//	1 byte     how many of them the claim has; the rest are only in the title
//	1 byte     how many of the claim's clauses are negative
//	1 byte     its condition
//	8 bytes    the hash of its wording
//	32 bytes   the signature of the claim's terms
//	5 bytes    for each term, in order of hash: the term, and its place in the text
//	the rest   the claim's numbers as they came, each followed by a space
type Sketch string

const (
	wordingAt   = 4
	signatureAt = wordingAt + 8
	termsAt     = signatureAt + 32
	termSize    = 5

	minTerms = 2 // with fewer, there is too little to judge
)

// A term is the hash of a stem, with flags in its low bits.
type term uint32

const (
	named  term = 1 << iota // part of an identifier or a path
	denied                  // first seen in a negative clause
	worded                  // seen other than in a path
)

func (t term) id() term { return t &^ (named | denied | worded) }

// A condition is how a claim uses "if". One that is denied does not deny the
// claim: "it leaks if you do not close it" agrees with "close it".
type condition uint8

const (
	unconditional condition = iota
	ifSo
	ifNot
)

func (c condition) opposes(d condition) bool {
	return c != d && c != unconditional && d != unconditional
}

// NewSketch reads a record's claim, or its title if it has no claim. It returns
// "" when there is too little to judge. A duplicate must repeat the paragraphs, if
// any are given, and otherwise the claim.
func NewSketch(title, claim string, paragraphs ...string) Sketch {
	var r reader
	if r.read(withoutDates(claim)); r.n == 0 {
		claim = title
		r.read(withoutDates(claim))
	}
	inClaim, denials, cond, numbers, sig := r.n, r.denials, r.condition, slices.Clone(r.numbers), r.seen
	if inClaim < minTerms {
		return ""
	}
	if paragraphs == nil {
		paragraphs = []string{claim}
	}
	r.inTitle = true
	r.read(title)

	placed := make([]uint64, 0, maxTerms)
	for place, t := range r.terms[:r.n] {
		placed = append(placed, uint64(t)<<8|uint64(place))
	}
	slices.Sort(placed)
	b := make([]byte, 0, termsAt+maxTerms*termSize)
	b = append(b, byte(r.n), byte(inClaim), byte(min(denials, 255)), byte(cond))
	b = binary.LittleEndian.AppendUint64(b, hashWording(paragraphs))
	for _, word := range sig {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	for _, p := range placed {
		b = append(binary.LittleEndian.AppendUint32(b, uint32(p>>8)), byte(p))
	}
	for _, n := range numbers {
		b = append(append(b, n...), ' ')
	}
	return Sketch(b)
}

func (s Sketch) valid() bool {
	return len(s) > termsAt && len(s) >= termsAt+s.size()*termSize && minTerms <= s.claimSize() && s.claimSize() <= s.size()
}

func (s Sketch) size() int            { return int(s[0]) }
func (s Sketch) claimSize() int       { return int(s[1]) }
func (s Sketch) denials() int         { return int(s[2]) }
func (s Sketch) condition() condition { return condition(s[3]) }
func (s Sketch) wording() uint64      { return binary.LittleEndian.Uint64([]byte(s[wordingAt:signatureAt])) }
func (s Sketch) numbers() string      { return string(s[termsAt+s.size()*termSize:]) }

// thin reports whether the claim could be a mere heading, such as "Open
// questions", which many unrelated notes share.
func (s Sketch) thin() bool {
	return s.claimSize() == minTerms && s.denials() == 0 && s.numbers() == ""
}

// term returns the ith term by hash, and its place in the text.
func (s Sketch) term(i int) (t term, place int) {
	entry := s[termsAt+i*termSize:][:termSize]
	return term(binary.LittleEndian.Uint32([]byte(entry[:4]))), int(entry[4])
}

// A signature has one bit set for each term of a set.
type signature [4]uint64

func (s *signature) add(t term)      { s[t>>30] |= 1 << (t >> 24 & 63) }
func (s *signature) has(t term) bool { return s[t>>30]&(1<<(t>>24&63)) != 0 }

// An outline is enough of a sketch to rule most pairs out.
type outline struct {
	signature
	size    int
	wording uint64
}

func (s Sketch) outline() outline {
	o := outline{size: s.claimSize(), wording: s.wording()}
	for i := range o.signature {
		o.signature[i] = binary.LittleEndian.Uint64([]byte(s[signatureAt+8*i:][:8]))
	}
	return o
}

// resembles is false only if the claims are less than nearIdentical: each bit
// that differs stands for at least one term that they do not share.
func (o *outline) resembles(p *outline) bool {
	differing := bits.OnesCount64(o.signature[0]^p.signature[0]) + bits.OnesCount64(o.signature[1]^p.signature[1]) +
		bits.OnesCount64(o.signature[2]^p.signature[2]) + bits.OnesCount64(o.signature[3]^p.signature[3])
	return 100*differing <= (100-nearIdentical)*(o.size+p.size)
}
