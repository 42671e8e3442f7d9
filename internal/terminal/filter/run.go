package filter

import (
	"bytes"
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// batch is how many subjects are tried between looks at the context, and the
// fewest that are worth a goroutine.
const batch = 1024

type hit struct{ index, score int }

// Run returns the indexes below n whose subjects match: best first when the
// query has words, and otherwise, as among equals, in input order. It returns
// nil once ctx is cancelled.
//
// It calls at from several goroutines. Unless withLists is true, at may leave
// out the lists.
func (q Query) Run(ctx context.Context, n int, at func(i int, withLists bool) Subject) []int {
	parts := make([][]hit, max(1, min(runtime.GOMAXPROCS(0), n/batch)))
	var workers sync.WaitGroup
	for p := range parts {
		workers.Go(func() { parts[p] = q.scan(ctx, p*n/len(parts), (p+1)*n/len(parts), at) })
	}
	workers.Wait()
	if ctx.Err() != nil {
		return nil
	}
	return rank(slices.Concat(parts...))
}

func (q Query) scan(ctx context.Context, from, to int, at func(int, bool) Subject) []hit {
	hits := make([]hit, 0, max(0, to-from))
	withLists, m := q.needsLists(), matcher{Query: q}
	for i := from; i < to; i++ {
		if i%batch == 0 && ctx.Err() != nil {
			break
		}
		subject := at(i, withLists)
		if score, ok := m.score(&subject); ok {
			hits = append(hits, hit{i, score})
		}
	}
	return hits
}

// rank is a counting sort, since many hits share few scores.
func rank(hits []hit) []int {
	counts := map[int]int{}
	var scores []int
	for _, h := range hits {
		counts[h.score]++
		if counts[h.score] == 1 {
			scores = append(scores, h.score)
		}
	}
	slices.SortFunc(scores, func(a, b int) int { return cmp.Compare(b, a) })
	next, taken := make(map[int]int, len(scores)), 0
	for _, score := range scores {
		next[score] = taken
		taken += counts[score]
	}
	indexes := make([]int, len(hits))
	for _, h := range hits {
		indexes[next[h.score]] = h.index
		next[h.score]++
	}
	return indexes
}

// matcher is a query with one goroutine's scratch space.
type matcher struct {
	Query
	title, other []byte
}

func (m *matcher) score(s *Subject) (total int, ok bool) {
	for _, c := range m.conditions {
		if !c.holds(s) {
			return 0, false
		}
	}
	if len(m.words) > 0 {
		m.title = fold(m.title, s.Title)
	}
	for _, w := range m.words {
		score := m.scoreWord(w, s)
		if score == 0 {
			return 0, false
		}
		total += score
	}
	return total, true
}

// scoreWord tries the best places first, and returns 0 for no match.
func (m *matcher) scoreWord(w word, s *Subject) int {
	if score := w.scoreInside(m.title); score > 0 {
		return score
	}
	m.other = fold(m.other, s.ID)
	if score := w.scoreInside(m.other); score > 0 {
		return score - 1 // The title is what the reader sees.
	}
	if m.other = fold(m.other, s.Path); w.index(m.other) >= 0 {
		return inPath
	}
	if match, _, ok := w.scattered(m.title); ok {
		return min(max(1, bestScattered/2+match.Score), bestScattered)
	}
	if w.quoted && s.Read != nil {
		m.other = fold(m.other, asRead(s.Read(s.Path)))
		if phrase := asRead(string(w.text)); phrase != "" && bytes.Contains(m.other, []byte(phrase)) {
			return inText
		}
	}
	return 0
}

var withoutMarks = strings.NewReplacer("`", "", "*", "")

// asRead drops what a reader does not see in a phrase: where it is wrapped, and the marks of code and emphasis.
func asRead(text string) string { return strings.Join(strings.Fields(withoutMarks.Replace(text)), " ") }
