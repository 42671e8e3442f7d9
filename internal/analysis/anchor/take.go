package anchor

import "fmt"

// Take pins a place in content. End is clamped to the file. Binary content, and
// content over 8 MiB, is pinned whole and by hash alone.
func Take(place Place, content []byte) (Pin, error) {
	if place.Path == "" || len(place.Path) > maxPath {
		return Pin{}, fmt.Errorf("cannot pin a path of %d bytes: the limits are 1 and %d", len(place.Path), maxPath)
	}
	pin := Pin{Place: Place{Path: place.Path}, Blob: BlobID(content)}
	if !isText(content) {
		pin.Text = hash(content)
		return pin, nil
	}
	d := newDocument(place.Path, content)
	if place.Start == 0 {
		// A whole file has no surroundings. Two samples of it serve to recognise it under another name.
		third := len(d.shape) / 3
		pin.Text, pin.Shape = textHash(d.text), hash(d.shape)
		pin.Around = formatPair(d.surroundings(extent{third, 2 * third}))
		return pin, nil
	}
	if place.Start < 0 || place.Start > d.lineCount() {
		return Pin{}, fmt.Errorf("%s has no line %d: it ends at line %d", place.Path, place.Start, d.lineCount())
	}
	pin.Start, pin.End = place.Start, min(max(place.Start, place.End), d.lineCount())
	if len(place.Symbol) <= maxSymbol {
		pin.Symbol = place.Symbol
	}
	e := d.extentOf(pin.Start, pin.End)
	pin.Text, pin.File = textHash(d.textOf(pin.Start, pin.End)), textHash(d.text)
	pin.Shape, pin.Size = hash(d.shape[e.from:e.to]), e.size()
	pin.Around = formatPair(d.surroundings(e))
	pin.Seek = formatPair(d.prints().of(e.from, min(e.from+headSize, e.to)), d.prints().of(e.from, e.to))
	held, end := d.definitionsIn(pin.Place)
	pin.Closed = held && end == pin.End
	if name := d.ownerOf(d.lineAt((e.from + e.to) / 2)); name != "" {
		pin.Within = namePrint(name)
		pin.Namesakes = len(d.named(pin.Within)) - 1
	}
	pin.countTwins(d, e)
	return pin, nil
}

// countTwins records the copies of the text and of its surroundings that exist
// already, so that none of them can later pass for the pinned one.
func (p *Pin) countTwins(d *document, own extent) {
	t := newTarget(p)
	s := newScanner([]*target{t}).scan(d).about(t)
	p.Leads, p.Trails = outside(own, s.befores)-1, outside(own, s.afters)-1
	for _, from := range s.candidates() {
		if from == own.from {
			continue
		}
		p.Twins++
		if from < own.from {
			p.Nth++
		}
		if s.contextAt(from).both() {
			p.Clones++
		}
	}
}

// outside counts the surroundings that no edit of the span itself can alter.
func outside(span extent, surroundings []int) (n int) {
	for _, from := range surroundings {
		if from+contextSize <= span.from || from >= span.to {
			n++
		}
	}
	return n
}
