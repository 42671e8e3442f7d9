package outline

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	got := Split(BOM + "a\r\n\nb")
	want := []Line{{Text: "a", Start: 3, End: 6}, {Start: 6, End: 7}, {Text: "b", Start: 7, End: 8}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLineEnd(t *testing.T) {
	for text, want := range map[string]string{"": "\n", "a\r\n": "\r\n", "a\r\nb\nc\n": "\n", "a\r\nb\r\nc\n": "\r\n"} {
		if got := LineEnd(text); got != want {
			t.Errorf("LineEnd(%q) = %q, want %q", text, got, want)
		}
	}
}

// kinds spells each line: p for prose, _ blank, c code, ! comment, or a heading's level.
func kinds(lines []Line) string {
	var spelled []byte
	for _, line := range lines {
		spelled = append(spelled, "p_0c!"[line.Kind]+line.Level)
	}
	return string(spelled)
}

// The record hash depends on these answers, so changing one voids approvals.
func TestClassify(t *testing.T) {
	for _, tt := range []struct{ name, text, kinds, closer string }{
		{"headings", "# a\n   ## b\n######\n####### c\n#44\n    # d", "126ppp", ""},
		{"underlined headings", "a\n===\nb\n---", "1_2_", ""},
		{"a rule below a paragraph", "a\nb\n---", "ppp", ""},
		{"a rule below an item or quote", "- a\n---\n\n> b\n---", "pp_pp", ""},
		{"a heading in a fence", "```md\n## Status history\n```\n## a", "ccc2", ""},
		{"a shorter or other fence", "````\n```\n~~~~\n# a\n`````\n# b", "ccccc1", ""},
		{"a fence with text after it", "```\n``` x\n# a", "ccc", "```"},
		{"an indented fence in a fence", "```\n    ```\n# a\n   ```\n# b", "cccc1", ""},
		{"a fence in an item", "1. ```\n   # a\n     ```\n# b", "ccc1", ""},
		{"an open fence in an item", "- ~~~\n  a", "cc", "  ~~~"},
		{"a fence in a quote", "> ```\n# a", "p1", ""},
		{"a code span", "```a```\n# b", "p1", ""},
		{"comments", "<!-- a -->\n<!--\n# b\n```\n-->\n# c", "!!!!!1", ""},
		{"an open comment", "<!--\n# a", "!!", "-->"},
		{"a comment in a fence", "```\n<!--\n```\n# a", "ccc1", ""},
		{"a long rule", strings.Repeat("- ", 80), "p", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			lines := Split(tt.text)
			closer, err := Classify(lines)
			if got := kinds(lines); err != nil || got != tt.kinds || closer != tt.closer {
				t.Errorf("got %q, closer %q, %v; want %q, closer %q", got, closer, err, tt.kinds, tt.closer)
			}
		})
	}
}

func TestDepthIsLimited(t *testing.T) {
	for _, level := range []string{">", "> ", "- ", "1. ", "  "} {
		nested := func(depth int) []Line { return Split("\n" + strings.Repeat(level, depth-1) + "- a") }
		if _, err := Classify(nested(MaxDepth)); err != nil {
			t.Errorf("%q at the limit: %v", level, err)
		}
		const want = "line 2 is nested deeper than the limit of 32 levels"
		if _, err := Classify(nested(MaxDepth + 1)); err == nil || err.Error() != want {
			t.Errorf("%q past the limit: got %v, want %s", level, err, want)
		}
	}
}

func TestTitle(t *testing.T) {
	for text, want := range map[string]string{" ## A b ": "A b", "# A ##": "A", "# Nulls in C#": "Nulls in C#", "# #44 is back": "#44 is back", "##": ""} {
		if got := (Line{Text: text}).Title(); got != want {
			t.Errorf("the title of %q is %q, want %q", text, got, want)
		}
	}
}

func TestMarkers(t *testing.T) {
	for _, tt := range []struct {
		line, content string
		isItem        bool
	}{
		{"  - a", "a", true}, {"> 12) a", "a", true}, {"> > a", "a", false}, {"**a**", "**a**", false}, {"1.5 s", "1.5 s", false},
	} {
		if content, isItem := Content(tt.line), IsItem(tt.line); content != tt.content || isItem != tt.isItem {
			t.Errorf("%q: got %q, %v; want %q, %v", tt.line, content, isItem, tt.content, tt.isItem)
		}
	}
}

// A history is appended to whatever a file holds, and must be found again.
func FuzzAnAppendedHeadingIsOne(f *testing.F) {
	for _, text := range []string{"a", "- ```\nb", "<!--", "\t~~~~\n~~~", BOM + "a\r\n===\r\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		closer, err := Classify(Split(text + "\n"))
		if err != nil {
			return
		}
		lines := Split(text + "\n" + closer + "\n## a\n")
		if closer, err := Classify(lines); err != nil || closer != "" || lines[len(lines)-1].Kind != Heading {
			t.Errorf("got %s, closer %q, %v", kinds(lines), closer, err)
		}
	})
}
