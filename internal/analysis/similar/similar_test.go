package similar

import (
	"slices"
	"strings"
	"testing"
)

// All labels in these fixtures are model-labelled.

func itemsOf(claims ...string) []Item {
	items := make([]Item, len(claims))
	for i, claim := range claims {
		title, body, titled := strings.Cut(claim, " | ")
		if !titled {
			title, body = "", claim
		}
		items[i].Sketch = NewSketch(title, body)
	}
	return items
}

func verdict(pairs []Pair) string {
	switch {
	case len(pairs) == 0:
		return "unrelated"
	case pairs[0].Kind == Duplicate:
		return "duplicate"
	}
	return strings.TrimPrefix(pairs[0].Why, "differs by a ")
}

func TestVerdicts(t *testing.T) {
	for _, c := range [][3]string{
		{"unrelated", "On staging, use the mock gateway. On production, use the live gateway.", "On production, use the mock gateway. On staging, use the live gateway."},
		{"unrelated", "Pin the payments API version to 2023-10-16.", "Pin the payments API version to 2024-06-20."},
		{"duplicate", "Refunds are retried three times at most.", "3 times at most, refunds are retried"},
		{"duplicate", "Never retry, because the gateway locks the card.", "Because the gateway locks the card, never retry."},
		{"duplicate", "Lock the row. Then read the balance.", "Then read the balance.\nLock the row."},
		{"duplicate", "Never call `flush` in a request.", "**Never** call flush\nin a request"},
		{"duplicate", "Uploads time out after 25s.", "uploads time out after 25s"},
		{"duplicate", "Note 1 | The build needs a clean tree.", "Note 2 | The build needs a clean tree."},
		{"duplicate", "Refunds are retried. Charges are not.", "Refunds are retried; charges aren't."},
		{"duplicate", "Carts hold 40 items (confirmed 2026-03-01).", "Carts hold 40 items (confirmed 2026-03-02)."},
		{"duplicate", "Carts hold 40 items (confirmed 2026-03-01T10:15:00Z).", "Carts hold 40 items."},
		{"duplicate", "As of March 3rd, 2026, carts hold 40 items.", "Carts hold 40 items, as of 12 Jan 2025."},
		{"duplicate", "Der Korb fasst 40 Artikel (Stand 01.03.2026).", "Der Korb fasst 40 Artikel (Stand 2.4.2026)."},
		{"duplicate", "购物车最多四十件（2026年3月1日）。", "购物车最多四十件（2026年4月2日）。"},
		{"duplicate", "Limit, 2026-03-01 | Carts hold 40 items.", "Limit, 2026-03-02 | Carts hold 40 items."},

		// Other words may mean something else, least visibly in another language.
		{"unrelated", "Refunds are retried three times at most.", "Never retry a refund more than 3 times."},
		{"unrelated", "Take the lock before the read.", "Take the read before the lock."},
		{"unrelated", "If it is warm, build. If it is cold, wait.", "If it is cold, build. If it is warm, wait."},
		{"unrelated", "Rufe `add` in der Transaktion auf, die den Bestand hält.", "Rufe `add` nicht in der Transaktion auf, die den Bestand hält."},
		{"unrelated", "Nutze Tabs, nicht Leerzeichen.", "Nutze Leerzeichen, nicht Tabs."},
		{"unrelated", "Вызывайте `add` внутри транзакции для товара.", "Не вызывайте `add` внутри транзакции для товара."},
		{"unrelated", "应该在库存的事务中调用 `add`。", "不应该在库存的事务中调用 `add`。"},
		{"unrelated", "Call `add` inside the stock transaction.", "Rarely call `add` inside the stock transaction."},
		{"unrelated", "✅ Call `add` inside the stock transaction.", "❌ Call `add` inside the stock transaction."},
		{"unrelated", "Mail goes out weekly (`app/billing/src/main/java/shop/invoice/InvoiceService.java:1`).", "Drafts lock in an audit (`app/billing/src/main/java/shop/invoice/InvoiceService.java:2`)."},
		{"unrelated", "Totals round up in `LegacyInvoiceTotalService.java`.", "Drafts expire in `LegacyInvoiceTotalService.java`."},

		{"negation", "Always run migrations in a transaction.", "Never run migrations in a transaction."},
		{"negation", "The client retries on timeout.", "The client doesn’t retry on timeout."},
		{"negation", "Enable the cache in tests.", "Disable the cache in tests."},
		{"negation", "Skip the build if the cache is warm.", "Skip the build unless the cache is warm."},
		{"negation", "Skip the build if the cache is warm.", "If the cache isn't warm, skip the build."},
		{"negation", "Do not retry when the card is locked.", "Retry when the card is locked."},
		{"negation", "Try to avoid mocking the clock in tests.", "Try mocking the clock in tests."},
		{"negation", "Use tabs.", "Do not use tabs."},
		{"negation", "Set `strict` to `true` in production.", "Set `strict` to `false` in production."},
		{"negation", "Indent with tabs, not spaces.", "Indent with spaces rather than tabs."},
		{"negation", "Indent with tabs not spaces.", "Indent with spaces not tabs."},
		{"negation", "Keep at least 3 replicas running.", "Keep at most 3 replicas running."},
		{"negation", "The pool is thread-safe.", "The pool is non-thread-safe."},
		{"negation", "Build with `cgo=true` on Linux.", "Build with `cgo=false` on Linux."},
		{"number (3, 5)", "Refunds are retried three times at most.", "Refunds are retried 5 times at most."},
		{"number (1.5, 15)", "The timeout is 1.5s.", "The timeout is 15 seconds."},
		{"number (3, 5)", "Retry 3 times, 5 seconds apart.", "Retry 5 times, 3 seconds apart."},
		{"number (40, 50)", "Carts hold 40 items (2026-03-01).", "Carts hold 50 items (2026-03-02)."},
		{"number (2024, 2048)", "The buffer holds 2024 bytes.", "The buffer holds 2048 bytes."},
		{"number (3, 5)", "Set `MAX_RETRIES=3` for refunds.", "Set `MAX_RETRIES=5` for refunds."},

		{"unrelated", "The billing service retries failed calls with backoff.", "The search service retries failed calls with backoff."},
		{"unrelated", "`pay/refund.go` breaks when edited without its tests.", "Without its tests, `pay/charge.go` breaks when edited."},
		{"unrelated", "`getUser` returns nil for a missing row.", "`getUserName` returns nil for a missing row."},
		{"unrelated", "Shard 7 holds the archived orders.", "Shard 8 holds the archived orders."},
		{"unrelated", "Refunds are retried 3 times at most.", "Charges are retried 5 times at most."},
		{"unrelated", "a.go is fragile | Small edits here break the build.", "b.go is fragile | Small edits here break the build."},
		{"unrelated", "The ledger is append-only.", "Fonts load from the asset server."},
		{"unrelated", "Before it stops, the billing service drains its queue.", "The search service drains its queue before it stops."},
		{"unrelated", "Provider events are delivered more than once.", "Provider events are delivered twice."},
		{"unrelated", "TODO", "TODO"},
		{"unrelated", "Sample claim.", "Sample claim."},
	} {
		items := itemsOf(c[1], c[2])
		pairs := Pairs(items)
		if got := verdict(pairs); got != c[0] {
			t.Errorf("%q and %q: got %s, want %s", c[1], c[2], got, c[0])
		}
		if got := Against(items, 0); !slices.Equal(got, pairs) {
			t.Errorf("%q and %q: Against gave %v, Pairs %v", c[1], c[2], got, pairs)
		}
	}
}

const lesson = "Refunds are retried three times at most, because the gateway locks the card on a fourth attempt."

// clusters labels each of n items with the lowest index that duplicates join it to.
func clusters(n int, pairs []Pair) []int {
	label := make([]int, n)
	for i := range label {
		label[i] = i
	}
	for changed := true; changed; {
		changed = false
		for _, p := range pairs {
			if p.Kind == Duplicate && label[p.A] != label[p.B] {
				low := min(label[p.A], label[p.B])
				label[p.A], label[p.B], changed = low, low, true
			}
		}
	}
	return label
}

func TestContradictionsNeedOverlappingPaths(t *testing.T) {
	for paths, want := range map[string]bool{
		" pay/**": true, "pay/** pay/a.go": true, "pay ./pay/a/b.go": true, "**/*.go pay/**": true,
		"pay/*.go pay/a_*": true, "{a/b,c}/* a/b/c": true, "*/a.go {x,y}/*.go": true,
		"pay/** payroll/**": false, "**/*.go web/a.ts": false, "pay/*.go pay/*.ts": false, "a/b.go a/c.go": false,
	} {
		a, b, _ := strings.Cut(paths, " ")
		items := itemsOf("Always retry failed calls.", "Never retry failed calls.")
		items[0].Paths, items[1].Paths = strings.Fields(a), strings.Fields(b)
		if got := len(Pairs(items)) == 1; got != want {
			t.Errorf("%q: got %v", paths, got)
		}
	}
}

func TestRepeats(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Retry the refund three times.", "  retry refund, 3 TIMES!"}: true,
		{"Don't call `flush`.", "Do not call flush"}:                  true,
		{"It can’t be cached", "it cannot be cached."}:                true,
		{"Retry refunds", "Never retry refunds"}:                      false,
		{"It can be cached", "It can't be cached"}:                    false,
		{"Wait 1.5 s", "Wait 15 s"}:                                   false,
		{"It returns -1", "It returns 1"}:                             false,
		{"Check n < max", "Check n > max"}:                            false,
		{"Check a == b", "Check a != b"}:                              false,
		{"Lock before read", "Read before lock"}:                      false,
		{"", "..."}:                                                   false,
	} {
		if got := WordingKey(pair[0]) == WordingKey(pair[1]) && WordingKey(pair[0]) != ""; got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}

func FuzzClaims(f *testing.F) {
	f.Add(lesson, "Never retry refunds more than three times (2026-03-01).")
	f.Add("Don’t set `a.b:1` to -1,000ms — twenty-five #3", "t | \xff'T")
	f.Fuzz(func(t *testing.T, a, b string) {
		items := itemsOf(a, b)
		forth, back := Against(items, 0), Against(items, 1)
		if len(forth) != len(back) || len(forth) > 0 && forth[0].Kind != back[0].Kind {
			t.Errorf("the verdict depends on the order: %v, %v", forth, back)
		}
		if s := items[0].Sketch; s != "" && !s.thin() && verdict(Pairs([]Item{items[0], items[0]})) != "duplicate" {
			t.Error("a claim is not its own duplicate")
		}
		Pairs([]Item{{Sketch: Sketch(a)}, {Sketch: Sketch(a)}, {Sketch: Sketch(b)}}) // nor may a damaged sketch panic
	})
}
