package lesson

import (
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

// Opening is the name of the text before a note's first section.
const Opening = "Opening"

const maxName = 60 // in runes

// tree is a note's body as nested sections of blocks.
type tree struct {
	root      *section   // has no text of its own
	all       []*section // in the note's order, without the root
	titleLine int        // of the heading that names the whole note, or -1
	note      *note.Note
}

type section struct {
	lineRange // from its heading to the end of its last subsection

	name          string
	fullName      string // with its number, and not clipped
	heading       string // as delivered; empty for the opening, unless it adds to the title
	headingTokens int
	level         int
	role          role
	parent        *section
	children      []*section
	blocks        []*block // those above its first subsection

	tickedIn bool
	omitted  bool // a reviewer ticked it out, or a section that it lies in
	forced   bool // it is delivered whole, whatever the budget
	skipped  bool // it is not delivered unless it is ticked in
	isField  bool // a Suspec record's fields hold it
	replaced bool // it is a Suspec record's claim, and a reviewer wrote another
}

func (s *section) isOffered() bool { return !s.omitted && !s.skipped }

func parse(n *note.Note, title string) *tree {
	parts := SafeBlocks(n)
	t := &tree{root: &section{}, titleLine: -1, note: n}
	open := t.add(t.root, &section{name: Opening, fullName: Opening, level: maxLevel})
	titled, start := hasTitle(parts), 0
	closeAt := func(end int) {
		blocks := blocksOf(parts[start:end], open)
		if open.role == bookkeeping && open.parent.role != bookkeeping && !isLog.MatchString(strings.ToLower(open.name)) && slices.ContainsFunc(blocks, (*block).saysSomething) {
			open.role = unknown // "References" may be about references
			blocks = blocksOf(parts[start:end], open)
		}
		open.blocks = append(open.blocks, blocks...)
		start = end + 1
	}
	for i, heading := range parts {
		if heading.Kind != markdown.Heading {
			continue
		}
		closeAt(i)
		text := termtext.Block(heading.Text)
		if i == 0 && titled {
			if open.start, t.titleLine = heading.First, heading.First; !Contains(title, strings.TrimPrefix(text, "Finding:")) {
				open.setHeading(text, 1)
			}
			continue
		}
		parent := open
		for parent.level >= heading.Level {
			parent = parent.parent
		}
		open = t.add(parent, &section{lineRange: lineRange{heading.First, heading.End}, name: sectionName(text), fullName: withoutMarkup(text), level: heading.Level, role: roleOf(text, parent.role)})
		open.setHeading(text, open.level)
	}
	closeAt(len(parts))
	t.measure(titled)
	return t
}

// maxLevel is the level of the opening, so that no section lies inside it.
const maxLevel = 6

func (t *tree) add(parent, s *section) *section {
	s.parent, parent.children, t.all = parent, append(parent.children, s), append(t.all, s)
	return s
}

func (s *section) setHeading(text string, level int) {
	s.heading, s.headingTokens = strings.Repeat("#", level)+" "+text, estimate(text, paragraph)
}

// measure sets each section's range, now that its blocks are known.
func (t *tree) measure(titled bool) {
	if opening := t.all[0]; len(opening.blocks) > 0 && !titled {
		opening.start = opening.blocks[0].start
	}
	for _, s := range slices.Backward(t.all) {
		if len(s.blocks) > 0 {
			s.end = max(s.end, s.blocks[len(s.blocks)-1].end)
		}
		s.parent.end = max(s.parent.end, s.end)
	}
}

// SafeBlocks returns a note's blocks, safe to print. They are masked as they are read, so that
// wrapping hides and shows nothing, and all together, since a private key can span several.
func SafeBlocks(n *note.Note) []markdown.Block {
	blocks := note.Blocks(n)
	var text strings.Builder
	for _, b := range blocks {
		text.WriteString(b.Text)
		text.WriteByte('\n')
	}
	safe := termtext.Block(text.String())
	if safe == text.String() {
		return blocks
	}
	blocks = slices.Clone(blocks)
	lines := strings.Split(safe, "\n")
	for i := range blocks {
		b := &blocks[i]
		count := 1 + strings.Count(b.Text, "\n")
		if text := strings.Join(lines[:count], "\n"); text != b.Text {
			if b.Text = text; b.Spans != nil {
				b.Spans = markdown.Inline(text).Spans
			}
		}
		lines = lines[count:]
	}
	return blocks
}

// hasTitle reports whether the first block is a heading that names the whole note.
func hasTitle(blocks []markdown.Block) bool {
	isTop := func(b markdown.Block) bool { return b.Level == 1 }
	return len(blocks) > 0 && isTop(blocks[0]) && !slices.ContainsFunc(blocks[1:], isTop)
}

// sectionName is a heading without its markup and numbering, so that it can be typed.
func sectionName(heading string) string {
	name := withoutMarkup(heading)
	if number, rest, _ := strings.Cut(name, " "); rest != "" && strings.Trim(number, "0123456789.)") == "" {
		name = rest
	}
	if name = strings.Trim(name, "_: "); key(name) == "" {
		return "Untitled"
	}
	return phrase.Clip(name, maxName)
}

func withoutMarkup(heading string) string {
	return strings.Join(strings.Fields(strings.NewReplacer("*", "", "`", "", `\`, "").Replace(heading)), " ")
}

func (t *tree) blocksWhere(keep func(*block) bool) (blocks []*block) {
	for _, s := range t.all {
		for _, b := range s.blocks {
			if keep(b) {
				blocks = append(blocks, b)
			}
		}
	}
	return blocks
}

// allBlocks returns the blocks of the section and of its subsections.
func (s *section) allBlocks() []*block {
	blocks := slices.Clone(s.blocks)
	for _, child := range s.children {
		blocks = append(blocks, child.allBlocks()...)
	}
	return blocks
}

// sections describes each section that has text.
func (t *tree) sections() (list []Section) {
	known := t.identities()
	for i, s := range t.all {
		if blocks := s.allBlocks(); len(blocks) > 0 {
			described := Section{Name: known[i].label, ID: known[i].id, identity: known[i], First: s.start + 1, Last: s.end, Tokens: s.headingTokens, State: s.state(blocks)}
			for _, b := range blocks {
				described.Tokens += b.tokens
			}
			for above := s.parent; above != t.root; above = above.parent {
				described.Depth++
			}
			list = append(list, described)
		}
	}
	return list
}

func (s *section) state(blocks []*block) State {
	some := slices.ContainsFunc(blocks, func(b *block) bool { return b.chosen })
	switch {
	case s.omitted:
		return Omitted
	case some && slices.ContainsFunc(blocks, func(b *block) bool { return !b.chosen }):
		return Part
	case some:
		return Whole
	case slices.ContainsFunc(blocks, func(b *block) bool { return b.section.isOffered() }):
		return OnRequest
	}
	return Skipped
}
