package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWriteUndoesLayoutAndKeepsStructure(t *testing.T) {
	for text, want := range map[string]string{
		"One\nline.\n\n\nTitle\n===\n":               "One line.\n\n# Title",
		"Two\nlines\n---\nFooter":                    "Two lines\n\n---\n\nFooter",
		"支付\n超时 in\nEnglish":                         "支付超时 in English",
		"*   a\n    b\n    * c\n\n    d\n* e":        "- a b\n  - c\n\n  d\n- e",
		"+ gain\n\n- loss":                           "+ gain\n- loss",
		"Two  spaces,\ta tab, `a  b`.":               "Two spaces, a tab, `a  b`.",
		"| `a  b`   |\n|-|":                          "| `a  b` |\n|---|",
		"9. a\n10. b\n    ```go\n    x\n\n    ```":   "9. a\n10. b\n\n    ```go\n    x\n\n    ```",
		"> a\nlazy\n>\n> ~~~\n> x\n> ~~~\n\n> # b":   "> a lazy\n>\n> ~~~\n> x\n> ~~~\n\n> # b",
		"a    | b\n-----|---\n1    | 2 | 3\n":        "| a | b\n|---|---|\n| 1 | 2 | 3",
		"| a   | b |\n|:--|--:|\n| `x` |   |\n":      "| a | b |\n|---|---|\n| `x` | |",
		"Run:\n\n    make\n      all\n":              "Run:\n\n    make\n      all",
		"<details>\n- a\n  b\n</details>\n":          "<details>\n\n- a b </details>",
		"[a]: b.go\n[//]: # (a remark)\n\nSee [a].":  "See [a].",
		"a\r\nb\r\n\r\n```\r\nx\r\n```\r\n":          "a b\n\n```\nx\n```",
		"- ```\n  open\n```\nanother\n```\nBelow.\n": "- ```\n  open\n  ```\n\n```\nanother\n```\n\nBelow.",
	} {
		if got := Write(Parse(text)); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestWhatIsAComment(t *testing.T) {
	for text, want := range map[string]string{
		"a <!-- b --> c":                         "a  c",
		"- a <!-- b\n- c\n-->\n\nd":              "- a \n\n\n\nd",
		"a <!-- b\n\nc\n\n--> d":                 "a \n\n\n\n d",
		"a \\` <!-- b --> \\`":                   "a \\`  \\`",
		"a <!-- never closed\nb\n\nc":            "a \n\n\nc",
		"<!-- never closed\n\nc":                 "\n\n",
		"    <!-- indented -->":                  "    ",
		"<div>\n`<!-- a -->`\n</div>":            "<div>\n``\n</div>",
		"| `a | b |\n|-|-|\n| <!-- c --> | ` |":  "| `a | b |\n|-|-|\n|  | ` |",
		"- `a\n- <!-- b --> `":                   "- `a\n-  `",
		"`<!-- a -->` \\<!-- b -->":              "`<!-- a -->` \\<!-- b -->",
		"> ~~~\n> <!-- a -->\n> ~~~\n<!-- b -->": "> ~~~\n> <!-- a -->\n> ~~~\n",
		"``a\n` <!-- b -->``":                    "``a\n` <!-- b -->``",
	} {
		if got := Visible(text); got != want {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestSpansKnowTheirLines(t *testing.T) {
	var got []string
	for _, b := range Parse("# `a`\n\n> - x ``b`\n>   c`` [`d`](e.go \"f\")\n>   \\`g\\` [h][i]\n\n| `j`   | k |\n|-|-|\n|    | `l` |\n\n[i]: <m n>\n") {
		for _, s := range b.Spans {
			got = append(got, fmt.Sprintf("%d %s=%s", b.LineAt(s.Start), b.Text[s.Start:s.End], s.Value))
		}
	}
	want := []string{"0 `a`=a", "2 ``b` c``=b` c", "3 `d`=d", `3 ](e.go "f")=e.go`, "4 ][i]=", "6 `j`=j", "8 `l`=l", "10 [i]: <m n>=m n"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestBlocksKnowTheirPlace(t *testing.T) {
	var got []string
	for _, b := range Parse("- a\n\n  ```\n  b\n  ```\n  1. c\n- d\n\nT\n-\n> e\n>\n> f\n") {
		got = append(got, fmt.Sprintf("%s %d-%d depth=%d item=%t continues=%t", b.Text, b.First, b.End, b.Depth, b.OpensItem, b.Continues))
	}
	want := []string{
		"a 0-1 depth=1 item=true continues=false", "b 2-5 depth=1 item=false continues=true", "c 5-6 depth=2 item=true continues=true",
		"d 6-7 depth=1 item=true continues=false", "T 8-10 depth=0 item=false continues=false",
		"e 10-11 depth=1 item=false continues=false", "f 12-13 depth=1 item=false continues=true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// BenchmarkHostileText shows that the cost is linear: each pattern runs at one speed for both sizes.
func BenchmarkHostileText(b *testing.B) {
	for _, pattern := range []string{
		"[", "[a](", "![", "`", "` ``", "<!--", "<a ", ">", "- ", "[a]: b\n", "[a]:\n", "|a\n|-\n", "a|", "`a`\n", "[a](b) ", "\\", "[a]\n", "<!-- a\n\n", "- a\n", "a\n=\n",
	} {
		for _, size := range []int{128 << 10, 2 << 20} {
			text := strings.Repeat(pattern, size/len(pattern))
			b.Run(fmt.Sprintf("%q/%d", pattern, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Parse(text)
				}
			})
		}
	}
}

// Blocks stay in order and in bounds, and no word outside a comment or a definition is lost.
func FuzzParse(f *testing.F) {
	for _, text := range []string{"# a `b`\n\n- c [d](e)\n\t```\n\tf\n", "a|b\n-|-\n`c`|<!-- d -->", "> 1. a\n===\n[b]: c", "|\n|-"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		blocks, first := Parse(text), 0
		for _, b := range blocks {
			if b.First < first || b.End <= b.First || b.End > strings.Count(text, "\n")+1 {
				t.Fatalf("a block has the lines %d to %d, below one at %d", b.First, b.End, first)
			}
			first = b.First
			for start, end := range b.Prose {
				if start > end || end > len(b.Text) {
					t.Fatalf("%q has the spans %v", b.Text, b.Spans)
				}
			}
		}
		lost := strings.Count(Visible(text), "word") - strings.Count(Write(blocks), "word")
		if lost > 0 && !slices.ContainsFunc(blocks, func(b Block) bool { return b.Kind == Definition }) {
			t.Fatalf("text is lost from %q", Write(blocks))
		}
	})
}
