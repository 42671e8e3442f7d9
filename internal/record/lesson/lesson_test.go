package lesson_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

func parse(t *testing.T, text string) *note.Note {
	t.Helper()
	n, err := note.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func plan(t *testing.T, text string, options lesson.Options) lesson.Plan {
	t.Helper()
	n := parse(t, text)
	options.Title = n.Title("note.md")
	return lesson.New(n, options)
}

// story returns paragraphs of about 25 tokens each, which say nothing of use.
func story(paragraphs int) (text string) {
	for i := range paragraphs {
		text += fmt.Sprintf("On day %d we went through the logs of the night shift once more, and saw little that was new to us.\n\n", i)
	}
	return text
}

func TestAWholeNoteLosesOnlyItsBookkeeping(t *testing.T) {
	got := plan(t, `---
tags: [exports]
---
# Exports

**Date:** 2026-03-02
**Author:** The maintainer

## Problem

Exports stalled. <!-- ask ops --> The marker `+"`<!-- end -->`"+` was never sent.

<!-- A comment

of two paragraphs. -->

[//]: # (another way to hide text)

---

## Solution

| Step        | Waits |
|-------------|-------|
| Flush first | 2 s   |

~~~html
<!-- in code, a comment is shown -->
~~~

## Related

- [Imports](imports.md)

## Status history

- A remark.
`, lesson.Options{Budget: 1000})
	want := "## Problem\n\nExports stalled. The marker `<!-- end -->` was never sent.\n\n## Solution\n\n" +
		"| Step | Waits |\n|---|---|\n| Flush first | 2 s |\n\n~~~html\n<!-- in code, a comment is shown -->\n~~~"
	if got.Text != want || got.Excerpt {
		t.Errorf("got excerpt %v:\n%s", got.Excerpt, got.Text)
	}
	for line, want := range map[int]bool{2: false, 6: false, 9: true, 11: true, 13: false, 24: true, 33: false, 37: false} {
		if got.Delivers(line) != want {
			t.Errorf("Delivers(%d) = %v", line, !want)
		}
	}
}

func TestAnExcerptLeadsWithWhatToDo(t *testing.T) {
	const advice = "Flush the buffer before closing."
	for _, opening := range []string{
		"## Solution\n\n", "## Decision Outcome\n\n", "## 4. The fix\n\n", "## How to apply\n\n", "## ✅ Working solution\n\n",
		"## Prevention guidance\n\n", "## Synthesis: recommended changes for every exporter that we run\n\n",
		"## Investigation\n\n### Resolution\n\n", "## Rules for config files\n\n", "## Afterwards\n\n**Fix:** ",
	} {
		got := plan(t, "# Exports\n\n## Problem\n\nExports stalled.\n\n"+story(40)+opening+advice+"\n", lesson.Options{Budget: 200})
		if !got.Excerpt || !strings.HasSuffix(got.Lead, advice) || !strings.Contains(got.Text, "Exports stalled.") || got.Tokens > 200 {
			t.Errorf("under %q, %s:\n%s", opening, got.Summary(), got.Text)
		}
	}
	if got := plan(t, story(40)+"**How to apply:** "+advice+"\n\n"+story(3), lesson.Options{Budget: 200}); !strings.Contains(got.Text, "[…]\n\n**How to apply:** "+advice) {
		t.Errorf("with no headings:\n%s", got.Text)
	}
	if got := plan(t, "## What didn't work\n\n### Fix\n\nWait.\n\n"+story(40)+"## Answer\n\n"+advice, lesson.Options{Budget: 200}); got.Lead != advice {
		t.Errorf("after a failed fix:\n%s", got.Text)
	}
}

func TestAProblemNeverGoesWithoutItsResolution(t *testing.T) {
	var text string
	for i := range 8 {
		text += fmt.Sprintf("## Case %d\n\n### Problem\n\nFault%d.\n\n### Fix\n\nRemedy%d%s.\n\n", i, i, i, strings.Repeat(" and so on", 10+i*37%90))
	}
	for budget := 10; budget < 900; budget += 13 {
		got := plan(t, text, lesson.Options{Budget: budget}).Text
		for i := range 8 {
			if strings.Contains(got, fmt.Sprint("Fault", i)) && !strings.Contains(got, fmt.Sprint("Remedy", i)) {
				t.Fatalf("budget %d:\n%s", budget, got)
			}
		}
	}
}

func TestASolutionThatIsCodeKeepsIt(t *testing.T) {
	text := "## Problem\n\n" + story(40) + "## Solution\n\nChange the whole of the closing step to this:\n\n```\n" + strings.Repeat("flush(buffer)\n", 20) + "```\n"
	if got := plan(t, text, lesson.Options{Budget: 200}).Text; !strings.Contains(got, "flush(buffer)") {
		t.Errorf("got:\n%s", got)
	}
}

func TestALabelledFixRunsOn(t *testing.T) {
	got := plan(t, story(40)+"**Fix:** Flush the buffer.\n\nThen close the file.\n\n"+story(9), lesson.Options{Budget: 200}).Text
	if !strings.Contains(got, "**Fix:** Flush the buffer.\n\nThen close the file.") {
		t.Errorf("got:\n%s", got)
	}
}

func TestReferencesThatHoldARuleAreNoBookkeeping(t *testing.T) {
	got := plan(t, "## References\n\nAlways pass a `Cart` by reference.\n\n## See also\n\n- [Never copy](copy.md)\n\n## Changelog\n\nNever mind.\n", lesson.Options{}).Text
	if got != "## References\n\nAlways pass a `Cart` by reference." {
		t.Errorf("got:\n%s", got)
	}
}

func TestAListItemKeepsWhatIntroducesIt(t *testing.T) {
	got := plan(t, story(30)+"Things that broke production:\n\n- **Always** skipping the flush.\n\n  It is fast.\n- Closing twice.\n\n"+story(30), lesson.Options{Budget: 120})
	if !strings.Contains(got.Text, "Things that broke production:\n\n- **Always** skipping the flush.\n\n  It is fast.") || !strings.Contains(got.Text, "[…]") {
		t.Errorf("got:\n%s", got.Text)
	}
}

func TestAKeyIsMaskedEvenIfItsFirstLineIsLeftOut(t *testing.T) {
	body := strings.Repeat("MIIEowIBAAKCAQEAx7Qk3mZp", 3)
	text := "## Story\n\n-----BEGIN RSA " + "PRIVATE KEY-----\n" + body + "\n\n" + body + "\n-----END RSA PRIVATE KEY-----\n"
	for budget := range 60 {
		if got := plan(t, text, lesson.Options{Budget: budget}).Text; strings.Contains(got, body) {
			t.Fatalf("budget %d:\n%s", budget, got)
		}
	}
}

const suspec = "# Finding: Cents\n\n## What we learned\n\nAmounts are cents.\n\n## Evidence\n\nA test.\n\n## Future guidance\n\nUse integers.\n"

func TestASuspecRecordIsOnlyItsFields(t *testing.T) {
	if got := plan(t, suspec, lesson.Options{}); !got.Brief || got.Extra != "" || strings.Contains(got.Text, "A test") {
		t.Errorf("got %+v", got)
	}
	if got := plan(t, suspec, lesson.Options{Choice: lesson.Choice{Deliver: []string{"evidence"}}}); got.Extra != "## Evidence\n\nA test." {
		t.Errorf("with Evidence ticked in, got %q", got.Extra)
	}
	if got := plan(t, "---\nclaim: Mostly cents.\n---\n"+suspec, lesson.Options{}); strings.Contains(got.Text, "Amounts") {
		t.Errorf("a claim that a reviewer replaced is in %q", got.Text)
	}
	if got := plan(t, "## What happened\n\nA stall.\n\n## What we learned\n\nFlush.\n", lesson.Options{}); got.Brief {
		t.Error("a post-mortem was taken for a Suspec record")
	}
}

func TestChoosingSections(t *testing.T) {
	text := "# Exports\n\nA lead.\n\n## Problem\n\nA stall.\n\n## Timeline\n\n" + story(20) + "## Solution\n\nFlush.\n\n### In `prod`\n\nAsk ops.\n\n## Links\n\nA page.\n"
	states := func(c lesson.Choice) (list []string) {
		for _, s := range plan(t, text, lesson.Options{Choice: c, Budget: 100}).Sections {
			list = append(list, s.Name+": "+s.State.String())
		}
		return list
	}
	want := []string{"Opening: delivered", "Problem: delivered", "Timeline: in part", "Solution: delivered", "In prod: delivered", "Links: not delivered"}
	if got := states(lesson.Choice{}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	choice := lesson.Choice{Omit: []string{"Timeline"}}.With([]string{"timeline", "Links", "In prod"}, []string{"Solution"})
	want = []string{"Opening: delivered", "Problem: delivered", "Timeline: delivered", "Solution: ticked out", "In prod: ticked out", "Links: delivered"}
	if got := states(choice); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}

	p := plan(t, text, lesson.Options{Choice: lesson.Choice{Deliver: []string{"In prod"}, Omit: []string{"Solution"}}})
	if len(p.Warnings) != 2 || !strings.Contains(p.Warnings[0], "In prod") || !strings.Contains(p.Warnings[1], "without its resolution") {
		t.Errorf("warnings: %q", p.Warnings)
	}
	if got := p.Toggle(p.Toggle(lesson.Choice{Omit: []string{"Solution"}}, "Solution"), "Problem"); !slices.Equal(got.Omit, []string{"Problem"}) {
		t.Errorf("toggled to %+v", got)
	}
	for typed, want := range map[string]string{"time": "Timeline", "## in `PROD`": "In prod", "Nothing": "", "": ""} {
		if got, err := p.Resolve(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("Resolve(%q) = %q, %v", typed, got, err)
		}
	}
	rest := lesson.Without(parse(t, text), lesson.Choice{Omit: []string{lesson.Opening, "Solution"}})
	if body := markdown.Write(note.Blocks(rest)); rest.Title("") != "Exports" || regexp.MustCompile("A lead|Solution|Flush|prod|ops").MatchString(body) || !strings.Contains(body, "A page.") {
		t.Errorf("without two sections:\n%s", body)
	}
}

// randomNote writes the same note for one seed, in a layout that the other chooses.
func randomNote(content, layout *rand.Rand) string {
	choose := func(r *rand.Rand, among ...string) string { return among[r.IntN(len(among))] }
	width, bullet, bold, gap := 20+layout.IntN(200), choose(layout, "- ", "* ", "-   "), choose(layout, "**", "__"), choose(layout, "", "\n")
	sentence := func(indent int) string {
		text := choose(content, "", "", bold+"Fix:"+bold+" ", bold+"Mind the flush."+bold+" ") + "So"
		for column, n := 0, 3+content.IntN(50); n > 0; n-- {
			word := choose(content, "the", "buffer", "never", "`Close`", "stalls", "exporter,", "очередь")
			if column += len(word) + 1; column > width {
				text, column = text+"\n"+strings.Repeat(" ", indent)+word, 0
			} else {
				text += " " + word
			}
		}
		return text + choose(content, ".", ".", ":") + "\n"
	}
	var b strings.Builder
	for range 30 {
		pad := strings.Repeat(" ", layout.IntN(4))
		switch content.IntN(7) {
		case 0:
			b.WriteString("## " + choose(content, "Problem", "Solution", "Detail", "Timeline", "Related") + choose(layout, "", ":") + "\n" + gap)
			b.WriteString(sentence(0))
		case 1:
			b.WriteString(sentence(0) + gap + bullet + sentence(len(bullet)) + gap + bullet + sentence(len(bullet)))
		case 2:
			b.WriteString("|" + pad + "a" + pad + "|b|\n|" + strings.Repeat("-", 3+len(pad)) + "|---|\n|c|" + pad + "d|\n")
		case 3:
			b.WriteString(sentence(0) + gap + "```js\nflush(" + choose(layout, `"a"`, "\n  'a',\n") + ")" + choose(layout, "", ";") + "\n```\n")
		default:
			b.WriteString(sentence(0))
		}
		b.WriteString("\n" + gap)
	}
	return b.String()
}

func TestLayoutNeverChangesTheWordsDelivered(t *testing.T) {
	words := regexp.MustCompile(`[\pL\pN]+`)
	for seed := range uint64(150) {
		var first []string
		for layout := range uint64(3) {
			text := randomNote(rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, 1+layout)))
			got := words.FindAllString(plan(t, text, lesson.Options{Budget: 100 + 10*int(seed)}).Text, -1)
			if layout == 0 {
				first = got
			} else if !slices.Equal(got, first) {
				t.Fatalf("seed %d:\n%v\n%v\n\n%s", seed, first, got, text)
			}
		}
	}
}

func FuzzPlan(f *testing.F) {
	f.Add(suspec, "Evidence", 10)
	f.Add("Lead <!-- a\n\n# T\n\n- a\n  ```\n  b\n\n### Fix\n\n> c:\n\n| d |\n\nFix\n---\n1.\n", "Fix", 3)
	f.Fuzz(func(t *testing.T, text, omit string, budget int) {
		n, err := note.Parse(text)
		if err != nil {
			return
		}
		got := lesson.New(n, lesson.Options{Choice: lesson.Choice{Omit: []string{omit}}, Budget: budget % 1000})
		lesson.Without(n, lesson.Choice{Omit: []string{omit}}).Claim()
		for _, s := range got.Sections {
			if s.First < 1 || s.Last < s.First || s.Last > len(n.Lines) {
				t.Fatalf("%+v is outside %d lines", s, len(n.Lines))
			}
			for line := s.First; line <= s.Last && s.State == lesson.Omitted; line++ {
				if got.Delivers(line) {
					t.Fatalf("line %d of %+v is delivered", line, s)
				}
			}
		}
	})
}
