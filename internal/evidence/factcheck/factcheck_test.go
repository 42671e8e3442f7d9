package factcheck_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/internal/evidence/factcheck"
	"suspec-review/internal/evidence/origin"
	"suspec-review/model"
)

const (
	lockGo   = evidencetest.LockGo
	lockCode = evidencetest.LockCode
	noteMd   = evidencetest.NoteMd
)

type checkout = evidencetest.Checkout

func report(c *checkout) factcheck.Report {
	r := c.Reader()
	doc, it := c.Read(noteMd)
	origins := origin.Finder{Sources: r.Sources, History: r.History, Layout: c.Layout, Memo: origin.NewMemo(c.Tree().Cache)}
	return factcheck.NewSurvey(r.Sources, it, r.Citations.Open(doc, it, nil)).Report(doc.Note, origins, r.History, c.Layout)
}

func expectMentions(t *testing.T, r factcheck.Report, want ...string) {
	t.Helper()
	var got []string
	for _, m := range r.Mentions {
		words := []string{m.Text, string(m.State), m.Place.String(), m.NewName}
		if m.Commit != nil {
			words = append(words, "by", m.Commit.Subject)
		}
		got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheStatesOfMentions(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "'lockCard' in 'pay/lock.go' goes by 'lockAfter'. It needs 'unlockCard', and no 'http.Client'.").Commit("Write")
	c.Edit(lockGo, "lockCard", "freezeCard").Commit("Rename").Write("a.go", "func unlockCard() {}\n").Commit("Unlock")
	expectMentions(t, report(c), "lockCard gone pay/lock.go:5 freezeCard by Rename", "lockAfter found pay/lock.go:3", "unlockCard appeared a.go:1 by Unlock", "http.Client absent")

	c.Approve(noteMd, model.Request{}).Commit("Approve").Edit(lockGo, "lockAfter", "freezeAfter")
	approved := report(c)
	expectMentions(t, approved, "lockCard gone pay/lock.go:5 freezeCard by Rename", "lockAfter gone pay/lock.go:3 freezeAfter", "unlockCard found a.go:1", "http.Client absent")
	if changes := approved.Mentions[1].Changes; len(changes) != 1 || changes[0].Change.Then != anchor.Line(lockGo, 3) {
		t.Errorf("its conflict is shown as %+v", changes)
	}
}

func TestWhatCannotBeToldIsSaid(t *testing.T) {
	for want, change := range map[string]func(*checkout){
		"Without git's history":    func(c *checkout) { c.Write(".git", "").Write(lockGo, "") },
		"not checked out":          func(c *checkout) { c.Git("sparse-checkout", "set", "findings") },
		"search left out 1 file: ": func(c *checkout) { c.Write("app.js", strings.Repeat("a();", 2000)) },
	} {
		c := evidencetest.New(t).Note(noteMd, "See 'unlockCard'.").Commit("Write")
		change(c)
		if limits := report(c).Limits; len(limits) != 1 || !strings.Contains(limits[0], want) {
			t.Errorf("got %q, want %q", limits, want)
		}
	}
}

func TestConditions(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "See 'lockCard'.")
	_, it := c.Read(noteMd)
	var got []string
	for _, condition := range factcheck.NewSurvey(c.Reader().Sources, it, nil).Conditions([]string{"pay/** has lockAfter", "pay/**  has  lockAfter", "pay/** lacks lockAfter", "pay"}) {
		got = append(got, fmt.Sprintf("%v %.27s", condition.Holds, condition.Problem))
	}
	if diff := cmp.Diff([]string{"true ", "false pay/lock.go:3 has that text", `false "pay" is not a condition: w`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestACommonNameIsEvidenceOnlyForWantOfAnother(t *testing.T) {
	c := evidencetest.New(t)
	for i := range 5 {
		c.Write(fmt.Sprintf("api/%d.go", i), "logEvent()\n")
	}
	for note, want := range map[string]factcheck.Tally{
		"'logEvent', 'lockCard' and 'unlockCard'": {
			Sources: []model.Source{{Cite: "lockCard", Kind: model.SourceMention, Path: lockGo}},
			Found:   2, Missing: []factcheck.Missing{{Query: mention.Query{Term: mention.Term{Text: "unlockCard"}}}},
		},
		"'logEvent'": {Sources: []model.Source{{Cite: "logEvent", Kind: model.SourceMention, Path: "api/3.go"}}, Found: 1},
	} {
		got := factcheck.Count(c.Reader().Sources.View(), c.Note(noteMd, note).Document(noteMd).Mentions, []string{"api/3.go"})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", note, diff)
		}
	}
}

func TestTheListAndTheReportAgreeOnWeakMatchesAndExamples(t *testing.T) {
	c := evidencetest.New(t).Write("pay/old.go", "package pay\n\nfunc oldLock() {}\n\nfunc slowLock() {}\n").Write("findings/other.md", "# Other\n")
	c.Note(noteMd, "'lockAfter' is 3, as 'other.md' says. 'card.Freeze' is no 'slowLock', nor 'unlockCard'. 'oldLock' was removed.\n\n'''\nerr := lockCard(first)\n'''").Commit("Write")
	c.Write("pay/old.go", "package pay\n\n// slowLock is no more.\n").Edit(lockGo, "= 3", "= 5").Commit("Tidy")
	r := report(c)
	expectMentions(t, r, "lockAfter found pay/lock.go:3", "lockAfter = 3 gone pay/lock.go:3 by Tidy", "card.Freeze found pay/lock.go:6",
		"slowLock gone pay/old.go:5 by Tidy", "unlockCard absent", "oldLock absent", "err := lockCard(first) absent", "lockCard found pay/lock.go:5")
	if r.Mentions[2].Weak != mention.NoOwner || !r.Mentions[5].Example {
		t.Errorf("card.Freeze is weak: %q; oldLock is an example: %v", r.Mentions[2].Weak, r.Mentions[5].Example)
	}
	if _, it := c.Read(noteMd); it.Names != (model.NameCounts{Found: 2, Weak: 1, Gone: 2, Absent: 2}) {
		t.Errorf("the list has %+v", it.Names)
	}
}

func TestOldCodeMayGoFromACitedFile(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "See 'pay/lock.go'.\n\n'''go\n// Before, at pay/lock.go:6\nreturn gateway.Freeze(card, \"too many retries\")\n'''").Commit("Write")
	c.Approve(noteMd, model.Request{}).Commit("Approve").Edit(lockGo, "gateway.Freeze(card, \"too many retries\")", "nil")
	if _, it := c.Read(noteMd); it.Queue != model.QueueActive {
		t.Errorf("it is in %s: %v", it.Queue, it.Flags)
	}
}

func TestAConflictShowsTheLineThatLastHeldTheName(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "See 'lockCard'.").Commit("Write").Approve(noteMd, model.Request{}).Commit("Approve")
	c.Edit(lockGo, "package pay\n", "package pay\n\n\n").Commit("Shift").Write(lockGo, "").Commit("Delete")
	if then := report(c).Mentions[0].Changes[0].Change.Then; then != anchor.Line(lockGo, 7) {
		t.Errorf("it shows %v", then)
	}
}
