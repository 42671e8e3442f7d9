package model_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"suspec-review/model"
)

// layout draws the choices that say nothing: one note, laid out twice, must have one hash.
type layout struct{ *rand.Rand }

func (l layout) pick(choices ...string) string { return choices[l.IntN(len(choices))] }

// words wraps text anywhere, and respells the marks *…* and <…> in it.
func (l layout) words(text, indent string) string {
	var b strings.Builder
	for i, word := range strings.Fields(text) {
		if i > 0 {
			b.WriteString(l.pick(" ", " ", "  ", "\n"+indent))
		}
		switch word[0] {
		case '*':
			word = strings.ReplaceAll(word, "*", l.pick("*", "_"))
		case '<':
			word = l.pick(word, strings.NewReplacer("<", "", ">", "").Replace(word))
		}
		b.WriteString(word)
	}
	return b.String()
}

// note lays out the same note for the same seed.
func (l layout) note(seed uint64) string {
	said := layout{rand.New(rand.NewPCG(seed, 0))}
	sentence := func() string {
		var words []string
		for range 3 + said.IntN(12) {
			words = append(words, said.pick("retry", "never", "the", "limit", "three", "`max_tries`", "`pay/r.go:3`", "*not*", "**always**", "<https://example.com/a>", "snake_case"))
		}
		return "Do " + strings.Join(words, " ") + "."
	}
	quote, indent := l.pick(`"`, "'"), l.pick("  ", "    ")
	keys := []string{
		"from: " + l.pick("TASK-1", quote+"TASK-1"+quote) + "\n",
		"scope: " + said.pick("common", "agent:builder") + "\n",
		"paths:" + l.pick(" ["+quote+"pay/**"+quote+", web]", "\n"+indent+"- "+quote+"pay/**"+quote+"\n"+indent+"- web") + "\n",
	}
	l.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	blocks := []string{"---\n" + strings.Join(keys, "") + "---", l.pick("# Retries", "Retries\n=======", "# Retries #")}
	for range 1 + said.IntN(8) {
		var block string
		switch said.IntN(7) {
		case 0:
			block = "## " + said.pick("Problem", "Solution", "Evidence")
		case 1:
			marker := l.pick("- ", "* ", "+   ")
			below := strings.Repeat(" ", len(marker))
			block = marker + l.words(sentence(), below) + l.pick("\n", "\n\n") + below + l.pick("1. ", "1) ") + l.words(sentence(), below+"   ")
		case 2:
			block = "> " + l.words(sentence(), "> ")
		case 3:
			block = l.pick("|a|b|\n|-|-|\n|1|`x`|", "| a | b   |\n| - | --- |\n| 1 | `x` |")
		case 4:
			fence := l.pick("```", "~~~~")
			block = fence + "py\nif tries > 3:\n" + l.pick("\t", indent) + "stop()\n" + fence
		default:
			block = l.words(sentence(), "")
		}
		blocks = append(blocks, block)
	}
	return strings.ReplaceAll(strings.Join(blocks, l.pick("\n\n", "\n\n\n"))+"\n", "\n", l.pick("\n", "\r\n"))
}

// told is what an agent is given of a note: its words, its scope and its paths.
func told(text string) string {
	doc := model.Read("a.md", "a.md", text)
	var words []string
	for _, part := range []string{doc.ID, doc.Title, doc.Claim, doc.Note.Body()} {
		words = append(words, strings.Join(strings.FieldsFunc(part, func(r rune) bool { return !unicode.IsLetter(r) }), " "))
	}
	return fmt.Sprintf("%q %q %q %q", words, doc.Scope, doc.Paths, doc.Excludes)
}

func hashOf(text string) string { return model.Read("a.md", "a.md", text).Hash }

func TestReformattingNeverChangesTheHash(t *testing.T) {
	for seed := range uint64(500) {
		l := layout{rand.New(rand.NewPCG(seed, 1))}
		if a, b := l.note(seed), l.note(seed); hashOf(a) != hashOf(b) || hashOf(a) == "" {
			t.Fatalf("seed %d:\n%s\ndiffers from\n%s", seed, a, b)
		}
	}
}

func TestOneHashTellsAnAgentTheSame(t *testing.T) {
	edits := []string{"", " ", "\n", "\n\n", "x", "not ", "#", "# ", "- ", "> ", "*", "_", "`", "```\n", "---\n", "<!--", "\\", "|", "'", `"`, ":", "<", "\t", "    ", "!"}
	unchanged := 0
	for seed := range uint64(6000) {
		l := layout{rand.New(rand.NewPCG(seed, 2))}
		a, b := l.note(seed), l.note(seed)
		at := l.IntN(len(b))
		if b = b[:at] + l.pick(edits...) + b[at+l.IntN(2):]; hashOf(a) != hashOf(b) {
			continue
		}
		if unchanged++; told(a) != told(b) {
			t.Fatalf("seed %d: one hash, but\n%s\nand\n%s\nfrom %q", seed, told(a), told(b), b)
		}
	}
	if unchanged < 300 || unchanged > 3000 {
		t.Errorf("%d edits of 6000 left the hash as it was", unchanged)
	}
}

// FuzzHash holds that line ends and a decision change no hash, and that an added word does.
func FuzzHash(f *testing.F) {
	for seed := range uint64(5) {
		f.Add(layout{rand.New(rand.NewPCG(seed, 3))}.note(seed))
	}
	f.Add("```yaml\na: >\n  b\nc: [1,]\n```\n```ts\nf('a\\'', ); // b\n```\n``a`` \\* <a@b> 語 語")
	f.Fuzz(func(t *testing.T, text string) {
		d := newDesk(t, "")
		d.text = text
		before := d.doc()
		if before.IsBroken() || before.Note.Closer != "" || len(before.History) > 0 || strings.Contains(strings.ReplaceAll(text, "\r\n", ""), "\r") {
			return
		}
		crlf := strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
		if other := hashOf(crlf); other != "" && other != hashOf(text) {
			t.Errorf("CRLF changes the hash of %q", text)
		}
		if hashOf(text+"\n\nword") == hashOf(text) {
			t.Errorf("a word does not change the hash of %q", text)
		}
		if d.try(model.Request{Verb: model.Note}) == nil && d.doc().Hash != before.Hash {
			t.Errorf("a note changes the hash of %q", text)
		}
	})
}
