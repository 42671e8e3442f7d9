package origin_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"suspec-review/internal/disk/cache"
	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/internal/evidence/origin"
)

const (
	lockGo   = evidencetest.LockGo
	lockCode = evidencetest.LockCode
	noteMd   = evidencetest.NoteMd
)

type checkout = evidencetest.Checkout

// stood says where each of the note's mentions stood when it was written, and checks that the cache changes nothing.
func stood(t *testing.T, c *checkout, present ...string) map[string]string {
	t.Helper()
	request := origin.Request{Record: c.Document(noteMd).Record}
	for term := range request.Record.Mentions.All {
		if slices.Contains(present, term.Text) {
			request.Present = append(request.Present, term)
		} else {
			request.Missing = append(request.Missing, term)
		}
	}
	find := func(memo origin.Memo) map[string]string {
		defer memo.Save()
		r, paths := c.Reader(), map[string]string{}
		for term, o := range (origin.Finder{Sources: r.Sources, History: r.History, Layout: c.Layout, Memo: memo}).Find([]origin.Request{request})[0] {
			if o.Answered {
				paths[term.Text] = o.Path
			}
		}
		return paths
	}
	remembered := find(origin.NewMemo(c.Tree().Cache))
	if diff := cmp.Diff(find(origin.NewMemo(cache.Open(t.TempDir()))), remembered); diff != "" {
		t.Error("the cache changes the answer:", diff)
	}
	return remembered
}

func expect(t *testing.T, got, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAMentionIsDatedByTheCommitThatWroteIt(t *testing.T) {
	c := evidencetest.New(t).Write("docs/plan.md", "unlockCard").Note(noteMd, "'lockCard' has no 'unlockCard'.").Commit("Write")
	expect(t, stood(t, c, "lockCard"), map[string]string{"lockCard": lockGo, "unlockCard": ""})
	c.Edit(lockGo, "lockCard", "unlockCard").Edit(lockGo, "lockAfter", "n").Commit("Rename").Edit(noteMd, "has no", "and `lockAfter` have no").Commit("Reword")
	expect(t, stood(t, c, "unlockCard"), map[string]string{"lockCard": lockGo, "unlockCard": "", "lockAfter": ""})
}

func TestAnUncommittedMentionGoesByHead(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "'lockCard' and 'freezeCard'.").Edit(lockGo, "lockCard", "freezeCard")
	expect(t, stood(t, c, "freezeCard"), map[string]string{"lockCard": lockGo})
	expect(t, stood(t, c.Git("commit", "-m", "Rename", lockGo), "freezeCard"), map[string]string{"lockCard": ""})
}

func TestAnImportedNoteGoesByItsDate(t *testing.T) {
	c := evidencetest.New(t)
	note := "---\ndate: " + c.Now.Format(time.DateOnly) + "\n---\n# Locks\n\nCall `lockCard`.\n"
	c.Now = c.Now.AddDate(0, 1, 0)
	c.Edit(lockGo, "lockCard", "freezeCard").Commit("Rename").Write(noteMd, note).Commit("Import")
	expect(t, stood(t, c), map[string]string{"lockCard": lockGo})
}

func TestAFileThatGitNowIgnoresIsNotRead(t *testing.T) {
	c := evidencetest.New(t).Write(".env", "stripeKey=1").Note(noteMd, "Set 'stripeKey'.").Commit("Write")
	expect(t, stood(t, c.Write(".gitignore", ".env").Git("rm", "--cached", ".env").Commit("Ignore")), map[string]string{"stripeKey": ""})
}

func TestASparseCheckoutCannotTell(t *testing.T) {
	c := evidencetest.New(t).Note(noteMd, "'lockCard'.").Commit("Write").Git("sparse-checkout", "set", "findings")
	expect(t, stood(t, c), map[string]string{})
}
