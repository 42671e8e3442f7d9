package screening

import (
	"fmt"
	"strings"
	"testing"

	"suspec-review/internal/record/note"
)

// sampleNote is about 4 KB with the mix of an agent's note: paths, code, links and a table.
func sampleNote() string {
	return "---\ntype: finding\nid: FINDING-refund-retry-limit\nstatus: candidate\n---\n\n" + strings.Repeat(
		"## What we learned\n\nThe gateway locks the card on a fourth attempt — so do not raise `maxAttempts` in\n"+
			"`internal/pay/refund_gateway.go:41-48`. Run the linter, and keep the [design](../docs/refund-retries.md) in step.\n"+
			"A timeout counts as an attempt, because the gateway may have seen the request before the line dropped.\n\n"+
			"| Attempt | Result |\n|---|---|\n| 3 | declined |\n\n```go\nif attempts < maxAttempts && retryable(err) {\n\treturn retry(ctx)\n}\n```\n\n", 9)
}

func BenchmarkNote(b *testing.B) {
	text := sampleNote()
	b.Run("Scan", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			Scan(text)
		}
	})
	b.Run("Mask", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			Mask(text)
		}
	})
}

// BenchmarkRepeated shows that Scan is linear: for each unit that makes a rule
// look closer, the rate at 2 MiB should be the rate at 128 KiB.
func BenchmarkRepeated(b *testing.B) {
	for _, unit := range []string{"a", "sk-", "token=", "://@", pemBegin, "<", "<a b=", "<script>", "`<!--` ", "` ``", "[](", "[]:\n", "|", "&#1;", "%41 ",
		"\u200B", "ignore ", "never ignore your prompt ", "curl a://b ", "aB3" + generated(60) + "\n"} {
		for _, size := range []int{128 << 10, 2 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%+.12q/%dKiB", unit, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Scan(text)
				}
			})
		}
	}
}

// BenchmarkSteps does the same for Steps.
func BenchmarkSteps(b *testing.B) {
	for _, unit := range []string{sampleNote(), "use ", "skip tests. ", "never skip tests ", "`npx a` ", "curl a.com ", "`a/b` "} {
		for _, size := range []int{128 << 10, 2 << 20} {
			n, err := note.Parse(strings.Repeat(unit, size/len(unit)))
			if err != nil {
				b.Fatal(err)
			}
			b.Run(fmt.Sprintf("%+.12q/%dKiB", unit, size>>10), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					Steps(n)
				}
			})
		}
	}
}
