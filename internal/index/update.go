package index

import (
	"maps"
	"slices"

	"suspec-review/model"
)

// Judged is a record that was read again and judged alone. Its Record is nil if the file is gone.
type Judged struct {
	File
	Path  string
	Facts *model.Facts
}

// Update takes in a few records that were read again, and returns them with the flags of
// their pairs, or nil for one that is gone. It publishes a snapshot only if one of them looks different.
func (x *Records) Update(pass Pass, read []Judged) []*model.Item {
	fresh := make([]*entry, len(read))
	for i, r := range read {
		if r.Record != nil {
			fresh[i] = &entry{File: r.File, pass: pass.number, facts: r.Facts, unpaired: model.Assess(r.Record, pass.Rules, r.Facts)}
		}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	for i, e := range fresh {
		path := read[i].Path
		old := x.entries[path]
		if old != nil && old.pass > pass.number || x.gone[path] > pass.number {
			continue
		}
		if x.entries[path] = e; e == nil {
			delete(x.entries, path)
			x.gone[path] = pass.number
		}
		x.pairs.swap(x.entries, old, e)
	}

	items, changed, last := make([]*model.Item, len(fresh)), false, x.snapshot.Load()
	for i, e := range fresh {
		if e != nil {
			items[i] = x.paired(e)
		}
		was := last.Item(read[i].Path)
		changed = changed || (was == nil) != (e == nil) || e != nil && !LooksSame(was, items[i])
	}
	if changed {
		x.rebuild(func(*Snapshot) {})
	}
	return items
}

// LooksSame reports whether two judgements of a record would be listed alike.
func LooksSame(a, b *model.Item) bool {
	return a.Digest == b.Digest && a.Pending == b.Pending && a.Queue == b.Queue && a.Group == b.Group && a.Names == b.Names &&
		(a.Arrival.Commit == nil) == (b.Arrival.Commit == nil) && len(a.Arrival.Later) == len(b.Arrival.Later) && a.Added.Equal(b.Added) && slices.Equal(a.Flags, b.Flags)
}

// ApplyCheck takes in the results of a check, except for records that were read again meanwhile.
func (x *Records) ApplyCheck(pass Pass, judged []*model.Item, facts []model.Facts, alike Alike, notices map[Topic]string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	var uncompared []*entry
	i := 0
	for _, e := range x.inOrder() {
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
	x.rebuild(func(s *Snapshot) { s.Checked = true })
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
