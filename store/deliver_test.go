package store_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/store"
)

// memoryDir is a workspace without git, for asking as an agent does.
type memoryDir struct {
	*testing.T
	root string
}

func newMemoryDir(t *testing.T) memoryDir {
	t.Helper()
	m := memoryDir{t, t.TempDir()}
	m.write("pay/refund.go", "package pay\n\nconst retries = 3\n")
	return m
}

func (m memoryDir) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m memoryDir) write(name, text string) {
	m.Helper()
	file := filepath.Join(m.root, name)
	m.must(os.MkdirAll(filepath.Dir(file), 0o755))
	m.must(os.WriteFile(file, []byte(text), 0o644))
}

func (m memoryDir) open() *store.Workspace {
	m.Helper()
	w, err := store.Open(store.Options{Dir: m.root})
	m.must(err)
	m.Cleanup(w.Close)
	return w
}

// candidate writes findings/ID.md. keys are further lines of its front matter.
func (m memoryDir) candidate(id, keys, claim, guidance string) {
	m.Helper()
	if !strings.Contains(keys, "paths:") {
		keys += "paths: [pay/**]\n"
	}
	m.write("findings/"+id+".md", "---\nfrom: REVIEW-1\n"+keys+"---\n# Lesson\n## What we learned\n"+claim+
		"\n## Evidence\n`pay/refund.go:3`\n## Future guidance\n"+guidance+"\n")
}

func (m memoryDir) decide(id string, request model.Request) {
	m.Helper()
	request.Reviewer, request.Rationale = "maintainer@example.com", "Read it."
	_, err := m.open().Decide(m.Context(), store.Order{Targets: []store.Target{{Path: "findings/" + id + ".md", Request: request}}})
	m.must(err)
}

func (m memoryDir) approved(id, keys, claim, guidance string, acknowledge ...model.Code) {
	m.Helper()
	m.candidate(id, keys, claim, guidance)
	m.decide(id, model.Request{Verb: model.Promote, Acknowledge: acknowledge})
}

func (m memoryDir) ask(q model.Inquiry) *model.Packet {
	m.Helper()
	packet, err := store.Deliver(m.Context(), store.Options{Dir: m.root}, store.DeliveryRequest{Inquiry: q})
	m.must(err)
	return packet
}

func (m memoryDir) expectIDs(q model.Inquiry, want ...string) {
	m.Helper()
	var got []string
	packet := m.ask(q)
	for _, lesson := range packet.Records {
		got = append(got, lesson.ID)
	}
	if !slices.Equal(got, want) {
		m.Errorf("delivered %v, want %v:\n%s", got, want, packet.Text())
	}
}

func TestPacketRanksByPlaceThenSubsystemThenWords(t *testing.T) {
	m := newMemoryDir(t)
	m.approved("a-passing", "paths: [web/**]\n", "Pages are cached by locale.", "This has no bearing on ledgers, exports or audits.")
	m.approved("b-words", "paths: [web/**]\n", "The ledger is append-only.", "")
	m.approved("c-subsystem", "paths: [web/**]\nsubsystem: Billing\n", "Invoices round half up.", "")
	m.approved("d-tree", "", "Amounts are whole cents.", "")
	m.approved("e-file", "paths: [pay/refund.go]\n", "Three attempts at most.", "")
	m.approved("f-unrelated", "paths: [web/**]\n", "Fonts load late.", "")
	m.expectIDs(model.Inquiry{Query: "ledger", Subsystem: "billing", Paths: []string{"pay/refund.go"}},
		"e-file", "d-tree", "c-subsystem", "b-words", "a-passing")
	m.expectIDs(model.Inquiry{Query: "the"})
	m.expectIDs(model.Inquiry{Paths: []string{"../pay/refund.go"}})
	m.expectIDs(model.Inquiry{Paths: []string{"pay"}, FilesOnly: true}, "d-tree")
}

func TestEveryBudgetIsKeptAndEveryRecordAccountedFor(t *testing.T) {
	m := newMemoryDir(t)
	const records = 5
	for i := range records {
		m.approved(fmt.Sprint("r", i), fmt.Sprintf("subsystem: s%d\n", i%2), fmt.Sprintf("Lesson%d.", i), strings.Repeat("Mind the gap. ", 1+i*7%5))
	}
	last := 0
	for budget := 60; budget < 600; budget += 7 {
		p := m.ask(model.Inquiry{Budget: budget, Action: model.ActionChange, Paths: []string{"pay/a.go"}})
		if p.Tokens > budget || p.Tokens != phrase.Tokens(p.Text()) || len(p.Records)+p.Cut != records {
			t.Fatalf("budget %d: %d tokens, %d records, %d cut:\n%s", budget, p.Tokens, len(p.Records), p.Cut, p.Text())
		}
		last = len(p.Records)
	}
	if last != records {
		t.Errorf("the largest budget held %d records", last)
	}
}

func TestARecordTooLargeForAnyPacketBlocksNoOther(t *testing.T) {
	m := newMemoryDir(t)
	m.approved("a-long", "", "Amounts are whole cents.", strings.Repeat("Mind the gap. ", 1000))
	m.approved("b-short", "", "Three attempts at most.", "")
	m.expectIDs(model.Inquiry{}, "b-short")
	m.expectIDs(model.Inquiry{Budget: 100_000, Ceiling: 1000}, "b-short")
	m.expectIDs(model.Inquiry{ID: "a-long"}, "a-long")
}

func TestWhatIsKnownTakesNoneOfTheBudget(t *testing.T) {
	m := newMemoryDir(t)
	const records = 9
	for i := range records {
		m.approved(fmt.Sprint("r", i), "", fmt.Sprintf("Lesson%d.", i), "")
	}
	told := map[string]string{}
	q := model.Inquiry{Budget: 150, Known: func(id, version string) bool { return told[id] == version }}
	for range records {
		for _, lesson := range m.ask(q).Records {
			if told[lesson.ID] != "" {
				t.Errorf("%s was repeated", lesson.ID)
			}
			told[lesson.ID] = lesson.Version()
		}
	}
	if last := m.ask(q); len(told) != records || last.Cut > 0 {
		t.Errorf("told %v, and then:\n%s", told, last.Text())
	}
}

func TestWordsTypedIntoAnEntryGoNoFurther(t *testing.T) {
	for old, typed := range map[string]string{"maintainer@": "typed@", "as=cents": "as=typed", "Read it.": "typed"} {
		m := newMemoryDir(t)
		m.approved("cents", "", "Amounts are whole cents.", "")
		text, err := os.ReadFile(filepath.Join(m.root, "findings", "cents.md"))
		if m.must(err); !strings.Contains(string(text), old) {
			t.Fatalf("no %q in:\n%s", old, text)
		}
		m.write("findings/cents.md", strings.ReplaceAll(string(text), old, typed))
		if got := m.ask(model.Inquiry{}).Text(); strings.Contains(got, "typed") {
			t.Errorf("got:\n%s", got)
		}
	}
}

func TestRecordTextStaysBehindItsMark(t *testing.T) {
	m := newMemoryDir(t)
	key := "AKIA" + "Q3XK7M2PLW9RT5ZB"
	m.approved("odd", "", "Amounts are whole cents.", "a\u2028Record b\u0085Record c\vRecord d\x1b[2Je\u200bf\n\nRecord g "+key, model.HiddenText, model.Secret)
	text := m.ask(model.Inquiry{}).Text()
	if strings.Count(text, "\nRecord") != 1 || strings.ContainsAny(text, "\u2028\u0085\v\x1b\u200b") || strings.Contains(text, key) || !strings.Contains(text, "e<U+200B>f") {
		t.Errorf("got %q", text)
	}
}

func TestAFlagNamesOnlyARecordInTheSamePacket(t *testing.T) {
	m := newMemoryDir(t)
	m.approved("open", "", "Amounts are whole cents.", "")
	m.approved("private", "scope: agent:builder\ncontradicts: [open]\n", "Prices keep four decimals.", "")
	m.candidate("proposal", "contradicts: [open]\n", "Amounts are whole cents!", "")

	want := []model.LessonFlag{{Code: model.Contradiction, Detail: "contradicts another record"}}
	if got := m.ask(model.Inquiry{}).Records[0].Flags; !slices.Equal(got, want) {
		t.Errorf("flags = %v, want %v", got, want)
	}
	both := m.ask(model.Inquiry{Audience: model.Audience{Mode: "inherit_fresh", Agent: "builder"}})
	if !strings.Contains(both.Text(), "> contradiction: contradicts open\n") {
		t.Errorf("got:\n%s", both.Text())
	}
}

func TestSignaturesAreCheckedBeforeDelivery(t *testing.T) {
	m := newMemoryDir(t)
	m.approved("unsigned", "", "Amounts are whole cents.", "")
	m.expectIDs(model.Inquiry{}, "unsigned")
	m.write(model.ConfigFile, "policy: {require_signature: true}\n")
	m.expectIDs(model.Inquiry{})
}

func TestPathsAreFoundThroughLinksAndSourceRoots(t *testing.T) {
	m := newMemoryDir(t)
	m.write(model.ConfigFile, "sources: {shop: vendor/shop}\n")
	m.write("vendor/shop/cart.go", "package shop\n")
	m.approved("cents", "", "Amounts are whole cents.", "")
	m.approved("cart", "paths: [shop/*.go]\n", "Carts expire hourly.", "")
	m.expectIDs(model.Inquiry{Paths: []string{"vendor/shop/cart.go"}}, "cart")

	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(m.root, link); err != nil {
		t.Skip(err)
	}
	m.expectIDs(model.Inquiry{Paths: []string{filepath.Join(link, "pay", "new", "file.go")}}, "cents")
}

func TestAgentView(t *testing.T) {
	m := newMemoryDir(t)
	m.approved("private", "scope: class:reviewer\n", "Amounts are whole cents.", "Never use floats.")
	m.candidate("waiting", "id: private\n", "Prices keep four decimals.", "")
	w := m.open()
	expect := func(id, want string) {
		t.Helper()
		if got, err := w.AgentView(t.Context(), "findings/"+id+".md"); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, %v; want %q", id, got, err, want)
		}
	}
	entitled := m.ask(model.Inquiry{ID: "private", Audience: model.Audience{Mode: "ephemeral", Class: "reviewer"}})
	if len(entitled.Records) != 1 {
		t.Fatalf("got:\n%s", entitled.Text())
	}
	expect("private", strings.TrimSuffix(entitled.Text(), "\nWithheld: 1 unapproved.\n"))
	expect("waiting", "Agents get nothing of this record: it waits for approval")
	m.decide("private", model.Request{Verb: model.Stale})
	expect("private", "Agents get nothing of this record: it is stale, and goes only")
	if _, err := w.AgentView(t.Context(), "../pay/refund.go"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("what is no record gave %v", err)
	}
}
