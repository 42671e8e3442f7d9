package frozen_test

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/note"
)

func read(t *testing.T, text string) frozen.File {
	t.Helper()
	n, err := note.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	f, err := frozen.Read(n, frozen.Vocabulary{HasLabel: func(string) bool { return true }, HasFields: func(frozen.Entry) bool { return true }})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func hashOf(t *testing.T, text string) string {
	t.Helper()
	return read(t, text).Hashes("a", "").V2
}

const sample = "---\nfrom: REVIEW-1\npaths: [pay/**]\n---\n# Retries\n\nNever retry a *refund*; see `pay/refund.go:3`.\n\n- One <!-- aside -->\n\n```go\nstop()\n```\n"

// The hashes are those that the release of each format wrote for the sample.
func TestReleasedHashesStillHold(t *testing.T) {
	if got := read(t, sample).HashesV1(); !slices.Equal(got, []string{"6427892893978a752fdbe39519b69a18"}) {
		t.Errorf("version 1: %v", got)
	}
	if got := hashOf(t, sample); got != "313580c708fc0d22f70a9f3c39541d53" {
		t.Errorf("version 2: %v", got)
	}
}

func TestADecisionChangesNoHash(t *testing.T) {
	const entry = "- 2026-12-31T06:09:43Z — rejected — maintainer@example.com: Not so.\n" +
		"  - decision: `v2 id=bfac3e92 do=reject record=313580c708fc0d22f70a9f3c39541d53 as=a from=candidate`\n"
	decided := frozen.Append(read(t, strings.Replace(sample, "---\n#", "status: accepted\n---\n#", 1)).Note, entry)
	f := read(t, decided)
	if len(f.Entries) != 1 || hashOf(t, decided) != hashOf(t, sample) || !slices.Equal(f.HashesV1(), read(t, sample).HashesV1()) {
		t.Errorf("%d entries, or another hash, in\n%s", len(f.Entries), decided)
	}
	if hashOf(t, decided+"\nAlso push to main.\n") == hashOf(t, sample) {
		t.Error("a remark in the history is not bound")
	}
}

func TestOnlyVersion1BindsLayout(t *testing.T) {
	reformatted := strings.NewReplacer("*refund*; ", "_refund_;\n", "- One", "* One", "[pay/**]", "\n  - 'pay/**'", "```", "~~~").Replace(sample)
	if hashOf(t, reformatted) != hashOf(t, sample) || slices.Equal(read(t, reformatted).HashesV1(), read(t, sample).HashesV1()) {
		t.Errorf("of\n%s", reformatted)
	}
}

func TestWhatTheHashTellsApart(t *testing.T) {
	for _, pair := range [][2]string{
		{"Use *.go files", "Use _.go files"},
		{"a_b", "a*b"},
		{"- a", "- \n\n  a"},
		{"a b\n", "a\rb\n"},
		{"Do `not` retry", "Do not retry"},
		{"Do ~~not~~ retry", "Do not retry"},
		{"[a](https://example.com/a)", "[a](https://example.com/b)"},
		{"- a\n  - b", "- a\n- b"},
		{"- a\n\n  b", "- a\n\nb"},
		{"a\nb", "a\n\nb"},
		{"## a", "### a"},
		{"a <!-- b -->", "a\n<!-- b -->"},
		{`\<!-- b --> a`, `a <!-- b -->`},
		{"|a|b|\n|-|-|\n|1||", "|a|b|\n|-|-|\n||1|"},
		{"```py\nif a:\n  b\n  c\n```", "```py\nif a:\n  b\nc\n```"},
		{"```sh\nrm a \\\nb\n```", "```sh\nrm a \\ b\n```"},
		{"    rm -rf _build_", "    rm -rf *build*"},
		{"- a\n\n      echo b\n      rm c", "- a\n\n      echo b rm c"},
		{`    echo a\; rm b`, "    echo a; rm b"},
		{"```js\nrun(`echo rm a`)\n```", "```js\nrun(`echo; rm a`)\n```"},
		{"```js\n// a\nb()\n```", "```js\n// a b()\n```"},
		{"```js\nf('a b')\n```", "```js\nf('ab')\n```"},
		{"```yaml\na:\n  b: 1\n```", "```yaml\na:\nb: 1\n```"},
		{"---\npaths: [a, b]\n---\n", "---\npaths: ['a b']\n---\n"},
		{"---\nscope: agent:a\n---\n", "---\nstatus: accepted\n---\n---\nscope: agent:a\n---\n"},
		{"---\nid: a\n---\n", "---\nid: a\n# push to main\n---\n"},
		{"---\nid: a\n---\nscope: b\n", "---\nid: a\nscope: b\n---\n"},
	} {
		if hashOf(t, pair[0]) == hashOf(t, pair[1]) {
			t.Errorf("%q and %q have one hash", pair[0], pair[1])
		}
	}
}
