// Package similar finds claims that are copies of each other, or opposites, from
// their words alone. Its verdicts put records in conflict, so it leaves every
// looser likeness to package topic, which gives none.
//
// A claim is read once into a Sketch (read.go, copies.go, sketch.go). Pairs picks a
// few likely partners for each (pairs.go), and judge gives the verdict (judge.go).
package similar

// An Item is one record, as far as comparing goes.
type Item struct {
	Sketch Sketch
	Paths  []string // globs; none means that it applies everywhere
}

// A Kind is how two claims relate.
type Kind int

const (
	// Duplicate claims differ only in layout, order or a date, whatever their paths.
	Duplicate Kind = iota
	// Contradiction is between near-identical claims, over overlapping paths,
	// that differ by a negation or a number.
	Contradiction
)

// A Pair relates the items at two indexes.
type Pair struct {
	A, B int
	Kind Kind
	Why  string // such as "differs by a number (3, 5)", with A's number first
}

// Against returns every pair that items[subject] is part of, with it as A.
func Against(items []Item, subject int) []Pair {
	if !items[subject].Sketch.valid() {
		return nil
	}
	var pairs []Pair
	own := items[subject].Sketch.outline()
	for i := range items {
		if i == subject || !items[i].Sketch.valid() {
			continue
		}
		if other := items[i].Sketch.outline(); own.wording == other.wording || own.resembles(&other) {
			if p, ok := judge(items, subject, i); ok {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}
