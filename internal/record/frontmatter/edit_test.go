package frontmatter

import (
	"testing"

	"suspec-review/internal/record/frozen/outline"
)

func edited(t *testing.T, text string, change func(*Editor)) string {
	t.Helper()
	editor := Edit(text, outline.Split(text), mustParse(t, text))
	change(editor)
	return editor.String()
}

func TestAnEditKeepsTheFileAsItIs(t *testing.T) {
	for _, tt := range []struct{ name, before, after string }{
		{
			"quoting, spacing and order",
			"---\nz:   'a'\n\n# why\nstatus: candidate\ntitle: A: b\n---\nstatus: x\n---\n",
			"---\nz:   'a'\n\n# why\nstatus: stale\ntitle: A: b\n---\nstatus: x\n---\n",
		},
		{"BOM and CRLF", "\ufeff---\r\nid: a\r\n---\r\nb", "\ufeff---\r\nid: a\r\nstatus: stale\r\n---\r\nb"},
		{"mixed line ends", "---\nstatus: a\r\n---\n", "---\nstatus: stale\r\n---\n"},
		{"a comment above", "<!-- a -->\n\n---\n# b\n---", "<!-- a -->\n\n---\n# b\nstatus: stale\n---"},
		{"no header", "\ufeff# A\r\nb", "\ufeff---\r\nstatus: stale\r\n---\r\n\r\n# A\r\nb"},
		{"an empty file", "", "---\nstatus: stale\n---\n"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := edited(t, tt.before, func(e *Editor) { e.Set("status", "stale") }); got != tt.after {
				t.Errorf("got %q, want %q", got, tt.after)
			}
			if got := edited(t, tt.before, func(e *Editor) { e.Remove("absent") }); got != tt.before {
				t.Errorf("an edit that changes nothing gave %q", got)
			}
		})
	}
}

func TestEdits(t *testing.T) {
	set := func(value string) func(*Editor) { return func(e *Editor) { e.Set("key", value) } }
	list := func(values ...string) func(*Editor) { return func(e *Editor) { e.SetList("key", values) } }
	remove := func(e *Editor) { e.Remove("key") }
	for _, tt := range []struct {
		before string
		change func(*Editor)
		after  string
	}{
		{"Key: a  # one of two", set("b"), "Key: b  # one of two"},
		{"key: a #todo", set("b"), `key: "b" #todo`},
		{"key: a #todo", set("a"), "key: a #todo"},
		{"key: 'a'", set("a"), "key: 'a'"},
		{"key: PR #44", set("PR"), "key: PR"},
		{`key: "Fixed #44"`, set("Fixed"), "key: Fixed"},
		{"key: >\n  a\n  # b\n# c", set("d"), "key: d\n# c"},
		{"key:\n  \u00a0", set("a"), "key: a"},
		{"m:\n  key: a", set("b"), "m:\n  key: a\nkey: b"},
		{"key: [a]", list("a"), "key: [a]"},
		{"key: [a] # why", list("a", "**/*.go"), "key: # why\n  - a\n  - \"**/*.go\""},
		{"key:\n# - no\n- 'a' # why", list("a", "b"), "key:\n# - no\n- 'a' # why\n- b"},
		{"key:\n    # why\n    - a", list("b"), "key:\n    # why\n    - b"},
		{"key:\n  a: b", list("a: b", "c"), "key:\n  - \"a: b\"\n  - c"},
		{"key:\n  - a\nid: b", remove, "id: b"},
		{"key: a # why", remove, "key: # why"},
	} {
		if got := edited(t, fenced(tt.before), tt.change); got != fenced(tt.after) {
			t.Errorf("%q became %q, want %q", tt.before, got, fenced(tt.after))
		}
	}
}

func TestQuote(t *testing.T) {
	for value, want := range map[string]string{
		"Read the loop.":         "Read the loop.",
		"maintainer@example.com": "maintainer@example.com",
		"2026-03-04T10:12:07Z":   "2026-03-04T10:12:07Z",
		"Why: because":           `"Why: because"`,
		"See #44":                `"See #44"`,
		`"a" and 'b'`:            `'"a" and ''b'''`,
		`"a"\b`:                  `"\"a\"\\b"`,
		"a\nstatus: accepted":    `"a\nstatus: accepted"`,
		"a\u2028b":               `"a\u2028b"`,
		"---":                    `"---"`,
		"null":                   `"null"`,
		"No":                     `"No"`,
		"1e3":                    `"1e3"`,
		"caf\xe9":                "\"caf\ufffd\"",
	} {
		if got := Quote(value); got != want {
			t.Errorf("Quote(%q) = %s, want %s", value, got, want)
		}
	}
}
