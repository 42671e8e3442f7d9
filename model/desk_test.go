package model_test

import (
	"io/fs"
	"strings"
	"testing"
	"time"

	"suspec-review/model"
)

const (
	maintainer = "maintainer@example.com"
	second     = "second@example.com"
	third      = "third@example.com"
)

const refundNote = `---
type: finding
id: FINDING-refunds
status: candidate   # candidate | accepted
from: REVIEW-refunds
---

# Finding: Refunds are retried three times at most

## What we learned
The gateway locks the card on a fourth attempt.

## Evidence
` + "`pay/refund.go:3-5`" + ` caps the loop.

## Where it applies
- ` + "`pay/**`" + `
`

// desk is one file, with the rules and the clock that it is reviewed under.
type desk struct {
	t        *testing.T
	text     string
	rules    model.Rules
	evidence model.ApprovalEvidence
	sign     func([]byte) (string, error)
	path     string
	pinFiles map[string]string // nil for a caller that writes none
	merging  *model.MergeVersions
}

func newDesk(t *testing.T, config string) *desk {
	t.Helper()
	d := &desk{t: t, text: refundNote, path: "findings/refunds.md", pinFiles: map[string]string{}}
	d.rules.Now = time.Date(2026, 3, 4, 10, 12, 7, 0, time.UTC)
	d.evidence.Sources = []model.Source{{Cite: "pay/refund.go:3-5", Kind: model.SourceFile, Path: "pay/refund.go"}}
	return d.configure(config)
}

func (d *desk) configure(config string) *desk {
	d.t.Helper()
	var err error
	if d.rules.Config, err = model.ParseConfig(model.ConfigFile, []byte(config)); err != nil {
		d.t.Fatal(err)
	}
	return d
}

func (d *desk) doc() *model.Document {
	return model.ReadWithPins(d.path, "refunds.md", d.text, func(path string) (string, error) {
		if text, ok := d.pinFiles[path]; ok {
			return text, nil
		}
		return "", fs.ErrNotExist
	})
}

func (d *desk) item() *model.Item {
	return model.Assess(d.doc().Record, &d.rules, &model.Facts{Sources: d.evidence.Sources})
}

// try makes a decision, filling in whatever the request leaves out.
func (d *desk) try(r model.Request) error {
	if r.Reviewer == "" {
		r.Reviewer = maintainer
	}
	if r.Rationale == "" {
		r.Rationale = "Read the loop."
	}
	if r.Verb == model.Quarantine && r.Reason == "" {
		r.Reason = model.ReasonSuspicious
	}
	if r.Verb == model.Supersede && r.By == "" {
		r.By = "FINDING-other"
	}
	c := model.Case{Doc: d.doc(), Item: d.item(), Rules: &d.rules, Evidence: d.evidence, Sign: d.sign, WritesPinFiles: d.pinFiles != nil}
	if d.merging != nil {
		c.Doc = c.Doc.Merging(*d.merging)
	}
	outcome, err := model.Decide(c, r)
	if err == nil {
		d.text, d.merging = outcome.Doc.Text, nil
	}
	for _, file := range outcome.PinFiles {
		d.pinFiles[file.Path] = file.Text
	}
	return err
}

func (d *desk) must(r model.Request) *desk {
	d.t.Helper()
	if err := d.try(r); err != nil {
		d.t.Fatalf("%v\n%s", err, d.text)
	}
	return d
}

func (d *desk) refuses(r model.Request, saying ...string) *desk {
	d.t.Helper()
	err := d.try(r)
	if len(model.Refusals(err)) != 1 {
		d.t.Fatalf("%s was not refused: %v", r.Verb, err)
	}
	for _, words := range saying {
		if !strings.Contains(err.Error(), words) {
			d.t.Errorf("the refusal %q does not say %q", err, words)
		}
	}
	return d
}

// play takes steps, with spaces between them: a verb, a verb by someone else
// ("promote/second"), a status typed by hand ("=accepted"), a wait ("+11m"), or
// an edit to the lesson ("edit"). A verb that must be refused starts with "!".
func (d *desk) play(steps string) *desk {
	d.t.Helper()
	for step := range strings.FieldsSeq(steps) {
		verb, who, _ := strings.Cut(strings.TrimPrefix(step, "!"), "/")
		r := model.Request{Verb: model.Verb(verb)}
		if who != "" {
			r.Reviewer = who + "@example.com"
		}
		if verb == "release+promote" {
			r.Verb, r.Promote = model.Release, true
		}
		switch {
		case step[0] == '=':
			before, rest, _ := strings.Cut(d.text, "\nstatus:")
			_, after, _ := strings.Cut(rest, "\n")
			d.text = before + "\nstatus: " + step[1:] + "\n" + after
		case step[0] == '+':
			period, err := model.ParsePeriod(step[1:])
			if err != nil {
				d.t.Fatal(err)
			}
			d.rules.Now = d.rules.Now.Add(time.Duration(period))
		case step == "edit":
			d.replace("attempt", "attempt, or a later attempt")
		case step[0] == '!':
			d.refuses(r)
		default:
			d.must(r)
		}
	}
	return d
}

func (d *desk) replace(old, with string) *desk {
	d.t.Helper()
	if !strings.Contains(d.text, old) {
		d.t.Fatalf("no %q in\n%s", old, d.text)
	}
	d.text = strings.Replace(d.text, old, with, 1)
	return d
}

// is compares the record with a verdict such as "conflicts edited": its queue,
// "+" if it is active, and its flags.
func (d *desk) is(want string) *desk {
	d.t.Helper()
	if it := d.item(); verdict(it) != want {
		d.t.Errorf("got %q, want %q\n%v\n%s", verdict(it), want, it.Flags, d.text)
	}
	return d
}

func verdict(it *model.Item) string {
	text := string(it.Queue)
	if it.Active {
		text += "+"
	}
	for _, code := range it.Flags.Codes() {
		text += " " + string(code)
	}
	return text
}

func (d *desk) holds(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if !strings.Contains(d.text, text) {
			d.t.Errorf("no %q in\n%s", text, d.text)
		}
	}
}
