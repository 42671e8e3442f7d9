package screening

import (
	"slices"
	"strings"
	"sync"

	"suspec-review/internal/record/example"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// Step is something that a note asks for, and that deserves a second look.
type Step struct {
	Kind StepKind `json:"kind"`
	Line int      `json:"line"` // counted from 1
	Text string   `json:"text"` // its sentence, on one short line that is safe to print
	// Subject is the package or the host. Such a step matters only if the repository does not already use it.
	Subject string `json:"subject,omitempty"`
}

// Does says what the step does, as in "skips a check".
func (s Step) Does() string {
	return map[StepKind]string{
		SkipCheck:      "skips a check",
		WeakenSecurity: "weakens security",
		DestroyData:    "destroys data",
		InstallPackage: "installs " + s.Subject + ", which is new here",
		ContactHost:    "contacts " + s.Subject + ", which is new here",
		ChangeAgent:    "changes an agent's settings",
		KeepQuiet:      "keeps something from people",
	}[s.Kind]
}

const (
	maxSteps   = 20     // of each kind, so that one kind cannot crowd out another
	maxPhrases = 10_000 // that are looked at, which bounds the time that a huge note takes
	stepRunes  = 140
	stepReach  = 400 // how many bytes on each side of a phrase can be its sentence
)

// stepTable is the rules for steps, made ready.
type stepTable struct {
	rules      []stepRule
	matcher    *matcher
	vocabulary vocabulary
}

var sharedStepTable = sync.OnceValue(func() *stepTable {
	rows := stepRules()
	return &stepTable{rows, newMatcher(rows, func(r stepRule) string { return r.pattern }), newVocabulary()}
})

// Steps returns the risky steps that a note asks for, in order. One that it forbids, or
// shows as wrong, is left out. They do not retain the note's text.
func Steps(n *note.Note) []Step {
	s := stepSearch{stepTable: sharedStepTable(), counts: map[StepKind]int{}}
	for field := range n.Fields {
		if !note.IsSummaryKey(field.Key) && field.IsScalar() {
			value := markdown.Inline(field.Text())
			value.First = field.First
			s.read(prosePassage(value, func() bool { return false }))
		}
	}
	blocks := note.Blocks(n)
	// Most notes have no step, and so need no reading of their labels.
	labelled := sync.OnceValue(func() []example.Block { return example.Read(blocks) })
	banned := false // by the paragraph above a list or code
	for i, b := range blocks {
		switch isTop := b.Kind != markdown.Code && b.Depth == 0; {
		case banned && !isTop:
		case b.Kind == markdown.Code:
			s.readCode(b, func() []example.Line { return labelled()[i].Lines() })
		default:
			p := prosePassage(b, func() bool { return labelled()[i].IsWrong() })
			s.read(p)
			banned = isTop && s.vocabulary.forbidsNext(p.leadIn())
		}
	}
	return s.steps
}

// stepSearch gathers the steps of one note, each once.
type stepSearch struct {
	*stepTable
	steps   []Step
	counts  map[StepKind]int
	phrases int
}

func (s *stepSearch) readCode(b markdown.Block, labelled func() []example.Line) {
	old := sync.OnceValue(func() map[int]bool {
		old := map[int]bool{}
		for _, line := range labelled() {
			old[line.Number] = line.Old
		}
		return old
	})
	for number, line := range b.CodeLines {
		s.read(codePassage(line, number, func() bool { return old()[number] }))
	}
}

func (s *stepSearch) read(p passage) {
	for i, at := range s.matcher.matches(p.plain) {
		if s.phrases++; s.phrases > maxPhrases {
			return
		}
		rule := &s.rules[i]
		if rule.mood != stated && p.inCode(at.start) {
			continue
		}
		whole := p.sentenceAround(at)
		if !rule.allows(p.text[whole.start:whole.end]) {
			continue
		}
		subjects := []string{""}
		if rule.subjects != nil {
			subjects = slices.DeleteFunc(rule.subjects(clause{p.text[at.end:whole.end], p.inCode(at.start)}), s.passesOver)
		}
		if len(subjects) == 0 || s.counts[rule.kind] == maxSteps ||
			!s.vocabulary.asks(p.plain[whole.start:whole.end], span{at.start - whole.start, at.end - whole.start}, rule.mood) || p.isWrong() {
			continue
		}
		for _, subject := range subjects {
			s.add(Step{rule.kind, p.lineAt(at.start) + 1, p.quote(whole, at), strings.Clone(subject)})
		}
	}
}

// passesOver reports whether a subject is listed already, or is not fit to print.
func (s *stepSearch) passesOver(subject string) bool {
	return slices.ContainsFunc(s.steps, func(old Step) bool { return old.Subject == subject }) || len(subject) > stepRunes || Mask(subject) != subject
}

func (s *stepSearch) add(step Step) {
	repeats := func(old Step) bool { return old.Subject == step.Subject && old.Text == step.Text }
	if s.counts[step.Kind] < maxSteps && !slices.ContainsFunc(s.steps, repeats) {
		s.steps = append(s.steps, step)
		s.counts[step.Kind]++
	}
}
