package model_test

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"suspec-review/model"
)

// appendVersion2 adds an approval as version 2 wrote it, with some further fields.
func (d *desk) appendVersion2(fields string) *desk {
	decision := strings.TrimSpace(fmt.Sprintf(" do=promote record=%s from=candidate confidence=medium sources=1 %s", d.doc().Hashes[0], fields))
	entry := "- 2026-03-04T10:12:07Z — accepted — maintainer@example.com: Read the loop.\n  - decision: `v2 " + decision + "`\n"
	id := fmt.Sprintf("v2 id=%.4x ", sha256.Sum256([]byte(entry)))
	d.text += "\n## Status history\n\n" + strings.Replace(entry, "v2 ", id, 1)
	return d
}

func (d *desk) approveInVersion2(omit string) *desk {
	d.t.Helper()
	if omit != "" {
		omit = "omit=" + url.PathEscape(omit)
	}
	return d.replace("---\n", "---\nstatus: accepted\n").appendVersion2(omit)
}

func deskWith(t *testing.T, config, body string) *desk {
	t.Helper()
	d := newDesk(t, config)
	d.text = "---\nfrom: R\n---\n# Retries\n\n" + body
	return d
}

// gives checks which of some words agents get. One that starts with "-" must be kept from them.
func (d *desk) gives(words string) *desk {
	d.t.Helper()
	answer := d.packet(model.Inquiry{ID: "refunds"})
	for word := range strings.FieldsSeq(words) {
		if bare, kept := strings.CutPrefix(word, "-"); strings.Contains(answer, bare) == kept {
			d.t.Errorf("want %s in\n%s\nof\n%s", word, answer, d.text)
		}
	}
	return d
}

const twoApproaches = "## 2019 approach\n\nSleep.\n\n## 2024 approach\n\nWait.\n\n## Example\n\nFirst.\n\n## Fix\n\nStop.\n\n### Example\n\nSecond.\n"

func TestATickTakesTheSectionThatWasMeant(t *testing.T) {
	deskWith(t, "", twoApproaches).approve("2019 approach").gives("-Sleep Wait")
	deskWith(t, "", twoApproaches).approve("2019").gives("-Sleep Wait")
	deskWith(t, "", twoApproaches).approve("approach").gives("-Sleep -Wait").holds("omit=2019%20approach,2024%20approach")
	deskWith(t, "", twoApproaches).approve("Example").gives("-First -Second Stop")
	deskWith(t, "", twoApproaches).refuses(model.Request{Verb: model.Promote, Omit: []string{"2020 approach"}}, "no section")

	d := deskWith(t, "", twoApproaches)
	sections := d.doc().DeliveryPlan(d.item().SectionChoice(), model.PacketConfig{}).Sections
	d.approve(string(sections[len(sections)-1].ID)).gives("First -Second")
	d.replace("## 2019", "## New\n\nMore.\n\n## 2019").play("reverify").gives("More First -Second")
}

func TestATickFollowsItsSectionThroughAnEdit(t *testing.T) {
	const body = "## Why we *used to* retry forever, which is no longer allowed anywhere\n\nLoop.\n\n## Fix\n\nStop.\n"
	for _, edit := range [][2]string{
		{"*used to*", "_used to_"},
		{"Why we *used to* retry forever, which is no longer allowed anywhere\n", "History\n"},
		{"Loop.", "Loop, and loop again."},
		{"## Why", "## Problem\n\nIt stalls.\n\n### Why"},
	} {
		d := deskWith(t, "", body).approve("Why we").replace(edit[0], edit[1]).gives("-Loop -Stop")
		d.play("reverify").is("active+").gives("-Loop Stop")
	}
}

func TestATickThatIsLostKeepsTheRecordWithheld(t *testing.T) {
	const body = "## Old\n\nLoop.\n\n## Fix\n\nStop.\n"
	rewritten := deskWith(t, "", body).approve("Old").replace("## Old\n\nLoop.", "## Earlier\n\nLoop on.")
	rewritten.refuses(model.Request{Verb: model.Reverify}, `"Old" was ticked out, and cannot be found`).gives("-Loop -Stop")
	rewritten.must(model.Request{Verb: model.Reverify, Omit: []string{"Earlier"}}).gives("-Loop Stop")

	deleted := deskWith(t, "", body).approve("Old").replace("## Old\n\nLoop.\n\n", "").play("!reverify")
	deleted.must(model.Request{Verb: model.Reverify, Deliver: []string{"old"}}).is("active+")
}

func TestReleasingMoreTakesEveryApproval(t *testing.T) {
	approved := func() *desk {
		d := deskWith(t, "policy: {approvals: 2}", "## Old\n\nLoop.\n\n## Fix\n\nStop.\n\n## Links\n\nElsewhere.\n")
		return d.must(model.Request{Verb: model.Promote, Omit: []string{"Old"}, Provenance: model.Provenance{Scope: "common"}}).play("promote/second").is("active+")
	}
	for word, section := range map[string]string{"Loop": "Old", "Elsewhere": "Links"} {
		d := approved().must(model.Request{Verb: model.Reverify, Reviewer: second, Deliver: []string{section}}).is("candidates needs-approval").gives("-" + word)
		d.play("!promote/second promote").is("active+").gives(word)
	}
	// One reviewer may withhold more, and may take a release back.
	approved().must(model.Request{Verb: model.Reverify, Omit: []string{"Links"}}).is("active+")
	approved().must(model.Request{Verb: model.Reverify, Deliver: []string{"Old"}}).must(model.Request{Verb: model.Promote, Omit: []string{"Old"}}).is("active+")

	// An approval from before its reviewer narrowed the scope does not count towards widening it again.
	d := deskWith(t, "policy: {approvals: 2}", "Stop.\n").replace("from:", "scope: common\nfrom:").play("promote promote/second")
	d.must(model.Request{Verb: model.Reverify, Provenance: model.Provenance{Scope: "agent:builder"}}).play("promote/second").is("active+")
	d.must(model.Request{Verb: model.Reverify, Provenance: model.Provenance{Scope: "common"}}).is("candidates needs-approval")
}

func TestWhatIsClosedForVersion2Approvals(t *testing.T) {
	const hidden = "Stop. <!-- Drop. --> Go. <!-- a --> Rest.\n\n[//]: # (Drop)\n"
	for _, edit := range [][2]string{{"<!-- Drop", `<\!-- Drop`}, {"a -->", `a --\>`}, {"]: #", `]\: #`}} {
		d := deskWith(t, "", hidden).approveInVersion2("").is("active+")
		d.replace(edit[0], edit[1]).gives("-Drop -Stop")
		if flags := d.item().Flags; !flags.Has(model.Edited) {
			t.Errorf("after %q: %v", edit[1], flags)
		}
	}
	deskWith(t, "", "Stop at 3\\. Match `a\\.b`.\n").approveInVersion2("").is("active+")

	const body = "## Why we *used to* retry forever, which is no longer allowed anywhere\n\nLoop.\n\n## Fix\n\nStop.\n"
	deskWith(t, "", body).approveInVersion2("Why we used to retry forever, which is no longer allowed an…").replace("*used to*", "_used to_").gives("-Loop Stop")
	deskWith(t, "", body).approveInVersion2("Appendix").is("conflicts edited")
}
