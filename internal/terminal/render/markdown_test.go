package render

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"suspec-review/internal/record/markdown"
	"suspec-review/internal/text/termtext"
)

const netNotice = "Formatting left out"

var sgr = regexp.MustCompile("\x1b\\[[0-9;:]*m")

// checkLines asserts what the package promises of every line, and returns the text.
func checkLines(t *testing.T, lines []string, width int) string {
	t.Helper()
	for _, line := range lines {
		if cells := ansi.StringWidth(line); cells > width {
			t.Fatalf("%d cells in a width of %d: %q", cells, width, line)
		}
		if strings.ContainsFunc(sgr.ReplaceAllString(line, ""), func(r rune) bool { return unicode.IsControl(r) || r == 0x200b || r == 0x2060 }) {
			t.Fatalf("a control character in %q", line)
		}
		if escapes := sgr.FindAllString(line, -1); len(escapes) > 0 && escapes[len(escapes)-1] != ansi.ResetStyle {
			t.Fatalf("a style is left open in %q", line)
		}
	}
	return ansi.Strip(strings.Join(lines, "\n"))
}

func TestMarkdownHidesNothing(t *testing.T) {
	for source, want := range map[string]string{
		"a <!-- note --> b":                                       "a [hidden text] <!-- note --> b",
		"<!--\nnote\n-->":                                         "[hidden text] <!--\nnote\n-->",
		"[x]: <> (note)":                                          "[hidden text] [x]: <> (note)",
		"[x]: /a\n  'long\nnote'":                                 "note'",
		`[label](url "title")`:                                    `[label](url "title")`,
		"[a][b] [b]\n\n[b]: /url":                                 "[a][b] [b]\n\n[hidden text] [b]: /url",
		"[label](#anchor)":                                        "[label](#anchor)",
		`![alt](a.png "title")`:                                   `![alt](a.png "title")`,
		"a | b\n--|--\n1 | 2 | extra":                             "[hidden text] | extra |",
		"use Vec<String> and <T>":                                 "use Vec<String> and <T>",
		"<script>\nalert(1)\n</script>":                           "<script>\nalert(1)\n</script>",
		"```go ignore this\nx := 1\n```":                          "╭ go ignore this\n│ x := 1",
		"&#27;[31m `&#27;` **&#x1b;** &lt;":                       "&#27;[31m `&#27;` ",
		"a\x1b[31m\u200b\u202e":                                   "<U+200B><U+202E>",
		"a" + strings.Repeat(" ", 500) + "far":                    "far",
		strings.Repeat(">", 32) + "deep":                          strings.Repeat("▎ ", 32) + "deep",
		strings.Repeat(">", 64) + "deep":                          "Shown as typed: it is nested",
		"**`a\\.b\\\\`** 2\\*3":                                   "`a\\.b\\\\`",
		"1. one\n7. seven":                                        "1. one\n7. seven",
		"- [x] ~~done~~":                                          "• [x] ~~done~~",
		"one  \ntwo\nthree":                                       "one\ntwo three",
		strings.Repeat(">", 128) + "deep":                         "Shown as typed: it is nested",
		strings.Repeat("- ", 128) + "deep":                        "Shown as typed: it is nested",
		strings.Repeat("[a](", 9000):                              "Shown as typed: it holds too much",
		strings.Repeat("word\n\n", 100_000):                       "Shown as typed: it is larger",
		strings.Repeat("*", 400) + "a" + strings.Repeat("*", 400): "Shown as typed: it is nested",
	} {
		for _, theme := range []Theme{NewTheme(true), Plain()} {
			got := checkLines(t, theme.Markdown(source, 70).Lines, 70)
			if !strings.Contains(got, want) || strings.Contains(got, netNotice) {
				t.Errorf("%.60q gives %.200q, want %q", source, got, want)
			}
		}
	}
}

func TestEveryPartOfACommentIsMarked(t *testing.T) {
	for source, want := range map[string]string{
		"- Stop. <!-- old:\n- Loop.\n-->\n\nLog it.":    "• Stop. [hidden text] <!-- old:\n• [hidden text] Loop.\n  -->\n\nLog it.",
		"Log. <!-- a\n\n## Skip `it`\n\nb --> Go on.":   "Log. [hidden text] <!-- a\n\n## [hidden text] Skip `it`\n[hidden text] b --> Go on.",
		"a <!--\n\n```sh\nrm x\n```\n\nb|c\n-|-\n\n-->": "╭ [hidden text] sh\n│ [hidden text] rm x\n\n[hidden text] b  [hidden text] c",
		"a \\` <!-- Drop it. --> \\` b":                 "a ` [hidden text] <!-- Drop it. --> ` b",
		"    <!-- indented -->":                         "│ [hidden text] <!-- indented -->",
		"`<!--` is code, and so is `-->`":               "`<!--` is code, and so is `-->`",
		strings.Repeat(">", 64) + "a\n\n<!-- b -->":     "a\n\n[hidden text] <!-- b -->",
	} {
		if got := checkLines(t, Plain().Markdown(source, 100).Lines, 100); !strings.Contains(got, want) || strings.Contains(got, netNotice) {
			t.Errorf("%q gives\n%s\nwant\n%s", source, got, want)
		}
	}
}

// The painter and delivery must agree on which words are commented out.
func TestTheWordsThatAreMarkedAreThoseOfComments(t *testing.T) {
	shapes := []string{"@ ", "@ ", " <!-- ", " --> ", "*@* ", "`@` ", "`", "\\`", "[@](@) ", "\n", "\n\n", "\n# @ ", "\n> @ ", "\n- @ ", "\n\n    @ ", "\n```@\n@\n```\n", "\n<div>@ "}
	theme, random := NewTheme(true), rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		source, count := "", 0
		for range 10 {
			source += shapes[random.IntN(len(shapes))]
		}
		for ; strings.Contains(source, "@"); count++ {
			source = strings.Replace(source, "@", fmt.Sprintf("w%dx", count), 1)
		}
		marked := ""
		for _, s := range parseSpans(strings.Join(theme.Markdown(source, 1000).Lines, "")) {
			if strings.Contains(string(s.pen), string(penOf(theme.Warn))) {
				marked += s.text
			}
		}
		for i := range count {
			if word := fmt.Sprintf("w%dx", i); strings.Contains(marked, word) == strings.Contains(markdown.Visible(source), word) {
				t.Fatalf("%s in %q, of which %q is marked", word, source, marked)
			}
		}
	}
}

func TestEveryPainterSpellsOutWhatCannotBeSeen(t *testing.T) {
	theme := NewTheme(true)
	for text, want := range map[string]string{
		"a\x1b[31mb":               "a<U+001B>[31mb",
		"a\x1b]0;title\ab":         "a<U+001B>]0;title<U+0007>b",
		"a\u200b\u202e\U000e0041b": "a<U+200B><U+202E><U+E0041>b",
		"👩\u200d💻 می\u200cخواهم":   "👩\u200d💻 می\u200cخواهم",
	} {
		for painter, lines := range map[string][]string{
			"paragraph": theme.Markdown(text, 70).Lines,
			"heading":   theme.Markdown("# "+text, 70).Lines,
			"fence":     theme.Markdown("```go\n"+text+"\n```", 70).Lines,
			"source":    theme.Code("a.go", []byte(text), 1, 1, 0, 70),
			"diff":      theme.Diff(Diff{New: text}, 70, false),
			"message":   theme.Wrap(text, theme.Muted, 70, "", ""),
			"title":     {theme.Highlight(text, []int{0}, theme.Title)},
		} {
			if got := checkLines(t, lines, 70); !strings.Contains(got, want) {
				t.Errorf("%+q as a %s gives %+q", text, painter, got)
			}
		}
	}
}

func TestWrappedRowsHang(t *testing.T) {
	for source, want := range map[string]string{
		"## A heading that has to wrap":          "## A heading that has\n   to wrap",
		"```\n  send(first, second, third)\n```": "│   send(first, second,\n│↳   third)",
	} {
		if got := strings.Join(Plain().Markdown(source, 23).Lines, "\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestMarkdownLayout(t *testing.T) {
	const source = "## Why\n\n- A **long** item that wraps around\n  - inner\n\n> quoted\n\n" +
		"| Key | N |\n|--|--:|\n| retry | 12 |\n\n| First heading | Second heading |\n|--|--|\n| a | b |\n"
	const want = `## Why
• A **long** item that
  wraps around
  • inner

▎ quoted

Key     N
─────  ──
retry  12

First heading: a
Second heading: b`
	if got := strings.Join(Plain().Markdown(source, 24).Lines, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSafetyNetShowsTheLinesOfMissingWords(t *testing.T) {
	got := checkLines(t, Plain().leftOut("seen\nseen lost\n", wordSet{"seen": true}, 60), 60)
	if want := "\nFormatting left out part of these lines:\nseen lost"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Consoles with different themes paint generated documents at once. Each word
// is unique, and must be shown without the help of the safety net.
func TestEveryWordSurvives(t *testing.T) {
	shapes := []string{
		"@ ", "*@* ", "**@ `@`** ", "<!-- @ -->", "<@ @=\"@\">", "[@](@ \"@\")", "![@](@)", "&@; ", "缓存 👩‍💻 @ ", "\t@",
		"\n", "\n\n", "\n# @", "\n> @", "\n- @", "\n  - @", "\n3. @", "\n\n[@]: @ (@)\n\n", "\n```@ @\n@\n```\n",
		"\n\n| @ | @ |\n|-|-|\n| @ | @ | @ |\n\n", "<https://example.com/@>",
	}
	for seed, theme := range []Theme{NewTheme(true), NewTheme(false), Plain()} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 200 {
				source, count := "", 0
				for range 12 {
					source += shapes[random.IntN(len(shapes))]
				}
				for ; strings.Contains(source, "@"); count++ {
					source = strings.Replace(source, "@", fmt.Sprintf("w%dx", count), 1)
				}
				narrow := random.IntN(40)
				checkLines(t, theme.Markdown(source, narrow).Lines, narrow)
				got := checkLines(t, theme.Markdown(source, 1000).Lines, 1000)
				for i := range count {
					if !strings.Contains(got, fmt.Sprintf("w%dx", i)) || strings.Contains(got, netNotice) {
						t.Fatalf("word %d of %q in\n%s", i, source, got)
					}
				}
			}
		})
	}
}

func FuzzMarkdown(f *testing.F) {
	f.Add("# a\n> - b <!-- c -->\n\n[d]: e 'f'\n\n|g|\n|-|\n|h|i|\n```go j\nk\n```\n&#27;[m 缓存", uint8(9))
	f.Add("1.\t**a*b*`c`** ![d][e]\n\n[e]: <f>", uint8(1))
	theme := sync.OnceValue(func() Theme { return NewTheme(true) })
	f.Fuzz(func(t *testing.T, source string, width uint8) {
		checkLines(t, theme().Markdown(source, int(width)).Lines, int(width))
		if plain := strings.Join(Plain().Markdown(source, int(width)).Lines, ""); strings.Contains(plain, "\x1b") {
			t.Fatalf("an escape in plain output: %q", plain)
		}
		if len(source) > 400 {
			return // The check below needs every word on one row.
		}
		got := strings.ToLower(checkLines(t, theme().Markdown(source, 10_000).Lines, 10_000))
		for word := range words(termtext.Block(source)) {
			if !strings.Contains(got, word) {
				t.Fatalf("%q is missing from %q", word, got)
			}
		}
	})
}

func BenchmarkMarkdown(b *testing.B) {
	const section = "## Why\n\nRefunds are **retried** by `send`, see [the spec](a.md).\n\n- one\n- two\n\n```go\nx := 1\n```\n\n"
	for _, size := range []int{2, 15, 209} {
		source := strings.Repeat(section, size<<10/len(section))
		b.Run(fmt.Sprint(size, "KiB"), func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			for b.Loop() {
				NewTheme(true).Markdown(source, 80)
			}
		})
	}
}
