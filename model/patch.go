package model

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/note"
)

// patch is a decision that is being drafted: edits to its own keys, and one entry.
type patch struct {
	Case
	editor   *frontmatter.Editor
	entry    Decision
	inferred []string
}

func newPatch(c Case, r Request) *patch {
	p := &patch{Case: c, entry: Decision{
		Version: frozen.Version, After: tips(c.Doc.History), Verb: r.Verb, Label: string(r.Verb), Time: c.Rules.Now.UTC().Truncate(time.Second),
		Reviewer: r.Reviewer, Rationale: r.Rationale, From: c.Item.State, Was: c.Doc.Status, Batch: c.Batch,
	}}
	p.startFrom(c.Doc.readyFor(r.Verb, c.ReadByTool))
	return p
}

func (p *patch) startFrom(doc *Document) {
	p.Doc = doc
	if doc.Note != nil {
		p.editor, p.entry.HistoryOnly = doc.editor(), doc.given.only
	}
	if p.entry.HistoryOnly {
		p.entry.Was = doc.Note.Status()
	}
}

// keep saves in the entry a value that is about to be overwritten, so that nothing is ever deleted.
func (p *patch) keep(key, replacement string) {
	field, _ := p.editor.Field(key)
	if old := field.Text(); old != "" && old != "[]" && !strings.EqualFold(old, replacement) && !note.Unfilled(old) && !p.Doc.wrote(key) {
		p.entry.Replaced = append(p.entry.Replaced, key+": "+old)
	}
}

func (p *patch) set(key, value string) {
	p.keep(key, value)
	p.editor.Set(key, value)
}

func (p *patch) setList(key string, values []string) {
	p.keep(key, strings.Join(values, ", "))
	p.editor.SetList(key, values)
}

func (p *patch) remove(key string) {
	p.keep(key, "")
	p.editor.Remove(key)
}

// enter moves the record to the state that word means. A status that already means it stays as typed.
func (p *patch) enter(word string) {
	statuses := p.Rules.Config.Statuses
	if p.entry.Label = word; p.entry.HistoryOnly {
		return
	}
	if p.Doc.Status == "" || statuses.Meaning(p.Doc.Status) != statuses.Meaning(word) {
		p.editor.Set("status", statuses.spell(word))
	}
	hold := p.Item.Hold
	switch p.entry.Verb {
	case Quarantine:
		hold = &p.entry
	case Release:
		hold = nil
	}
	p.summarise(&p.entry, hold)
}

// summarise writes the keys that tell people and other tools what stands.
func (p *patch) summarise(d, hold *Decision) {
	p.set("reviewer", d.Reviewer)
	p.set("reviewed", frozen.Stamp(d.Time))
	p.set("rationale", d.Rationale)
	if hold != nil && hold.Reason != "" {
		p.set("quarantine_reason", string(hold.Reason))
	} else if p.entry.Verb == Release || p.Doc.wrote("quarantine_reason") {
		p.remove("quarantine_reason")
	}
	if !d.Verb.IsApproval() {
		return
	}
	p.set("confidence", string(d.Confidence))
	if len(d.Pins) > 0 {
		p.set("content_hash", contentHash(d.Pins))
	} else if p.Doc.wrote("content_hash") && slices.ContainsFunc(p.Doc.History, func(d Decision) bool { return len(d.Pins) > 0 }) {
		p.remove("content_hash")
	}
	if d == &p.entry && p.Evidence.Head != "" {
		p.set("reviewed_sha", p.Evidence.Head)
	}
}

func contentHash(pins []Pin) string {
	var b strings.Builder
	for _, pin := range pins {
		b.WriteString(pin.Text + "\n")
	}
	return "sha256:" + frozen.Digest(b.String(), frozen.HashDigits)
}

// preview returns the file with its keys edited and a place made for the entry.
func (p *patch) preview() *Document {
	doc := p.Doc.withEdits(p.editor)
	if doc.IsBroken() || doc.Note.Closer == "" {
		return doc
	}
	return doc.withText(frozen.Append(doc.Note, ""))
}

func wouldBreak(broken *Document) []Objection {
	return object("it would become unreadable: %s", broken.Faults[0].Detail)
}

// finish gives the entry its hash, id and signature, and appends it.
// It then reads the result back, so that a
// file of some unforeseen shape is refused and not damaged.
func (p *patch) finish(r Request) (Outcome, error) {
	edited := p.preview()
	if r.Verb.withholds() && (edited.IsBroken() || len(edited.Text) > MaxRecordSize) {
		// The entry alone withholds the record, so keys that do not fit are left as they are.
		p.startFrom(p.Doc)
		p.entry.Replaced, edited = nil, p.preview()
	}
	if edited.IsBroken() {
		return Outcome{}, p.refuse(r, wouldBreak(edited))
	}
	entry := &p.entry
	if r.Verb.IsApproval() && !p.Unwritten {
		entry.Had = p.formerProvenance(edited)
	}
	if edited.Note.Value("id") == "" {
		entry.RecordID = edited.ID
	}
	for _, damage := range p.Item.openDamage() {
		entry.Over = append(entry.Over, damage.Digest)
	}
	entry.Record, entry.Keys = edited.HashV3, edited.newKeys()
	var pinFiles []PinFile
	if r.Verb.IsApproval() && p.WritesPinFiles {
		entry.Loose = edited.Loose
		pinFiles = append(pinFiles, edited.pins.add(entry))
	}
	entry.Words = entry.entry().WordsDigest()
	entry.ID = entry.entry().ContentID()
	if p.Sign != nil {
		var err error
		if entry.Signature, err = p.Sign(entry.SignedText(edited.ID)); err != nil {
			return Outcome{}, fmt.Errorf("cannot sign the decision on %s: %w", p.Doc.Path, err)
		}
		if problem := signatureProblem(edited.Record, entry, p.Rules); problem != "" {
			return Outcome{}, p.refuse(r, []Objection{FieldKey.Objection(problem)})
		}
	}

	doc := edited.reread(frozen.Append(edited.Note, entry.entry().String()), nil)
	if doc.IsBroken() {
		return Outcome{}, p.refuse(r, wouldBreak(doc))
	}
	if n := len(doc.History); !doc.Matches(entry) || n != len(p.Doc.History)+1 || doc.History[n-1].entry().String() != entry.entry().String() {
		return Outcome{}, p.refuse(r, object("the decision would not read back from this file; look at its front matter and its history section"))
	}
	return Outcome{Doc: doc, Decisions: []Decision{*entry}, Inferred: p.inferred, PinFiles: pinFiles}, nil
}
