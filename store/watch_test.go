package store_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"suspec-review/model"
	"suspec-review/store"
)

// watched is a workspace that is being watched.
type watched struct {
	*checkout
	w    *store.Workspace
	stop func()
}

func (c *checkout) watch(w *store.Workspace) watched {
	ctx, cancel := context.WithCancel(c.t.Context())
	var watching sync.WaitGroup
	watching.Go(func() { w.Watch(ctx) })
	c.t.Cleanup(watching.Wait)
	return watched{c, w, func() { cancel(); watching.Wait() }}
}

// await waits for a snapshot that passes a test. It gives the last one seen.
func (v watched) await(test func(*store.Snapshot) bool) (*store.Snapshot, bool) {
	patience := time.After(10 * time.Second)
	for {
		s := v.w.Snapshot()
		if test(s) {
			return s, true
		}
		select {
		case <-s.Outdated():
		case <-patience:
			return s, false
		}
	}
}

func (v watched) becomes(want, saying string) {
	v.t.Helper()
	if s, ok := v.await(func(s *store.Snapshot) bool {
		it := s.Item(refunds)
		return s.Checked && verdict(it) == want && (it == nil || !it.Pending) && strings.Contains(listing(s), saying)
	}); !ok {
		v.t.Fatalf("it never became %q, saying %q: %v\n%s", want, saying, s.Notices, listing(s))
	}
}

func (v watched) notices(want string) {
	v.t.Helper()
	if s, ok := v.await(func(s *store.Snapshot) bool { return strings.Contains(fmt.Sprint(s.Notices), want) }); !ok {
		v.t.Fatalf("the notices never said %q: %v", want, s.Notices)
	}
}

func TestWatchFollowsRecordsSourcesAndGit(t *testing.T) {
	t.Parallel()
	c := committed(t).git("branch", "before")
	v := c.watch(c.open())
	v.becomes("candidates", "")
	c.decide(model.Promote).retryMore() // before its folder can be watched
	v.becomes("conflicts+ source-changed", "(uncommitted)")
	c.write(refundGo, refundCode)
	v.becomes("active+", "")

	approved := c.read(refunds)
	c.write("findings/.refunds.md.swp", strings.Replace(approved, "fourth", "fifth", 1)).move("findings/.refunds.md.swp", refunds)
	v.becomes("conflicts edited", "")
	c.write(refunds, approved).retryMore()
	v.becomes("conflicts+ source-changed", "(uncommitted)")
	c.commit("Retry more")
	v.becomes("conflicts+ source-changed", "Retry more")
	c.git("switch", "-q", "before")
	v.becomes("candidates", "")
	c.remove("findings")
	v.becomes("absent", "")
	c.git("restore", ".")
	v.becomes("candidates", "")
}

func TestWatchFollowsWhatRecordsMention(t *testing.T) {
	t.Parallel()
	c := withLock(t, "'lockCard' in 'pay/lock.go' has no 'unlockCard'.").write("findings/draft.md", noteSaying("See 'lockAfter'.")).commit("Draft")
	v := c.decide(model.Promote).watch(c.open())
	v.becomes("active+", "")
	c.write("pay/unlock.go", "func unlockCard() {}\n")
	v.becomes("conflicts+ source-changed", "appeared at pay/unlock.go:1")
	c.remove("pay/unlock.go").edit(lockGo, "lockAfter", "freezeAfter")
	v.becomes("active+ source-nearby", "1 name gone")
}

func TestWatchFollowsARenamedFolderOfSources(t *testing.T) {
	t.Parallel()
	c := withoutGit(t).move("pay", "src/pay").decide(model.Promote)
	v := c.watch(c.open())
	v.becomes("active+", "")
	c.move("src", "lib")
	v.becomes("active+ source-moved", "lib/pay/refund.go")
	c.edit("lib/pay/refund.go", "range 3", "range 5")
	v.becomes("conflicts+ source-changed", "")
}

func TestWatchSurvivesABrokenConfig(t *testing.T) {
	t.Parallel()
	c := committed(t).decide(model.Promote)
	w := c.open()
	v := c.write(model.ConfigFile, "polcy:\n").watch(w)
	v.notices("did you mean policy?")
	c.write(model.ConfigFile, "policy: {approvals: 2}\n")
	v.becomes("candidates needs-approval", "")
	c.write("next.yaml", "policy: {approvals: none}\n").move("next.yaml", model.ConfigFile)
	v.notices("nothing can be decided")
	v.becomes("candidates needs-approval", "")
	c.write("notes/a.md", "# A\n").write(model.ConfigFile, "findings: notes\n")
	v.becomes("absent", "notes/a.md")
	v.notices("[]")
	c.write("notes/b.md", "# B\n")
	v.becomes("absent", "notes/b.md")
}

// disturb makes one change of the kinds that happen in a working day.
func disturb(rt *rapid.T, c *checkout, w *store.Workspace) {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(rt, label) }
	path := "findings/" + pick("record", "a", "b", "sub/c", "d") + ".md"
	switch pick("change", "write", "write", "remove", "decide", "decide", "decide", "source") {
	case "write":
		text := finding(
			pick("claim", "Refunds are retried 3 times by the gateway.", "Refunds are retried 5 times by the gateway.", "Ledgers close at midnight in the bank's zone."),
			pick("evidence", "`limits.go:4-11`", "`findings/a.md`", "SPEC-1", "#12"))
		c.write(path, strings.Replace(text, "from:", pick("key", "", "id: a\n", "id: SPEC-1\n", "contradicts: [b]\n", "status: twice\n")+"from:", 1))
	case "remove":
		_ = os.Remove(c.path(path)) // it need not exist
	case "decide":
		verb := pick("verb", "promote", "promote", "quarantine", "reject", "reopen", "stale", "reverify", "coexist", "undo")
		_, _ = w.Decide(c.t.Context(), orderOf(model.Verb(verb), path)) // many are refused
	case "source":
		c.remove("limits.go")
		if attempts := pick("attempts", "3", "5", ""); attempts != "" {
			c.write("limits.go", strings.Replace(refundCode, "3", attempts, 1))
		}
	}
}

func TestWatchingGivesWhatAFreshCheckGives(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "12"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			_ = f.Value.Set(value)                            // both are numbers
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) }) // as it was
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		c := emptyFolder(t).write("findings/sub/README.md", "").write("limits.go", refundCode)
		v := c.watch(c.open())
		defer v.stop()
		for range 4 {
			for range 6 {
				disturb(rt, c, v.w)
			}
			fresh := listing(c.check())
			if s, ok := v.await(func(s *store.Snapshot) bool { return s.Checked && listing(s) == fresh }); !ok {
				rt.Fatalf("watching gives\n%sand a fresh check\n%s", listing(s), fresh)
			}
		}
	})
}

func TestWatchSeesACitedRecordComeBackWithinOneBurst(t *testing.T) {
	t.Parallel()
	const cited = "findings/ledgers.md"
	c := emptyFolder(t).write(cited, "# Ledgers\n").write(refunds, citing("`"+cited+"`"))
	v := c.watch(c.open())
	v.becomes("candidates memory-only", "")
	c.remove(cited)
	_, err := v.w.Check(t.Context()) // lists the files while it is away
	c.ok(err)
	c.write(cited, "# Ledgers\n")
	v.becomes("candidates memory-only", "")
}
