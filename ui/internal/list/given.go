package list

import (
	"cmp"
	"fmt"
	"slices"

	"suspec-review/model"
)

// timesGiven is how many conversations and runs were given each record, by its path.
type timesGiven struct {
	byPath map[string]int
	err    error // why some may be lacking
}

// sorted puts the records that were given most often first. Those that are equal keep their order.
func (g timesGiven) sorted(rows []*model.Item) []*model.Item {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b *model.Item) int { return cmp.Compare(g.byPath[b.Path], g.byPath[a.Path]) })
}

// words says a record's count, or "" if nothing was counted.
func (g timesGiven) words(it *model.Item) string {
	switch n := g.byPath[it.Path]; {
	case g.byPath == nil:
		return ""
	case n == 0:
		return "not given here"
	default:
		return fmt.Sprintf("given %d×", n)
	}
}
