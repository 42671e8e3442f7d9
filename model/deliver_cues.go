package model

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// A prompt or a failed command brings a lesson unasked, so it must resemble one line of the note closely.
const (
	minCueTerms     = 3
	minPromptMatch  = 0.2
	minFailureMatch = 0.5
	minQuoted       = 0.7 // of a quotation, by weight
	// maxCueLines bounds the sentences of a prompt, or lines of output, that are compared. An error is at one end of its output.
	maxCueLines = 200
	// maxCued is how many lessons either may bring, and cueTrials how many notes are read to find them.
	maxCued, cueTrials = 2, 5
)

var sentenceBreak = regexp.MustCompile(`[.!?]\s|[\n。！？]`)

// cueLines returns the parts of the prompt or the failure that could each describe a problem.
func (m matcher) cueLines() (profiles []topic.Profile) {
	lines := strings.Split(m.Failure, "\n")
	if m.Prompt != "" {
		lines = append(sentenceBreak.Split(m.Prompt, -1), m.Prompt)
	}
	if len(lines) > maxCueLines {
		lines = slices.Concat(lines[:maxCueLines/4], lines[len(lines)-maxCueLines*3/4:])
	}
	for _, line := range lines {
		profiles = append(profiles, m.rarity.Profile(topic.Of(line)))
	}
	return profiles
}

// cueScore says how closely any of some lines resembles what a note says of its problem, or 0 if
// none does closely enough. A prompt may use its own words, but an error must be as the note quotes it.
func cueScore(lines []topic.Profile, shown shownNote, text *lesson.Text, why reason) (best float64) {
	cues, floor := slices.Concat(shown.headline(), shown.symptoms(), text.Problems()), minPromptMatch
	if why == matchesFailure {
		cues, floor = append(shown.symptoms(), slices.DeleteFunc(shown.quotations(), isNoMessage)...), minFailureMatch
	}
	for _, cue := range cues[:min(len(cues), maxCueLines)] {
		terms := topic.Of(cue)
		if topic.Size(terms) < minCueTerms {
			continue
		}
		for _, line := range lines {
			m := line.Match(terms)
			if m.Terms >= minCueTerms && (m.Score >= floor || m.Cover >= minQuoted) {
				best = max(best, m.Score)
			}
		}
	}
	return best
}

// quotations returns what a note may quote of a program's output: each code span,
// paragraph of a quote, and line of code that is in no programming language.
func (n shownNote) quotations() (texts []string) {
	isOutput := []string{"", "text", "txt", "plain", "plaintext", "console", "output", "log", "sh", "shell", "bash", "shell-session"}
	for _, b := range note.Blocks(n.Note) {
		if (b.Kind == markdown.Code || b.Quoted) && slices.Contains(isOutput, strings.ToLower(b.Info)) {
			texts = append(texts, strings.Split(b.Text, "\n")...)
		}
		for _, span := range b.Spans {
			texts = append(texts, span.Value)
		}
	}
	return texts
}

// isNoMessage tells a name, a path or a route, which any failure may print, from the words or the type of an error.
func isNoMessage(quoted string) bool {
	words := countFunc(strings.Fields(quoted), func(word string) bool { return !strings.ContainsAny(word, "/=") })
	return words < minCueTerms && utf8.RuneCountInString(quoted) == len(quoted) && !strings.HasSuffix(quoted, "Error") && !strings.HasSuffix(quoted, "Exception")
}
