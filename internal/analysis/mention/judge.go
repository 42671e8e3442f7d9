package mention

import (
	"slices"
	"strings"
)

// Event is what has happened to a pinned term.
type Event uint8

// The events. All but Unchecked are conflicts.
const (
	Vanished    Event = iota + 1 // it is in no source any more
	LeftFile                     // it has left a cited file, and is still elsewhere
	LineChanged                  // a line that held it was changed or removed
	Arrived                      // it was not in the sources, or not in a cited file, and now is
	Unchecked                    // it may be in a file that is not checked out
)

// A Drift is a pinned term that is not as it was.
type Drift struct {
	// Mark is what the approval saw. For LineChanged it has only the prints of the lines that are lost.
	Mark
	Event Event
	// NowPath and NowLine are where to look: where the term arrived, or else the
	// marked file under its present name. NowLine is 0 if the term is not there.
	NowPath string
	NowLine int
	// Loose says that weak matches count: the term has arrived as one, or its file has lost even those.
	Loose bool
}

// Intact reports whether a version of the drift's file is as the approval saw it.
// content is nil for a file that does not exist.
func (d Drift) Intact(content []byte) bool {
	switch {
	case d.Kind == Path:
		return (content == nil) == (d.Event == Arrived)
	case d.Event == LineChanged:
		return without(d.Prints, Hits(d.Term, content)) == ""
	}
	return d.IsIn(content) != (d.Event == Arrived)
}

// IsIn reports whether content holds the drift's term: soundly, or as the approval may have seen it.
func (d Drift) IsIn(content []byte) bool {
	hits := Hits(d.Term, content)
	if d.Loose || IsDocument(d.NowPath) {
		return hits != nil
	}
	return bestHit(hits).Role > Comments || without(d.Prints, hits) != d.Prints
}

// OldLine returns the line that the drift is about, in an intact version of its file.
func (d Drift) OldLine(content []byte) int {
	hits := Hits(d.Term, content)
	if d.Event == LineChanged {
		hits = slices.DeleteFunc(hits, func(h Hit) bool { return without(d.Prints, []Hit{h}) == d.Prints })
	}
	return bestHit(hits).Line
}

// without returns the prints that are of none of the lines.
func without(prints string, hits []Hit) string {
	if prints == "" {
		return ""
	}
	present := map[string]bool{}
	for _, hit := range hits {
		present[linePrint(hit.Text)] = true
	}
	var lost strings.Builder
	for ; prints != ""; prints = prints[printDigits:] {
		if !present[prints[:printDigits]] {
			lost.WriteString(prints[:printDigits])
		}
	}
	return lost.String()
}

// Judge compares an approval's marks with the sources. renamed gives the present
// names of cited files that have moved. It asks for a term's holders only if the
// term was absent, or if something has left its file.
func Judge(marks []Mark, renamed map[string]string, sources Sources) []Drift {
	j := judge{sources: sources, renamed: renamed}
	var terms []Term
	byTerm := map[Term][]Mark{}
	for _, m := range marks {
		if m.Scope == InCited && !slices.Contains(j.cited, m.Path) {
			j.cited = append(j.cited, m.Path)
		}
		if m.Text != "" && byTerm[m.Term] == nil {
			terms = append(terms, m.Term)
		}
		byTerm[m.Term] = append(byTerm[m.Term], m)
	}
	var drifts []Drift
	for _, term := range terms {
		own := byTerm[term]
		if own[0].Scope.hasPath() {
			drifts = append(drifts, j.losses(own)...)
		}
		drifts = append(drifts, j.arrivals(own)...)
	}
	return slices.DeleteFunc(slices.Clone(drifts), func(d Drift) bool { return slices.ContainsFunc(drifts, d.isPartOf) })
}

// isPartOf reports whether another drift says the same of the same line, for a longer term.
func (d Drift) isPartOf(other Drift) bool {
	return d.Event == other.Event && d.NowPath == other.NowPath && d.NowLine == other.NowLine && d.NowLine > 0 &&
		d.Text != other.Text && strings.Contains(other.Text, d.Text)
}

type judge struct {
	sources Sources
	renamed map[string]string
	cited   []string
}

func (j judge) nameNow(file string) string {
	if now, ok := j.renamed[file]; ok {
		return now
	}
	return file
}

func (j judge) hits(t Term, file string) []Hit {
	content, _ := j.sources.Read(file)
	return Hits(t, content)
}

// holders leaves out documents and weak matches: a namesake is not where a term has moved.
func (j judge) holders(t Term) []Holder {
	return slices.DeleteFunc(slices.Clone(j.sources.Holders(t)), func(h Holder) bool { return !t.Counts(h, nil) })
}

// losses judges the marks of a term that was in the sources.
func (j judge) losses(marks []Mark) []Drift {
	var suspects []Drift
	stayed := false
	for _, m := range marks {
		d := Drift{Mark: m, NowPath: j.nameNow(m.Path)}
		content, known := j.sources.Read(d.NowPath)
		if !known {
			return []Drift{{Mark: m, Event: Unchecked, NowPath: m.Path}}
		} else if m.Kind == Path {
			return j.lostFile(d)
		}
		hits := firstHits(m.Term, content, 1)
		if m.Prints != "" {
			hits = Hits(m.Term, content)
		}
		d.Prints, d.Loose = without(m.Prints, hits), hits == nil && m.Prints == ""
		if onlyNamesakes := d.Prints == m.Prints && d.Prints != "" && bestHit(hits).Role <= Comments; onlyNamesakes {
			hits = nil
		}
		if stayed = stayed || hits != nil; hits == nil || d.Prints != "" {
			d.NowLine = changedHit(m, hits).Line
			suspects = append(suspects, d)
		}
	}
	if suspects == nil {
		return nil
	}
	holders := j.holders(marks[0].Term)
	if !stayed && len(holders) == 0 {
		lost := suspects[0]
		if lost.Event = Vanished; j.sources.Partial() && lost.Scope != InCited {
			lost.Event = Unchecked
		}
		return []Drift{lost}
	}
	var drifts []Drift
	for _, d := range suspects {
		content, _ := j.sources.Read(d.NowPath)
		if d.Scope == InCited && d.NowLine == 0 && content != nil {
			d.Event = LeftFile
		} else if d.Prints = j.unmoved(d, marks, holders); d.Prints != "" {
			d.Event = LineChanged
		}
		if d.Event != 0 {
			drifts = append(drifts, d)
		}
	}
	return drifts
}

// lostFile judges the mark of a path. Another file of the same name does not stand in for the one that was marked.
func (j judge) lostFile(d Drift) []Drift {
	if content, _ := j.sources.Read(d.Path); content != nil || slices.ContainsFunc(j.sources.Holders(d.Term), func(h Holder) bool { return h.Path == d.Path }) {
		return nil
	}
	d.Event, d.NowPath = Vanished, d.Path
	return []Drift{d}
}

// changedHit guesses which line replaced a lost one: the nearest that the mark does not know.
func changedHit(m Mark, hits []Hit) Hit {
	var best Hit
	distance := func(h Hit) int {
		d := max(h.Line-m.Line, m.Line-h.Line)
		if without(m.Prints, []Hit{h}) != m.Prints {
			d += 1 << 30
		}
		return d
	}
	for i, hit := range hits {
		if i == 0 || distance(hit) < distance(best) {
			best = hit
		}
	}
	return best
}

// unmoved returns the prints of the lost lines that are in no other file either. A definition
// that the approval already saw in another file is a twin, and not where this one went.
func (j judge) unmoved(d Drift, marks []Mark, holders []Holder) string {
	const mostRead = 20
	lost := d.Prints
	for i := 0; lost != "" && i < min(len(holders), mostRead); i++ {
		file := holders[i].Path
		isTwin := func(h Hit) bool {
			return h.Role >= Assigns && (IsTest(file) && !IsTest(d.Path) ||
				slices.ContainsFunc(marks, func(m Mark) bool { return m.Path == file && without(m.Prints, []Hit{h}) != m.Prints }))
		}
		lost = without(lost, slices.DeleteFunc(j.hits(d.Term, file), isTwin))
	}
	return lost
}

// arrivals finds a term that was in no source, and a rare one in a cited source that
// did not hold it; a common name gets into files by chance. Nor does a test bring one.
func (j judge) arrivals(marks []Mark) []Drift {
	m, wasAbsent := marks[0], !marks[0].Scope.hasPath()
	if !wasAbsent && !slices.ContainsFunc(marks, func(m Mark) bool { return m.Prints != "" }) {
		return nil
	}
	// A name gets into a comment by chance. A longer text that was nowhere does not.
	brings := func(h Holder, cited []string) bool {
		return m.Counts(h, cited) || wasAbsent && m.Kind == Literal && !isFlagName(m.Text) && !IsDocument(h.Path) && m.Scope == Nowhere
	}
	arrived := func(file string) []Drift {
		hits := j.hits(m.Term, file)
		if m.Kind != Path && (hits == nil || !brings(Holder{file, bestHit(hits).Role}, []string{file})) {
			return nil
		}
		return []Drift{{Mark: m, Event: Arrived, NowPath: file, NowLine: bestHit(hits).Line, Loose: bestHit(hits).Role <= Comments}}
	}
	for _, file := range j.cited {
		held := slices.ContainsFunc(marks, func(m Mark) bool { return m.Path == file })
		if m.Kind != Path && !held && (wasAbsent || !IsDocument(file)) {
			if drift := arrived(j.nameNow(file)); drift != nil {
				return drift
			}
		}
	}
	if !wasAbsent {
		return nil
	}
	namesTest := strings.Contains(strings.ToLower(m.Text), "test")
	holders := slices.DeleteFunc(slices.Clone(j.sources.Holders(m.Term)), func(h Holder) bool {
		return !brings(h, nil) || m.Kind != Path && IsTest(h.Path) && !namesTest
	})
	if len(holders) == 0 {
		return nil
	}
	return arrived(Best(m.Term, holders, nil).Path)
}
