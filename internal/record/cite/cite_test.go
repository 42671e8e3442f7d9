package cite

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/record/markdown"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]Citation{
		"a/b.go":              {Path: "a/b.go"},
		"b.go":                {Path: "b.go"},
		"Makefile":            {Path: "Makefile"},
		`a\b.go`:              {Path: "a/b.go"},
		"docs/été 2026.md":    {Path: "docs/été 2026.md"},
		"app/(auth)/[id].tsx": {Path: "app/(auth)/[id].tsx"},
		"b.go:12":             {Path: "b.go", Spans: []Span{{12, 12}}},
		"b.go:12:7":           {Path: "b.go", Spans: []Span{{12, 12}}},
		"b.go:12-30":          {Path: "b.go", Spans: []Span{{12, 30}}},
		"b.go:30–12":          {Path: "b.go", Spans: []Span{{12, 30}}},
		"b.go:235,249":        {Path: "b.go", Spans: []Span{{235, 235}, {249, 249}}},
		"b.go#L12-L30":        {Path: "b.go", Spans: []Span{{12, 30}}},
		"b.rs::name":          {Path: "b.rs", Symbol: "name"},
		"b.go#Name()":         {Path: "b.go", Symbol: "Name"},
		"b.md#2-set-up":       {Path: "b.md", Symbol: "2-set-up"},

		// Whether these may be opened is the caller's to say, so it must see them as typed.
		"../../x.go": {Path: "../../x.go"},
		"/srv/x.go":  {Path: "/srv/x.go"},
		".env":       {Path: ".env"},
		"-x.go":      {Path: "-x.go"},
	} {
		if got, ok := Parse(text); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", text, got, ok, want)
		}
	}
}

func TestWhatNamesNoFile(t *testing.T) {
	for _, text := range []string{
		"", "retry", "pay/", "pay/**", "os.Open(name)", "go test -run x ./a.go", "a = b.c", "https://example.com/a.go",
		"std::mem", "localhost:8080", "team/repo#123", "a.go: it fails", strings.Repeat("a/", 300) + "b.go",
	} {
		if got, ok := Parse(text); ok {
			t.Errorf("Parse(%.40q) = %+v", text, got)
		}
	}
}

func file(text string) Ref { return Ref{Text: text, Kind: File} }

func scan(line string) (refs []Ref) {
	for _, b := range markdown.Parse(line) {
		Scan(b, func(ref Ref) { refs = append(refs, ref) })
	}
	return refs
}

func TestScan(t *testing.T) {
	for line, want := range map[string][]Ref{
		"See `a/b.go:12` and ``c.go``, not d.go.":     {file("a/b.go:12"), file("c.go")},
		"`retryLimit` and an ` open tick":             {{Text: "retryLimit", Kind: Name}},
		`[the loop](../a%20b.go#L3 "why") [c](#top)`:  {file("../a b.go#L3")},
		"[page](app/(auth)/page.tsx)":                 {file("app/(auth)/page.tsx")},
		`[loop]: pay/a.go "why"`:                      {file("pay/a.go")},
		"[todo]: read `a.go`":                         {file("a.go")},
		"[[Other note#Set up|it]] [[#Here]]":          {file("Other note.md#Set-up")},
		"[[FINDING-a]] and `FINDING-b`":               {{Text: "FINDING-a", Kind: Finding}, {Text: "FINDING-b", Kind: Finding}},
		"SPEC-refunds#AC-004, (TASK-7), NOTASK-7":     {{Text: "SPEC-refunds#AC-004", Kind: Artifact}, {Text: "TASK-7", Kind: Artifact}},
		"At https://example.com/a41f9c2#12.":          {{Text: "https://example.com/a41f9c2#12", Kind: URL}},
		"[a](http://example.com)":                     {{Text: "http://example.com", Kind: URL}},
		"a41f9c2 `0defaced` defaced 1234567 xa41f9c2": {{Text: "a41f9c2", Kind: Commit}, {Text: "0defaced", Kind: Commit}},
		"![](https://img.shields.io/a)":               nil,
		"PR #44, &#27; #1st":                          {{Text: "#44", Kind: Issue}},
	} {
		if got := scan(line); !slices.Equal(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestEntry(t *testing.T) {
	for text, want := range map[string][]Ref{
		" pay/a.go:4 ":          {file("pay/a.go:4")},
		"docs/ADR-007.md":       {file("docs/ADR-007.md")},
		"a.go, b.go:2,9":        {file("a.go"), file("b.go:2,9")},
		"a.go:2, 9":             {file("a.go:2, 9")},
		"docs/release notes.md": {file("docs/release notes.md")},
		"[[a.md]]":              {file("a.md")},
		"`a.go` in #7":          {file("a.go"), {Text: "#7", Kind: Issue}},
		"team/repo#123":         {{Text: "#123", Kind: Issue}},
		"REVIEW-refunds":        {{Text: "REVIEW-refunds", Kind: Artifact}},
		"I read pay/a.go":       {{Text: "I read pay/a.go", Kind: Remark}},
		"Saw it in staging":     {{Text: "Saw it in staging", Kind: Remark}},
	} {
		if got := Entry(text); !slices.Equal(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", text, got, want)
		}
	}
}

// Whatever is reported as a file parses, and its places survive a move.
func FuzzCitations(f *testing.F) {
	for _, text := range []string{"a/b.go:1-2,5", "`b.rs::name` [a](b.go#L1-L2)", "[[a#b|c]] #1 SPEC-a#b a41f9c2", "[a]: http://b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entry := Entry(text)
		if len(entry) == 0 {
			t.Fatal("an entry is always something")
		}
		for _, ref := range append(scan(text), entry...) {
			if ref.Kind != File {
				continue
			}
			c, ok := Parse(ref.Text)
			if !ok || slices.ContainsFunc(c.Spans, func(s Span) bool { return s.Start < 1 || s.End < s.Start }) {
				t.Fatalf("%q parses as %+v, %v", ref.Text, c, ok)
			}
		}
	})
}
