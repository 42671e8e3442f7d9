package anchor

import (
	"slices"
	"sort"
)

// occurrences are the places in one document that have a target's text or its surroundings.
type occurrences struct {
	*target
	doc     *document
	copies  []int // where whole lines with its print begin
	befores []int // where what preceded it begins
	afters  []int // where what followed it begins

	// Set when doc is another file, and the target's own still exists.
	inOtherFile bool
	copiesLeft  int // the copies that remain there
}

func (s *scanResult) about(t *target) occurrences {
	return occurrences{target: t, doc: s.doc, copies: s.copies[t.body], befores: s.surroundings[t.before], afters: s.surroundings[t.after]}
}

// sides says which of a span's two surroundings are present.
type sides struct{ before, after bool }

func (s sides) both() bool   { return s.before && s.after }
func (s sides) either() bool { return s.before || s.after }

func (s sides) count() int {
	switch {
	case s.both():
		return 2
	case s.either():
		return 1
	}
	return 0
}

// contextAt compares the surroundings of a copy with the pin's.
func (s occurrences) contextAt(from int) sides {
	before, after := s.doc.surroundings(extent{from, from + s.Size})
	return sides{before == s.before, after == s.after}
}

// withoutFileEnds leaves out a side that is only the start or the end of a file.
func (s occurrences) withoutFileEnds(found sides) sides {
	return sides{found.before && s.before != 0, found.after && s.after != 0}
}

// remaining says which surroundings are in the file as often as they were.
func (s occurrences) remaining() sides {
	return sides{len(s.befores) > s.Leads, len(s.afters) > s.Trails}
}

// stayed leaves out of the remaining surroundings any that an end of the file
// cuts short: most files end with the same few bytes.
func (s occurrences) stayed() sides {
	found := s.remaining()
	return sides{found.before && s.befores[0] >= 0, found.after && s.afters[0] >= 0 && s.afters[0]+contextSize <= len(s.doc.shape)}
}

// ownerRemains reports whether the definition that held the text is still in the file.
func (s occurrences) ownerRemains() bool {
	return s.Within != "" && len(s.doc.named(s.Within)) > s.Namesakes
}

// inOwner reports whether e touches a definition named as the one that held the text.
func (s occurrences) inOwner(e extent) bool {
	if s.Within == "" {
		return false
	}
	defs, place := s.doc.named(s.Within), s.doc.placeOf(e)
	i := sort.Search(len(defs), func(i int) bool { return defs[i].End >= place.Start })
	return i < len(defs) && defs[i].Start <= place.End
}

// find returns where the pinned text itself is, as opposed to a twin of it.
func (s occurrences) find() (extent, bool) {
	from, ok := s.choose(s.candidates())
	e := extent{from, from + s.Size}
	if ok && hash(s.doc.shape[e.from:e.to]) == s.Shape {
		return e, true
	}
	return s.repunctuated()
}

// repunctuated finds lines that are exactly as they were, and where they were,
// but whose shape a later line has altered: a comma is no longer the last.
func (s occurrences) repunctuated() (extent, bool) {
	const slack = 2
	if len(s.befores) != 1 || s.Twins > 0 && s.before == 0 {
		return extent{}, false
	}
	start := s.doc.lineAt(s.befores[0] + contextSize)
	end := start + s.End - s.Start
	if start == 0 || end > s.doc.lineCount() {
		return extent{}, false
	}
	e := s.doc.extentOf(start, end)
	differs := abs(e.size() - s.Size)
	// Lines that were put inside a comment or a string are also as they were.
	code := slices.ContainsFunc(s.doc.lines[start-1:end], func(l line) bool { return l.kind == codeLine })
	return e, code && 0 < differs && differs <= slack && textHash(s.doc.textOf(start, end)) == s.Text
}

// candidates adds to the copies those that wrapping has joined to a neighbour.
// An edge in mid-line counts only next to the very text that was there before;
// otherwise x = 1 would be found in x = 1 + y.
func (s occurrences) candidates() []int {
	var joined []int
	try := func(from int) {
		to := from + s.Size
		if from < 0 || to > len(s.doc.shape) || s.doc.prints().of(from, to) != s.body.print {
			return
		}
		context := s.contextAt(from)
		starts, ends := s.doc.atBreak(from) && s.Size > 0, s.doc.atBreak(to) && s.Size > 0
		if starts != ends && (starts || context.before) && (ends || context.after) || !starts && !ends && context.both() {
			joined = append(joined, from)
		}
	}
	for _, at := range s.befores {
		try(at + contextSize)
	}
	for _, at := range s.afters {
		try(at - s.Size)
	}
	if joined == nil {
		return s.copies
	}
	joined = append(joined, s.copies...)
	slices.Sort(joined)
	return slices.Compact(joined)
}

// choose picks the pinned text from among its copies, unless it may be the one
// that was edited.
func (s occurrences) choose(copies []int) (int, bool) {
	best, bestScore, bestDistance, surrounded := 0, -1, 0, 0
	for i, from := range copies {
		context := s.contextAt(from)
		if context.both() {
			surrounded++
		}
		score, distance := context.count(), abs(s.doc.lineAt(from)-s.Start)
		if len(copies) == s.Twins+1 && i == s.Nth {
			score, distance = max(score, 1), -1
		}
		if len(copies) > 1 && s.inOwner(extent{from, from + s.Size}) {
			score += 2
		}
		if score > bestScore || score == bestScore && distance < bestDistance {
			best, bestScore, bestDistance = from, score, distance
		}
	}
	if len(copies) == 0 || !s.inOtherFile && s.candidateAt(best, copies).isDoubtful() {
		return 0, false
	}
	if surrounded > s.Clones && s.contextAt(best).both() {
		return best, true
	}
	if len(copies)+s.copiesLeft <= s.Twins {
		return 0, false
	}
	// No copy is lost, unless one was added while the cited one was edited. Then
	// its surroundings would both remain, with other text between them.
	if s.inOtherFile || s.contextAt(best).either() && (!s.remaining().both() || s.Twins > 0 && len(copies) == s.Twins+1) {
		return best, true
	}
	gap, ok := s.gap()
	return best, !ok || gap.size() == 0 || gap.overlaps(extent{best, best + s.Size})
}

// gap returns what now lies between the target's two surroundings. Of several
// such stretches it takes the one nearest the old size. One outside the text's
// definition may be a look-alike, so it counts only when that definition seems
// to have been renamed, and it is a near fit or the only one.
func (s occurrences) gap() (gap extent, ok bool) {
	misfit := func(e extent) int { return abs(e.size() - s.Size) }
	var foreign extent
	for _, e := range s.gaps() {
		if e.size() > 0 && s.Within != "" && !s.inOwner(e) {
			if foreign.size() == 0 || misfit(e) < misfit(foreign) {
				foreign = e
			}
		} else if !ok || misfit(e) < misfit(gap) {
			gap, ok = e, true
		}
	}
	renamed := foreign.size() > 0 && s.remaining().both() && !s.ownerRemains()
	if renamed && (!ok || misfit(foreign) < min(misfit(gap), s.Size/8)) {
		return foreign, true
	}
	return gap, ok
}

// gaps lists the stretches between the two surroundings that could be the
// text once edited. The text may itself hold what follows it, so the first
// occurrence of that is tried, and those nearest to where it used to be.
func (s occurrences) gaps() []extent {
	unique := s.remaining().both() && len(s.befores) == 1 && len(s.afters) == 1
	var gaps []extent
	for _, at := range s.befores {
		from := at + contextSize
		first, near := sort.SearchInts(s.afters, from), sort.SearchInts(s.afters, from+s.Size)
		_, twin := slices.BinarySearch(s.copies, from)
		for _, i := range [...]int{first, max(first, near-1), near} {
			if i == len(s.afters) {
				break
			}
			e := extent{from, s.afters[i]}
			if twin && e.size() == s.Size {
				break
			}
			if unique || e.size() <= 2*s.Size+4*contextSize {
				gaps = append(gaps, e)
			}
		}
	}
	return gaps
}

func abs(n int) int { return max(n, -n) }
