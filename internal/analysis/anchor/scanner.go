package anchor

import (
	"iter"
	"maps"
	"slices"
)

// Sizes in bytes of shape.
const (
	headSize    = 16 // the opening by which a span is looked up
	contextSize = 40 // the surroundings on each side
)

// A target is a pin, decoded for searching.
type target struct {
	*Pin
	head, before, after rollingPrint
	body                bodyKey
}

type bodyKey struct {
	size  int
	print rollingPrint
}

func newTarget(pin *Pin) *target {
	t := &target{Pin: pin, body: bodyKey{size: pin.Size}}
	t.before, t.after = parsePair(pin.Around)
	t.head, t.body.print = parsePair(pin.Seek)
	return t
}

// surroundings returns the prints of the shape on each side of e. They are
// shorter near an end of the file.
func (d *document) surroundings(e extent) (before, after rollingPrint) {
	return d.prints().of(e.from-contextSize, e.from), d.prints().of(e.to, e.to+contextSize)
}

// A scanner finds any number of targets in one pass over a document.
type scanner struct {
	sizes        map[rollingPrint][]int // of the spans that open with a head
	bodies       map[bodyKey][]*target
	surroundings map[rollingPrint][]*target // by the print of either surrounding
	filter       []uint64                   // a bit for each surrounding, to spare most lookups
	shift        int
}

func newScanner(targets []*target) *scanner {
	x := &scanner{
		sizes:        map[rollingPrint][]int{},
		bodies:       map[bodyKey][]*target{},
		surroundings: map[rollingPrint][]*target{},
	}
	bits := 12
	for bits < 26 && 1<<bits < 128*len(targets) {
		bits++
	}
	x.filter, x.shift = make([]uint64, 1<<bits/64), 32-bits
	for _, t := range targets {
		if t.opaque() {
			continue
		}
		if t.Size >= headSize && !slices.Contains(x.sizes[t.head], t.Size) {
			x.sizes[t.head] = append(x.sizes[t.head], t.Size)
		}
		if t.Size > 0 {
			x.bodies[t.body] = append(x.bodies[t.body], t)
		}
		for _, mark := range []rollingPrint{t.before, t.after} {
			x.surroundings[mark] = append(x.surroundings[mark], t)
			word, bit := x.slot(mark)
			x.filter[word] |= bit
		}
	}
	return x
}

func (x *scanner) slot(mark rollingPrint) (word int, bit uint64) {
	n := uint32(mark*printBase) >> x.shift
	return int(n / 64), 1 << (n % 64)
}

// A scanResult is what a scanner found in one document, as ascending offsets in its shape.
type scanResult struct {
	doc          *document
	copies       map[bodyKey][]int      // where runs of whole lines with that print begin
	surroundings map[rollingPrint][]int // where contextSize bytes with that print begin; negative if cut short by the file's start
}

func (x *scanner) scan(d *document) *scanResult {
	s := &scanResult{doc: d, copies: map[bodyKey][]int{}, surroundings: map[rollingPrint][]int{}}
	x.scanLines(s)
	x.scanSurroundings(s)
	return s
}

func (x *scanner) scanLines(s *scanResult) {
	d, prints := s.doc, s.doc.prints()
	try := func(from, size int) {
		if !d.atBreak(from + size) {
			return
		}
		if key := (bodyKey{size, prints.of(from, from+size)}); x.bodies[key] != nil {
			s.copies[key] = append(s.copies[key], from)
		}
	}
	for i, l := range d.lines[:d.lineCount()] {
		if l.shape == d.lines[i+1].shape {
			continue
		}
		from := int(l.shape)
		for size := 1; size < headSize; size++ {
			try(from, size)
		}
		for _, size := range x.sizes[prints.of(from, from+headSize)] {
			try(from, size)
		}
	}
}

func (x *scanner) scanSurroundings(s *scanResult) {
	prints, size := s.doc.prints(), len(s.doc.shape)
	power := basePower(contextSize)
	for from := -contextSize; from <= size; from++ {
		var mark rollingPrint
		if from >= 0 && from+contextSize <= size {
			mark = prints[from+contextSize] - prints[from]*power
		} else {
			mark = prints.of(from, from+contextSize)
		}
		if word, bit := x.slot(mark); x.filter[word]&bit != 0 && x.surroundings[mark] != nil {
			s.surroundings[mark] = append(s.surroundings[mark], from)
		}
	}
}

// targetsIn yields, once each, the targets of which a scan found some trace.
func (x *scanner) targetsIn(s *scanResult) iter.Seq[*target] {
	seen := map[*target]bool{}
	for key := range s.copies {
		for _, t := range x.bodies[key] {
			seen[t] = true
		}
	}
	for mark := range s.surroundings {
		if mark == 0 {
			continue // the print of nothing: every file has a start and an end
		}
		for _, t := range x.surroundings[mark] {
			seen[t] = true
		}
	}
	return maps.Keys(seen)
}
