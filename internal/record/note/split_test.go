package note

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/markdown"
)

func TestLessons(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		want       []string
	}{
		{
			"bullets under topics",
			"# All\n\n## Cart\n\n- Carts hold forty items,\n  and no more.\n  - Even for staff.\n* **Totals** are rounded up at the end.\n\n```\nround(x)\n```\n",
			[]string{"5-7 Cart: Carts hold forty items, and no more", "8-8 Cart: Totals", "10-12 Cart: round(x)"},
		},
		{"sections", "## A\n\nOne.\n\nMore.\n\n## B\n\n### C\n\nTwo.\n", []string{"3-5 A", "11-11 B: C"}},
		{"the parts of a lesson", "## A\n\n### Problem\n\nOne.\n\n### Fix\n\nTwo.\n", []string{"3-9 A"}},
		{"labelled parts", "## A\n\n- **Problem:** the pool drains slowly\n- **Fix:** wake every worker at once\n", []string{"3-4 A"}},
		{"an introduced list", "## A\n\nNever do these things:\n\n- push to the main branch\n- skip any of the tests\n", []string{"3-6 A"}},
		{"a few words each", "## Stack\n\n- Go\n- Postgres\n", []string{"3-4 Stack"}},
		{"rules between paragraphs", "Carts hold forty.\n\n---\n\nJobs never overlap.\n", []string{"1-1 Carts hold forty", "5-5 Jobs never overlap"}},
		{"another script", "- 购物车最多只能放四十件商品\n- 夜间任务绝对不能重叠运行\n", []string{"1-1 购物车最多只能放四十件商品", "2-2 夜间任务绝对不能重叠运行"}},
	} {
		var got []string
		for _, lesson := range mustParse(t, tt.text).Lessons() {
			got = append(got, fmt.Sprintf("%d-%d %s", lesson.First, lesson.Last, lesson.Title))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

// No line of text is lost by splitting, or given twice.
func FuzzLessons(f *testing.F) {
	f.Add("---\na: b\n---\n# A\n- one two three four\n\n  ```\n  x\n  ```\ntext\n## B\n### Fix\n1. a\n<!-- c -->\n## Status history\nx\n## D\ny")
	f.Add("*\n  0")
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text)
		if err != nil {
			return
		}
		lessons, visible := n.Lessons(), strings.Split(VisibleBody(n), "\n")
		for i, line := range n.outsideHistory {
			holds := func(l Lesson) bool { return l.First <= i+1 && i+1 <= l.Last }
			isText := (line.Kind == outline.Code || line.Kind == outline.Prose) && strings.ContainsFunc(visible[i], unicode.IsLetter)
			inHeading := func(b markdown.Block) bool { return b.Kind == markdown.Heading && b.First <= i && i < b.End }
			at := slices.IndexFunc(lessons, holds)
			if isText && !slices.ContainsFunc(n.blocks, inHeading) && (at < 0 || slices.ContainsFunc(lessons[at+1:], holds) || !strings.Contains(lessons[at].Text, outline.Content(line.Text))) {
				t.Fatalf("line %d is not in exactly one of %+v", i+1, lessons)
			}
		}
	})
}
