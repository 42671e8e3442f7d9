package store_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/model"
	"suspec-review/store"
)

const (
	lockGo   = "pay/lock.go"
	lockCode = "package pay\n\nconst lockAfter = 3\n\nfunc lockCard(card Card) error {\n\treturn gateway.Freeze(card, \"retries\")\n}\n"
)

// noteSaying is an ordinary note, in which ' stands for a backtick.
func noteSaying(text string) string { return "# Locks\n\n" + strings.ReplaceAll(text, "'", "`") + "\n" }

func withLock(t *testing.T, text string) *checkout {
	t.Helper()
	return withoutGit(t).write(lockGo, lockCode).write(refunds, noteSaying(text)).init().commit("Start")
}

// mentions compares the fact check with a summary such as "lockCard found pay/lock.go:5".
func (c *checkout) mentions(want ...string) *checkout {
	c.t.Helper()
	var got []string
	for _, m := range c.inspect().Mentions {
		words := []string{m.Text, string(m.State), m.Place.String(), m.NewName}
		if m.Commit != nil {
			words = append(words, "by", m.Commit.Subject)
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		c.t.Errorf("got %q, want %q", got, want)
	}
	return c
}

func TestTheFourStatesOfAMention(t *testing.T) {
	c := withLock(t, "'lockCard' goes by 'lockAfter'. It needs an 'unlockCard', and no 'http.Client'.").is("candidates")
	c.move(lockGo, "cards/lock.go").commit("Move").edit("cards/lock.go", "lockCard", "freezeCard")
	c.is("candidates names-gone", "1 name gone", "lockCard").commit("Rename").write("pay/unlock.go", "package pay\n\nfunc unlockCard() {}\n").commit("Unlock")
	c.write("docs/changes.md", "Dropped lockCard.\n").write("vendor/a/a.go", "lockCard()\n").write("yarn.lock", "lockCard\n").write("findings/other.md", noteSaying("'lockCard'"))
	c.mentions("lockCard gone cards/lock.go:5 freezeCard by Rename", "lockAfter found cards/lock.go:3", "unlockCard appeared pay/unlock.go:3 by Unlock", "http.Client absent")
	if names := c.check().Item(refunds).Names; names != (model.NameCounts{Found: 2, Gone: 1, Absent: 1}) {
		t.Errorf("counted %+v", names)
	}
	c.decide(model.Promote).is("active+").mentions("lockCard gone cards/lock.go:5 freezeCard by Rename", "lockAfter found cards/lock.go:3", "unlockCard found pay/unlock.go:3", "http.Client absent")
}

func TestAMentionIsDatedByTheEditThatAddedIt(t *testing.T) {
	c := withLock(t, "See 'lockAfter'.").edit(lockGo, "lockCard", "freezeCard").commit("Rename")
	c.edit(refunds, "See", "Once `lockCard`, now `freezeCard`. See").commit("Reword")
	c.is("candidates").mentions("lockCard absent", "freezeCard found pay/lock.go:5", "lockAfter found pay/lock.go:3")
}

func TestAnImportedNoteIsDatedByItsHeader(t *testing.T) {
	c := withLock(t, "Nothing yet.").remove(refunds).commit("Drop the note")
	written := c.now.Format(time.DateOnly)
	c.now = c.now.AddDate(0, 1, 0)
	c.edit(lockGo, "lockCard", "freezeCard").commit("Rename").write(refunds, "---\ndate: "+written+"\n---\n"+noteSaying("Call 'lockCard', not 'freezeCard'."))
	for range 2 {
		c.mentions("lockCard gone pay/lock.go:5 freezeCard by Rename", "freezeCard found pay/lock.go:5").write("step.txt", c.now.String()).commit("Import")
	}
}

func TestTheHookSeesWhatIsStaged(t *testing.T) {
	c := withLock(t, "'lockCard' has no 'unlockCard'.").decide(model.Promote).commit("Approve")
	kept := t.TempDir()
	marked := func(want bool) {
		t.Helper()
		c.settled() // or nothing would be remembered
		for _, cache := range []string{kept, kept, t.TempDir()} {
			t.Setenv("SUSPEC_REVIEW_CACHE_DIR", cache)
			packet, err := store.Deliver(t.Context(), store.Options{Dir: c.dir}, store.DeliveryRequest{Inquiry: model.Inquiry{Paths: []string{lockGo}}, Quick: true})
			c.ok(err)
			if got := strings.Contains(fmt.Sprintf("%+v", packet.Records), "source-"); len(packet.Records) != 1 || got != want {
				t.Errorf("marked: %v, want %v: %+v", got, want, packet.Records)
			}
		}
	}
	marked(false)
	c.write("pay/unlock.go", "func unlockCard() {}\n")
	marked(false)
	c.git("add", "-A")
	marked(true)
	c.git("rm", "-qf", "pay/unlock.go").move(lockGo, "pay/moved.go")
	marked(false)
	c.edit("pay/moved.go", "lockCard", "freezeCard")
	marked(true)

	// Lost text comes back in another file: at once while its own is being edited, else once it is staged.
	c.write("pay/back.go", strings.ReplaceAll(c.read("pay/moved.go"), "freezeCard", "lockCard"))
	marked(false)
	back := c.read("pay/back.go")
	c.remove("pay/back.go").commit("Rename")
	marked(true)
	c.write("pay/back.go", back).write("pay/moved.go", "package pay\n").git("add", "pay/moved.go")
	marked(true)
	c.git("add", "-A")
	marked(false)
}

func TestWithoutHistoryGoneCannotBeTold(t *testing.T) {
	origin := withLock(t, "'lockCard' goes by 'lockAfter'.").edit(lockGo, "lockCard", "freezeCard").commit("Rename")
	shallow := emptyFolder(t).git("clone", "-q", "--depth=1", "file://"+origin.dir, ".")
	for _, c := range []*checkout{shallow, origin.remove(".git")} {
		says(t, c.mentions("lockCard absent", "lockAfter found pay/lock.go:3").inspect().Limits, "cannot tell")
	}
}

func TestDriftByMention(t *testing.T) {
	const note = "In 'pay/lock.go', 'lockCard' must run 'gateway.Freeze(card, \"retries\")'. There is no 'unlockCard' yet."
	for name, test := range map[string]struct {
		change func(*checkout)
		want   string
		saying []string
	}{
		"an edit elsewhere in the file": {func(c *checkout) { c.edit(lockGo, "= 3", "= 4") }, "active+ source-nearby", nil},
		"a renamed and edited file":     {func(c *checkout) { c.edit(lockGo, "= 3", "= 4").move(lockGo, "cards/lock.go") }, "active+ source-moved", nil},
		"a lost name": {
			func(c *checkout) {
				c.edit(lockGo, "lockCard", "freezeCard").commit("Rename").edit(lockGo, "= 3", "= 4").commit("Later")
			},
			"conflicts+ source-missing source-nearby", []string{"`lockCard` is gone", "Rename"},
		},
		"a changed snippet": {func(c *checkout) { c.edit(lockGo, "retries", "fraud") }, "conflicts+ source-missing source-changed source-nearby", []string{"(uncommitted)"}},
		"a changed line":    {func(c *checkout) { c.edit(lockGo, "card Card", "id int").commit("Take ids") }, "conflicts+ source-changed source-nearby", []string{"`lockCard`: a line", "Take ids"}},
		"a fix that lands": {
			func(c *checkout) { c.write("cards/unlock.py", "def unlockCard():\n").commit("Unlock") }, "conflicts+ source-changed", []string{"appeared at cards/unlock.py:1", "Unlock"},
		},
		"a deleted file": {func(c *checkout) { c.remove(lockGo).commit("Drop") }, "conflicts+ source-missing", []string{"pay/lock.go is gone"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := withLock(t, note).decide(model.Promote).commit("Approve").is("active+")
			test.change(c)
			c.is(test.want, test.saying...)
			c.remove(".git").is(test.want)
		})
	}
}

func TestAConflictShowsBothVersionsOfTheLine(t *testing.T) {
	c := withLock(t, "Call 'lockCard'.").decide(model.Promote).commit("Approve").edit(lockGo, "func lockCard(card Card)", "\nfunc lockCard(id int)").commit("Take ids")
	e := c.inspect().Mentions[0].Changes[0]
	if e.Change.Then.String() != "pay/lock.go:5" || e.Place.End != 6 || string(e.Change.Text) != lockCode || e.Change.Commits[0].Subject != "Take ids" {
		t.Errorf("it was at %v and is at %v: %+v", e.Change.Then, e.Place, e.Change)
	}
}

func TestReverifyingOverAGoneNameIsRemembered(t *testing.T) {
	c := withLock(t, "'lockCard' goes by 'lockAfter'.").decide(model.Promote).edit(lockGo, "lockCard", "freezeCard").is("conflicts+ source-missing")
	history := model.Read(refunds, refunds, c.decide(model.Reverify).is("active+").read(refunds)).History
	says(t, c.read(history[1].PinPath()), "gone: lockCard")
	c.edit(lockGo, "freezeCard", "lockCard").is("conflicts+ source-changed", "appeared")
}

func TestWhatAWholeFileIsWatchedFor(t *testing.T) {
	const strict, loose = "conflicts+ source-changed", "active+ source-nearby"
	after := func(c *checkout, file, want string) {
		t.Helper()
		c.write(file, c.read(file)+"\nvar more = 1\n").is(want)
	}
	after(withLock(t, "See 'pay/lock.go'.").decide(model.Promote), lockGo, strict)
	after(withLock(t, "See 'docs/plan.md'.").write("docs/plan.md", "# Plan\n").decide(model.Promote), "docs/plan.md", loose)
	after(withLock(t, "See 'lockCard' in 'pay/lock.go'.").decide(model.Promote).write(model.ConfigFile, "policy:\n  watch: files\n"), lockGo, strict)

	widened := withLock(t, "See 'lockCard' in 'pay/lock.go'.")
	widened.ok(widened.ask(model.Request{Verb: model.Promote, Whole: []string{lockGo}}))
	after(widened, lockGo, strict)
	after(widened.decide(model.Reverify), lockGo, strict)
}

func TestATwinIsNoMove(t *testing.T) {
	for _, citation := range []string{"pay/lock.go", "pay/lock.go:5-7"} {
		c := withLock(t, "See '"+citation+"'.").write("pay/lock_linux.go", lockCode).write("old/lock.go", lockCode).decide(model.Promote)
		c.remove(lockGo).is("conflicts+ source-missing").write("cards/freeze.go", lockCode).is("active+ source-moved", "cards/freeze.go")
	}
}

func TestDroppingAMention(t *testing.T) {
	c := withLock(t, "'lockCard()' goes by 'lockAfter'.")
	c.ok(c.ask(model.Request{Verb: model.Promote, Unwatch: []string{"lockCard()"}}))
	c.edit(lockGo, "card Card", "id int").is("active+").decide(model.Stale).decide(model.Reverify).edit(lockGo, "id int", "id string").is("active+")
	says(t, fmt.Sprintf("%+v", c.inspect().Watches), "Name:lockCard Place:pay/lock.go:5 Detail:its removal, or a change to 1 line Lines:1 Files:1 Dropped:true")
	c.decide(model.Stale).ok(c.ask(model.Request{Verb: model.Reverify, Watch: []string{"lockCard"}}))
	c.edit(lockGo, "id string", "id int").is("conflicts+ source-changed")
}

func TestConditions(t *testing.T) {
	const lacks = `pay/**/*.go lacks import "core"`
	c := withLock(t, "Call 'lockCard'.")
	holding := func(conditions ...string) error {
		return c.ask(model.Request{Verb: model.Promote, Provenance: model.Provenance{HoldsWhile: conditions}})
	}
	says(t, holding("pay/lock.go lacks lockAfter=3"), "pay/lock.go:3 has that text")
	says(t, holding("pay/lokc.go lacks x"), "no file fits pay/lokc.go")
	says(t, holding("pay/lock.go"), "is not a condition")
	c.ok(holding(lacks, "pay/lock.go has lockAfter=3"))
	c.commit("Approve").is("active+").write("pay/deep/a.go", "package deep\nimport  \"core\"\n").commit("Use core")
	c.is("conflicts+ source-changed", "pay/deep/a.go:2", "Use core")
	if failed := c.inspect().Conditions[0]; failed.Holds || failed.Place != (anchor.Place{Path: "pay/deep/a.go", Start: 2, End: 2}) || failed.Change == nil {
		t.Errorf("got %+v", failed)
	}
	says(t, c.ask(model.Request{Verb: model.Reverify}), "does not hold")
	c.ok(c.ask(model.Request{Verb: model.Reverify, Unwatch: []string{lacks}}))
	c.is("active+").edit(lockGo, "= 3", "= 4").is("conflicts+ source-changed", "does not have that text")
}

func TestWhatIsLeftOutIsSaid(t *testing.T) {
	var names, code strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&names, "'stepNumber%d' ", i)
		fmt.Fprintf(&code, "func stepNumber%d() {}\n", i)
	}
	c := withLock(t, "# Steps\n\nThey are 'notInCode' and:\n\n"+names.String()).write("pay/steps.go", code.String()).write("app.min.js", strings.Repeat("notInCode();", 1000))
	says(t, c.decide(model.Promote).inspect().Limits, "1 file", "2601 more mentions", "left out 300 mentions")
}

func TestASecretIsNotPinned(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2c3", 6)
	c := withLock(t, "Never pass '"+secret+"' to 'lockCard'.")
	c.ok(c.ask(model.Request{Verb: model.Promote, Acknowledge: []model.Code{model.Secret}}))
	if _, history, _ := strings.Cut(c.read(refunds), "## Status history"); strings.Contains(history, "a1B2c3") {
		t.Error(history)
	}
}

func TestMentionsOutsideASparseCheckoutAreNotChecked(t *testing.T) {
	c := withLock(t, "Call 'lockCard', as 'pay/lock.go' has it.").decide(model.Promote).commit("Approve")
	c.git("sparse-checkout", "set", "findings").is("active+ not-checked").decide(model.Stale).decide(model.Reverify)
	c.git("sparse-checkout", "disable").is("active+").edit(lockGo, "lockCard", "freezeCard").is("conflicts+ source-missing source-nearby")
}

// Check goes by what it remembers. Inspect judges from the files, and a workspace with no cache from nothing.
func TestRememberingChangesNoResult(t *testing.T) {
	c := withLock(t, "'lockCard' in 'pay/lock.go' goes by 'lockAfter', with no 'unlockCard' or 'pay/b.go'.").write("findings/draft.md", noteSaying("Try 'lockCard' or 'unlockCard'."))
	c.ok(c.ask(model.Request{Verb: model.Promote, Provenance: model.Provenance{HoldsWhile: []string{"pay/*.go lacks panic("}}}))
	random := rand.New(rand.NewPCG(1, 2))
	files := []string{lockGo, "pay/a.go", "pay/b.go"}
	contents := []string{"", lockCode, lockCode + "// More.\n", "package pay\n", "func unlockCard() { panic(1) }\n", "lockCard(lockAfter)\n"}
	for step := range 25 {
		if file, content := files[random.IntN(len(files))], contents[random.IntN(len(contents))]; content == "" {
			c.write(file, "").remove(file)
		} else {
			c.write(file, content)
		}
		if random.IntN(2) == 0 {
			c.write("step.txt", fmt.Sprint(step)).commit(fmt.Sprint("Step ", step))
		}
		t.Setenv("SUSPEC_REVIEW_CACHE_DIR", "")
		warm, inspected := c.check(), c.inspect().Item
		t.Setenv("SUSPEC_REVIEW_CACHE_DIR", t.TempDir())
		if cold := c.check(); listing(warm) != listing(cold) || fmt.Sprint(inspected.Flags) != fmt.Sprint(cold.Item(refunds).Flags) {
			t.Fatalf("step %d: remembered\n%s\nafresh\n%s\ninspected\n%v", step, listing(warm), listing(cold), inspected.Flags)
		}
	}
}
