package note

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
)

// Every reader copes with any note, and nothing under the history changes an answer.
func FuzzParse(f *testing.F) {
	for _, name := range []string{"current.md", "older.md", "memory.md", "scaffold.md"} {
		f.Add(fixture(f, name))
	}
	f.Add("**Date:** a\n**Purpose:** b:\n\n```\nc\n```\nd\n# E\n> f")
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text)
		if err != nil {
			return
		}
		r := read(n)
		if line := r.Title + r.Claim; r.Title == "" || strings.ContainsAny(line, "\r\n") || !utf8.ValidString(line) {
			t.Errorf("the title is %q and the claim %q", r.Title, r.Claim)
		}
		ParseDate(n.Value("date"))

		if !n.Front.Found { // as a decision would
			text = "---\n---\n" + strings.TrimPrefix(text, outline.BOM)
		}
		opened := text + "\n" + n.Closer + "\n\n" + HistoryHeading + "\n"
		empty := mustParse(t, opened)
		full := mustParse(t, opened+"\nIt is `a.go`:\n\n```\nb\n```\n### Claim\n**How to apply:** c\n")
		if !full.IsHistoryHeading(len(empty.Lines)-1) || full.HistoryEnd() != len(full.Lines)-1 {
			t.Fatal("the history is not found")
		}
		if got, want := read(full), read(empty); !reflect.DeepEqual(got, want) || full.Body() != empty.Body() {
			t.Errorf("the history was read:\n got %#v\nwant %#v", got, want)
		}
	})
}

func load(text string) {
	if n, err := Parse(text); err == nil {
		n.Title("a.md")
		n.Claim()
		n.Paths()
		n.Refs()
	}
}

func BenchmarkLoad(b *testing.B) {
	const prose = "Each worker in `export/pool.go:40` waits out its own timer, and only then looks at the queue again for new work.\n\n"
	text := strings.Replace(fixture(b, "current.md"), "## Future", strings.Repeat(prose, 28)+"## Future", 1)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		load(text)
	}
}

// BenchmarkAtTheLimits shows that no shape of note costs more than in proportion to its size.
func BenchmarkAtTheLimits(b *testing.B) {
	header := func(open, unit string) string {
		return "---\n" + open + strings.Repeat(unit, (frontmatter.MaxSize-64)/len(unit)) + "\n---\n"
	}
	body := func(open, unit string) string { return open + strings.Repeat(unit, 2<<20/len(unit)) }
	for _, tt := range []struct{ name, text string }{
		{"open quote", header("title: \"a", "\nb")},
		{"long item", header("sources:\n- a", "\n b")},
		{"anchors", header("a: b", "\nc: &d e")},
		{"anchored brackets", header("a: &b ", "[")},
		{"one word", body("", "a")},
		{"quotes", body("", ">")},
		{"wiki openers", body("", "[[] ")},
		{"link openers", body("", "](")},
		{"ticks", body("", "` `` ``` ")},
		{"placeholders", body("", "{{a}}")},
		{"colons", body("", "{{a}}:\n\n")},
		{"headings", body("", "# a\n")},
		{"scope", body("## Applies when\n", "a/b\n")},
		{"provenance", body("## Provenance\n- sources: [", "'a, ")},
	} {
		b.Run(tt.name, func(b *testing.B) {
			b.SetBytes(int64(len(tt.text)))
			for b.Loop() {
				load(tt.text)
			}
		})
	}
}
