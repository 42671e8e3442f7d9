package note

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
)

// Lesson is one section or bullet of a file that holds many.
type Lesson struct {
	First, Last int // its lines in the file, from one
	Title       string
	Text        string // in Markdown, without its heading or bullet
}

const (
	maxLessonTitle = 60
	// minBulletWords is the length below which a bullet that is no sentence is a mere item, as in a list of tools.
	minBulletWords = 4
)

// IsOneLesson reports whether the note is laid out as the parts of one lesson: a
// problem and its solution, a decision, or a rule with its reason.
func (n *Note) IsOneLesson() bool {
	topics := 0
	for _, s := range n.sections {
		if !isPartName(s.name) && s.level > 1 {
			topics++
		} else if isPartName(s.name) && s.level <= 2 && !strings.EqualFold(s.name, "context") {
			return true
		}
	}
	return n.IsSuspec() || topics == 0 && (n.Value("name") != "" && n.Value("description") != "" || strings.Count(n.Text, "**Why:**") == 1)
}

// isPartName recognises the heading or the label of a part of a lesson.
func isPartName(name string) bool {
	switch strings.ToLower(strings.Trim(name, "*_: ")) {
	case "problem", "symptom", "symptoms", "cause", "root cause", "solution", "fix", "resolution", "prevention", "context", "decision",
		"decision outcome", "consequences", "why", "how to apply", "what happened", "lesson", "evidence", "date", "mistake",
		"details", "suggested action", "metadata", "rationale", "impact", "takeaway":
		return true
	}
	return false
}

// Lessons cuts the note into its sections, and a section that is a list of separate
// points into its bullets. Every line of text is in one lesson, or in their titles.
func (n *Note) Lessons() []Lesson {
	lines := TypedLines(n)
	var lessons []Lesson
	var trail []markdown.Block // the headings above
	first, firstLine := 0, 0
	for i, b := range n.blocks {
		if b.Kind == markdown.Heading && !isPartOf(trail, b) || b.Kind == markdown.Rule && b.Depth == 0 {
			lessons = append(lessons, lessonsIn(trail, n.blocks[first:i], lines[:b.First], firstLine)...)
			first, firstLine = i+1, b.End
			if b.Kind == markdown.Heading {
				trail = append(slices.DeleteFunc(trail, func(above markdown.Block) bool { return above.Level >= b.Level }), b)
			}
		}
	}
	return append(lessons, lessonsIn(trail, n.blocks[first:], lines, firstLine)...)
}

// isPartOf reports whether a heading such as "Solution" continues the lesson above it.
func isPartOf(trail []markdown.Block, heading markdown.Block) bool {
	name := heading.Text
	return len(trail) > 0 && trail[len(trail)-1].Level > 1 && heading.Level > trail[len(trail)-1].Level &&
		(isPartName(name) || strings.EqualFold(name, "summary") || strings.EqualFold(name, "example"))
}

// lessonsIn returns the lessons among the blocks of one section, which has the lines from an index on.
func lessonsIn(trail, blocks []markdown.Block, lines []string, from int) []Lesson {
	var topics []string
	for i, heading := range trail {
		if heading.Level > 1 || i > 0 {
			topics = append(topics, heading.Text)
		}
	}
	topic := strings.Join(topics, ": ")
	starts := separateBullets(blocks)
	var lessons []Lesson
	// A lesson runs down to the next, so that it keeps its comments.
	add := func(first, end int, isBullet bool) {
		if first == end {
			return
		}
		to := len(lines)
		if end < len(blocks) {
			to = blocks[end].First
		}
		if isBullet {
			from = blocks[first].First
		}
		lesson := lessonAt(lines, from, to, isBullet)
		if lesson.Title, from = topic, to; starts != nil || topic == "" {
			lesson.Title = strings.TrimPrefix(topic+": "+openingWords(firstLine(blocks[first].Text)), ": ")
		}
		lessons = append(lessons, lesson)
	}
	done := 0
	for _, start := range starts {
		add(done, start, false)
		done = itemEnd(blocks, start)
		add(start, done, true)
	}
	add(done, len(blocks), false)
	return lessons
}

// itemMargin is what stands before an item's text. Its marker may be on the line above.
var itemMargin = regexp.MustCompile(`^[ \t]*(([-*+]|\d+[.)])[ \t]+)?`)

// lessonAt takes some lines, less the blank ones around them, and takes a bullet out of its list.
func lessonAt(lines []string, from, to int, isBullet bool) Lesson {
	for from < to-1 && strings.TrimSpace(lines[from]) == "" {
		from++
	}
	for to > from+1 && strings.TrimSpace(lines[to-1]) == "" {
		to--
	}
	texts := slices.Clone(lines[from:to])
	if isBullet {
		margin := len(itemMargin.FindString(texts[0]))
		texts[0] = texts[0][margin:]
		for i, text := range texts[1:] {
			texts[i+1] = text[min(margin, len(text)-len(strings.TrimLeft(text, " \t"))):]
		}
	}
	return Lesson{First: from + 1, Last: to, Text: strings.Join(texts, "\n")}
}

// separateBullets returns where each bullet starts, unless the bullets only make sense together:
// as the parts of one lesson, as steps, as a few words each, or as the end of a sentence.
func separateBullets(blocks []markdown.Block) []int {
	var starts []int
	items, introduced, hasText := 0, false, false
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		label, _, hasLabel := strings.Cut(b.Text, ":")
		switch {
		case b.Kind == markdown.Heading, b.Kind == markdown.Paragraph && hasLabel && isPartName(label):
			return nil
		case !b.OpensItem || b.Quoted || b.Continues:
			introduced, hasText = strings.HasSuffix(strings.TrimRight(b.Text, "*_ "), ":"), true
		case introduced, hasText && b.Numbered:
			i = itemEnd(blocks, i) - 1
		default:
			end := itemEnd(blocks, i)
			if end == i+1 && wordCount(b.Text) < minBulletWords && strings.TrimRight(b.Text, ".!。") == b.Text {
				items++
			}
			starts, i = append(starts, i), end-1
		}
	}
	if items > 1 && 4*items > len(starts) {
		return nil
	}
	return starts
}

// itemEnd returns the index past the list item that opens at start, with all that is nested in it and the code that it announces.
func itemEnd(blocks []markdown.Block, start int) int {
	end := start + 1
	for ; end < len(blocks); end++ {
		b, above := blocks[end], blocks[end-1]
		if !b.Continues && (b.Kind != markdown.Code || b.Depth > 0 || above.End < b.First && !strings.HasSuffix(above.Text, ":")) {
			break
		}
	}
	return end
}

// wordCount takes two characters of a script without spaces for a word.
func wordCount(text string) int {
	const firstIdeograph = 0x2e80
	wide := 0
	for _, r := range text {
		if r >= firstIdeograph {
			wide++
		}
	}
	return len(strings.Fields(text)) + wide/2
}

// openingWords returns enough of a line to tell a lesson from its neighbours: its bold lead, or its first clause.
func openingWords(text string) string {
	if lead, _, ok := strings.Cut(strings.TrimPrefix(text, "**"), "**"); ok && strings.HasPrefix(text, "**") {
		text = lead
	}
	const shortest = 16
	for _, stop := range []string{". ", ", see ", "; ", " — ", " (", "。"} {
		if i := strings.Index(text, stop); i >= shortest {
			text = text[:i]
		}
	}
	return cmp.Or(clip(strings.Trim(strings.ReplaceAll(text, "**", ""), ".:#~ "), maxLessonTitle), "Untitled")
}
