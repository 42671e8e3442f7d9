package model_test

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/model"
)

func TestEachPolicyRefusalNamesItsSetting(t *testing.T) {
	for _, c := range []struct {
		setting, value, steps string
		verb                  model.Verb
	}{
		{"min_sources", "2", "", model.Promote},
		{"min_confidence", "high", "", model.Promote},
		{"approvals", "2", "promote", model.Promote},
		{"self_review", "false", "quarantine", model.Release},
		{"self_review", "false", "quarantine +11m", model.Undo},
		{"self_review", "false", "quarantine release/second", model.Promote},
		{"quarantine_window", "1h", "quarantine", model.Release},
		{"require_signature", "true", "", model.Promote},
	} {
		newDesk(t, "policy: {"+c.setting+": "+c.value+"}").play(c.steps).refuses(model.Request{Verb: c.verb}, "(policy."+c.setting+")")
	}
}

func TestAProposerCannotReviewUnderAnotherSpelling(t *testing.T) {
	d := newDesk(t, "policy: {self_review: false}").replace("from:", "proposed_by: Maintainer <MAINTAINER@example.com>\nfrom:")
	d.refuses(model.Request{Verb: model.Promote}, "proposed it", "policy.self_review").play("promote/second").is("active+")
}

func TestAStricterPolicyAppliesAtOnce(t *testing.T) {
	for policy, want := range map[string]string{
		"min_sources: 2":          "candidates needs-approval",
		"min_confidence: high":    "candidates needs-approval",
		"approvals: 2":            "candidates needs-approval",
		"require_signature: true": "conflicts bad-signature",
		"review_interval: 1d":     "stale+ overdue",
	} {
		d := newDesk(t, "").play("promote +2d").configure("policy: {" + policy + "}").is(want)
		if setting, _, _ := strings.Cut(policy, ":"); !strings.Contains(d.item().Flags[0].Detail, "policy."+setting) {
			t.Errorf("%q does not name %s", d.item().Flags[0].Detail, setting)
		}
	}
	newDesk(t, "policy: {review_interval: 0d}").play("promote +9999d").is("active+")
}

func TestSeveralApprovals(t *testing.T) {
	for steps, want := range map[string]string{
		"promote":                                            "candidates needs-approval",
		"promote promote/second":                             "active+",
		"promote !promote/MAINTAINER":                        "candidates needs-approval",
		"promote =stale reverify":                            "candidates needs-approval",
		"promote edit promote/second":                        "candidates needs-approval",
		"promote edit promote/second promote":                "active+",
		"promote promote/second undo/second":                 "candidates needs-approval",
		"promote quarantine release promote/second":          "candidates needs-approval",
		"promote promote/second edit reverify":               "candidates needs-approval",
		"promote promote/second stale reverify":              "candidates needs-approval",
		"promote promote/second +181d reverify/third":        "active+",
		"promote promote/second edit reverify promote/third": "active+",
	} {
		t.Run(steps, func(t *testing.T) { newDesk(t, "policy: {approvals: 2}").play(steps).is(want) })
	}
	if detail := newDesk(t, "policy: {approvals: 2}").play("promote").item().Flags[0].Detail; !strings.HasPrefix(detail, "1 of 2") {
		t.Errorf("got %q", detail)
	}
}

func TestExpiry(t *testing.T) {
	d := newDesk(t, "").replace("from:", "expires: 2026-03-05\nfrom:").play("promote +1d").is("active+")
	d.play("+1d").is("stale+ overdue").play("reverify").is("active+")
	newDesk(t, "").replace("from:", "expires: 2020-01-01\nfrom:").play("promote").is("stale+ overdue")
	newDesk(t, "").replace("from:", "expires: 03/04/2026\nfrom:").is("candidates incomplete").refuses(model.Request{Verb: model.Promote}, "YYYY-MM-DD")
}

func TestConfigErrors(t *testing.T) {
	for config, want := range map[string]string{
		"polcy:\n  approvals: 2":                     ":1: polcy: unknown key; did you mean policy?",
		"policy:\n  aprovals: 2":                     ":2: policy.aprovals: unknown key; did you mean approvals?",
		"packet:\n  colour: red":                     ":2: packet.colour: unknown key; the keys here are budget, drifted",
		"\npolicy:\n  min_confidence: total":         `:3: policy.min_confidence: "total" is not one of low, medium, high`,
		"policy:\n  approvals: 0":                    `:2: policy.approvals: "0" is not a whole number, 1 or more`,
		"policy:\n  approvals:":                      ":2: policy.approvals: expected a whole number, 1 or more",
		"policy:\n  approvals:2":                     ":2: policy: expected lines of `key: value`",
		"policy:\n  approvals: 2\n  approvals: 1":    ":3: policy.approvals: already set on line 2",
		"policy:\n  self_review: maybe":              `:2: policy.self_review: "maybe" is not true or false`,
		"policy:\n  quarantine_window: 7":            `:2: policy.quarantine_window: "7" is not a period such as`,
		"policy:\n  quarantine_window: -1d":          `"-1d" is not a period`,
		"policy:\n  review_interval: 4000000000w":    "up to 100 years",
		"policy:\n  allowed_signers: /etc/signers":   "is not a path inside the workspace",
		"policy:\n\tapprovals: 2":                    "indented with spaces, not tabs",
		"findings:\n  - notes\n  - ../notes":         `:3: findings: "../notes" is not a path inside the workspace`,
		"findings: .git/notes":                       "is not a path inside the workspace",
		"sources:\n  ..: ../code":                    "is not a prefix",
		"statuses:\n  accepted: [Quarantined]":       `:2: statuses.accepted: "Quarantined" is not free: it means quarantined`,
		"statuses:\n  stale: [x]\n  accepted: [X]":   `:3: statuses.accepted: "X" is not free: it means stale`,
		"enabled: true\n---\npolicy: {approvals: 2}": ":3: a second YAML document would be ignored",
		"```yaml\nenabled: true\n```":                "remove the Markdown fence",
		"enabled:\u00a0true":                         "no-break space",
		"enabled:\u00a0true\nruns: a":                "no-break space",
		"enabled: " + strings.Repeat("a", 9000):      "is not true or false",
		"? " + strings.Repeat("a", 9000) + "\n: b":   "unknown key",
		"- a list":                            ":1: expected lines of",
		strings.Repeat("# a comment\n", 6000): "larger than the limit of 64 KiB",
	} {
		_, err := model.ParseConfig("config.yaml", []byte(config))
		if err == nil || len(err.Error()) > 300 || !strings.HasPrefix(err.Error(), "config.yaml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", config, err, want)
		}
	}
}

func TestConfigsThatSayNothingGiveTheDefaults(t *testing.T) {
	for _, config := range []string{"", "# a comment\n", "---\n", "\ufeffpolicy:\r\n", "policy:\n  # approvals: 2\n"} {
		if got, err := model.ParseConfig("config.yaml", []byte(config)); err != nil || got.Policy != model.DefaultConfig().Policy || !got.Enabled {
			t.Errorf("%q: got %+v, %v", config, got, err)
		}
	}
}

func TestDocumentsAreSuggestedAsPathsOnlyWhenNoCodeIsCited(t *testing.T) {
	plan, code := model.Source{Kind: model.SourceFile, Path: "docs/plan.md"}, model.Source{Kind: model.SourceFile, Path: "a.go"}
	if got := model.CitedFiles([]model.Source{plan, code}); !slices.Equal(got, []string{"a.go"}) {
		t.Errorf("beside code: %q", got)
	}
	if got := model.CitedFiles([]model.Source{plan}); !slices.Equal(got, []string{"docs/plan.md"}) {
		t.Errorf("alone: %q", got)
	}
}
