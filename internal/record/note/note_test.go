package note

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/frozen/outline"
)

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func mustParse(tb testing.TB, text string) *Note {
	tb.Helper()
	n, err := Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	return n
}

// reading is all that a note says.
type reading struct {
	ID, Status, Confidence, Scope, Reviewer string
	Title, Claim, Origin, Guidance          string
	Applies, DoesNotApply                   string
	Include, Exclude                        []string
	Evidence, OtherRefs                     []string
	IsSuspec, Inferred                      bool
}

func read(n *Note) reading {
	r := reading{
		ID: n.Value("id"), Status: n.Word("status"), Confidence: n.Word("confidence"), Scope: n.Value("scope"),
		Reviewer: n.Value("reviewer", "reviewer_or_tool"), Title: n.Title("notes/Été 2026.markdown"), Origin: n.Origin(),
		Guidance: n.Guidance(), Applies: n.Applies(), DoesNotApply: n.DoesNotApply(), IsSuspec: n.IsSuspec(),
	}
	r.Claim, r.Inferred = n.Claim()
	r.Include, r.Exclude = n.Paths()
	for _, ref := range n.Refs() {
		if ref.Evidence {
			r.Evidence = append(r.Evidence, ref.Text)
		} else {
			r.OtherRefs = append(r.OtherRefs, ref.Text)
		}
	}
	return r
}

func TestDialects(t *testing.T) {
	for name, want := range map[string]reading{
		"current.md": {
			ID: "FINDING-export-lock", Status: "candidate", Confidence: "high", Origin: "PR #44", IsSuspec: true,
			Title:    "Two exports at once deadlock",
			Claim:    "An export holds `tableLock` while it waits for a slot in `export/pool.go`.",
			Guidance: "Take the slot first. See FINDING-pool-size.",
			Applies:  "- `export/**`\n- cmd/export/", Include: []string{"export/**", "cmd/export/"},
			DoesNotApply: "- `export/csv.go:8`, which streams.", Exclude: []string{"export/csv.go"},
			Evidence:  []string{"export/lock.go:12-30", "Watched it hang in staging", "export/pool.go", "export/run.go#Start", "a41f9c2"},
			OtherRefs: []string{"tableLock", "FINDING-pool-size", "SPEC-export#AC-002"},
		},
		"older.md": {
			ID: "thumbnail-race", Status: "promoted", Confidence: "low", Reviewer: "maintainer@example.com", IsSuspec: true,
			Title:   "Thumbnails are served before they are whole",
			Claim:   "The resizer writes in place, so a reader can get half an image.",
			Origin:  "thumbs-trace#T-002, FINDING-resizer, REQ.thumbs.AC-003",
			Applies: "- The cache is cold.", DoesNotApply: "- Images are resized at upload.",
			Evidence: []string{"thumbs-trace#T-002", "FINDING-resizer"}, OtherRefs: []string{"memory/findings/"},
		},
		"memory.md": {
			Title: "Tests take the clock as an argument", Claim: "Tests take the clock as an argument",
			Guidance: "Pass a fake. Advance it by hand.",
			Applies:  "writing tests; touching `clock/**`", Include: []string{"clock/**"},
			Evidence: []string{"../clock/clock_test.go", "#12", "clock/fake.go", "clock/real.go"},
		},
		"scaffold.md": {Status: "candidate", Title: "Été 2026", IsSuspec: true},
	} {
		text := fixture(t, name)
		for form, text := range map[string]string{
			"clean":            text,
			"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
			"BOM":              outline.BOM + text,
			"no final newline": strings.TrimSuffix(text, "\n"),
		} {
			if got := read(mustParse(t, text)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s:\n got %#v\nwant %#v", name, form, got, want)
			}
		}
	}
}

func TestAFindingIsNoArtifactEvenAsATrace(t *testing.T) {
	got := mustParse(t, "---\norigin_traces: [run-7, FINDING-a]\n---\n").Refs()
	want := []cite.Ref{{Text: "run-7", Kind: cite.Artifact, Evidence: true}, {Text: "FINDING-a", Kind: cite.Finding, Evidence: true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPathsOutrankTheSection(t *testing.T) {
	include, _ := mustParse(t, "---\npaths: a/**, b/*.{c,h}\n---\n## Where it applies\n`d/**`").Paths()
	if want := []string{"a/**", "b/*.{c,h}"}; !slices.Equal(include, want) {
		t.Errorf("got %q, want %q", include, want)
	}
}

func TestHistory(t *testing.T) {
	for _, tt := range []struct {
		name, text, body string
		end              int
	}{
		{"none", "---\nid: a\n---\n\nA\n\n---\nB\n", "A\n\n---\nB", -1},
		{"last", "A\n## Status History\n\n- b\n\n", "A", 3},
		{"in the middle", "## Status history\n- a\n### B\n```\nc\n```\n## D\ne", "## D\ne", 5},
		{"twice", "## Status history\n- a\n# B\n## Status history\n- c", "# B", 4},
		{"above a rule", "## Status history\n\n- a\n---\n", "", 3},
		{"in a fence", "~~~\n## Status history\n~~~", "~~~\n## Status history\n~~~", -1},
		{"in a comment", "<!--\n## Status history\n-->", "<!--\n## Status history\n-->", -1},
	} {
		if n := mustParse(t, tt.text); n.Body() != tt.body || n.HistoryEnd() != tt.end {
			t.Errorf("%s: got %q, ending at %d; want %q, %d", tt.name, n.Body(), n.HistoryEnd(), tt.body, tt.end)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	for text, want := range map[string]string{
		"\xff\xfe#\x00 \x00":          "UTF-16",
		"\xfe\xff\x00#":               "UTF-16",
		"#\x00 \x00A\x00":             "UTF-16",
		"\x00#\x00 \x00A":             "UTF-16",
		"# \ufffd\ncaf\xe9":           "line 2 is not UTF-8, but probably Latin-1",
		"\x89PNG\x00":                 "binary",
		"---\rid: a\r---\r":           "CR alone",
		"---\nid: a\n":                "no closing ---",
		strings.Repeat(">", 33) + "a": "limit of 32 levels",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestUnfilled(t *testing.T) {
	for text, want := range map[string]bool{
		"{{title}}": true, "FINDING-{{slug}}": true, "PR {{number}}": true,
		"": false, "{{open": false, "${{ matrix.os }}": false, "`{{ .Name }}`": false, "Helm reads {{ .Values }} only once": false,
	} {
		if Unfilled(text) != want {
			t.Errorf("Unfilled(%q) is not %v", text, want)
		}
	}
}

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-02": "2026-03-02", "2026-03-02T23:30:00-02:00": "2026-03-03", "2023-10": "2023-10-01",
		"2 March 2026": "2026-03-02", "Mar 2, 2026": "2026-03-02",
		"13/02/2026": "2026-02-13", "02/13/2026": "2026-02-13", "3.3.2026": "2026-03-03",
		"01/02/2026": "", "2026-02-30": "", "last week": "", "": "",
	} {
		if date, ok := ParseDate(text); ok != (want != "") || ok && date.Format("2006-01-02") != want {
			t.Errorf("ParseDate(%q) = %v, %v; want %q", text, date, ok, want)
		}
	}
}
