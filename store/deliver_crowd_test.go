package store_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"suspec-review/model"
)

// note approves an ordinary note, with a title and the rest of its text.
func (m memoryDir) note(id, keys, title, body string) {
	m.Helper()
	m.write("findings/"+id+".md", "---\nfrom: REVIEW-1\n"+keys+"---\n# "+title+"\n\n"+body+"\n")
	m.decide(id, model.Request{Verb: model.Promote})
}

// filler returns paragraphs of about 30 tokens each, which share no word with another seed's.
func filler(seed string, paragraphs int) (text string) {
	for i := range paragraphs {
		for j := range 12 {
			text += fmt.Sprintf("%s%c%c ", seed, 'a'+i%26, 'a'+j)
		}
		text += "\n\n"
	}
	return text
}

// crowd approves some notes that cover all of pay/, and are about nothing in it.
func (m memoryDir) crowd(notes int) {
	m.Helper()
	for i := range notes {
		seed := fmt.Sprintf("topic%c%c", 'a'+i/26, 'a'+i%26)
		m.note("a-"+seed, "paths: [pay/**]\n", "On "+seed, "See https://example.com/"+seed+".\n\n## Solution\n\n"+filler(seed, 8))
	}
}

// conversation remembers the parts that it was told, as a hook does.
type conversation struct {
	memoryDir
	told map[string]bool
}

func (m memoryDir) converse() conversation { return conversation{m, map[string]bool{}} }

func (c conversation) hear(q model.Inquiry) string {
	c.Helper()
	q.Has = func(part string) bool { return c.told[part] }
	packet := c.ask(q)
	if len(packet.Records) == 0 {
		return ""
	}
	for _, lesson := range packet.Records {
		for _, part := range lesson.Parts() {
			c.told[part] = true
		}
	}
	return packet.Text()
}

func reading(paths ...string) model.Inquiry {
	return model.Inquiry{Paths: paths, Action: model.ActionEdit, FilesOnly: true}
}

func editing(path, edit string) model.Inquiry {
	q := reading(path)
	q.Edit = edit
	return q
}

const (
	ledgerCode = "package pay\n\nfunc settleLedger() { acquireLedgerLock(); postEntries(); releaseLedgerLock() }\n"
	ledgerNote = "## Problem\n\n`settleLedger` posted entries twice.\n\n## Solution\n\nCall `acquireLedgerLock` before `postEntries`."
)

func TestTheNoteAboutAFileLeadsACrowd(t *testing.T) {
	m := newMemoryDir(t)
	m.write("pay/ledger.go", ledgerCode)
	m.crowd(12)
	m.note("z-ledger", "paths: [pay/**]\n", "Lock the ledger", ledgerNote)
	p := m.ask(reading("pay/ledger.go"))
	if first := p.Records[0]; first.ID != "z-ledger" || *first.Excerpt || !strings.Contains(first.Why, "settleLedger") || len(p.Records) < 3 {
		t.Errorf("got:\n%s", p.Text())
	}
}

func TestWhatLostDoesNotComeWithTheNextCall(t *testing.T) {
	m := newMemoryDir(t)
	m.write("pay/ledger.go", ledgerCode)
	m.crowd(32)
	c := m.converse()
	if first := c.hear(reading("pay/refund.go")); !strings.Contains(first, "its paths cover this file") || strings.Contains(first, "topicbf") {
		t.Errorf("the first answer:\n%s", first)
	}
	for _, q := range []model.Inquiry{reading("pay/refund.go"), editing("pay/refund.go", "const retries = 4"), reading("pay/ledger.go")} {
		if next := c.hear(q); next != "" {
			t.Errorf("%v then brings:\n%s", q.Paths, next)
		}
	}
	says(t, c.hear(model.Inquiry{ID: "a-topicbf"}), "topicbfhl")
}

func TestANoteForEverywhereIsToldOnceHoweverManyOthersApply(t *testing.T) {
	m := newMemoryDir(t)
	m.write("web/page.go", "package web\n")
	m.crowd(20)
	m.note("z-style", "paths: ['**']\n", "Commit messages", "See https://example.com/style.\n\n## Rule\n\nWrite the subject as an order.")
	c := m.converse()
	says(t, c.hear(reading("pay/refund.go")), "Write the subject as an order.", "it applies everywhere")
	if again := c.hear(reading("web/page.go")); again != "" {
		t.Errorf("it is told again:\n%s", again)
	}
}

func TestAnEditBringsItsParagraphsOnce(t *testing.T) {
	m := newMemoryDir(t)
	const deep = "The mode stays `COPY`, since a link would let a job change the cache."
	m.note("jobs", "paths: [pay/**]\n", "Running jobs", "See https://example.com/jobs.\n\n## Solution\n\n"+filler("step", 60)+"## Background\n\n"+filler("past", 20)+deep)
	c := m.converse()
	if read := c.hear(reading("pay/refund.go")); !strings.Contains(read, "stepaa") || strings.Contains(read, deep) {
		t.Fatalf("a read brings:\n%s", read)
	}
	edit := editing("pay/refund.go", "mode := COPY\nmode := HARDLINK\n")
	if got := c.hear(edit); !strings.Contains(got, deep) || !strings.Contains(got, "your edit has COPY") || strings.Contains(got, "stepaa") {
		t.Errorf("the edit brings:\n%s", got)
	}
	if again := c.hear(edit); again != "" {
		t.Errorf("the same edit then brings:\n%s", again)
	}
}

func TestAnEditThatRepeatsAFailedAttemptBringsTheFix(t *testing.T) {
	for _, length := range []int{0, 40} {
		m := newMemoryDir(t)
		m.note("import", "", "Batch the import", "## Story\n\nSee `pay/refund.go:3`.\n\n"+filler("past", length)+
			"## What did not work\n\n- Raising `lockTimeout`.\n\n## Solution\n\nCommit every hundred rows.")
		got := m.converse().hear(editing("pay/refund.go", "lockTimeout = 60"))
		if says(t, got, "What did not work", "Commit every hundred rows."); strings.Contains(got, "excerpt") != (length > 0) {
			t.Errorf("with a story of %d paragraphs:\n%s", length, got)
		}
	}
}

func TestANoteWithNoPathsFollowsItsCode(t *testing.T) {
	m := newMemoryDir(t)
	m.write("jobs/night.go", ledgerCode)
	m.note("ledger", "", "Lock the ledger", ledgerNote+"\n\nThe limit is in `pay/refund.go:3`.")
	if text, _ := os.ReadFile(filepath.Join(m.root, "findings/ledger.md")); strings.Contains(string(text), "paths") {
		t.Errorf("the approval wrote paths:\n%s", text)
	}
	m.write("jobs/night.go", "package jobs\n\nfunc runAtNight() {}\n")
	m.write("books/close.go", ledgerCode)
	m.write("web/page.go", "package web\n\nfunc renderPage() {}\n")
	m.expectIDs(reading("books/close.go"), "ledger")
	m.expectIDs(reading("pay/refund.go"), "ledger")
	m.expectIDs(reading("jobs/night.go"))
	m.expectIDs(reading("web/page.go"))
}

func TestStatedPathsAreABoundary(t *testing.T) {
	m := newMemoryDir(t)
	for _, file := range []string{"pay/ledger.go", "pay/old/ledger.go", "books/close.go"} {
		m.write(file, ledgerCode)
	}
	m.note("ledger", "paths: [pay/**, '!pay/old/**']\n", "Lock the ledger", ledgerNote)
	m.expectIDs(editing("pay/ledger.go", "acquireLedgerLock()"), "ledger")
	m.expectIDs(editing("pay/old/ledger.go", "acquireLedgerLock()"))
	m.expectIDs(editing("books/close.go", "acquireLedgerLock()"))
}

func TestAPromptOrAFailureBringsOnlyASolvedProblem(t *testing.T) {
	m := newMemoryDir(t)
	m.note("import", "symptoms: [The nightly orders import hangs after an hour]\n", "Batch the import",
		"## Problem\n\nThe job in `pay/refund.go:3` prints `Lock wait timeout exceeded; try restarting transaction`.\n\n## Story\n\n"+
			filler("past", 40)+"## Solution\n\nCommit every hundred rows.")
	m.note("cache", "", "部署后缓存没有更新", "## 问题\n\n部署以后页面仍然显示旧的价格。见 https://example.com/cache\n\n## 解决方案\n\n先清除边缘缓存。")
	for _, c := range []struct {
		model.Inquiry
		want []string
	}{
		{model.Inquiry{Prompt: "Hi. Our orders import keeps hanging every night, can you look? Thanks."}, []string{"Commit every hundred rows.", "your prompt is like its problem"}},
		{model.Inquiry{Prompt: "部署之后页面还是显示旧价格"}, []string{"先清除边缘缓存。"}},
		{model.Inquiry{Failure: "loading 4000 rows\nERROR 1205 (HY000): Lock wait timeout exceeded; try restarting transaction\n"}, []string{"Commit every hundred rows.", "it quotes what your command printed"}},
		{model.Inquiry{Prompt: "Sort the imports, and commit."}, nil},
		{model.Inquiry{Prompt: "Add a page that lists the orders."}, nil},
		{model.Inquiry{Failure: "pay/refund.go:3: undefined: timeout\n"}, nil},
	} {
		got := m.converse().hear(c.Inquiry)
		if says(t, got, c.want...); c.want == nil && got != "" || len(got) > 3000 {
			t.Errorf("%q brings:\n%s", c.Prompt+c.Failure, got)
		}
	}
}

func TestDeletingTheCacheChangesNoDelivery(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("SUSPEC_REVIEW_CACHE_DIR", cache)
	m := newMemoryDir(t)
	m.write("pay/ledger.go", ledgerCode)
	m.crowd(6)
	m.note("ledger", "", "Lock the ledger", ledgerNote)
	emptyFolder(t).settled()
	for _, q := range []model.Inquiry{reading("pay/ledger.go"), editing("pay/ledger.go", "postEntries()"), {Prompt: "settleLedger posts the entries twice"}} {
		m.ask(q)
		cached := m.json(q)
		if files, _ := os.ReadDir(cache); len(files) == 0 {
			t.Fatal("there is no cache")
		}
		m.must(os.RemoveAll(cache))
		if fresh := m.json(q); fresh != cached || !strings.Contains(fresh, "acquireLedgerLock") {
			t.Errorf("with the cache:\n%s\nwithout:\n%s", cached, fresh)
		}
	}
}

func TestWhatMayNotGoOutAffectsNoAnswer(t *testing.T) {
	const aside = "`settleLedger` hangs in `releaseLedgerLock` with `ledger lock is still held`."
	answers := func(withAsides bool) (all string) {
		m, hidden := newMemoryDir(t), "Nothing."
		if withAsides {
			hidden = strings.Repeat(aside+" ", 9)
		}
		m.write("pay/ledger.go", ledgerCode)
		m.note("ledger", "", "Lock the ledger", ledgerNote+"\n\n"+filler("past", 50)+"Afterwards call `releaseLedgerLock`.")
		m.write("findings/commented.md", "---\nfrom: REVIEW-1\npaths: [pay/**]\n---\n# Rounding\n\nRound half up, as https://example.com/r says.\n\n<!-- It is an old rule, which nobody has asked to change. "+hidden+" -->\n")
		m.decide("commented", model.Request{Verb: model.Promote, Acknowledge: []model.Code{model.HiddenText}})
		m.write("findings/omitted.md", "---\nfrom: REVIEW-1\n---\n# Retries\n\nSee `pay/refund.go:3`.\n\n## Problem\n\n"+hidden+"\n")
		m.decide("omitted", model.Request{Verb: model.Promote, Omit: []string{"Problem"}})
		m.note("scoped", "scope: agent:builder\npaths: [web/**]\n", "Private", "See https://example.com/p. "+hidden)
		m.note("held", "paths: [web/**]\n", "Held", "Read https://example.com/h first. "+hidden)
		m.decide("held", model.Request{Verb: model.Quarantine, Reason: model.ReasonSuspicious})
		m.write("findings/candidate.md", "# Unread\n\n"+hidden+"\n")
		for _, q := range []model.Inquiry{
			reading("pay/ledger.go"), editing("pay/ledger.go", "releaseLedgerLock()"), {Query: "settleLedger hangs"},
			{Prompt: "settleLedger hangs because the ledger lock is still held"}, {Failure: "panic: ledger lock is still held"},
		} {
			for _, lesson := range m.ask(q).Records {
				all += lesson.ID + ": " + lesson.Why + "\n" + lesson.Text + "\n"
			}
			all += "====\n"
		}
		return all
	}
	if with, without := answers(true), answers(false); with != without || !strings.Contains(with, "ledger: your edit has") {
		t.Errorf("with the hidden text:\n%s\nwithout:\n%s", with, without)
	}
}
