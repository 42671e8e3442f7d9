package lesson

import (
	"cmp"
	"slices"
	"strings"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/termtext"
)

// block is the smallest piece that an excerpt takes or leaves.
type block struct {
	lineRange
	kind    blockKind
	text    string // as delivered
	parts   []markdown.Block
	tokens  int
	role    role
	section *section

	label    *block // a line above it that does the work of a heading, such as "**What did not work**"
	intro    *block // the paragraph that announces it, and that it makes no sense without
	follower *block // the first block that it announces
	fix      *block // if it states a problem, the block that says what to do about it
	worth    float64
	terms    topic.Terms // empty until they are needed
	chosen   bool
}

type blockKind uint8

const (
	paragraph blockKind = iota
	item                // of a list, with all that is nested in it
	quote
	tableHead
	tableRow
	code
)

// blocksOf gathers Markdown that holds no heading into blocks.
func blocksOf(parts []markdown.Block, s *section) (blocks []*block) {
	for len(parts) > 0 {
		n := max(shortList(parts, blocks), unitLength(parts))
		// Joined lines can put a value next to the name that makes it a secret.
		b := &block{lineRange: lineRange{parts[0].First, parts[n-1].End}, kind: kindOf(parts[0]), section: s, text: termtext.Block(markdown.Write(parts[:n]))}
		if b.parts, parts = parts[:n], parts[n:]; b.isEmpty() {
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

// unitLength counts the parts of the paragraph, list item, quote, code or row that comes first.
func unitLength(parts []markdown.Block) int {
	n := 1
	for n < len(parts) && parts[n].Continues && (parts[n].Depth > 0 || !parts[n].IsRow()) {
		n++
	}
	return n
}

// shortList counts the parts of a list that opens here, if it is short enough to stay in one piece.
func shortList(parts []markdown.Block, above []*block) (n int) {
	if len(above) > 0 && above[len(above)-1].kind == item {
		return 0
	}
	for tokens := 0; n < len(parts) && kindOf(parts[n]) == item; n++ {
		if tokens += estimate(parts[n].Text, item); tokens > maxShortList {
			return 0
		}
	}
	return n
}

func kindOf(first markdown.Block) blockKind {
	switch {
	case first.Quoted:
		return quote
	case first.Depth > 0:
		return item
	case first.Kind == markdown.Code:
		return code
	case first.Kind == markdown.TableHead:
		return tableHead
	case first.Kind == markdown.TableRow:
		return tableRow
	}
	return paragraph
}

// isEmpty reports whether the block says nothing: a rule, a template's placeholder or a byline.
func (b *block) isEmpty() bool {
	return b.kind != code && (strings.Trim(b.text, "-*_+> \t\n") == "" || note.Unfilled(b.text) && note.Unfilled(b.parts[0].Text) ||
		b.section.level == maxLevel && isByline(b.text))
}

// follow links a block to those above it that give it its sense, and whose role it then shares.
func (b *block) follow(previous *block) {
	hasOwnRole := b.role != b.section.role
	switch {
	case b.isHeading() || hasOwnRole && b.kind == paragraph:
	case previous.isHeading():
		b.label = previous
	default:
		b.label = previous.label
	}
	switch {
	case b.kind == previous.kind && (b.kind == item || b.kind == tableRow):
		b.intro = previous.intro
	case b.kind == tableRow, previous.announces() && !b.isHeading():
		b.intro, previous.follower = previous, b
	case b.kind == code && previous.kind != code, b.kind != paragraph && previous.kind == paragraph && previous.tokens <= shortIntro:
		b.intro = previous // it may say that what follows is wrong
	case previous.role != b.section.role && (previous.role == action || previous.role == discarded) && !hasOwnRole && !b.opensInBold() && previous.intros() < maxIntros:
		b.intro = previous // what "Fix:" opens may run on for a paragraph or two
	}
	if above := cmp.Or(b.intro, b.label); above != nil && !hasOwnRole {
		b.role = above.role
	}
}

const (
	maxIntros    = 2   // in a chain of paragraphs that each lead up to the next
	shortIntro   = 25  // tokens
	maxShortList = 160 // tokens
)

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
	return b.kind == paragraph && (strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") || isLabelSized(text) && !strings.HasSuffix(text, "."))
}

// isHeading reports whether the block is a few words that head all that follows: in bold, or naming a role.
func (b *block) isHeading() bool {
	return b.announces() && isLabelSized(b.text) && (b.opensInBold() || namedRole(b.text) != unknown)
}

// saysNothingAlone reports whether a block only leads up to others, as "Example:" and a table's head do.
func (b *block) saysNothingAlone() bool {
	return b.kind == tableHead && b.follower != nil || b.follower != nil && isLabelSized(b.text)
}

// context returns the block, after those above it that it must not go without.
func (b *block) context() []*block {
	blocks := []*block{b}
	for above := b.intro; above != nil && len(blocks) <= maxIntros; above = above.intro {
		blocks = append(blocks, above)
	}
	if b.label != nil && !slices.Contains(blocks, b.label) {
		blocks = append(blocks, b.label)
	}
	return blocks
}
