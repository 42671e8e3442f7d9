package mention_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"suspec-review/internal/analysis/mention"
)

func TestPinsAreSpelledOneWay(t *testing.T) {
	marks := []mention.Mark{
		{Term: name("Retry"), Scope: mention.InCited, Path: "pay/a b.go", Line: 41, Prints: "5d4140aabbcc"},
		{Term: literal("x = \"<é>\""), Scope: mention.InCited, Path: "pay/a b.go", Line: 7},
		{Scope: mention.InCited, Path: "ci.yml"},
		{Term: task("make lint"), Scope: mention.InFile, Path: "Makefile", Line: 2},
		{Term: value("JOBS = 4"), Scope: mention.InFile, Path: "Makefile", Line: 1, Prints: "5d4140"},
		{Term: name("oldName"), Scope: mention.KnownGone},
		{Term: file("pay/mocks/"), Scope: mention.Nowhere},
	}
	want := []mention.Pin{
		`cited pay/a%20b.go: Retry@41=5d4140aabbcc "x = %22%3C%C3%A9%3E%22"@7`, "cited ci.yml:",
		`in Makefile: task"make lint"@2 value"JOBS = 4"@1=5d4140`, "gone: oldName", "absent: /pay/mocks/", "left-out: 2",
	}
	if diff := cmp.Diff(want, mention.Pins(marks, 2)); diff != "" {
		t.Error(diff)
	}
	if again, leftOut := mention.Marks(want); !cmp.Equal(marks, again) || leftOut != 2 {
		t.Errorf("read back as %v and %d", again, leftOut)
	}
	for _, bad := range []string{"", "absent:", "in: a", "absent a.go: b", "near a.go: b", "in a.go: b@0", "in a.go: b=123", "in a.go:  b", `in a.go: "b`, "in a.go: %62", "left-out: 0", `absent: "+"`} {
		if _, err := mention.ParsePin(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func FuzzParsePin(f *testing.F) {
	f.Add(`cited pay/a%20b.go: Retry@41=5d4140 "x = 3"@7 /a.go`)
	f.Add("left-out: 2")
	f.Fuzz(func(t *testing.T, text string) {
		pin, err := mention.ParsePin(text)
		if err != nil {
			return
		}
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '`' }) {
			t.Errorf("%q is accepted", text)
		}
		marks, _ := mention.Marks([]mention.Pin{pin})
		mention.Judge(marks, nil, tree{"pay/a b.go": text})
	})
}

func TestConditions(t *testing.T) {
	c, err := mention.ParseCondition(`./api/my build.kts  lacks project( ":core" ) has`)
	if want := (mention.Condition{Glob: "api/my build.kts", Lacks: true, Text: `project( ":core" ) has`}); err != nil || c != want {
		t.Errorf("got %+v, %v", c, err)
	}
	c = mention.Condition{Glob: "api", Text: `project(":core")`}
	if line := c.Line([]byte("a\n\n  project(\n\":core\"\n)")); line != 3 || !c.Covers("api/a/b.kts") || c.Covers("apis/b.kts") {
		t.Errorf("found at line %d, or covers the wrong files", line)
	}
	if c = (mention.Condition{Glob: "*.ps1", Text: "rm"}); !c.Covers("lib/deep/a.ps1") || c.Line([]byte("\xff\xfer\x00m\x00")) != 1 {
		t.Error("a deep file or one in UTF-16 is passed over")
	}
	for _, bad := range []string{"", "a.go", "a.go has", "has x", "a.go contains x", "../a.go has x", "/etc/a has x", "[a has x"} {
		if _, err := mention.ParseCondition(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}

func FuzzParseCondition(f *testing.F) {
	f.Add(`api/**/*.kts lacks project(":core")`)
	f.Fuzz(func(t *testing.T, text string) {
		c, err := mention.ParseCondition(text)
		if err != nil {
			return
		}
		if again, err := mention.ParseCondition(c.String()); err != nil || again != c || strings.Trim(c.Text, "\x00 ") != "" && c.Line([]byte("\n"+c.Text)) != 2 {
			t.Errorf("%+v reads back as %+v, %v, or is not found in its own text", c, again, err)
		}
	})
}
