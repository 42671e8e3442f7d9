package names

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"
	"sync"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/parallel"
)

// update asks files that are new every query, and the others the fresh ones. If it fails, nothing has changed.
func (x *Finder) update(ctx context.Context, tree *Files, fresh []Query) error {
	files, next := x.table.renumber(tree.List)
	if fresh == nil && x.places != nil && next == x.table.Next && len(files) == len(x.table.Files) {
		x.tree = tree // it lists the same versions of the same files
		return nil
	}
	answers := slices.Grow(slices.Clone(x.table.Answers), len(fresh)) // earlier results share the old ones
	for _, q := range fresh {
		answers = append(answers, answer{Query: q})
	}
	if fresh != nil {
		x.summaries.load(x.cache)
	}
	all := sync.OnceValue(func() *questions { return newQuestions(answers, 0) })
	onlyFresh := sync.OnceValue(func() *questions { return newQuestions(answers, len(x.table.Answers)) })

	readings := make([]reading, len(files))
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	parallel.Each(ctx, len(files), func(i int) {
		buf := buffers.Get().(*[]byte)
		defer buffers.Put(buf)
		switch file := tree.List[i]; {
		case files[i].Number >= x.table.Next:
			readings[i] = all().ask(tree, file, "", buf)
		case fresh != nil:
			readings[i] = onlyFresh().ask(tree, file, x.summaries.byBlob[file.Blob], buf)
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}

	added := map[int][]byte{}
	x.places = slices.Repeat([]int32{-1}, next)
	for i, r := range readings {
		x.places[files[i].Number] = int32(i) //nolint:gosec // far fewer files are listed
		var hashes pathHashes
		if r.matches != nil {
			hashes = hashesOf(files[i].Path)
		}
		for _, m := range r.matches {
			answers[m.Term].Digest += hashes[m.Role]
			added[m.Term] = binary.AppendUvarint(added[m.Term], uint64(files[i].Number)<<roleBits|uint64(m.Role)) //nolint:gosec // not negative
		}
		x.summaries.add(files[i].Version, r.summary)
		if files[i].Bulk = files[i].Bulk || r.bulk; r.failed {
			files[i].Version = "" // so that it is tried again
		}
	}
	x.forgetDeparted(answers)
	for i, holders := range added {
		answers[i].Holders += string(holders)
	}
	if fresh != nil {
		x.positions = maps.Clone(x.positions)
	}
	for i, q := range fresh {
		x.positions[q] = len(x.table.Answers) + i
	}
	x.unsaved = x.unsaved || fresh != nil || next > x.table.Next || len(files) != len(x.table.Files)
	x.tree, x.table = tree, table{files, next, answers}
	return nil
}

// forgetDeparted takes the table's files that have no place any more out of the answers' digests.
func (x *Finder) forgetDeparted(answers []answer) {
	var departed []*pathHashes // by number
	for _, file := range x.table.Files {
		if x.places[file.Number] < 0 {
			if departed == nil {
				departed = make([]*pathHashes, len(x.places))
			}
			departed[file.Number] = new(hashesOf(file.Path))
		}
	}
	for i := 0; i < len(answers) && departed != nil; i++ {
		for number, role := range answers[i].entries {
			if hashes := departed[number]; hashes != nil {
				answers[i].Digest -= hashes[role]
			}
		}
	}
}

// renumber keeps the numbers of the files that are as they were, and gives the others new ones.
func (t table) renumber(now []sources.File) (files []numbered, next int) {
	files, next = make([]numbered, len(now)), t.Next
	old := t.Files
	for i, file := range now {
		for len(old) > 0 && old[0].Path < file.Path {
			old = old[1:]
		}
		if len(old) > 0 && old[0].Path == file.Path && old[0].Version == file.Blob {
			files[i] = old[0]
		} else {
			files[i] = numbered{Path: file.Path, Version: file.Blob, Number: next}
			next++
		}
	}
	return files, next
}

// questions are the queries of the answers from first on, prepared for asking.
type questions struct {
	first      int
	scanner    *mention.Scanner
	conditions map[int]mention.Condition // by the index of the answer
}

func newQuestions(answers []answer, first int) *questions {
	q := &questions{first: first, conditions: map[int]mention.Condition{}}
	terms := make([]mention.Term, len(answers)-first)
	for i, a := range answers[first:] {
		if a.Query.Kind == conditionKind {
			q.conditions[first+i], _ = mention.ParseCondition(a.Query.Text) // it was written from one
		} else {
			terms[i] = a.Query
		}
	}
	q.scanner = mention.NewScanner(terms)
	return q
}

// reading is what one file had to say.
type reading struct {
	matches []mention.Match // each Term is the index of an answer
	summary mention.Summary
	bulk    bool
	failed  bool
}

// ask reads a file only if its summary, which may be empty, leaves a question open.
func (q *questions) ask(tree *Files, file sources.File, summary mention.Summary, buf *[]byte) (r reading) {
	var conditions []int
	for i, c := range q.conditions {
		if c.Covers(file.Path) {
			conditions = append(conditions, i)
		}
	}
	scan := !mention.IsForeign(file.Path) && (summary == "" || q.scanner.MayMatch(summary))
	if (!scan || file.Stamp.Size > mention.MaxFileSize) && conditions == nil {
		return reading{bulk: scan}
	}
	content, err := tree.Read(file.Path, *buf)
	if err != nil {
		return reading{failed: true}
	}
	*buf = content
	binary := mention.IsBinary(content)
	if r.bulk = scan && !binary && mention.IsBulk(content); scan {
		searched := content
		if binary || r.bulk {
			searched = nil
		}
		r.matches, r.summary = q.scanner.Scan(searched)
	}
	for i := range r.matches {
		r.matches[i].Term += q.first
	}
	for _, i := range conditions {
		if q.conditions[i].Line(content) > 0 {
			r.matches = append(r.matches, mention.Match{Term: i})
		}
	}
	return r
}
