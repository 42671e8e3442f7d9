package evidence

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// Open opens a record's evidence, and any sources that the reviewer supplies. After them
// come the other files that hold its mentions, as sources of that kind with no text.
func (r *Reader) Open(doc *model.Document, it *model.Item, supplied []string) []OpenedSource {
	if doc.Note == nil || it.Flags.Has(model.Unreadable) {
		return nil
	}
	o := opener{Reader: r, doc: doc, item: it, refs: r.localRefs(it.Path, it.Evidence, it.LastApproval()), given: map[string]bool{}}
	for _, text := range supplied {
		for _, ref := range r.localRefs(it.Path, cite.Entry(text), nil) {
			o.given[ref.Text] = true
			if !slices.ContainsFunc(o.refs, func(other cite.Ref) bool { return other.Text == ref.Text }) {
				o.refs = append(o.refs, ref)
			}
		}
	}
	o.index = r.tree.List(r.ctx)
	if len(supplied) > 0 || slices.ContainsFunc(o.refs, o.unlisted) {
		o.index = r.freshIndex()
	}
	opened := o.open()
	s := r.surveyOf(it, opened)
	for i, e := range opened {
		if e.Watchable() && (e.Place.Start == 0 || e.Narrowed) {
			opened[i].Mentioned = s.linesIn(e.Place.Path)
		}
	}
	return append(opened, s.sites()...)
}

// opener opens the references of one record.
type opener struct {
	*Reader
	doc   *model.Document
	item  *model.Item
	refs  []cite.Ref
	given map[string]bool // what the reviewer supplied
	index *sources.Listing

	list     []OpenedSource
	names    []string          // what the note has in backticks
	versions map[string][]byte // of the note, by blob
}

// unlisted reports whether a citation may name a file that is newer than the list of files.
func (o *opener) unlisted(ref cite.Ref) bool {
	citation, ok := cite.Parse(ref.Text)
	dir := path.Dir(o.doc.Path)
	return ok && ref.Kind == cite.File && len(o.tree.Guesses(citation.Path, dir)) > 0 &&
		o.index.Resolve(citation.Path, dir) == nil && o.index.Outside(citation.Path, dir)
}

func (o *opener) open() []OpenedSource {
	for _, ref := range o.doc.Note.Refs() {
		if ref.Kind == cite.Name || ref.Kind == cite.File {
			o.names = append(o.names, ref.Text)
		}
	}
	resolved := map[string]model.Source{}
	for _, source := range o.resolve(o.item, o.refs) {
		resolved[source.Cite] = source
	}
	pinned := o.carryPins()
	for _, ref := range o.refs {
		source, found := resolved[ref.Text]
		switch {
		case len(pinned[ref.Text]) > 0:
			o.list = append(o.list, pinned[ref.Text]...)
			delete(pinned, ref.Text)
		case found && source.Kind == model.SourceFile:
			o.openFile(source)
		case found:
			if source.Kind == model.SourceHearsay && o.given[ref.Text] {
				source.Kind = model.SourceRemark
			}
			o.list = append(o.list, o.openOther(source))
		case ref.Kind == cite.File:
			o.openLost(ref.Text)
		}
	}
	o.addUncited(pinned)
	return o.tidy()
}

// carryPins follows the last approval's pins, by citation. They know where the
// text has gone; the line numbers in the note may be years old.
func (o *opener) carryPins() map[string][]OpenedSource {
	approval := o.item.LastApproval()
	if approval == nil {
		return nil
	}
	carried := map[string][]OpenedSource{}
	for i, result := range o.locate(approval.Pins) {
		pin := &approval.Pins[i]
		change := &Change{Drift: o.drift(pin, result), Approved: true, Since: "as approved", Then: pin.Place, after: approval.Time}
		if n := slices.IndexFunc(o.item.Drift, func(d model.Drift) bool { return *d.Pin == *pin && d.Verdict == change.Verdict }); n >= 0 {
			change.Drift = o.item.Drift[n]
		}
		label := pinLabel(pin)
		citation, _ := cite.Parse(label)
		e := o.follow(label, change)
		e.whole = pin.Watch == anchor.Everything
		e.Narrowed = narrows(citation, e.Place)
		e.carried = true
		carried[label] = append(carried[label], e)
	}
	return carried
}

// locate finds pinned text, which can take a newer list of files.
func (o *opener) locate(pins []model.Pin) []anchor.Result {
	results := anchor.Locate(pinnedFiles{o.Reader}, pins)
	o.index = o.tree.List(o.ctx)
	return results
}

// pinLabel returns the citation that a pin was taken for, which it omits when that is its own place.
func pinLabel(pin *model.Pin) string {
	if pin.Cite == "" {
		return pin.Place.String()
	}
	return pin.Cite
}

// follow opens the place that earlier text has come to.
func (o *opener) follow(label string, change *Change) OpenedSource {
	place, remark := change.Now, ""
	if change.Verdict == anchor.Missing {
		place, remark = anchor.Place{Path: change.Pin.Path}, "The cited text is gone from this file."
	}
	e := o.at(label, place)
	if e.Remark == "" {
		e.Remark = remark
	}
	if change.Verdict != anchor.Same {
		e.Change = change
	}
	return e
}

// at opens a place in a file as it is now.
func (o *opener) at(label string, place anchor.Place) OpenedSource {
	e := OpenedSource{Source: o.fileSource(label, place.Path), Place: place}
	if i := slices.IndexFunc(o.list, func(other OpenedSource) bool { return other.Place.Path == place.Path && other.blob != "" }); i >= 0 {
		e.content, e.blob = o.list[i].content, o.list[i].blob
	} else {
		var err error
		e.content, err = o.index.Read(place.Path)
		switch {
		case errors.Is(err, sources.ErrOutside):
			e.Kind, e.Remark = model.SourceOutside, remarkOutside
			return e
		case errors.Is(err, sources.ErrNotCheckedOut):
			e.Remark = remarkNotCheckedOut
			return e
		case errors.Is(err, fs.ErrNotExist):
			e.Kind, e.Remark = model.SourceGone, "The file has been deleted."
			return e
		case err != nil:
			e.Kind, e.Remark = model.SourceGone, "The file cannot be read: "+err.Error()+"."
			return e
		}
		e.blob = anchor.BlobID(e.content)
	}
	if e.Remark = unshowable(e.content); e.Remark == "" {
		e.Text = e.content
	}
	return e
}

const (
	remarkOutside       = "It is outside the sources, so it is not opened."
	remarkNotCheckedOut = "The file is not checked out here, so it is not checked."
)

// unshowable says why content is not for reading, if it is not.
func unshowable(content []byte) string {
	switch {
	case sources.IsHuge(content):
		return "The file is larger than 8 MiB, so it is watched by its hash and not shown."
	case bytes.IndexByte(content, 0) >= 0:
		return "The file is binary, so it is watched by its hash and not shown."
	}
	return ""
}

// addUncited shows the conflicts of pins whose citation has been edited out of the record.
func (o *opener) addUncited(pinned map[string][]OpenedSource) {
	for _, drift := range o.item.Drift {
		for _, e := range pinned[pinLabel(drift.Pin)] {
			if drift.OfPin() && e.Change != nil && *e.Change.Pin == *drift.Pin {
				if e.Kind != model.SourceOutside {
					e.Kind, e.Remark = model.SourceGone, "The record no longer cites it."
				}
				o.list = append(o.list, e)
			}
		}
	}
}

// tidy drops repeats, and a whole file of which some place is cited more exactly.
func (o *opener) tidy() []OpenedSource {
	var unwatched []string
	if approval := o.item.LastApproval(); approval != nil {
		unwatched = approval.Unwatched
	}
	var kept []OpenedSource
	for _, e := range o.list {
		e.Unwatched = !o.given[e.Cite] && slices.Contains(unwatched, e.Cite)
		covers := func(other OpenedSource) bool { return other.Watchable() && other.Place.String() == e.Place.String() }
		sharpens := func(other OpenedSource) bool {
			return other.Watchable() && other.Place.Path == e.Place.Path && other.Place.Start > 0
		}
		repeats := e.Watchable() && (slices.ContainsFunc(kept, covers) || e.Place.Start == 0 && slices.ContainsFunc(o.list, sharpens))
		switch {
		case !repeats:
		case e.Change != nil && e.Change.Verdict == anchor.Missing:
			e.Kind, e.Text, e.blob = model.SourceGone, nil, "" // the loss is shown, and the rest of the file is watched elsewhere
		case !e.carried:
			continue
		}
		kept = append(kept, e)
	}
	return kept
}
