package store_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"suspec-review/model"
	"suspec-review/store"
)

func (c *checkout) inspectAt(path string) *store.Inspection {
	d, err := c.open().Inspect(c.t.Context(), path)
	c.ok(err)
	return d
}

func TestRelatedNotesShareSomethingDistinctive(t *testing.T) {
	c := emptyFolder(t)
	for name, claim := range map[string]string{
		"copy":    "Restore outputs with `CheckoutMode.COPY`. A hard link would let a stage corrupt the cache.",
		"link":    "Never use `CheckoutMode.COPY` for outputs, which wastes the disk.",
		"mondays": "Staging answers slowly on Mondays.",
		"zh-one":  "退款最多重试三次，第四次网关会锁卡。",
		"zh-two":  "网关不会锁卡，退款可以一直重试。",
	} {
		c.write("findings/"+name+".md", "# "+name+"\n\n## What we learned\n"+claim+"\n\n## Where it applies\n- `src/**`\n")
	}
	for name, want := range map[string]string{
		"link": "copy: Restore outputs with `CheckoutMode.COPY`.", "mondays": "", "zh-two": "zh-one: 退款最多重试三次，第四次网关会锁卡。",
	} {
		var got []string
		for _, note := range c.inspectAt("findings/" + name + ".md").Related {
			got = append(got, note.Item.ID+": "+note.Sentence)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s is related to %q, want %q", name, got, want)
		}
	}

	c.edit("findings/mondays.md", "Staging answers slowly on Mondays.", "Outputs restored with `CheckoutMode.COPY` are slow.")
	if related := c.inspectAt("findings/mondays.md").Related; len(related) != 2 {
		t.Errorf("after an edit it is related to %d notes", len(related))
	}
}

func TestARejectedNoteThatComesBackIsRecognised(t *testing.T) {
	const again = "findings/again.md"
	c := committed(t)
	c.write(again, strings.Replace(c.read(refunds), "fourth", "fifth", 1))
	if suspicions := c.inspectAt(again).Suspicions; len(suspicions) != 0 {
		t.Errorf("before any decision there are suspicions: %v", suspicions)
	}
	c.decide(model.Reject)
	says(t, fmt.Sprint(c.inspectAt(again).Suspicions), "it resembles refunds", "rejected: Read the loop.")

	c.write(again, "# Assorted\n\nStaging answers slowly on Mondays, while its nightly backup runs.\n\nThe gateway locks the card on a fourth attempt.\n\n"+
		"Invoices are numbered without gaps, which auditors check each quarter.\n\nExports page by id and never by offset, or rows repeat.\n")
	says(t, fmt.Sprint(c.inspectAt(again).Suspicions), "it resembles refunds")
}

func TestASecondRevisionReplacesTheFirst(t *testing.T) {
	const first, second = "findings/first.md", "findings/second.md"
	c := committed(t).decide(model.Promote)
	for path, word := range map[string]string{first: "fifth", second: "sixth"} {
		c.write(path, strings.Replace(finding("The gateway locks the card on a "+word+" attempt.", "`pay/refund.go:4-11`"), "---\n", "---\nrevises: refunds\n", 1))
	}
	isRival := false
	for _, note := range c.inspectAt(second).Related {
		isRival = isRival || note.Item.Path == first && note.Rival
	}
	if !isRival {
		t.Error("the second revision is not set against the first")
	}
	var refusal *model.Refusal
	if err := c.try(orderOf(model.Promote, first, second)); !errors.As(err, &refusal) {
		t.Errorf("approving both at once gave %v", err)
	}
	c.ok(c.try(orderOf(model.Promote, first)))
	c.ok(c.try(orderOf(model.Promote, second)))
	says(t, c.read(first), "superseded_by: second")
}

func TestAnAuthorIsSuspectOnlyIfManyOfTheirNotesAreQuarantined(t *testing.T) {
	c := committed(t).decide(model.Quarantine)
	for n, want := range []bool{true, true, true, true, true, false} {
		path := fmt.Sprintf("findings/%d.md", n)
		c.write(path, fmt.Sprintf("# Lesson %d\n\nShelf%d is full.\n", n, n)).commit("Add a lesson")
		if got := fmt.Sprint(c.inspectAt(path).Suspicions); strings.Contains(got, "is quarantined: refunds") != want {
			t.Errorf("beside %d others by its author, its suspicions are %s", n+1, got)
		}
	}
}
