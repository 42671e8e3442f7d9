package anchor

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
)

// distinctive is the least size of shape that is recognised in another file
// without its surroundings.
const distinctive = 48

// A match says what another file holds of a pin's text. The later ones are better reasons to think that it went there.
type match int

const (
	noMatch          match = iota
	traceInNamesake        // a file of the same name holds some of its surroundings, or its symbol
	textAlone              // the text, in new surroundings
	bothSidesAlone         // both surroundings, with other text between them
	textAndOneSide         // the text, with one of its surroundings
	textAndBothSides       // the text, with both surroundings
	textInNamesake         // the text, in a file named as the one that is gone
	sameFile               // the whole file
)

// A displaced pin is one whose text has left its file.
type displaced struct {
	*target
	inOwnFile outcome
	result    *Result
	// shortlist holds the only files in which it is sought. It is nil if that is all of them.
	shortlist []string

	mu      sync.Mutex
	best    match    // the match that result rests on
	tied    bool     // another file matches as well
	matched []string // the files that matched at all
}

// A moveSearch looks for the displaced pins of one dialect in other files.
type moveSearch struct {
	scanner *scanner
	pins    map[*target]*displaced
	files   map[string][]*displaced // of deleted files, by the hash of the file and of its shape
	names   map[string][]*displaced // of deleted files, by base name
}

// seek looks for all displaced pins in one pass, and improves their results.
func seek(tree Tree, lost []*displaced) {
	files := filesToSearch(tree, lost)
	byDialect := map[string][]*displaced{}
	for _, s := range lost {
		name := dialectOf(s.Path).name
		byDialect[name] = append(byDialect[name], s)
	}
	searches := map[string]*moveSearch{}
	for name, group := range byDialect {
		searches[name] = newMoveSearch(group)
	}
	inParallel(slices.Values(files), func(file string) {
		if s := searches[dialectOf(file).name]; s != nil {
			// What cannot be read is not found there, and so stays flagged.
			if content, err := tree.Read(file); err == nil {
				s.visit(file, content)
			}
		}
	})
	for _, s := range lost {
		if s.tied && s.best <= textAlone {
			*s.result = s.inOwnFile.Result
		}
	}
}

func newMoveSearch(lost []*displaced) *moveSearch {
	s := &moveSearch{pins: map[*target]*displaced{}, files: map[string][]*displaced{}, names: map[string][]*displaced{}}
	targets := make([]*target, len(lost))
	for i, pin := range lost {
		targets[i], s.pins[pin.target] = pin.target, pin
		if !pin.inOwnFile.gone {
			continue
		}
		s.files[pin.fileHash()] = append(s.files[pin.fileHash()], pin)
		if pin.Start == 0 && !pin.opaque() && pin.Shape != pin.Text {
			s.files[pin.Shape] = append(s.files[pin.Shape], pin)
		}
		s.names[path.Base(pin.Path)] = append(s.names[path.Base(pin.Path)], pin)
	}
	s.scanner = newScanner(targets)
	return s
}

func (s *moveSearch) visit(file string, content []byte) {
	if !isText(content) {
		for _, pin := range s.files[hash(content)] {
			pin.consider(sameFile, Result{Verdict: Moved, Now: Place{Path: file}, Note: opaqueNote(content)})
		}
		return
	}
	d := newDocument(file, content)
	if len(d.shape) == 0 {
		return // one empty file is not another
	}
	fileHash := textHash(d.text)
	for _, pin := range s.files[fileHash] {
		pin.consider(sameFile, Result{Verdict: Moved, Now: Place{file, pin.Start, pin.End, pin.Symbol}})
	}
	for _, pin := range s.files[hash(d.shape)] {
		if pin.Start == 0 {
			pin.consider(textAndBothSides, Result{Verdict: Moved, Now: Place{Path: file}, Reformatted: true})
		}
	}
	found := s.scanner.scan(d)
	for t := range s.scanner.targetsIn(found) {
		// While a pin's file exists, a file that equals its old self is a copy.
		if pin := s.pins[t]; t.Path != file && t.fileHash() != fileHash {
			pin.consider(pin.rate(found.about(t)))
		}
	}
	for _, pin := range s.names[path.Base(file)] {
		if place, ok := found.about(pin.target).definition(extent{}, false); ok {
			pin.consider(traceInNamesake, Result{Verdict: Changed, Now: place, Note: noteRenamed})
		}
	}
}

// rate says how well what another file holds matches the pin.
func (pin *displaced) rate(s occurrences) (match, Result) {
	s.inOtherFile, s.copiesLeft = !pin.inOwnFile.gone, pin.inOwnFile.twins
	isNamesake := pin.inOwnFile.gone && path.Base(s.doc.path) == path.Base(pin.Path)
	if pin.Start > 0 {
		if e, ok := s.find(); ok {
			weight := pin.rateText(s.withoutFileEnds(s.contextAt(e.from)), s.inOwner(e))
			if isNamesake && weight != noMatch {
				weight = textInNamesake
			}
			return weight, s.found(e)
		}
	}
	if !pin.inOwnFile.gone && (!pin.inOwnFile.cut || pin.inOwnFile.stayed.either()) {
		return noMatch, Result{}
	}
	edited := Result{Verdict: Changed, Now: Place{Path: s.doc.path}, Note: noteRenamed}
	seen := s.withoutFileEnds(sides{len(s.befores) > 0, len(s.afters) > 0})
	gap, hasGap := s.gap()
	if pin.Start > 0 {
		edited.Now = s.guess()
		if def, ok := s.definition(gap, hasGap); ok {
			edited.Now = def
		} else if hasGap {
			edited.Now = s.doc.placeOf(gap)
		}
	}
	switch {
	case pin.Start == 0 && seen.both(),
		pin.Start > 0 && hasGap && gap.size() > 0 && (s.inOwner(gap) || pin.Within == "" && seen.both()):
		return bothSidesAlone, edited
	case seen.either() && isNamesake:
		return traceInNamesake, edited
	}
	return noMatch, Result{}
}

// rateText tells text that moved from a copy that was there all along. It is
// given the surroundings that the copy has, and whether its definition is named
// as the pinned text's was.
func (pin *displaced) rateText(context sides, inOwner bool) match {
	own := pin.inOwnFile
	// A side that both stayed in its own file and is found here was copied, not moved.
	copied := context.before && own.stayed.before || context.after && own.stayed.after
	switch {
	case copied:
		return noMatch
	case context.both():
		return textAndBothSides
	case inOwner && context.either():
		return textAndOneSide
	case inOwner:
		return textAlone
	case pin.Twins > 0 || pin.Size < distinctive:
		return noMatch
	case pin.Within == "" && context.either():
		return textAndOneSide
	case pin.Within == "" && (own.gone || own.cut), pin.Closed && context.either():
		return textAlone
	}
	return noMatch
}

// consider keeps the best result. Which one that is does not depend on the order of the calls.
func (pin *displaced) consider(e match, r Result) {
	if e == noMatch || pin.shortlist != nil && !slices.Contains(pin.shortlist, r.Now.Path) || pin.hadLookAlike(r.Now.Path) {
		return
	}
	pin.mu.Lock()
	defer pin.mu.Unlock()
	pin.matched = append(pin.matched, r.Now.Path)
	switch {
	case e < pin.best:
	case e > pin.best:
		pin.best, pin.tied, *pin.result = e, false, r
	case r.Now.Path != pin.result.Now.Path:
		pin.tied = true
		a, b := r.Now.Path, pin.result.Now.Path
		if cmp.Or(pathLikeness(pin.Path, a)-pathLikeness(pin.Path, b), strings.Compare(b, a)) > 0 {
			*pin.result = r
		}
	}
}

// pathLikeness scores how alike two paths are: first their names, then their folders.
func pathLikeness(a, b string) int {
	return maxPath*overlap(path.Base(a), path.Base(b)) + overlap(path.Dir(a), path.Dir(b))
}

// overlap counts the bytes that a and b share at their two ends.
func overlap(a, b string) int {
	most, head, tail := min(len(a), len(b)), 0, 0
	for head < most && a[head] == b[head] {
		head++
	}
	for head+tail < most && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head + tail
}
