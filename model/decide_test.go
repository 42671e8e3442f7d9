package model_test

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/model"
)

func TestDecisionTable(t *testing.T) {
	for steps, allowed := range map[string]string{
		"":                    "promote quarantine reject supersede note",
		"=accepted":           "promote quarantine stale reject supersede note",
		"=stale":              "quarantine reverify reject supersede note",
		"=quarantined":        "quarantine release reject supersede note",
		"=Done":               "reopen note",
		"promote":             "quarantine stale reject supersede note undo",
		"promote edit":        "quarantine stale reverify reject supersede note undo",
		"promote +181d":       "quarantine stale reverify reject supersede note undo",
		"promote stale":       "quarantine reverify reject supersede note undo",
		"quarantine":          "quarantine release reject supersede note undo",
		"reject":              "reopen note undo",
		"reject/second":       "reopen note",
		"quarantine release":  "promote quarantine reject supersede note undo",
		"quarantine undo":     "promote quarantine reject supersede note",
		"quarantine =ACTIVE":  "quarantine release reject supersede note undo",
		"promote note/second": "quarantine stale reject supersede note undo",
	} {
		for _, verb := range model.Verbs() {
			err := newDesk(t, "").play(steps).try(model.Request{Verb: verb, Keep: model.Ours})
			if want := slices.Contains(strings.Fields(allowed), string(verb)); want != (err == nil) {
				t.Errorf("after %q, %s: allowed should be %v, got %v", steps, verb, want, err)
			}
		}
	}
}

func TestStatesAndQueues(t *testing.T) {
	for steps, want := range map[string]string{
		"":                                      "candidates",
		"=pondering":                            "candidates",
		"=Promoted":                             "candidates unreviewed",
		"=accepted !reverify":                   "candidates unreviewed",
		"=accepted promote":                     "active+",
		"=accepted stale":                       "stale",
		"=stale reverify":                       "active+",
		"promote":                               "active+",
		"promote note note/second":              "active+",
		"promote =candidate":                    "candidates",
		"promote =stale":                        "stale",
		"promote =quarantined":                  "quarantined",
		"promote =resolved":                     "closed",
		"promote =stale =accepted":              "active+",
		"promote stale =accepted":               "stale",
		"promote reject =accepted":              "closed",
		"promote quarantine =accepted":          "quarantined",
		"promote quarantine release =accepted":  "candidates unreviewed",
		"promote reject reopen =accepted":       "candidates unreviewed",
		"promote edit":                          "conflicts edited",
		"promote edit reverify":                 "active+",
		"promote edit stale reverify":           "active+",
		"promote +180d":                         "active+",
		"promote +181d":                         "stale+ overdue",
		"promote +181d reverify":                "active+",
		"promote +181d edit":                    "conflicts edited overdue",
		"quarantine release+promote":            "active+",
		"quarantine supersede reopen":           "quarantined",
		"quarantine release reject reopen":      "candidates",
		"promote undo":                          "candidates",
		"promote undo =accepted":                "candidates unreviewed",
		"promote quarantine undo":               "active+",
		"promote quarantine +11m undo":          "candidates",
		"promote quarantine edit undo":          "conflicts edited",
		"promote stale undo":                    "active+",
		"promote supersede undo":                "active+",
		"promote edit reverify undo":            "conflicts edited",
		"promote note undo":                     "active+",
		"promote stale/second !undo":            "stale",
		"promote stale undo !undo":              "active+",
		"promote stale =rejected !undo":         "closed",
		"quarantine release undo":               "quarantined",
		"quarantine release+promote undo":       "quarantined",
		"=quarantined quarantine undo":          "quarantined",
		"=quarantined reject reopen =candidate": "quarantined",
	} {
		t.Run(steps, func(t *testing.T) { newDesk(t, "").play(steps).is(want) })
	}
}

func TestNoRouteRoundTheQuarantineWindow(t *testing.T) {
	for _, route := range []string{
		"!release !release+promote !promote !reverify !stale",
		"+6d !release",
		"+11m !undo",
		"reject undo !undo !release",
		"reject reopen !promote !release",
		"reject reopen undo reopen !promote",
		"supersede reopen =candidate !promote",
		"reject =candidate !promote reopen !promote",
		"reject =quarantined !release",
		"=accepted !promote !reverify",
		"=stale !reverify",
		"=rejected !reopen",
		"+11m note undo !undo",
		"+11m quarantine undo !release",
		"+6d quarantine +2d !release",
		"edit !release",
	} {
		t.Run(route, func(t *testing.T) {
			d := newDesk(t, "policy: {quarantine_window: 7d}").play("promote quarantine " + route)
			if it := d.item(); it.Active || it.Queue != model.QueueQuarantined {
				t.Errorf("it got out: %s", verdict(it))
			}
			d.play("+7d release+promote").is("active+")
		})
	}
	window := "policy: {quarantine_window: 7d}"
	newDesk(t, window).play("promote quarantine +9m undo").is("active+")
	newDesk(t, window).play("=quarantined +8d").refuses(model.Request{Verb: model.Release}, "by hand", "policy.quarantine_window")
	newDesk(t, window).play("quarantine").refuses(model.Request{Verb: model.Release}, "until 2026-03-11 10:12 UTC", "policy.quarantine_window")
}

func TestUndoPutsBackTheStatusAsTyped(t *testing.T) {
	newDesk(t, "").play("=Draft promote undo").holds("status: Draft\n")
	newDesk(t, "").play("supersede reopen undo").is("closed").holds("status: superseded", "\nsuperseded_by: FINDING-other\n")
	newDesk(t, "").play("promote quarantine/second undo/second").holds("status: accepted", "\nreviewer: "+maintainer)
}

func TestATeamsOwnWords(t *testing.T) {
	d := newDesk(t, "statuses: {accepted: [LIVE, ok], candidate: [DRAFT], closed: [WONTFIX]}")
	d.play("promote").is("active+").holds("status: LIVE   # candidate | accepted\n")
	d.play("=OK edit reverify").is("active+").holds("status: OK\n")
	d.play("reject").is("closed").holds("status: WONTFIX")
	d.play("reopen").is("candidates").holds("status: DRAFT")
}

func TestBadRequests(t *testing.T) {
	for saying, r := range map[string]model.Request{
		"rationale is blank":        {Verb: model.Note, Rationale: " \n"},
		"longer than 4000":          {Verb: model.Note, Rationale: strings.Repeat("a ", 2001)},
		"not UTF-8":                 {Verb: model.Note, Rationale: "caf\xe9"},
		"looks like a secret":       {Verb: model.Note, Rationale: "It leaks " + realLookingKey},
		"no reviewer":               {Verb: model.Note, Reviewer: " "},
		"holds a colon":             {Verb: model.Note, Reviewer: "a: b"},
		"invisible":                 {Verb: model.Note, Reviewer: "a\u200bb"},
		"kept for screening":        {Verb: model.Promote, Reviewer: model.Screener},
		"not a decision":            {Verb: "bless"},
		"reason must be one of":     {Verb: model.Quarantine, Reason: "odd"},
		"confidence must be one of": {Verb: model.Promote, Confidence: "total"},
		"inside the workspace":      {Verb: model.Promote, Provenance: model.Provenance{Paths: []string{"../**"}}},
		"kind must be":              {Verb: model.Promote, Provenance: model.Provenance{Kind: "odd"}},
	} {
		newDesk(t, "").refuses(r, saying)
	}
}

func TestPromotionNamesEachMissingPartAndTakesIt(t *testing.T) {
	d := newDesk(t, "")
	d.text, d.evidence.Sources = "---\nstatus: stale\nfrom: {{review}}\n---\n## What we learned\n{{lesson}}\n## Evidence\n## Where it applies\n", nil
	missing := []string{"no claim", "no source reference", "where it came from"}
	d.is("stale incomplete").refuses(model.Request{Verb: model.Reverify}, missing...)
	d.play("=candidate").refuses(model.Request{Verb: model.Promote}, missing...)

	d.evidence.Sources = []model.Source{{Cite: "saw it fail", Kind: model.SourceRemark}}
	d.must(model.Request{Verb: model.Promote, Provenance: model.Provenance{
		Claim: "Retry: twice.", Origin: "PR #44", Sources: []string{"saw it fail"}, Paths: []string{"**/*.go"}, Kind: model.FragileFile,
	}}).is("active+")
	if r := d.doc(); r.Claim != "Retry: twice." || r.Origin != "PR #44" || !r.AppliesTo("a/b.go") || r.Kind != model.FragileFile {
		t.Errorf("the provenance did not read back:\n%s", d.text)
	}
}

func TestOverwrittenValuesAreKept(t *testing.T) {
	d := newDesk(t, "").replace("from:", "reviewer: an earlier tool\nconfidence: low\nfrom:")
	d.must(model.Request{Verb: model.Promote, Confidence: model.High, Provenance: model.Provenance{Origin: "PR #44"}})
	d.is("active+").holds("replaced: `reviewer: an earlier tool`", "replaced: `confidence: low`", "replaced: `from: REVIEW-refunds`")
}

func TestSnoozeEnds(t *testing.T) {
	week, _ := model.ParsePeriod("7d")
	d := newDesk(t, "").must(model.Request{Verb: model.Note, Snooze: week})
	if group := d.play("+6d").item().Group.Title; group != "Snoozed" {
		t.Errorf("after six days its group is %q", group)
	}
	if group := d.play("+2d").item().Group.Title; group == "Snoozed" {
		t.Errorf("after eight days its group is %q", group)
	}
}

func TestUndoPutsBackTheProvenanceThatAnApprovalWrote(t *testing.T) {
	d := newDesk(t, "").replace("from:", "paths: [pay/*.go]   # for now\nfrom:").play("promote stale")
	approved := d.doc().Hash
	wider := model.Provenance{Claim: "Wrong.", Paths: []string{"**"}, Scope: "agent:builder", Sources: []string{"I saw it"}}
	if err := d.try(model.Request{Verb: model.Reverify, Provenance: wider}); err != nil {
		t.Fatal(err)
	}
	if d.play("undo").is("stale"); d.doc().Hash != approved || !strings.Contains(d.text, "replaced: `claim: Wrong.`") {
		t.Errorf("the record is not as it was, or the words taken back are lost:\n%s", d.text)
	}
}
