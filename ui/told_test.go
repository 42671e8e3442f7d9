package ui

import (
	"fmt"
	"testing"
	"time"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/model"
)

// tell logs that so many conversations were given a record for a file, a minute apart.
func (p *project) tell(name, file string, conversations int) {
	p.Helper()
	for i := range conversations {
		session := deliverylog.In(p.ws.Root).Open(p.Context(), deliverylog.Reader{Conversation: fmt.Sprintf("%s-%d", name, i)})
		entry := deliverylog.Entry{Event: deliverylog.Given, Route: "claude hook", ID: name, Path: "findings/" + name + ".md", Files: []string{file}}
		p.must(session.Add(p.now(), []deliverylog.Entry{entry}))
		session.Close()
		p.wait(time.Minute)
	}
}

// newToldProject has three active records: one given often, one given once, and one never given.
func newToldProject(t *testing.T) *project {
	t.Helper()
	p := emptyProject(t)
	p.write("pay/refund.go", "package pay\n")
	for name, claim := range map[string]string{"a-never": "Logs rotate at midnight.", "b-once": "Staging is slow.", "c-often": "Cards lock early."} {
		p.write("findings/"+name+".md", "---\nfrom: PR 1\npaths: [pay/**]\n---\n# Told "+name[2:]+"\n\n"+claim+" See `pay/refund.go:1`.\n")
		p.decide(name, model.Request{Verb: model.Promote})
	}
	p.commit("Start")
	p.tell("b-once", "pay/refund.go", 1)
	p.tell("c-often", "pay/limit.go", 6)
	for i := range 5 {
		p.write("pay/limit.go", fmt.Sprintf("package pay\n\nconst limit = %d\n", i))
		p.commit(fmt.Sprint("Raise the limit to ", i))
	}
	return p
}

func TestActiveRecordsAreOrderedByTimesGiven(t *testing.T) {
	s := newToldProject(t).open(80, 24).press("5", "o", "o", "o")
	s.sees("Active by times given", "▸ Told often", "given 6×").press("j").sees("▸ Told once", "given 1×")
	s.press("j").sees("▸ Told never", "not given here").press("o").sees("Ordered by risk").seesNo("given")
}

func TestTheQuarantineFormSaysWhoWasTold(t *testing.T) {
	s := newToldProject(t).open(80, 24).press("5")
	s.goTo("never").press("x").sees("nobody, counting this machine only").seesNo("Since").press("esc")
	s.goTo("once").press("x").sees("1 conversation, counting", "b-once-0", "no commit to those files").press("esc")
	s.goTo("Told").press("a", "x").sees("7 conversations", "about 2 of the 3", "c-often-5", "5 commits to those files", "Raise the limit to 4").seesNo("↓")
	s.press("esc", "esc").goTo("often").press("t").sees("6 conversations on this machine", "claude hook, for pay/limit.go")
}
