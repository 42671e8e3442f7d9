package index

import (
	"maps"
	"path"
	"slices"

	"suspec-review/model"
)

// Judged is a record that was read again and judged alone. Its Record is nil if the file is gone.
type Judged struct {
	File
	Path  string
	Facts *model.Facts
}

// Update takes in a few records that were read again, and returns them with the
// flags of their pairs, or nil for one that is gone. The cost does not depend on
// how many other records there are, but for copying the lists of pointers.
func (x *Records) Update(pass Pass, read []Judged) []*model.Item {
	fresh := make([]*entry, len(read))
	for i, r := range read {
		if r.Record != nil {
			fresh[i] = &entry{File: r.File, pass: pass.number, facts: r.Facts, unpaired: model.Assess(r.Record, pass.Rules, r.Facts)}
		}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	touched := map[string]bool{}
	swap := func(path string, e *entry) {
		old := x.entries[path]
		if old != nil && old.pass > pass.number || x.gone[path] > pass.number {
			return
		}
		touched[path] = true
		x.noteRenamed(old, e)
		x.touchCopies(touched, old, e)
		if old != nil {
			x.touchPartners(touched, old.unpaired)
			delete(x.entries, path)
		}
		if e != nil {
			x.entries[path] = e
		} else {
			x.gone[path] = pass.number
		}
		x.pairs.swap(x.entries, old, e)
		if e != nil {
			x.touchPartners(touched, e.unpaired)
		}
	}
	for i, e := range fresh {
		swap(read[i].Path, e)
	}
	x.republish(touched)

	items := make([]*model.Item, len(fresh))
	for i, e := range fresh {
		if e != nil {
			items[i] = x.paired(e)
		}
	}
	return items
}

// noteRenamed keeps the names of a record that has come, gone or changed its id.
func (x *Records) noteRenamed(old, e *entry) {
	if old != nil && e != nil && old.Record.ID == e.Record.ID {
		return
	}
	for _, version := range []*entry{old, e} {
		if version != nil {
			x.renamed[version.Record.ID], x.renamed[path.Base(version.Record.Path)] = true, true
		}
	}
}

// TakeRenamed returns the names whose citations may have changed in meaning since it was last called.
func (x *Records) TakeRenamed() map[string]bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	names := x.renamed
	x.renamed = map[string]bool{}
	return names
}

// republish publishes those of the touched records that now look different.
func (x *Records) republish(touched map[string]bool) {
	last := x.snapshot.Load()
	var out, in []*model.Item
	for path := range touched {
		was := last.Item(path)
		var now *model.Item
		if e := x.entries[path]; e != nil {
			now = x.paired(e)
		}
		if was != nil && now != nil && LooksSame(was, now) {
			continue
		}
		if was != nil {
			out = append(out, was)
		}
		if now != nil {
			in = append(in, now)
		}
	}
	if len(out)+len(in) > 0 {
		x.publish(last.with(out, in))
	}
}

// LooksSame reports whether two judgements of a record would be listed alike.
func LooksSame(a, b *model.Item) bool {
	return a.Digest == b.Digest && a.Pending == b.Pending && a.Queue == b.Queue && a.Group == b.Group && a.Names == b.Names && a.Added.Equal(b.Added) && slices.Equal(a.Flags, b.Flags)
}

// ApplyCheck takes in the results of a check, except for records that were read again meanwhile.
func (x *Records) ApplyCheck(pass Pass, judged []*model.Item, facts []model.Facts, alike Alike, notices map[Topic]string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	entries := x.inOrder()
	var uncompared []*entry
	i := 0
	for _, e := range entries {
		for i < len(judged) && judged[i].Path < e.Record.Path {
			i++
		}
		found := i < len(judged) && judged[i].Path == e.Record.Path
		if !found || sketchOf(e.unpaired) != sketchOf(judged[i]) {
			uncompared = append(uncompared, e)
		}
		if found && e.Record.Digest == judged[i].Digest && (e.pass <= pass.number || e.facts == nil) {
			e.unpaired, e.facts = judged[i], &facts[i]
		}
	}
	x.pairs.alike, x.pairs.partial = alike, false
	for _, e := range uncompared {
		x.pairs.unlink(e.Record.Path)
		x.pairs.linkToAll(x.entries, e.unpaired)
	}
	maps.Copy(x.notices, notices)
	x.rebuild(entries, func(s *Snapshot) { s.Checked = true })
}

// Pair compares the records with each other, unless that has been done.
func (x *Records) Pair() {
	x.mu.Lock()
	done := x.pairs.alike != nil && !x.pairs.partial
	x.mu.Unlock()
	if done {
		return
	}
	alike := Compare(x.Unpaired())
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.pairs.alike == nil || x.pairs.partial {
		x.pairs.alike, x.pairs.partial = alike, false
	}
}

func (x *Records) touchPartners(touched map[string]bool, it *model.Item) {
	x.pairs.partners(it.Record, func(partner likeness) bool {
		touched[partner.other] = true
		return true
	})
}

// touchCopies finds the records that a quarantine covered and no longer does, or newly covers.
func (x *Records) touchCopies(touched map[string]bool, old, e *entry) {
	covered := func(e *entry) string {
		if e == nil || !e.unpaired.IsHeld() {
			return ""
		}
		return e.Record.Wording
	}
	before, after := covered(old), covered(e)
	if before == after {
		return
	}
	for path, other := range x.entries {
		if wording := other.Record.Wording; wording != "" && (wording == before || wording == after) {
			touched[path] = true
		}
	}
}
