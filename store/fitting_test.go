package store_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"suspec-review/model"
	"suspec-review/store"
)

// withLedgerNote adds a candidate with no paths, which cites one file, is about another, and has nothing to do with a third.
func (m memoryDir) withLedgerNote() memoryDir {
	m.write("books/ledger.go", "package books\n\nfunc settle() { reconcileLedger(openBalance) }\n")
	m.write("web/menu.ts", "export const colour = 'green';\n")
	m.write("findings/ledger.md", "---\nfrom: REVIEW-1\n---\n# Reconcile the ledger before you settle\n\n"+
		"## Lesson\nCall `reconcileLedger` on the `openBalance`.\n\n## Aside\nSee `pay/refund.go:3`.\n")
	return m
}

func TestTheFilesThatARecordFitsAreThoseThatThenBringIt(t *testing.T) {
	const ledger, refund, menu = "books/ledger.go", "pay/refund.go", "web/menu.ts"
	for name, c := range map[string]struct {
		request model.Request
		want    []string
	}{
		"as it is":              {model.Request{}, []string{ledger, refund}},
		"without a section":     {model.Request{Omit: []string{"Aside"}}, []string{ledger}},
		"with a source instead": {model.Request{Omit: []string{"Aside"}, Provenance: model.Provenance{Sources: []string{menu + ":1"}}}, []string{ledger, menu}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMemoryDir(t).withLedgerNote()
			c.request.Verb = model.Promote
			fitting, err := m.open().Fitting(t.Context(), "findings/ledger.md", c.request)
			if err != nil || !slices.Equal(fitting.Files, c.want) {
				t.Fatalf("it fits %v (%v), want %v", fitting.Files, err, c.want)
			}
			m.decide("ledger", c.request)
			for _, file := range []string{ledger, refund, menu} {
				if given := len(m.fileMemory(file).Packet.Records) > 0; given != slices.Contains(c.want, file) {
					t.Errorf("given for %s: %v", file, given)
				}
			}
		})
	}
}

func TestFittingSaysWhyItHasNoAnswer(t *testing.T) {
	w, request := newMemoryDir(t).withLedgerNote().open(), model.Request{Verb: model.Promote}
	if _, err := w.Fitting(t.Context(), "findings/gone.md", request); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("for a record that is gone: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Fitting(ctx, "findings/ledger.md", request); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
}

func (m memoryDir) fileMemory(file string) store.FileMemory {
	m.Helper()
	memory, err := m.open().FileMemory(m.Context(), file)
	m.must(err)
	return memory
}

func TestEachRecordForAFileIsGivenOrLeftOutOrCounted(t *testing.T) {
	m := newMemoryDir(t)
	m.write(".suspec-review.yaml", "packet:\n  budget: 500\n")
	var want, got []string
	for i := range 15 {
		want = append(want, fmt.Sprintf("rule%02d", i))
		m.approved(want[i], "", fmt.Sprintf("Lesson number %d holds.", i), "Mind it.")
	}
	m.candidate("waiting", "", "Nobody has read this.", "Mind it.")
	m.approved("private", "scope: agent:builder\n", "This is for one agent.", "Mind it.")

	memory := m.fileMemory("pay/refund.go")
	for _, lesson := range slices.Concat(memory.Packet.Records, memory.LeftOut) {
		if got = append(got, lesson.ID); lesson.Why == "" {
			t.Errorf("%s does not say why it came", lesson.ID)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) || len(memory.LeftOut) == 0 || memory.Packet.Tokens > 500 {
		t.Errorf("%d left out of %v, in %d tokens", len(memory.LeftOut), got, memory.Packet.Tokens)
	}
	if withheld := memory.Packet.Withheld; withheld[model.WithheldUnapproved] != 1 || withheld[model.WithheldScope] != 1 {
		t.Errorf("withheld: %v", withheld)
	}
}
