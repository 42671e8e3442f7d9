package anchor

import (
	"cmp"
	"slices"
	"strings"
)

const (
	noteBinary  = "The file is binary, so it is compared by hash alone."
	noteHuge    = "The file is over 8 MiB, so it is compared by hash alone."
	noteDeleted = "The file was deleted."
	noteRemoved = "The cited text was removed from the file."
	noteGrown   = "The definition goes on past the lines that were cited."
	noteTwin    = "A copy of the old text remains, but it may not be the one that was cited."
	noteRenamed = "The text seems to have moved to another file, and to have been edited."
)

// Compare judges a pin against one version of its own file.
func Compare(pin Pin, content []byte) Result {
	return compareAll([]*Pin{&pin}, content)[0].Result
}

// An outcome is a verdict within the pin's own file.
type outcome struct {
	Result
	left   bool  // the text may be in another file
	gone   bool  // its file no longer exists
	cut    bool  // the text was clearly taken out, not rewritten
	stayed sides // its surroundings that are still in the file
	twins  int   // copies of it that are still in the file
}

// compareAll judges pins of one file, which is normalised only if need be.
func compareAll(pins []*Pin, content []byte) []outcome {
	outcomes := make([]outcome, len(pins))
	blob, text := BlobID(content), isText(content)
	var (
		file    string
		open    []int
		targets []*target
	)
	for i, pin := range pins {
		outcomes[i].Now = pin.Place
		switch {
		case pin.Blob == blob:
		case pin.opaque() || !text:
			outcomes[i].Result = Result{Verdict: Changed, Now: Place{Path: pin.Path}, Note: opaqueNote(content)}
		default:
			if file == "" {
				file = textHash(plainText(content))
			}
			if pin.fileHash() != file {
				open, targets = append(open, i), append(targets, newTarget(pin))
			}
		}
	}
	if len(open) > 0 {
		found := newScanner(targets).scan(newDocument(pins[0].Path, content))
		for n, i := range open {
			outcomes[i] = found.about(targets[n]).judge()
		}
	}
	return outcomes
}

func opaqueNote(content []byte) string {
	switch {
	case len(content) > maxSource:
		return noteHuge
	case !isText(content):
		return noteBinary
	}
	return ""
}

// judge gives the verdict on a file that is known to differ.
func (s occurrences) judge() outcome {
	if s.Start == 0 {
		if hash(s.doc.shape) == s.Shape {
			return outcome{Result: Result{Verdict: Moved, Now: s.Place, Reformatted: true}}
		}
		return outcome{Result: Result{Verdict: Changed, Now: s.Place}}
	}
	if e, ok := s.find(); ok {
		return outcome{Result: s.found(e)}
	}
	o := outcome{Result: Result{Verdict: Changed}}
	if len(s.copies) > 0 {
		o.Note = noteTwin
	}
	gap, hasGap := s.gap()
	rewritten := hasGap && gap.size() > 0
	o.left = !rewritten && !s.ownerRemains()
	o.cut = hasGap || s.Within != ""
	o.stayed, o.twins = s.stayed(), len(s.copies)
	def, defined := s.definition(gap, hasGap)
	switch {
	case defined && (!o.left || s.Within == ""):
		o.Now, o.left = def, false
	case rewritten:
		o.Now = s.doc.placeOf(gap)
	case hasGap || s.Symbol != "" || s.doc.lineCount() == 0:
		o.Result = Result{Verdict: Missing, Now: s.Place, Note: cmp.Or(o.Note, noteRemoved)}
		o.left = o.left || s.Closed && hasGap
	default:
		o.Now = s.guess()
	}
	return o
}

// found gives the verdict on text whose shape is intact at e.
func (s occurrences) found(e extent) Result {
	now, exact := s.exactly(e)
	now.Symbol = s.Symbol
	if grown, ok := s.grown(e); ok {
		return Result{Verdict: Changed, Now: grown, Note: noteGrown}
	}
	if _, after := s.doc.surroundings(e); !exact && after != s.after && s.doc.continuesAt(e.to) {
		now.End = s.doc.lineAt(e.to)
		return Result{Verdict: Changed, Now: now}
	}
	if exact && now == s.Place {
		return Result{Verdict: Nearby, Now: now}
	}
	return Result{Verdict: Moved, Now: now, Reformatted: !exact}
}

// grown returns the pinned definition if it now goes on past the text, at e or
// at any copy under the same name: the copy that has not grown may be the new one.
func (s occurrences) grown(e extent) (Place, bool) {
	if !s.Closed {
		return Place{}, false
	}
	suspects := []extent{e}
	for _, from := range s.copies {
		if twin := (extent{from, from + s.Size}); twin != e && s.inOwner(twin) {
			suspects = append(suspects, twin)
		}
	}
	for _, suspect := range suspects {
		now, _ := s.exactly(suspect)
		if _, end := s.doc.definitionsIn(now); end > now.End && int(s.doc.lines[end].shape) > suspect.to {
			return Place{now.Path, now.Start, end, s.Symbol}, true
		}
	}
	return Place{}, false
}

// continuesAt reports whether an expression goes on at an offset of the shape,
// as when a(); has become a() with .b(); on the next line.
func (d *document) continuesAt(offset int) bool {
	return d.dialect.semicolons && offset < len(d.shape) && strings.IndexByte(".+-*/%&|^?<>=([`\x03", d.shape[offset]) >= 0
}

// exactly returns the lines of e, and whether they are the pinned text to the
// byte. The span may have had lines at its edges that leave no shape.
func (s occurrences) exactly(e extent) (Place, bool) {
	const slack = 16
	d, place, length := s.doc, s.doc.placeOf(e), s.End-s.Start+1
	if d.lineCount() == 0 {
		return Place{Path: d.path}, false
	}
	for start := place.Start; start >= max(1, place.Start-slack) && int(d.lines[start-1].shape) == e.from; start-- {
		end := start + length - 1
		if end <= d.lineCount() && d.extentOf(start, end) == e && textHash(d.textOf(start, end)) == s.Text {
			return Place{Path: d.path, Start: start, End: end}, true
		}
	}
	return place, false
}

// definition returns the definition of the pin's symbol nearest to where it should be.
func (s occurrences) definition(gap extent, hasGap bool) (place Place, ok bool) {
	if s.Symbol == "" {
		return Place{}, false
	}
	near := s.Start
	if hasGap {
		near = s.doc.lineAt(gap.from)
	}
	for _, def := range s.withoutCopy(s.doc.lookUp(s.Symbol)) {
		if !ok || abs(def.Start-near) < abs(place.Start-near) {
			place, ok = Place{s.doc.path, def.Start, def.End, s.Symbol}, true
		}
	}
	return place, ok
}

// withoutCopy narrows definitions to those that may hold the edited text: the
// ones with no copy of the old text, if there are any.
func (s occurrences) withoutCopy(defs []Definition) []Definition {
	edited := slices.DeleteFunc(slices.Clone(defs), func(def Definition) bool {
		e := s.doc.extentOf(def.Start, def.End)
		i, _ := slices.BinarySearch(s.copies, e.from)
		return i < len(s.copies) && s.copies[i] < e.to
	})
	if len(edited) == 0 {
		return defs
	}
	return edited
}

// guess places a span of the old length next to the one surrounding that
// remains, or else at the old lines; if a surrounding is lost and that misses
// the definition that held the text, it gives that definition.
func (s occurrences) guess() Place {
	start, length, last := s.Start, s.End-s.Start+1, s.doc.lineCount()
	switch {
	case len(s.befores) == 1 && s.before != 0:
		start = s.doc.lineAt(s.befores[0] + contextSize)
	case len(s.afters) == 1 && s.after != 0:
		start = s.doc.lineAt(s.afters[0]-1) - length + 1
	}
	if owners := s.withoutCopy(s.doc.named(s.Within)); len(owners) == 1 && (len(s.copies) > 0 || !s.remaining().both()) && (start+length <= owners[0].Start || start > owners[0].End) {
		start, length = owners[0].Start, owners[0].End-owners[0].Start+1
	}
	if start > last {
		start = last - length + 1
	}
	start = max(start, 1)
	return Place{Path: s.doc.path, Start: start, End: min(start+length-1, last)}
}
