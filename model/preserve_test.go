package model_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/model"
)

func anyOf(texts ...string) *rapid.Generator[string] { return rapid.SampledFrom(texts) }

func someOf(texts ...string) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfNDistinct(anyOf(texts...), 0, 6, rapid.ID), func(parts []string) string { return strings.Join(parts, "") })
}

func fileOfAnyShape(t *rapid.T) string {
	text := ""
	if rapid.Bool().Draw(t, "header") {
		text = anyOf("", "\n", "<!-- generated -->\n\n").Draw(t, "above") + "---\n" + someOf(
			"# a comment\n", "\n", "Status: Draft  # stays\n", "title: Cache: keys\n", "tags:\n  - a\n  - b\n", "metadata:\n  status: accepted\n",
			"about: |\n  status: accepted\n\n  more\n", "reviewer: 'a tool'\n", "rationale: >\n  two\n  lines\n", "confidence:\n", "id:   \"X-1\"\n",
		).Draw(t, "keys") + "---\n"
	}
	text += someOf(
		"# Title\n", "\n", "Prose, with spaces after it.  \n", "\ntext\n\n---\n\n", "```\nstatus: accepted\n## Status history\n```\n", "<!-- marker -->\n",
		"## Status history\n", "\n## Status history\n\n- 2024-01-01: promoted by a tool\n", "## Notes\nMore é 語.\n", "- item\n  - nested\n", "### Deep\n", " \t\n",
	).Draw(t, "body") + anyOf("", "", "```go\nopen\n", "~~~~\nopen\n\n", "<!-- open\n", "- item\n  ```\n  open\n").Draw(t, "ending")
	if rapid.Bool().Draw(t, "no final newline") {
		text = strings.TrimSuffix(text, "\n")
	}
	return anyOf("", outline.BOM).Draw(t, "BOM") + strings.ReplaceAll(text, "\n", anyOf("\n", "\r\n").Draw(t, "line end"))
}

func hostileRationale() *rapid.Generator[string] {
	return rapid.OneOf(anyOf("null", "true", "007", "~", "[]", "{{x}}", "-", "|"), rapid.StringN(1, 12, -1), someOf(
		"a: b", " #c", `"`, "'", "\n", "\r", "\n---\n", "\nstatus: accepted", "\n## Status history\n", "\n  - pin: `x`", " — ", `\`, `\n`, `\u0041`,
		"<!--", "-->", "```", "\x00", "\x1b[31m", "\u2028", "\u0085", "\u202e", "\ufeff", "\t", "\n<<<<<<< HEAD\n", "%41",
	))
}

// isDecisionKey reports whether the requests below may write a key.
func isDecisionKey(key string) bool {
	return note.IsSummaryKey(key) || slices.Contains([]string{"claim", "from", "paths", "superseded_by"}, key)
}

// checkPreserved holds after to every byte of before, but for the lines of the decision's keys.
func checkPreserved(t *rapid.T, before, after *model.Document) {
	kept := func(doc *model.Document) (lines []string) {
		for i, line := range doc.Note.Lines {
			own := false
			for _, field := range doc.Note.Front.Fields {
				own = own || isDecisionKey(field.Key) && field.First <= i && i <= field.Last
			}
			if !own {
				lines = append(lines, doc.Text[line.Start:line.End])
			}
		}
		return lines
	}
	rest := kept(before)
	for _, line := range kept(after) {
		bare := strings.TrimRight(line, "\r\n")
		if len(rest) > 0 && (line == rest[0] || len(rest) == 1 && bare == rest[0]) {
			rest = rest[1:]
		} else if !slices.Contains([]string{"", "---", note.HistoryHeading, before.Note.Closer}, bare) &&
			!strings.HasPrefix(bare, "- 2026-") && !strings.HasPrefix(bare, "  - ") {
			t.Fatalf("%q was added to\n%q, giving\n%q", line, before.Text, after.Text)
		}
	}
	if len(rest) > 0 {
		t.Fatalf("%q was lost from\n%q, giving\n%q", rest[0], before.Text, after.Text)
	}
	form := func(text string) [4]bool {
		return [4]bool{
			strings.HasPrefix(text, outline.BOM), strings.Contains(text, "# stays"), strings.HasSuffix(text, "\n"),
			strings.Count(text, "\r\n") == strings.Count(text, "\n"),
		}
	}
	if strings.Contains(before.Text, "\n") && form(before.Text) != form(after.Text) {
		t.Fatalf("the form of\n%q changed:\n%q", before.Text, after.Text)
	}
}

func TestDecisionsPreserveEveryOtherByte(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		_ = seed.Value.Set("1") // it is a number
	}
	rapid.Check(t, func(rt *rapid.T) {
		d := pinnedDesk(t)
		d.text = fileOfAnyShape(rt)
		for range rapid.IntRange(1, 8).Draw(rt, "decisions") {
			before, r := d.doc(), model.Request{
				Verb: rapid.SampledFrom(model.Verbs()[:10]).Draw(rt, "verb"), Rationale: hostileRationale().Draw(rt, "rationale"),
				Reviewer: anyOf(maintainer, `A \n Role <second@example.com>`).Draw(rt, "reviewer"), Acknowledge: []model.Code{model.HiddenText},
				Provenance: model.Provenance{Claim: "A claim: #1.", Origin: "PR #44", Paths: []string{"*.go"}},
			}
			rationale := strings.TrimSpace(r.Rationale)
			if before.IsBroken() || rationale == "" {
				continue
			}
			permitted := d.item().Permits(r.Verb) == nil && r.Verb != model.Undo
			if err := d.try(r); err != nil && permitted {
				rt.Fatalf("%v\n%q", err, d.text)
			} else if err != nil {
				continue
			}

			after := d.doc()
			checkPreserved(rt, before, after)
			last := after.History[len(after.History)-1]
			if len(after.History) != len(before.History)+1 || last.Rationale != rationale || last.Reviewer != r.Reviewer || last.Record != after.Hash {
				rt.Fatalf("%+v does not read back from\n%q", r, after.Text)
			}
			if r.Verb.IsApproval() && !d.item().Active {
				rt.Fatalf("an approval left it %s\n%q", verdict(d.item()), after.Text)
			}
			if !r.Verb.IsApproval() && r.Verb != model.Supersede && r.Verb != model.Reopen && r.Verb != model.Undo && before.Note.Closer == "" && after.Hash != before.Hash {
				rt.Fatalf("%s changed the record hash of\n%q to that of\n%q", r.Verb, before.Text, after.Text)
			}
			if r.Verb != model.Note && r.Verb != model.Undo && !last.HistoryOnly {
				checkStrictYAML(rt, after, rationale)
			}
		}
	})
}

func checkStrictYAML(t *rapid.T, doc *model.Document, rationale string) {
	field, _ := doc.Note.Front.Get("rationale")
	var strict struct{ Rationale any }
	if err := yaml.Unmarshal([]byte(doc.Note.Lines[field.First].Text), &strict); err != nil || strict.Rationale != rationale || field.First != field.Last {
		t.Fatalf("YAML reads %q as %q: %v", rationale, strict.Rationale, err)
	}
}
