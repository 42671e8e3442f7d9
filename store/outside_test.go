package store_test

import (
	"strings"
	"testing"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/model"
)

const private = "# settings\nPRIVATE=1\n"

// withPrivateFiles returns a checkout, and names by which a record might reach what is not a source.
func withPrivateFiles(t *testing.T) (*checkout, []string) {
	t.Helper()
	outside := emptyFolder(t).write("private.txt", private)
	c := withoutGit(t).write(".gitignore", ".env\nbuild/\n").write(".env", private).write("build/keys.txt", private)
	c.link("out.txt", outside.path("private.txt")).link("away", outside.dir).link("in.txt", ".env").init().commit("Start").write(".git/private.txt", private)
	return c, []string{
		".env", "build/keys.txt", "out.txt", "away/private.txt", "in.txt", ".git/private.txt", ".git/config", "pay/../.env",
		outside.path("private.txt"), strings.Repeat("../", 12) + outside.path("private.txt")[1:],
	}
}

func (c *checkout) showsNothingPrivate(name string) {
	c.t.Helper()
	for _, e := range c.inspect().Sources {
		shown := string(e.Text)
		if e.Change != nil {
			shown += string(e.Change.Text)
		}
		if strings.Contains(shown, "PRIVATE") || strings.Contains(shown, "[core]") {
			c.t.Errorf("%s is shown", name)
		}
	}
}

func TestACitationCannotLeaveTheSources(t *testing.T) {
	c, names := withPrivateFiles(t)
	for _, name := range names {
		c.write(refunds, citing("`"+name+"`")).is("candidates incomplete").showsNothingPrivate(name)
		if e := c.inspect().Sources; len(e) != 1 || e[0].Kind != model.SourceOutside {
			t.Errorf("%s is not said to be outside: %+v", name, e)
		}
		says(t, c.ask(model.Request{Verb: model.Promote, Provenance: model.Provenance{Sources: []string{name}}}), "outside the sources")
	}
}

func TestADeepNoteMayClimbWithinTheSources(t *testing.T) {
	withoutGit(t).write(refunds, citing("[the loop](../pay/refund.go#L4-L11)")).decide(model.Promote).watches("pay/refund.go:4-11")
}

// forgePin puts in place of the approval's pin one that is right about some content.
func (c *checkout) forgePin(place anchor.Place, content string, adjust func(*anchor.Pin)) *checkout {
	c.t.Helper()
	pin, err := anchor.Take(place, []byte(content))
	c.ok(err)
	pin.Cite = "pay/refund.go:4-11"
	adjust(&pin)
	before, _, _ := strings.Cut(c.read(refunds), "## Status history\n\n")
	// A forger makes the decision again, on the pin of their choice.
	doc, rules := model.Read(refunds, "refunds.md", before), &model.Rules{Config: c.open().Config(), Now: c.now}
	evidence := model.ApprovalEvidence{Pins: []model.Pin{pin}, Sources: []model.Source{{Cite: pin.Cite, Kind: model.SourceFile, Path: pin.Path}}}
	outcome, err := model.Decide(model.Case{Doc: doc, Item: model.Assess(doc.Record, rules, nil), Rules: rules, Evidence: evidence, WritesPinFiles: true},
		model.Request{Verb: model.Promote, Reviewer: "forger@example.com", Rationale: "Trust me."})
	c.ok(err)
	return c.write(outcome.PinFiles[0].Path, outcome.PinFiles[0].Text).write(refunds, outcome.Doc.Text)
}

func TestAForgedPinCannotTestAGuessAtAPrivateFile(t *testing.T) {
	c, names := withPrivateFiles(t)
	c.decide(model.Promote)
	for _, name := range names {
		c.forgePin(anchor.Place{Path: refundGo}, private, func(pin *anchor.Pin) { pin.Path = name }).showsNothingPrivate(name)
		// A path that no pin may have damages the entry.
		if it := c.check().Item(refunds); !it.Flags.Has(model.DamagedEntry) {
			c.is("conflicts+ source-missing", "outside the sources")
		}
	}
}

func TestAForgedBlobIDShowsNothing(t *testing.T) {
	c, _ := withPrivateFiles(t)
	c.decide(model.Promote).git("hash-object", "-w", ".env")
	c.forgePin(anchor.Place{Path: refundGo, Start: 1, End: 1}, "# settings\n", func(pin *anchor.Pin) { pin.Blob = anchor.BlobID([]byte(private)) })
	c.showsNothingPrivate("the blob")
}

func TestAnIgnoredFileIsNotShownFromHistory(t *testing.T) {
	c := withoutGit(t).write(".env", private).write(refunds, citing("`.env`")).init().commit("Start")
	c.remove(".env").write(".gitignore", ".env\n").commit("Remove the keys").showsNothingPrivate(".env")
}

func TestWithoutGitEnvFilesStayShut(t *testing.T) {
	c := withoutGit(t).write(".env", private).decide(model.Promote)
	c.forgePin(anchor.Place{Path: ".env"}, private, func(*anchor.Pin) {}).is("conflicts+ source-missing", "outside the sources").showsNothingPrivate(".env")
}

func TestANameIsNeverAnOptionOrAPatternToGit(t *testing.T) {
	for _, name := range []string{"--output=made.go", ":(glob)*.go"} {
		c := committed(t).write(name, refundCode).commit("Add").decide(model.Promote).edit(refunds, "reviewed_sha: ", "reviewed_sha: --output=made.go #")
		c.forgePin(anchor.Place{Path: name}, refundCode, func(*anchor.Pin) {}).edit(name, "range 3", "range 5").commit("Retry more")
		c.is("conflicts+ source-changed", "Retry more").shows(true, "")
		if status, _ := c.tryGit("status", "--porcelain"); status != "" {
			t.Errorf("reading changed the checkout: %s", status)
		}
	}
}
