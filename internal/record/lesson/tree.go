package lesson

import (
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

// Opening is the name of the text before a note's first section.
const Opening = "Opening"

const maxName = 60 // in runes

// tree is a note's body as nested sections of blocks.
type tree struct {
	root *section   // has no text of its own
	all  []*section // in the note's order, without the root
}

type section struct {
	lineRange // from its heading to the end of its last subsection

	name          string
	heading       string // as delivered; empty for the opening, unless it adds to the title
	headingTokens int
	level         int
	role          role
	parent        *section
	children      []*section
	blocks        []*block // those above its first subsection

	omitted  bool // a reviewer ticked it out
	forced   bool // it is delivered whole, whatever the budget
	skipped  bool // it is not delivered unless it is ticked in
	isField  bool // a Suspec record's fields hold it
	replaced bool // it is a Suspec record's claim, and a reviewer wrote another
}

func (s *section) isOffered() bool { return !s.omitted && !s.skipped }

func parse(n *note.Note, title string) *tree {
	lines := body(n)
	t := &tree{root: &section{}}
	open := t.add(t.root, &section{name: Opening, level: maxLevel})
	titleLine, start := titleLine(lines), 0
	closeAt := func(end int) {
		blocks := splitBlocks(lines, start, end, open)
		if open.role == bookkeeping && open.parent.role != bookkeeping && !isLog.MatchString(strings.ToLower(open.name)) && slices.ContainsFunc(blocks, (*block).saysSomething) {
			open.role = unknown // "References" may be about references
			blocks = splitBlocks(lines, start, end, open)
		}
		open.blocks = append(open.blocks, blocks...)
		start = end + 1
	}
	for i, line := range lines {
		if line.Kind != outline.Heading {
			continue
		}
		closeAt(i)
		text := strings.TrimSpace(Visible(line.Title()))
		if i == titleLine {
			if open.start = i; !Contains(title, strings.TrimPrefix(text, "Finding:")) {
				open.setHeading(text, 1)
			}
			continue
		}
		parent := open
		for parent.level >= int(line.Level) {
			parent = parent.parent
		}
		open = t.add(parent, &section{lineRange: lineRange{i, i + 1}, name: sectionName(text), level: int(line.Level), role: roleOf(text, parent.role)})
		open.setHeading(text, open.level)
	}
	closeAt(len(lines))
	t.measure(titleLine >= 0)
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

// body returns the note's lines, safe to print, with its front matter and history blanked.
// The text is masked whole, because a private key is only recognised from its first line.
func body(n *note.Note) []outline.Line {
	lines := slices.Clone(n.Lines)
	texts := make([]string, len(lines))
	inHistory := false
	for i, line := range lines {
		inHistory = line.Kind == outline.History || inHistory && line.Kind != outline.Heading
		if inHistory || line.Kind == outline.FrontMatter || line.Kind == outline.Blank {
			lines[i].Kind = outline.Blank
		} else {
			texts[i] = line.Text
		}
	}
	safe := strings.Split(termtext.Block(strings.Join(texts, "\n")), "\n")
	for i := range lines {
		lines[i].Text = safe[i]
	}
	return lines
}

// titleLine returns the index of the heading that names the whole note, or -1.
func titleLine(lines []outline.Line) int {
	isText := func(l outline.Line) bool { return l.Kind != outline.Blank && l.Kind != outline.Comment }
	isTop := func(l outline.Line) bool { return l.Kind == outline.Heading && l.Level == 1 }
	first := slices.IndexFunc(lines, isText)
	if first < 0 || !isTop(lines[first]) || slices.ContainsFunc(lines[first+1:], isTop) {
		return -1
	}
	return first
}

// sectionName is a heading without its markup and numbering, so that it can be typed.
func sectionName(heading string) string {
	name := strings.Join(strings.Fields(strings.NewReplacer("*", "", "`", "", `\`, "").Replace(heading)), " ")
	if number, rest, _ := strings.Cut(name, " "); rest != "" && strings.Trim(number, "0123456789.)") == "" {
		name = rest
	}
	if name = strings.Trim(name, "_: "); key(name) == "" {
		return "Untitled"
	}
	return phrase.Clip(name, maxName)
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
	for _, s := range t.all {
		if blocks := s.allBlocks(); len(blocks) > 0 {
			described := Section{Name: s.name, First: s.start + 1, Last: s.end, Tokens: s.headingTokens, State: s.state(blocks)}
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
