package note

import (
	"strings"
	"testing"
)

func TestTitle(t *testing.T) {
	for text, want := range map[string]string{
		"---\ntitle: Cache: keys and locales\n---\n# B":         "Cache: keys and locales",
		"---\ntitle: {{title}}\n---\n# FINDING: Nulls in C#":    "Nulls in C#",
		"---\ntitle: \" \"\nname: Slow start\n---\n## Step one": "Slow start",
		"---\nname: slow_start\n---\n":                          "slow_start",
		"---\ntitle: |\n  Two\n  lines\n---\n":                  "Two lines",
		"Slow start\r\n===":                                     "Slow start",
		"1. Use cents\n====\n\nText.":                           "1. Use cents",
		"## Pools drain slowly":                                 "Pools drain slowly",
		"## Problem":                                            "slow start",
		"## Root Cause":                                         "slow start",
		"```\n# a comment\n```":                                 "slow start",
		"# a" + strings.Repeat("é", 200):                        "a" + strings.Repeat("é", 149) + "…",
	} {
		if got := mustParse(t, text).Title("a/slow start.MD"); got != want {
			t.Errorf("%q has the title %q, want %q", text, got, want)
		}
	}
}

func TestAStatedClaim(t *testing.T) {
	for text, want := range map[string]string{
		"---\nclaim: A\n---\n## What we learned\nB":              "A",
		"---\ndescription: A\n---\n## 1. **What We Learned**\nB": "B",
		"---\ndescription: A\n---\n## Summary\nB":                "A",
		"## What we learned\n\n## Evidence\nNot a claim.":        "",
		"## Status history\n\nNot a claim.":                      "",
	} {
		if got, inferred := mustParse(t, text).Claim(); got != want || inferred {
			t.Errorf("%q claims %q, inferred %v; want %q", text, got, inferred, want)
		}
	}
}

func TestAnInferredClaim(t *testing.T) {
	const abstract = "The pool drains slowly because every idle worker waits out its own timer before it looks again."
	for _, tt := range []struct{ name, text, want string }{
		{"no heading", "Pools drain\nslowly.\n\nMore.", "Pools drain slowly."},
		{"labels", "Date: 2 March 2026\nStatus: open\n\nPools drain slowly.", "Pools drain slowly."},
		{"labels on one line", "Date: 2026-03-02 Status: open Owner: the team\n\nPools drain slowly.", "Pools drain slowly."},
		{"a label and no more", "Date: 2026-03-02\nPools drain very slowly.", "Pools drain very slowly."},
		{"wrapped early", "Never call\nhttps://example.com\n2. is the limit.", "Never call https://example.com 2. is the limit."},
		{"a loose list", "- timers\n\n- locks\n\nMore.", "timers; locks"},
		{"an alert", "> [!NOTE]\n> Pools drain slowly.", "Pools drain slowly."},
		{"a decision record", "# 1. Pools\n\nDate: 2026-03-02\n\n## Status\n\nAccepted\n\n## Context\n\nWe met.\n\n## Decision\n\nWe drain pools.", "We drain pools."},
		{"a status and a date", "# A\n\n**Accepted**\n\n2 March 2026\n\n## Status\n\nIn force since spring.\n\n## Notes\n\nPools drain slowly.", "Pools drain slowly."},
		{"a solved problem", "# A\n\n## Problem\n\nPools hung.\n\n## Solutions tried\n\nWe made the pool much larger.\n\n## The fix\n\nWake every worker at once.", "Wake every worker at once."},
		{"prose above a solution", "# A\n\nPools drain slowly.\n\n## Fix\n\nWake every worker at once.", "Pools drain slowly."},
		{"only a table", "# Pool sizes\n\na | b\n--|--\n1 | 2", "Pool sizes"},
		{"only code", "# Drain every pool\n```sh\ndrain --all\n```", "Drain every pool"},
		{"bold labels", "# A\n**Date:** today\n**Seen on:** the two largest clusters\n\nPools drain slowly.", "Pools drain slowly."},
		{"a purpose", "**Date:** today\n**Purpose:** Learn why pools drain slowly.", "Learn why pools drain slowly."},
		{"what is not prose", "![a](b.png)\n\n| a |\n|---|\n\n***\n\n<!-- a -->\n```\nb\n```\nPools drain slowly.", "Pools drain slowly."},
		{"a summary", "# A\nSome context.\n## TL;DR\nPools drain slowly.", "Pools drain slowly."},
		{"an abstract", "# A\n> " + abstract + "\n## Summary\nMore.", abstract},
		{"a colon and a list", "Two causes:\n\n- timers\n- locks", "Two causes: timers; locks"},
		{"a bold colon and a list", "**Causes:**\n- timers\n- locks", "**Causes:** timers; locks"},
		{"a colon and a line of code", "It fails with:\n\n```\npool is full\n```\n\nMore.", "It fails with: `pool is full`"},
		{"a colon and lines of code", "Always open a `Pool` in a block:\n```py\nimport pool\nwith Pool(): pass\n```\npools close then", "Always open a `Pool` in a block."},
		{"a colon and an open line", "Keep the size in the pool itself:\n```go\ntype pool struct {\n```", "Keep the size in the pool itself."},
		{"a lead-in that needs its code", "Pools drain slowly. See `a. b` for this:\n```\na\nb\n```", "Pools drain slowly."},
		{"nothing but a lead-in", "# Pools drain slowly\nThe fix for it is as follows:\n```\na\nb\n```", "Pools drain slowly"},
		{"a colon and a table", "Each pool has a size of its own:\n\na | b\n--|--\n1 | 2", "Each pool has a size of its own."},
		{"a step in bold", "## Fix\n**1. Changed the code of the pool:**\n```\nwake()\n```\nEvery worker now wakes at once.", "Every worker now wakes at once."},
		{"headings that are not", "**What went wrong**\n\nRoot cause\n\n**Pools drain slowly.**", "**Pools drain slowly.**"},
		{"code in a paragraph", "`pool.Drain()`\n\nExample: `drain --all --now --force`\n\npool.drain(all);\n\nUse `Wake`.", "Use `Wake`."},
		{"two words and no more", "Use cents", "Use cents"},
		{"a colon and prose", "It fails with:\n\n`pool` is full\n\nMore.", "It fails with: `pool` is full"},
		{"code in a sentence", "A pool like this:\n```\np\n```\nnever drains.", "A pool like this: … never drains."},
	} {
		if got, inferred := mustParse(t, tt.text).Claim(); got != tt.want || !inferred {
			t.Errorf("%s: got %q, inferred %v; want %q", tt.name, got, inferred, tt.want)
		}
	}
}

func TestCodeAndLabelsAreNoClaim(t *testing.T) {
	for text, digested := range map[string]string{
		"```sh\ndrain --all\n```":                      "drain --all",
		"| a | b |\n|---|---|\n| pools | drain |":      "| pools | drain |",
		"It fails with:\n```\npool is full\nat 3\n```": "It fails with: `pool is full`",
		"**Before:**\n```\ndrain()\n```":               "**Before:** `drain()`",
		"`drain --all`":                                "`drain --all`",
	} {
		n := mustParse(t, text)
		if claim, _ := n.Claim(); claim != "" {
			t.Errorf("%q claims %q", text, claim)
		}
		if got := n.DigestedClaim(); got != digested {
			t.Errorf("digests take %q for the claim of %q, want %q", got, text, digested)
		}
	}
}
