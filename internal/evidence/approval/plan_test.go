package approval_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/approval"
	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/internal/evidence/factcheck"
	"suspec-review/model"
)

const (
	lockGo   = evidencetest.LockGo
	lockCode = evidencetest.LockCode
	noteMd   = evidencetest.NoteMd
)

type checkout = evidencetest.Checkout

func plan(c *checkout, request model.Request) *approval.Plan {
	r := c.Reader()
	doc, it := c.Read(noteMd)
	return r.Plan(r.Open(doc, it, request.Sources), request)
}

// outline gives each watch, and then each objection.
func outline(p *approval.Plan) (lines []string) {
	for _, w := range p.Watches() {
		lines = append(lines, fmt.Sprintf("%s %s%s", w.Kind, w.Name, map[bool]string{true: ", dropped"}[w.Dropped]))
	}
	for _, o := range p.Objections {
		lines = append(lines, o.Text)
	}
	return lines
}

func TestWhatIsWatched(t *testing.T) {
	const named = "'lockCard' in 'pay/lock.go'"
	c := evidencetest.New(t).Write("docs/plan.md", "# Plan\n")
	for _, test := range []struct {
		note    string
		request model.Request
		want    []string
	}{
		{note: "'pay/lock.go:5-7'", want: []string{"lines pay/lock.go:5-7"}},
		{note: "'pay/lock.go'", want: []string{"file pay/lock.go"}},
		{note: "'docs/plan.md'", want: []string{"existence docs/plan.md"}},
		{note: "'unlockCard', " + named, want: []string{"existence pay/lock.go", "mention lockCard", "absence unlockCard"}},
		{named, model.Request{Whole: []string{lockGo}}, []string{"file pay/lock.go", "mention lockCard"}},
		{named, model.Request{Unwatch: []string{"lockCard()"}}, []string{"lines pay/lock.go", "mention lockCard, dropped"}},
		{named, model.Request{Unwatch: []string{"./pay/lock.go"}}, []string{"lines pay/lock.go, dropped"}},
		{"'lockCard'", model.Request{Unwatch: []string{"typo"}}, []string{"mention lockCard", "typo is not among its sources, mentions or conditions"}},
		{"'lockCard'", model.Request{Provenance: model.Provenance{Sources: []string{"pay/typo.go"}}}, []string{"mention lockCard", "the source pay/typo.go names no file among the sources"}},
		{"it", model.Request{Provenance: model.Provenance{HoldsWhile: []string{"api/** has x"}}}, []string{"condition api/** has x", "the condition `api/** has x` does not hold: no file fits api/**"}},
	} {
		if diff := cmp.Diff(test.want, outline(plan(c.Note(noteMd, "See "+test.note+"."), test.request))); diff != "" {
			t.Errorf("%s, %+v: %s", test.note, test.request, diff)
		}
	}
}

func TestWhatWasDroppedStaysDroppedUntilItIsWatchedAgain(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "'lockCard' goes by 'lockAfter'.").Commit("Write").Approve(noteMd, model.Request{Unwatch: []string{"lockCard"}})
	kept, watched := plan(c, model.Request{}).Unwatched(), plan(c, model.Request{Watch: []string{"lockCard"}}).Unwatched()
	if !slices.Equal(kept, []string{"lockCard"}) || watched != nil {
		t.Errorf("it drops %q, and when asked to watch it %q", kept, watched)
	}
}

func TestAFileThatIsNotCheckedOutKeepsItsPinsAndGetsNoNewOnes(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "See 'lockCard' in 'pay/lock.go:5-7'.").Commit("Write")
	if p := plan(c.Git("sparse-checkout", "set", "findings"), model.Request{}); len(p.Objections) != 1 {
		t.Errorf("a first approval gives %q", outline(p))
	}
	_, it := c.Git("sparse-checkout", "disable").Approve(noteMd, model.Request{}).Git("sparse-checkout", "set", "findings").Read(noteMd)
	p := plan(c, model.Request{})
	pins, objections := p.Pins(c.Reader().Sources.OtherFiles())
	if diff := cmp.Diff(it.Approval.Pins, pins) + cmp.Diff(it.Approval.Mentions, p.MentionPins()); diff != "" || objections != nil || p.Objections != nil {
		t.Error(diff, objections, p.Objections)
	}
}

func TestMentionsPastTheLimitAreCountedAndAbsentOnesGoFirst(t *testing.T) {
	finding := func(name string, sites ...mention.Site) (f factcheck.Finding) {
		f.Text, f.Sites = name, sites
		return f
	}
	in := approval.Input{Mentions: []factcheck.Finding{finding("unlockCard")}}
	for i := range mention.MaxPinned {
		in.Mentions = append(in.Mentions, finding(fmt.Sprint("stepNumber", i), mention.Site{Path: "steps.go"}))
	}
	marks, leftOut := mention.Marks(approval.NewPlan(in, model.Request{}).MentionPins())
	if leftOut != 1 || slices.ContainsFunc(marks, func(m mention.Mark) bool { return m.Text == "unlockCard" }) {
		t.Errorf("it left out %d of %v", leftOut, marks)
	}
}
