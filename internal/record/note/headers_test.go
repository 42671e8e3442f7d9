package note

import (
	"slices"
	"strings"
	"testing"
)

func TestUnusualHeadersAreReadAndTakeNoKeys(t *testing.T) {
	for name, header := range map[string]string{
		"TOML":          "+++\n# a comment\ntitle = 'Caps'\ndate = 2026-03-02\n[extra]\nx = [1, {y = 2}]\n+++\n",
		"TOML in YAML":  "---toml\ntitle = \"Caps\"\n---\n",
		"JSON":          "{\n  \"Title\": \"Caps\"\n}\n",
		"fenced JSON":   ";;;\n\"title\": \"Caps\"\n;;;\n",
		"named YAML":    "---yaml\ntitle: Caps\n---\n",
		"longer fences": "-----\ntitle: Caps\n-----\n",
		"Pandoc":        "% Caps\n% The team\n",
		"MultiMarkdown": "Title: Caps\nDate: 2026-03-02\n",
		"Logseq":        "title:: Caps\n",
		"a comment":     "<!--\ntitle: Caps\n-->\n",
	} {
		for _, text := range []string{header, "\ufeff" + strings.ReplaceAll(header, "\n", "\r\n")} {
			n := mustParse(t, text+"\nCarts hold forty.\n")
			claim, _ := n.Claim()
			got := []string{n.Title("a.md"), claim, n.Body()}
			if want := []string{"Caps", "Carts hold forty.", "Carts hold forty."}; !slices.Equal(got, want) || TakesKeys(n, "a.md") {
				t.Errorf("%s reads as %q, or takes keys", name, got)
			}
		}
	}
}

func TestAHeaderThatCannotBeReadSaysWhere(t *testing.T) {
	for text, want := range map[string]string{
		"+++\ntitle = 'a'\nstatus = retired\n+++\n":                    "line 3 of the front matter cannot be read",
		"+++\ntitle = 'a'\n":                                           "no closing +++",
		"+++\na = " + strings.Repeat("[", 40) + "\n+++\n":              "nested deeper",
		"<!-- suspec-review\n-->\n<!-- suspec-review\nscope: a\n-->\n": "line 3 opens a second",
		"<!-- suspec-review\nscope: a -->\n":                           "line 2 must have the line to itself",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestALowerHeaderOnlyDescribes(t *testing.T) {
	n := mustParse(t, "---\nstatus: accepted\n---\n---\ntitle: Caps\nscope: agent:a\nclaim: No.\n---\nCarts hold forty.\n")
	if claim, _ := n.Claim(); n.Title("a.md") != "Caps" || n.Value("scope") != "" || claim != "Carts hold forty." || len(n.Headers) != 2 {
		t.Errorf("got %q, %q and %q", n.Title("a.md"), n.Value("scope"), claim)
	}
	// Version 1 digests were taken with such a header as part of the body.
	if lines := slices.Collect(n.BodyLines); len(lines) != 6 {
		t.Errorf("the body's lines are %q", lines)
	}
}

func TestWhichNotesTakeKeys(t *testing.T) {
	for _, tt := range []struct {
		file, text string
		want       bool
	}{
		{"notes/a.md", "# A\n", true},
		{"notes/skills/go/a.md", "# A\n", true},
		{".claude/rules/new.markdown", "---\nid: a\n---\n", true},
		{"doc/adr/0001-a.md", "---\nstatus: proposed\n---\n# 1. A\n", true},
		{"notes/a.md", "<!-- A licence. -->\n---\nid: a\n---\n", true},
		{"notes/a.md", "<!-- A licence. -->\n\n---\n\nid: a\n---\n", false},
		{"doc/adr/0001-a.md", "# 1. A\n", false},
		{".claude/rules/a.md", "# A\n\nText.\n", false},
		{"x/.Clinerules/a.md", "---\npaths: [b]\n---\nText.\n", false},
		{"linked/a.md", "---\nglobs: *.go\n---", false},
		{"skills/cart/SKILL.md", "---\nname: cart\n---\n", false},
		{".agents/skills/cart/references/limits.md", "# Limits\n", false},
		{"notes/a.md", "# A\n\n<!-- suspec-review\nstatus: accepted\n-->\n", false},
	} {
		if got := TakesKeys(mustParse(t, tt.text), tt.file); got != tt.want {
			t.Errorf("%s with %q: got %v", tt.file, tt.text, got)
		}
	}
}

func TestOtherToolsWordsForPaths(t *testing.T) {
	for header, want := range map[string]string{
		"globs: *.ts,src/**/*.{js,jsx}":                          "*.ts src/**/*.{js,jsx}",
		`globs: "*.ts", "*.tsx"`:                                 "*.ts *.tsx",
		"globs:\nalwaysApply: false":                             "",
		"globs: *.ts\nalwaysApply: True":                         "**",
		`applyTo: "**/*.py,**/*.pyi"`:                            "**/*.py **/*.pyi",
		"inclusion: fileMatch\nfileMatchPattern: ['a/**', b/**]": "a/** b/**",
		"inclusion: always":                                      "**",
		"inclusion: manual":                                      "",
		"trigger: always_on":                                     "**",
	} {
		if paths, _ := mustParse(t, "---\n"+header+"\n---\n").Paths(); strings.Join(paths, " ") != want {
			t.Errorf("%q gives %q, want %q", header, paths, want)
		}
	}
}

func TestWrappingChangesNoPathOrCitation(t *testing.T) {
	const text = "## Where it applies\n\nTo reads and/or writes under `pay/**` and see line 4 of `pay/a b.go`\n\n## Evidence\n\nSee line 4 of `pay/a b.go`\n"
	wrapped := strings.NewReplacer("reads and/or ", "reads\nand/or\n", "of `pay/a b", "of\n`pay/a\nb").Replace(text)
	for _, n := range []*Note{mustParse(t, text), mustParse(t, wrapped)} {
		if paths, _ := n.Paths(); !slices.Equal(paths, []string{"pay/**"}) || len(n.Refs()) != 1 || n.Refs()[0].Text != "pay/a b.go:4" {
			t.Errorf("%q has the paths %q and cites %v", n.Text, paths, n.Refs())
		}
	}
}
