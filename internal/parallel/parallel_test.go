package parallel

import (
	"context"
	"slices"
	"testing"
)

func TestEachIndexIsVisitedOnceUnlessTheContextHasEnded(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	for _, n := range []int{0, 1, 3, 1000, 4099} {
		visits := make([]int, n)
		Each(t.Context(), n, func(i int) { visits[i]++ })
		Each(ended, n, func(i int) { visits[i]++ })
		if !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d indexes were visited %v times", n, visits)
		}
	}
}
