package lesson

import (
	"strings"

	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/termtext"
)

// block is the smallest piece that an excerpt takes or leaves.
type block struct {
	lineRange
	kind    blockKind
	text    string // as delivered
	opening string // its first paragraph, without markers
	tokens  int
	role    role
	section *section

	intro    *block // the paragraph that announces it, and that it makes no sense without
	follower *block // the first block that it announces
	chosen   bool
}

type blockKind uint8

const (
	paragraph blockKind = iota
	item                // of a list, with all that is nested in it
	quote
	table
	code
)

// blocksOf gathers Markdown that holds no heading into blocks.
func blocksOf(parts []markdown.Block, s *section) (blocks []*block) {
	for len(parts) > 0 {
		n := 1
		for n < len(parts) && parts[n].Continues {
			n++
		}
		// Joined lines can put a value next to the name that makes it a secret.
		b := &block{lineRange: lineRange{parts[0].First, parts[n-1].End}, kind: kindOf(parts[0]), section: s, text: termtext.Block(markdown.Write(parts[:n]))}
		if b.opening, parts = parts[0].Text, parts[n:]; b.isEmpty() {
			continue
		}
		b.tokens, b.role = estimate(b.text, b.kind), b.labelRole()
		if len(blocks) > 0 {
			b.follow(blocks[len(blocks)-1])
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func kindOf(first markdown.Block) blockKind {
	switch {
	case first.Quoted:
		return quote
	case first.Depth > 0:
		return item
	case first.Kind == markdown.Code:
		return code
	case first.IsRow():
		return table
	}
	return paragraph
}

// isEmpty reports whether the block says nothing: a rule, a template's placeholder or a byline.
func (b *block) isEmpty() bool {
	return b.kind != code && (strings.Trim(b.text, "-*_+> \t\n") == "" || note.Unfilled(b.text) && note.Unfilled(b.opening) ||
		b.section.level == maxLevel && isByline(b.text))
}

// follow links a block to the paragraph that announces it, whose role it then shares.
func (b *block) follow(previous *block) {
	switch {
	case b.kind == item && previous.kind == item:
		b.intro = previous.intro
	case previous.announces():
		b.intro, previous.follower = previous, b
	case previous.role == action && b.section.role != action && b.role == b.section.role && !b.opensInBold() && previous.intros() < maxIntros:
		b.intro = previous // what "Fix:" opens may run on for a paragraph or two
	}
	if b.intro != nil && b.role == b.section.role {
		b.role = b.intro.role
	}
}

// intros counts the blocks that lead up to this one, as far as that matters.
func (b *block) intros() (n int) {
	for ; b.intro != nil && n < maxIntros; b = b.intro {
		n++
	}
	return n
}

// announces reports whether the block ends in a colon, or is a label such as "Solution".
func (b *block) announces() bool {
	text := strings.TrimRight(b.text, "*_ ")
	return b.kind == paragraph && (strings.HasSuffix(text, ":") || len(wordsOf(text)) <= maxLabel && !strings.HasSuffix(text, "."))
}
