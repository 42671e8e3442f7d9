package model

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/lesson"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
)

// anchors tie a record to the code that its approval saw.
type anchors struct {
	Cited []string    // the files that it cites
	Homes []home      // the files in which its mentions were found, the one with most first
	Names topic.Terms // of all the homes
}

type home struct {
	File     string
	Mentions int
	Names    []string // those among them that few files had
}

// describeTopic fills in what an approved record is found by. A comment or an omitted
// section adds nothing, since a match would tell the asker what is there.
func (r *Record) describeTopic(n *note.Note, approval *Decision, choice lesson.Choice) {
	shown := shownOf(r, n, choice)
	headline := topic.Of(strings.Join(slices.Concat(shown.headline(), shown.symptoms(), []string{r.Subsystem}), "\n"))
	parts := []topic.Terms{headline, headline} // it says most of what the note is about
	for _, b := range note.Blocks(shown.Note) {
		if b.Kind != markdown.Definition {
			parts = append(parts, topic.Of(b.Text))
		}
	}
	r.Terms, r.Anchors = topic.Join(parts...), anchors{}
	if approval.isIntact() {
		r.Anchors = anchorsOf(approval, shown)
	}
}

func anchorsOf(approval *Decision, shown shownNote) (a anchors) {
	cites := func(file, as string) {
		if !slices.Contains(a.Cited, file) && shown.mayTell(as) {
			a.Cited = append(a.Cited, file)
		}
	}
	for _, pin := range approval.Pins {
		cites(pin.Path, cmp.Or(pin.Cite, pin.Path))
	}
	for _, unwatched := range approval.Unwatched {
		if c, ok := cite.Parse(unwatched); ok {
			cites(c.Path, unwatched)
		}
	}
	var names []string
	marks, _ := mention.Marks(approval.Mentions)
	for _, mark := range marks {
		if mark.Scope == mention.InCited {
			cites(mark.Path, path.Base(mark.Path))
		}
		if mark.Path == "" || mark.Text == "" || !shown.mayTell(mark.Text) {
			continue
		}
		if len(a.Homes) == 0 || a.Homes[len(a.Homes)-1].File != mark.Path { // a file's marks stand together
			a.Homes = append(a.Homes, home{File: mark.Path})
		}
		h := &a.Homes[len(a.Homes)-1]
		if h.Mentions++; mark.IsName() && mark.Lines() > 0 {
			member := mark.Text[strings.LastIndexByte(mark.Text, '.')+1:]
			h.Names, names = append(h.Names, member), append(names, member)
		}
	}
	slices.SortStableFunc(a.Homes, func(a, b home) int { return b.Mentions - a.Mentions })
	a.Names = topic.Of(strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " "))
	return a
}

// headline returns a note's title, and its claim if somebody wrote that.
func (n shownNote) headline() []string {
	if n.claimInferred {
		return []string{n.title}
	}
	return []string{n.title, n.claim}
}

func (n shownNote) symptoms() (symptoms []string) {
	for _, symptom := range slices.Concat(n.List("symptoms"), n.List("symptom")) {
		symptoms = append(symptoms, markdown.Visible(symptom))
	}
	return symptoms
}

// cites reports whether a record points at a file. With no approval, its citations are taken as typed.
func (r *Record) cites(file string) bool {
	if r.Terms != "" {
		return slices.Contains(r.Anchors.Cited, file)
	}
	return slices.ContainsFunc(r.Evidence, func(ref cite.Ref) bool {
		rest, found := strings.CutPrefix(ref.Text, file)
		return found && (rest == "" || rest[0] == ':' || rest[0] == '#')
	})
}
