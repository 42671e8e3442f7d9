package lesson

import (
	"regexp"
	"strings"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/termtext"
)

// block is the smallest piece that an excerpt takes or leaves.
type block struct {
	lineRange
	kind    blockKind
	text    string // as delivered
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

// splitBlocks cuts the lines from start to end, which hold no heading, into blocks.
func splitBlocks(lines []outline.Line, start, end int, s *section) (blocks []*block) {
	for i := start; i < end; {
		if lines[i].Kind == outline.Blank {
			i++
			continue
		}
		b := &block{kind: kindOf(lines[i]), section: s}
		b.lineRange = lineRange{i, i + blockLength(lines[i:end], b.kind)}
		b.text, i = b.render(lines[b.start:b.end]), b.end
		if b.isEmpty() {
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

func kindOf(line outline.Line) blockKind {
	switch text := strings.TrimSpace(line.Text); {
	case strings.HasPrefix(text, ">"):
		return quote
	case outline.IsItem(text):
		return item
	case line.Kind == outline.Code:
		return code
	case strings.HasPrefix(text, "|"):
		return table
	}
	return paragraph
}

// blockLength counts the lines of the block that opens lines.
func blockLength(lines []outline.Line, kind blockKind) int {
	if kind == code {
		return fenceLength(lines)
	}
	length := 1
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		nested := kind == item && indentOf(line.Text) >= indentOf(lines[0].Text)+2
		switch {
		case line.Kind == outline.Blank:
			continue
		case nested, line.Kind == lines[i-1].Kind && line.Kind != outline.Prose: // the rest of a fence or comment
		case i > length, interrupts(line, kind):
			return length
		}
		length = i + 1
	}
	return length
}

// interrupts reports whether a line starts a block even with no blank line above it.
func interrupts(line outline.Line, open blockKind) bool {
	kind := kindOf(line)
	if kind == item && open == paragraph {
		// As in Markdown, a wrapped sentence may go on with "2026. Then".
		text := strings.TrimSpace(line.Text)
		return text[0] < '0' || text[0] == '1' && text[1] < '0'
	}
	return kind == item || kind != paragraph && kind != open
}

func fenceLength(lines []outline.Line) int {
	opening := strings.TrimSpace(lines[0].Text)
	fence := opening[:len(opening)-len(strings.TrimLeft(opening, "`~"))]
	for i := 1; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i].Text)
		if lines[i].Kind != outline.Code {
			return i
		} else if strings.HasPrefix(text, fence) && strings.Trim(text, "`~") == "" {
			return i + 1
		}
	}
	return len(lines)
}

func indentOf(line string) int {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(indent) + 3*strings.Count(indent, "\t")
}

var (
	cellPadding = regexp.MustCompile(` {2,}\|`)
	cellRule    = regexp.MustCompile(`^[-|: ]+$`)
	longDash    = regexp.MustCompile(`-{4,}`)
)

// render joins a block's lines, less wrapping, comments and the padding of tables.
func (b *block) render(lines []outline.Line) string {
	var parts, prose []string
	flush := func() {
		if text := strings.TrimRight(Visible(strings.Join(prose, "\n")), " \t\n"); text != "" {
			parts = append(parts, text)
		}
		prose = nil
	}
	for _, line := range outline.Unwrap(lines) {
		switch {
		case line.Kind == outline.Joined:
		case line.Kind == outline.Code:
			flush()
			parts = append(parts, line.Text)
		case b.kind == table && cellRule.MatchString(line.Text):
			prose = append(prose, longDash.ReplaceAllString(line.Text, "---"))
		case b.kind == table:
			prose = append(prose, cellPadding.ReplaceAllString(line.Text, " |"))
		default:
			prose = append(prose, line.Text)
		}
	}
	flush()
	// Joined lines can put a value next to the name that makes it a secret.
	return termtext.Block(strings.TrimLeft(strings.Join(parts, "\n"), "\n"))
}

// isEmpty reports whether the block says nothing: a rule, a template's placeholder or a byline.
func (b *block) isEmpty() bool {
	return b.kind != code && (strings.Trim(b.text, "-*_+> \t\n") == "" || note.Unfilled(outline.Content(b.text)) ||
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
