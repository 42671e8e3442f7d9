package evidence

import (
	"bytes"
	"slices"
	"strconv"
	"sync"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/model"
)

// maxVersions bounds how far back a file's history is read for pinned text.
const maxVersions = 40

// FindCauses names the commit behind each conflict. Each checkout costs one log
// and one reader of objects, however many records there are.
func (h *History) FindCauses(items []*model.Item, facts []model.Facts) {
	var suspects []suspect
	for i := range facts {
		suspects = append(suspects, suspectsOf(items[i], facts[i].Drift)...)
	}
	h.findCauses(suspects)
}

func suspectsOf(it *model.Item, drifts []model.Drift) (suspects []suspect) {
	for n := range drifts {
		if drift := &drifts[n]; drift.IsConflict() && drift.Unread == "" {
			suspects = append(suspects, suspect{drift, it.Approval})
		}
	}
	return suspects
}

func (h *History) findCauses(suspects []suspect) {
	byPath := map[string][]suspect{}
	var paths []string
	for _, s := range suspects {
		h.reachBack(s.approval.Time)
		s.Cause, s.Uncommitted = nil, false
		if paths = append(paths, s.Pin.Path, s.Now.Path); s.OfPin() {
			byPath[s.Pin.Path] = append(byPath[s.Pin.Path], s)
		}
	}
	revisions := h.revisions(paths)
	for path, own := range byPath {
		if _, inCheckout := revisions[path]; inCheckout {
			h.blame(path, revisions[path], own)
		}
	}
	for _, s := range suspects {
		if !s.OfPin() {
			e := tracer{h}.breaking(*s.Drift)
			s.Cause, s.Uncommitted = e.commit(), e.path != "" && e.revision == nil
		}
	}
}

// refreshCauses finds the causes of the verdicts' conflicts again where a commit has
// touched their files since, and reports which verdicts it has changed.
func (h *History) refreshCauses(items []*model.Item, verdicts []verdict) (changed []bool) {
	changed = make([]bool, len(verdicts))
	heads := sync.OnceValue(h.heads)
	var paths []string
	for i, v := range verdicts {
		if slices.ContainsFunc(v.Drifts, model.Drift.IsConflict) && v.OfHead != heads() {
			h.reachBack(items[i].Approval.Time)
			changed[i], paths = true, append(paths, v.conflictFiles()...)
		}
	}
	revisions := h.revisions(paths)
	var suspects []suspect
	for i := range verdicts {
		if v := &verdicts[i]; changed[i] {
			newest := []string{strconv.FormatBool(h.isShallow())}
			for _, path := range v.conflictFiles() {
				if len(revisions[path]) > 0 {
					newest = append(newest, revisions[path][0].SHA)
				}
			}
			uncommitted := slices.ContainsFunc(v.Drifts, func(d model.Drift) bool { return d.Uncommitted })
			if v.OfHead = heads(); v.OfCauses != digest(newest...) || uncommitted {
				v.OfCauses, v.Drifts = digest(newest...), slices.Clone(v.Drifts) // published items share the old ones
				suspects = append(suspects, suspectsOf(items[i], v.Drifts)...)
			}
		}
	}
	h.findCauses(suspects)
	for i := range verdicts {
		if changed[i] && h.lacked { // a later fetch may bring what was lacking
			verdicts[i].OfHead, verdicts[i].OfCauses = "", ""
		}
	}
	return changed
}

// heads tells one state of every checkout's history from another.
func (h *History) heads() string {
	var heads []string
	for _, repo := range h.tree.Repos() {
		if past := h.Past(repo); past != nil {
			heads = append(heads, past.Head, strconv.FormatBool(past.Shallow()))
		}
	}
	return digest(heads...)
}

func (v verdict) conflictFiles() (files []string) {
	for _, d := range v.Drifts {
		if d.IsConflict() {
			files = append(files, d.Pin.Path, d.Now.Path)
		}
	}
	return files
}

type suspect struct {
	*model.Drift
	approval *model.Decision
}

// blame finds for each suspect the newest commit that had the pinned text before
// it and not after it. A log leaves out merges, so neighbours in it prove nothing.
func (h *History) blame(path string, revisions []git.Revision, suspects []suspect) {
	root, rel := h.tree.RootOf(path)
	now, err := h.tree.ReadToCompare(h.ctx, path)
	if sources.IsHuge(now) {
		return // its versions are not read, so nothing is known
	}
	past, objects := h.Past(root.Repo), h.Objects(root.Repo)
	var head []byte
	inHead := false
	if past.Head != "" {
		head, inHead = objects.File(past.Head, rel)
	}
	clean := inHead == (err == nil) && bytes.Equal(WithLF(head), WithLF(now))

	versions := versions{objects: objects, suspects: suspects, whole: map[string][]bool{}}
	headBlob := ""
	if inHead && !clean {
		headBlob = anchor.BlobID(head)
		versions.judge(headBlob, head)
	}
	for n, s := range suspects {
		if s.Uncommitted = versions.has(headBlob, n); s.Uncommitted {
			continue
		}
		broke := func(r git.Revision) bool { return versions.has(r.Before, n) && !versions.has(r.Blob, n) }
		if i := slices.IndexFunc(revisions[:min(len(revisions), maxVersions)], broke); i >= 0 {
			s.Cause = (*model.Commit)(revisions[i].Commit)
			continue
		}
		// The approved text was never committed, or its commit is gone. A lone commit since is the cause.
		since := func(i int) bool { return i < len(revisions) && !revisions[i].Time.Before(s.approval.Time) }
		s.Uncommitted = !clean
		if clean && since(0) && !since(1) && !past.CutOff(revisions[0].SHA) {
			s.Cause = (*model.Commit)(revisions[0].Commit)
		}
	}
}

// WithLF turns CRLF into LF, so that two versions compare equal whatever their line ends.
func WithLF(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")) }

// versions knows which versions of one file have each suspect's pinned text.
type versions struct {
	objects  *git.Objects
	suspects []suspect
	whole    map[string][]bool // by blob
}

func (f versions) has(blob string, suspect int) bool {
	switch blob {
	case "":
		return false
	case f.suspects[suspect].Pin.Blob:
		return true
	}
	if _, known := f.whole[blob]; !known {
		f.whole[blob] = make([]bool, len(f.suspects))
		if content, ok := f.objects.Blob(blob); ok {
			f.judge(blob, content)
		}
	}
	return f.whole[blob][suspect]
}

func (f versions) judge(blob string, content []byte) {
	pins := make([]anchor.Pin, len(f.suspects))
	for n, s := range f.suspects {
		pins[n] = *s.Pin
	}
	whole := make([]bool, len(pins))
	for n, result := range anchor.Locate(oneFile(content), pins) {
		whole[n] = result.Verdict < anchor.Changed || pins[n].Watch == anchor.Existence && f.suspects[n].Verdict == anchor.Missing
	}
	f.whole[blob] = whole
}

// oneFile is a tree in which every path has the same content, and nothing can be sought.
type oneFile []byte

func (f oneFile) Read(string) ([]byte, error) { return f, nil }
func (oneFile) Paths() []string               { return nil }
