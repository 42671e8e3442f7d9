package model_test

import (
	"encoding/json"
	"strings"
	"testing"

	"suspec-review/model"
)

// packet returns all that an inquiry about the desk's record is answered with, as text and as JSON.
func (d *desk) packet(q model.Inquiry) string {
	packet := model.Pack(q, changingSource{d.doc(), d.doc(), &d.rules}, &d.rules)
	data, _ := json.Marshal(packet)
	return packet.Text() + string(data)
}

func (d *desk) approve(omit ...string) *desk {
	d.t.Helper()
	return d.must(model.Request{Verb: model.Promote, Acknowledge: d.doc().Faults.Screening(), Omit: omit})
}

func TestACommentGivesAgentsNothing(t *testing.T) {
	const hidden = "`zebra/**` https://zebra.example"
	for _, edit := range [][2]string{
		{"attempt.", "attempt. <!-- " + hidden + " -->"},
		{"attempt.", "attempt. <!-- draft\n\n" + hidden + "\n\n-->"},
		{"attempt.", "attempt.\n- Stop. <!-- old:\n- " + hidden + "\n-->"},
		{"attempt.", "attempt \\` <!-- " + hidden + " --> \\`."},
		{"attempt.", "attempt. <!--\n## Future guidance\n" + hidden + "\n-->"},
		{"at most", "at most <!-- " + hidden + " -->"},
		{"the loop.", "the loop. <!-- " + hidden + " -->"},
		{"the loop.", "the loop. <!--\n\n[a]: https://zebra.example\n\n--> [a]"},
		{"`pay/**`", "`pay/**` <!-- not " + hidden + " -->"},
		{"from:", "claim: Stop at three <!-- " + hidden + " -->\nfrom:"},
		{"from:", "sources: ['<!-- https://zebra.example -->']\nfrom:"},
		{"from:", "paths: ['pay/** <!-- , zebra/** -->']\nfrom:"},
	} {
		d := newDesk(t, "").replace(edit[0], edit[1]).approve()
		if all := d.packet(model.Inquiry{}) + d.packet(model.Inquiry{ID: "FINDING-refunds"}); strings.Contains(all, "zebra") || !strings.Contains(all, "FINDING-refunds") {
			t.Errorf("%q gives\n%s", edit[1], all)
		}
		for _, q := range []model.Inquiry{{Query: "zebra"}, {Paths: []string{"zebra/a.go"}}} {
			if answer := d.packet(q); strings.Contains(answer, "FINDING-refunds") {
				t.Errorf("%q answers %+v", edit[1], q)
			}
		}
	}
}

// The record hash ignores each of these edits, though a Markdown viewer does not.
func TestNoEditThatKeepsAnApprovalReleasesText(t *testing.T) {
	const note = "---\nfrom: R\npaths: [pay]\n---\nCount in cents.\n\n```\ncents\n```\n\n<!-- zebra -->\n\nSee `a\nb` <!-- zebra -->.\n\n" +
		"## Draft\n\nA first\nthought.\n\n---\n\nThe zebra.\n"
	for _, edit := range [][2]string{
		{"\n<!-- zebra -->\n", "\n    <!-- zebra -->\n"},
		{"```\ncents\n```", "    ```\ncents\n```"},
		{"```\ncents\n```", "   ```\ncents\n      ```"},
		{"thought.\n\n---", "thought.\n---"},
	} {
		d := newDesk(t, "")
		d.text = note
		if answer := d.approve("Draft").replace(edit[0], edit[1]).packet(model.Inquiry{}); strings.Contains(answer, "zebra") {
			t.Errorf("after %q it is %s, and gives\n%s", edit[1], verdict(d.item()), answer)
		}
		d.text = note
		if answer := d.approveInVersion2("Draft").replace(edit[0], edit[1]).packet(model.Inquiry{}); !d.item().Active || strings.Contains(answer, "zebra") {
			t.Errorf("in version 2, after %q it is %s, and gives\n%s", edit[1], verdict(d.item()), answer)
		}
	}
}
