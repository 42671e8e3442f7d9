package note

import (
	"cmp"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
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
		if !isPartName(s.name) && n.Lines[s.first-1].Level > 1 {
			topics++
		} else if isPartName(s.name) && n.Lines[s.first-1].Level <= 2 && !strings.EqualFold(s.name, "context") {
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
	var lessons []Lesson
	var trail, part []outline.Line // the headings above, and the lines since the last
	first := 0
	cut := func(next int) {
		lessons = append(lessons, lessonsIn(trail, part, first)...)
		part, first = nil, next
	}
	for i, line := range n.outsideHistory {
		for first+len(part) < i { // the history's lines
			part = append(part, outline.Line{Kind: outline.Blank})
		}
		switch {
		case line.Kind == outline.Heading && !isPartOf(trail, line):
			cut(i + 1)
			trail = append(slices.DeleteFunc(trail, func(above outline.Line) bool { return above.Level >= line.Level }), line)
		case line.Kind == outline.Prose && outline.IsRule(line.Text):
			cut(i + 1)
		case line.Kind == outline.FrontMatter, line.Kind == outline.Blank:
			part = append(part, outline.Line{Kind: outline.Blank})
		default:
			part = append(part, line)
		}
	}
	cut(0)
	return lessons
}

// isPartOf reports whether a heading such as "Solution" continues the lesson above it.
func isPartOf(trail []outline.Line, heading outline.Line) bool {
	name := heading.Title()
	return len(trail) > 0 && trail[len(trail)-1].Level > 1 && heading.Level > trail[len(trail)-1].Level &&
		(isPartName(name) || strings.EqualFold(name, "summary") || strings.EqualFold(name, "example"))
}

// lessonsIn returns the lessons among the lines of one section. offset is the index of the first.
func lessonsIn(trail, lines []outline.Line, offset int) []Lesson {
	var topics []string
	for i, heading := range trail {
		if heading.Level > 1 || i > 0 {
			topics = append(topics, heading.Title())
		}
	}
	topic := strings.Join(topics, ": ")
	starts := separateBullets(lines)
	var lessons []Lesson
	add := func(from, to int, isBullet bool) {
		hasText := func(line outline.Line) bool { return line.Kind != outline.Blank && line.Kind != outline.Comment }
		if !slices.ContainsFunc(lines[from:to], hasText) {
			return
		}
		for lines[from].Kind == outline.Blank {
			from++
		}
		for lines[to-1].Kind == outline.Blank {
			to--
		}
		lesson := Lesson{First: offset + from + 1, Last: offset + to, Title: topic, Text: lessonText(lines[from:to], isBullet)}
		if starts != nil || topic == "" {
			opening := lines[from+slices.IndexFunc(lines[from:to], hasText)]
			lesson.Title = strings.TrimPrefix(topic+": "+openingWords(opening.Text), ": ")
		}
		lessons = append(lessons, lesson)
	}
	done := 0
	for _, start := range starts {
		add(done, start, false)
		done = itemEnd(lines, start)
		add(start, done, true)
	}
	add(done, len(lines), false)
	return lessons
}

// separateBullets returns where each bullet starts, unless the bullets only make sense together:
// as the parts of one lesson, as steps, as a few words each, or as the end of a sentence.
func separateBullets(lines []outline.Line) []int {
	var starts []int
	items, introduced, hasText := 0, false, false
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		content := outline.Content(line.Text)
		label, _, hasLabel := strings.Cut(content, ":")
		switch {
		case line.Kind == outline.Heading, line.Kind == outline.Prose && hasLabel && isPartName(label):
			return nil
		case line.Kind == outline.Blank, line.Kind == outline.Comment:
		case !opensBullet(line):
			introduced, hasText = strings.HasSuffix(strings.TrimRight(content, "*_ "), ":"), true
		case introduced, hasText && strings.TrimSpace(line.Text)[0] > '/': // a digit opens a step
			i = itemEnd(lines, i) - 1
		default:
			end := itemEnd(lines, i)
			if text := lessonText(lines[i:end], true); wordCount(text) < minBulletWords && strings.TrimRight(text, ".!。") == text {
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

func opensBullet(line outline.Line) bool {
	return line.Kind == outline.Prose && outline.IsItem(line.Text) && strings.TrimSpace(line.Text)[0] != '>'
}

// itemEnd returns the index past the list item that opens at start, with all that is nested in it.
func itemEnd(lines []outline.Line, start int) int {
	end := start + 1
	for i := end; i < len(lines); i++ {
		line, above := lines[i], lines[i-1]
		isNested := indentOf(line.Text) > indentOf(lines[start].Text)+1
		runsOn := i == end && line.Kind == above.Kind && !opensBullet(line)
		illustrates := line.Kind == outline.Code && (above.Kind != outline.Blank || strings.HasSuffix(lines[end-1].Text, ":"))
		if line.Kind != outline.Blank && !isNested && !runsOn && !illustrates {
			break
		} else if line.Kind != outline.Blank {
			end = i + 1
		}
	}
	return end
}

// indentOf counts a tab as two columns, which is enough to nest a line.
func indentOf(line string) int {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(indent) + strings.Count(indent, "\t")
}

// lessonText joins lines, and takes a bullet out of its list.
func lessonText(lines []outline.Line, isBullet bool) string {
	texts := make([]string, len(lines))
	margin := 0
	for i, line := range lines {
		switch texts[i] = line.Text; {
		case isBullet && i == 0:
			texts[i] = outline.Content(line.Text)
			margin = len(line.Text) - len(texts[i])
		case line.Kind == outline.Heading && !strings.HasPrefix(strings.TrimSpace(line.Text), "#"):
			texts[i] = "## " + line.Text // its underline is gone
		default:
			texts[i] = line.Text[min(margin, len(line.Text)-len(strings.TrimLeft(line.Text, " \t"))):]
		}
	}
	return strings.Join(texts, "\n")
}

// openingWords returns enough of a line to tell a lesson from its neighbours: its bold lead, or its first clause.
func openingWords(line string) string {
	text := outline.Content(line)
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
