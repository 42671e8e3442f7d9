package model_test

import (
	"fmt"
	"strings"
	"testing"

	"suspec-review/model"
)

func TestMatchesExclusionsAndBrackets(t *testing.T) {
	for _, test := range []struct {
		globs, file string
		want        bool
	}{
		{"**/*.ts !vendor/**", "src/a.ts", true},
		{"**/*.ts !vendor/**", "vendor/a.ts", false},
		{"!vendor *.ts", "vendor/a.ts", false},
		{"src !*_test.go", "src/a_test.go", false},
		{"!vendor/**", "src/a.ts", true},
		{"", "src/a.ts", false},
		{"app/[id]/", "app/[id]/page.tsx", true},
		{"app/[id]/**", "app/[id]/edit/page.tsx", true},
		{"app/[[...slug]]/*.tsx", "app/[[...slug]]/page.tsx", true},
		{`app/\[id\]/**`, "app/[id]/page.tsx", true},
		{"app/[id]/**", "app/[key]/page.tsx", false},
		{"app/** !app/[id]/**", "app/[id]/page.tsx", false},
		{"*.[ch]", "lib/a.c", true},
	} {
		if got := model.Matches(strings.Fields(test.globs), test.file); got != test.want {
			t.Errorf("Matches(%q, %q) = %v", test.globs, test.file, got)
		}
	}
}

func TestPathSteps(t *testing.T) {
	for globs, want := range map[string]string{
		"web/a.ts web/ui/b.ts go.mod !web/gen": "[{these files [web/a.ts web/ui/b.ts go.mod !web/gen]} {their folders [web/** go.mod !web/gen]} " +
			"{all .ts files [**/*.ts **/*.tsx !web/gen]} {everywhere [** !web/gen]}]",
		"pay/**":   "[{these files [pay/**]} {everywhere [**]}]",
		"Makefile": "[{these files [Makefile]} {everywhere [**]}]",
		"":         "[{everywhere [**]}]",
	} {
		if got := fmt.Sprint(model.PathSteps(strings.Fields(globs))); got != want {
			t.Errorf("%q:\n got %s\nwant %s", globs, got, want)
		}
	}
}

func workspaceFiles() []string {
	return []string{"docs/pay.md", "pay/card.go", "pay/refund.go", "pay/testdata/a.json", "payroll.go"}
}

func TestCompletePath(t *testing.T) {
	for typed, want := range map[string]string{"": "docs/ pay/ payroll.go", "pay": "pay/ payroll.go", "pay/r": "pay/refund.go", "!pay/t": "!pay/testdata/", "x": ""} {
		if got := strings.Join(model.CompletePath(typed, workspaceFiles()), " "); got != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}

func TestPathWarnings(t *testing.T) {
	for globs, want := range map[string]string{
		"pay":         "",
		"":            "",
		"pay !pay":    "no file matches",
		"pay web/**":  "no file matches web/**",
		"docs":        "only documents match",
		"*.json":      "only fixtures match",
		"*.json *.md": "only documents and fixtures match",
	} {
		if got := strings.Join(model.PathWarnings(strings.Fields(globs), workspaceFiles()), "; "); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q: got %q, want %q", globs, got, want)
		}
	}
}
