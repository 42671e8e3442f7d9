package evidence_test

import (
	"os"
	"slices"
	"testing"
	"time"

	"suspec-review/internal/evidence/evidencetest"
	"suspec-review/model"
)

func TestANoteKeepsItsAge(t *testing.T) {
	const (
		original = "docs/lessons/locks.md"
		text     = "# Locks\n\nCall `lockCard` first, or the gateway keeps the card open past `lockAfter`.\n"
	)
	move := func(c *evidencetest.Checkout, from, to string) { c.Write(from, "").Write(to, text) }
	copied := func(c *evidencetest.Checkout) {
		c.Write(evidencetest.NoteMd, "---\ndate: 2026-04-01\nfrom: imported from "+original+"\n---\n\n"+text)
	}
	for name, arrive := range map[string]func(*evidencetest.Checkout){
		"imported":                   copied,
		"imported and committed":     func(c *evidencetest.Checkout) { copied(c); c.Commit("Import") },
		"imported, and then deleted": func(c *evidencetest.Checkout) { copied(c); c.Commit("Import").Write(original, "").Commit("Tidy") },
		"imported, and then rewritten": func(c *evidencetest.Checkout) {
			copied(c)
			c.Commit("Import").Write(original, "# Other\n").Commit("Edit")
		},
		"moved": func(c *evidencetest.Checkout) { move(c, original, evidencetest.NoteMd); c.Commit("Move") },
		"moved twice": func(c *evidencetest.Checkout) {
			move(c, original, "locks.md")
			move(c.Commit("Move"), "locks.md", evidencetest.NoteMd)
			c.Commit("Move again")
		},
		"moved and staged": func(c *evidencetest.Checkout) { move(c, original, evidencetest.NoteMd); c.Git("add", "-A") },
	} {
		t.Run(name, func(t *testing.T) {
			c := evidencetest.New(t).Write(original, text).Commit("Write")
			written := c.Now
			c.Edit(evidencetest.LockGo, "lockCard", "freezeCard").Commit("Rename").Now = written.AddDate(0, 1, 0)
			arrive(c)
			if _, it := c.Read(evidencetest.NoteMd); it.Names != (model.NameCounts{Found: 1, Gone: 1}) || !it.Since().Equal(written) {
				t.Errorf("it has %+v and dates from %v, not %v", it.Names, it.Since(), written)
			}
			c.Approve(evidencetest.NoteMd, model.Request{Provenance: model.Provenance{Origin: "a review"}})
			if _, it := c.Read(evidencetest.NoteMd); !slices.Contains(it.Approval.Mentions, "gone: lockCard") {
				t.Errorf("its approval pins %q", it.Approval.Mentions)
			}
		})
	}
}

func TestAMoveThatIsNotStagedIsFollowedByName(t *testing.T) {
	c := evidencetest.New(t).Note("docs/locks.md", "See 'lockCard'.").Commit("Write").Edit(evidencetest.LockGo, "lockCard", "freezeCard").Commit("Rename")
	if _, it := c.Write("docs", "").Note("findings/locks.md", "See 'lockCard'.").Read("findings/locks.md"); it.Names.Gone != 1 {
		t.Errorf("it has %+v", it.Names)
	}
}

func TestADateIsGivenItsHour(t *testing.T) {
	saved := time.Date(2026, 3, 4, 15, 30, 0, 0, time.UTC)
	for header, want := range map[string]time.Time{
		"":                             saved,
		"---\ndate: 2026-03-04\n---\n": saved,
		"---\ndate: 2026-03-01\n---\n": time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC),
	} {
		c := evidencetest.New(t).Write(evidencetest.NoteMd, header+"# Locks\n\nThey last a day.\n")
		if err := os.Chtimes(c.OnDisk(evidencetest.NoteMd), saved, saved); err != nil {
			t.Fatal(err)
		}
		if _, it := c.Read(evidencetest.NoteMd); !it.Since().Equal(want) {
			t.Errorf("%q: it dates from %v, not %v", header, it.Since(), want)
		}
	}
}

func TestALinkToANoteThatMovedAlongIsNoGoneName(t *testing.T) {
	c := evidencetest.New(t).Note("docs/a.md", "See 'lockCard' and 'docs/b.md'.").Note("docs/b.md", "It is slow.").Commit("Write")
	doc, it := c.Git("mv", "docs", "findings").Commit("Move").Read("findings/a.md")
	if sources := c.Reader().Open(doc, it, nil).Sources; it.Names != (model.NameCounts{Found: 1}) || len(sources) != 1 || sources[0].Kind != model.SourceMemory {
		t.Errorf("it has %+v and cites %+v", it.Names, sources)
	}
}
