package frontmatter

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/record/frozen/outline"
)

func fenced(header string) string { return "---\n" + header + "\n---\n" }

func mustParse(t *testing.T, text string) Block {
	t.Helper()
	block, err := Parse(outline.Split(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return block
}

func TestTheHeaderIsFound(t *testing.T) {
	for _, tt := range []struct {
		name, text string
		found      bool
		status     string
	}{
		{"plain", "---\nstatus: stale\n---\n", true, "stale"},
		{"BOM, CRLF, no final newline", "\ufeff---\r\nstatus: stale\r\n---", true, "stale"},
		{"below comments", "\n<!-- a -->\n<!--\n---\nstatus: accepted\n-->\n\n---\nstatus: stale\n---\n", true, "stale"},
		{"a YAML comment first", "---\n# status: accepted\nstatus: stale\n...\n", true, "stale"},
		{"empty", "---\n---\nstatus: accepted\n---\n", true, ""},
		{"a capital", fenced("Status: ACTIVE"), true, "ACTIVE"},
		{"a quoted key", fenced(`"status" : stale`), true, "stale"},
		{"a comment", fenced("status: stale  # one of four"), true, "stale"},
		{"a tight comment", fenced("status: stale\t#todo"), true, "stale"},
		{"nested", fenced("metadata:\n  status: accepted"), true, ""},
		{"in a block scalar", fenced("notes: |\n  ---\n  status: accepted\nstatus: stale"), true, "stale"},
		{"after an unclosed quote", fenced("title: \"Open\nstatus: stale"), true, "stale"},
		{"none", "# A\n\n---\nstatus: accepted\n---\n", false, ""},
		{"in a fence", "```\n---\nstatus: accepted\n---\n```\n", false, ""},
		{"a rule", "---\nJust prose.\n---\n", false, ""},
		{"an empty file", "", false, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			block := mustParse(t, tt.text)
			if status, _ := block.Get("status"); block.Found != tt.found || status.Word() != tt.status {
				t.Errorf("got %v, %q; want %v, %q", block.Found, status.Word(), tt.found, tt.status)
			}
		})
	}
}

func TestText(t *testing.T) {
	for typed, want := range map[string]string{
		"Cache: keys and locales":    "Cache: keys and locales",
		"`Close` blocks":             "`Close` blocks",
		`"Fast" is relative`:         `"Fast" is relative`,
		"'tis late":                  "'tis late",
		"{{title}}":                  "{{title}}",
		"[WIP] Retries":              "[WIP] Retries",
		"*Never* retry":              "*Never* retry",
		"&mut is unique":             "&mut is unique",
		"PR #44":                     "PR #44",
		"#44":                        "#44",
		"PR #44 # the second try":    "PR #44",
		`"a # b\t\"c\"" # d`:         "a # b\t\"c\"",
		`"C:\dir"`:                   `C:\dir`,
		"'it''s'":                    "it's",
		"null":                       "",
		`"null"`:                     "null",
		"2023-10":                    "2023-10",
		"one\n  two":                 "one two",
		"\n  one\n  two":             "one two",
		"\"one\ntwo\"":               "one two",
		">-\n  one\n  two":           "one two",
		"| # why\n  one\n\n  # two":  "one\n\n# two",
		"\n  - one\n  # no\n  - two": "one, two",
	} {
		if field, _ := mustParse(t, fenced("key: "+typed+"\nnext: x")).Get("key"); field.Text() != want {
			t.Errorf("%q reads as %q, want %q", typed, field.Text(), want)
		}
	}
}

func TestList(t *testing.T) {
	for typed, want := range map[string][]string{
		"":                                    nil,
		"[]":                                  nil,
		"a":                                   {"a"},
		`[a, "b, c", 'd'] # e`:                {"a", "b, c", "d"},
		"[**/*.go, PR #44, src/{a,b}]":        {"**/*.go", "PR #44", "src/{a,b}"},
		"[b.go:235,249, 7,8]":                 {"b.go:235,249", "7", "8"},
		"[[Other note]]":                      {"[[Other note]]"},
		"[ # why\n  a, # first\n  b # end\n]": {"a", "b"},
		"\n- a\n- b # c":                      {"a", "b"},
		"#todo\n  - a\n    b\n\n  - c":        {"a b", "c"},
		"|\n  a\n  b":                         {"a", "b"},
	} {
		if field, _ := mustParse(t, fenced("key: "+typed)).Get("key"); !slices.Equal(field.List(), want) {
			t.Errorf("%q reads as %q, want %q", typed, field.List(), want)
		}
	}
}

func TestShapes(t *testing.T) {
	block := mustParse(t, fenced("metadata:\n  type: feedback # a\nlist: [a]\nmap: {a: b}\nslot: {{x}}\nstatus: a\nSTATUS: b"))
	if got := block.Fields[0].Nested("type"); got != "feedback" {
		t.Errorf("metadata.type is %q", got)
	}
	for i, want := range []bool{false, false, false, true, true} {
		if field := block.Fields[i]; field.IsScalar() != want {
			t.Errorf("%s: IsScalar is not %v", field.Key, want)
		}
	}
	if second, ok := block.Repeated("status"); !ok || second.Text() != "b" {
		t.Errorf("the second status is %q, %v", second.Text(), ok)
	}
	if _, ok := block.Repeated("list"); ok {
		t.Error("list is not repeated")
	}
}

func TestRefusals(t *testing.T) {
	const ambiguous = " of the front matter means one thing as YAML and another line by line"
	for _, tt := range []struct{ name, text, want string }{
		{"unclosed", "\n---\nid: a\n", "opens on line 2 has no closing ---"},
		{"closed by a rule", "---\nid: a\n\nProse.\n\n---\n", "line 4 of the front matter is not `key: value`"},
		{"one enormous line", fenced("id: " + strings.Repeat("a", 2<<20)), "limit of 64 KiB"},
		{"a byte too many", fenced("id: " + strings.Repeat("a", MaxSize-4)), "limit of 64 KiB"},
		{"brackets", fenced("a: " + strings.Repeat("[", 33)), "line 2 of the front matter is nested deeper than the limit of 32"},
		{"anchored brackets", fenced("a: &b " + strings.Repeat("[", 40) + strings.Repeat("]", 40)), "limit of 32"},
		{"dashes", fenced("a:\n" + strings.Repeat("- ", 33) + "b"), "limit of 32"},
		{"indentation", fenced(staircase(33)), "limit of 32"},
		{"an alias", fenced("a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]"), "line 3: YAML aliases (*a) are not expanded"},
		{"a nested anchor", fenced("a:\n  - b: &c accepted\nstatus: *c"), "line 4: YAML aliases"},
		{"an anchor in a list", fenced("a: [&c accepted]\nstatus: *c"), "line 3: YAML aliases"},
		{"a key in a string", fenced("title: \"a\nstatus: stale\""), "line 3" + ambiguous},
		{"a key after a line separator", fenced("title: a\u2028status: accepted"), "line 2 of the front matter holds U+2028"},
		{"a key after a lone CR", fenced("title: a\rstatus: accepted"), "line 2 of the front matter holds U+000D"},
		{"a key like an item", fenced("a:\n-b: c"), "line 3" + ambiguous},
		{"a key with a colon", fenced("status:: a"), "line 2" + ambiguous},
		{"an escaped key", fenced(`"st\x61tus": accepted`), "line 2" + ambiguous},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := Parse(outline.Split(tt.text)); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want %q", err, tt.want)
			}
		})
	}
}

func staircase(depth int) string {
	lines := make([]string, depth+1)
	for i := range lines {
		lines[i] = strings.Repeat(" ", i) + "a:"
	}
	return strings.Join(lines, "\n")
}

func TestWhatIsAtALimitOpens(t *testing.T) {
	for _, header := range []string{
		"id: " + strings.Repeat("a", MaxSize-5),
		"a: " + strings.Repeat("[", 32) + strings.Repeat("]", 32),
		staircase(32),
	} {
		if block := mustParse(t, fenced(header)); len(block.Fields) != 1 {
			t.Errorf("%.20q has %d keys", header, len(block.Fields))
		}
	}
}
