package citation

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/evidence/history"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// Opener opens references.
type Opener struct {
	Resolver
	// Relist makes sure that Files is no older than the operation.
	Relist  func() *sources.Listing
	History *history.Reader
	// Follow returns what has become of each pin's text.
	Follow func(pins []anchor.Pin) []model.Drift
}

// Open opens a record's references, and any that the reviewer supplies.
func (p Opener) Open(doc *model.Document, it *model.Item, supplied []string) []Source {
	if doc.Note == nil || it.Flags.Has(model.Unreadable) {
		return nil
	}
	o := opening{Opener: p, doc: doc, item: it, refs: p.localRefs(it.Path, it.Evidence, it.LastApproval()), given: map[string]bool{}}
	for _, text := range supplied {
		for _, ref := range p.localRefs(it.Path, cite.Entry(text), nil) {
			o.given[ref.Text] = true
			if !slices.ContainsFunc(o.refs, func(other cite.Ref) bool { return other.Text == ref.Text }) {
				o.refs = append(o.refs, ref)
			}
		}
	}
	if len(supplied) > 0 || slices.ContainsFunc(o.refs, o.unlisted) {
		p.Relist()
	}
	return o.open()
}

// An opening is the work of opening one record's references.
type opening struct {
	Opener
	doc   *model.Document
	item  *model.Item
	refs  []cite.Ref
	given map[string]bool // what the reviewer supplied

	list     []Source
	names    []string          // what the note has in backticks
	versions map[string]string // of the note, by blob
}

// unlisted reports whether a citation may name a file that is newer than the list of files.
func (o *opening) unlisted(ref cite.Ref) bool {
	cited, ok := cite.Parse(ref.Text)
	dir := path.Dir(o.doc.Path)
	return ok && ref.Kind == cite.File && len(o.Files().Guesses(cited.Path, dir)) > 0 &&
		o.Files().Resolve(cited.Path, dir) == nil && o.Files().Outside(cited.Path, dir)
}

func (o *opening) open() []Source {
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
			o.list = append(o.list, o.openOther(source, o.doc.ID))
		case ref.Kind == cite.File:
			o.openLost(ref.Text)
		}
	}
	o.addUncited(pinned)
	return o.withoutRepeats()
}

// carryPins follows the last approval's pins, by citation. They know where the
// text has gone; the line numbers in the note may be years old.
func (o *opening) carryPins() map[string][]Source {
	approval := o.item.LastApproval()
	if approval == nil {
		return nil
	}
	carried := map[string][]Source{}
	for _, drift := range o.Follow(approval.Pins) {
		pin := drift.Pin
		change := &Change{Drift: drift, Approved: true, Since: "as approved", Then: pin.Place, after: approval.Time}
		if n := slices.IndexFunc(o.item.Drift, func(d model.Drift) bool { return *d.Pin == *pin && d.Verdict == change.Verdict }); n >= 0 {
			change.Drift = o.item.Drift[n]
		}
		label := pinLabel(pin)
		cited, _ := cite.Parse(label)
		e := o.openChange(label, change)
		e.whole = pin.Watch == anchor.Everything
		e.Narrowed = narrows(cited, e.Place)
		e.carried = true
		carried[label] = append(carried[label], e)
	}
	return carried
}

// pinLabel returns the citation that a pin was taken for, which it omits when that is its own place.
func pinLabel(pin *model.Pin) string {
	if pin.Cite == "" {
		return pin.Place.String()
	}
	return pin.Cite
}

// openChange opens the place that earlier text has come to.
func (o *opening) openChange(label string, change *Change) Source {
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
func (o *opening) at(label string, place anchor.Place) Source {
	e := Source{Source: o.fileSource(label, place.Path), Place: place}
	if i := slices.IndexFunc(o.list, func(other Source) bool { return other.Place.Path == place.Path && other.blob != "" }); i >= 0 {
		e.content, e.blob = o.list[i].content, o.list[i].blob
	} else {
		var err error
		e.content, err = o.Files().Read(place.Path)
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
	case mention.IsBinary(content):
		return "The file is binary, so it is watched by its hash and not shown."
	}
	return ""
}

// addUncited shows the conflicts of pins whose citation has been edited out of the record.
func (o *opening) addUncited(pinned map[string][]Source) {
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

// withoutRepeats drops repeats, and a whole file of which some place is cited more exactly.
func (o *opening) withoutRepeats() []Source {
	var unwatched []string
	if approval := o.item.LastApproval(); approval != nil {
		unwatched = approval.Unwatched
	}
	var kept []Source
	for _, e := range o.list {
		e.Unwatched = !o.given[e.Cite] && slices.Contains(unwatched, e.Cite)
		covers := func(other Source) bool { return other.Watchable() && other.Place.String() == e.Place.String() }
		sharpens := func(other Source) bool {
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
