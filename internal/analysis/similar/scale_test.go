package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// madeUp returns a different pronounceable word for each n.
func madeUp(n int) string {
	word := "k"
	for ; n > 0; n /= 40 {
		word += string("aiou"[n%4]) + string("bfhjkmpvwz"[n/4%10])
	}
	return word
}

func generate(n int, claim func(i int) string) []Item {
	items := make([]Item, n)
	for i := range items {
		items[i].Sketch = NewSketch("", claim(i))
	}
	return items
}

func variedClaim(i int) string {
	zipf := rand.NewZipf(rand.New(rand.NewPCG(uint64(i), 1)), 1.1, 8, 20_000)
	terms := make([]string, 20)
	for j := range terms {
		terms[j] = madeUp(int(zipf.Uint64()))
	}
	return strings.Join(terms, " ")
}

func varied(n int) []Item { return generate(n, variedClaim) }

func identical(n int) []Item { return generate(n, func(int) string { return lesson }) }

func templated(n int) []Item {
	return generate(n, func(i int) string {
		return fmt.Sprintf("The %s service must flush the %s queue before it shuts down.", madeUp(i%300), madeUp(300+i/300))
	})
}

func TestABigClusterIsConnectedByFewPairs(t *testing.T) {
	items := append(identical(10_000), itemsOf(strings.Replace(lesson, "three", "five", 1))...)
	pairs := Pairs(items)
	if len(pairs) > 5*len(items) || slices.Max(clusters(len(items), pairs)[:10_000]) != 0 {
		t.Errorf("%d pairs, or more than one cluster", len(pairs))
	}
	if !slices.ContainsFunc(pairs, func(p Pair) bool { return p.B == 10_000 && p.Kind == Contradiction }) {
		t.Error("the one dissenter was missed")
	}
	if got := len(Pairs(identical(5))); got != 10 {
		t.Errorf("five of a kind gave %d pairs, want all 10", got)
	}
}

func TestOnlyTruePairsAreFoundInATemplate(t *testing.T) {
	items := append(templated(10_000), itemsOf(
		fmt.Sprintf("Before it shuts down, the %s service must flush the %s queue.", madeUp(7), madeUp(300)),
		fmt.Sprintf("The %s service must not flush the %s queue before it shuts down.", madeUp(9), madeUp(300)),
	)...)
	want := []Pair{{7, 10_000, Duplicate, "differs at most in layout, order or a date"}, {9, 10_001, Contradiction, "differs by a negation"}}
	if got := Pairs(items); !slices.Equal(got, want) {
		t.Errorf("got %d pairs, starting %v; want %v", len(got), got[:min(len(got), 5)], want)
	}
}

func TestOppositesAreFoundInACrowd(t *testing.T) {
	const crowd, planted = 10_000, 200
	items := append(varied(crowd), generate(planted, func(i int) string {
		terms := strings.Fields(variedClaim(i))[2:]
		slices.Reverse(terms)
		return "Never " + strings.Join(terms, " ")
	})...)
	pairs := Pairs(items)
	if !slices.Equal(pairs, Pairs(items)) {
		t.Error("two runs differ")
	}
	for i := range planted {
		for _, p := range Against(items, i) {
			if !slices.Contains(pairs, p) {
				t.Errorf("Pairs missed %+v", p)
			}
		}
	}
	if len(pairs) < planted*95/100 || len(pairs) > planted {
		t.Errorf("found %d pairs for %d planted", len(pairs), planted)
	}
}

func BenchmarkPairs(b *testing.B) {
	for name, corpus := range map[string]func(int) []Item{"varied": varied, "identical": identical, "templated": templated} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				items := corpus(n)
				for b.Loop() {
					Pairs(items)
				}
			})
		}
	}
}

func BenchmarkAgainstTenThousand(b *testing.B) {
	items := varied(10_000)
	for b.Loop() {
		Against(items, 0)
	}
}

func BenchmarkNewSketch(b *testing.B) {
	claim := strings.Repeat(lesson+" ", 3)
	for b.Loop() {
		NewSketch("Refunds are retried three times at most", claim)
	}
}
