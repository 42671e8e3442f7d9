package view

import (
	"path"
	"slices"
	"strings"

	"suspec-review/internal/analysis/screening"
	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

// maxOpeningPaths is the longest list of paths that comes before the note, in bytes.
const maxOpeningPaths = 60

// opening paints the title and all that the front matter gives to an agent, decoded
// as the agent gets it. The rest of the front matter is folded. It returns the
// paths, if they are too many to come before the note.
func (n notePage) opening() (longPaths string) {
	it, whole := n.d.Item, n.d.Doc.Note
	// What the note says without its header is in the body, and is not said twice.
	body, err := note.Parse("---\n---\n" + whole.Body())
	if err != nil {
		body = &note.Note{}
	}
	facts := headerFacts(it, body)
	if paths := headerPaths(it, body); len(paths) > maxOpeningPaths {
		facts, longPaths = append(facts, phrase.Count(len(it.Paths)+len(it.Excludes), "path")+", below"), paths
	} else if paths != "" {
		facts = append(facts, "applies to "+paths)
	}
	if !n.isUnfolded() && typedHeader(n.d.Doc) != "" {
		facts = append(facts, "front matter folded"+n.unfoldHint())
	}
	n.header(it, facts...)
	for _, statement := range headerStatements(it, whole, body) {
		n.hang(n.Theme.Accent.Render("▌ "), n.Theme.Text, statement)
	}
	return longPaths
}

// isUnfolded reports whether to show the front matter as typed. It is never
// folded over something that screening has found.
func (n notePage) isUnfolded() bool {
	lines := n.d.Doc.Note.Lines
	return n.Expanded || slices.ContainsFunc(n.d.Item.Flags, func(flag model.Flag) bool {
		inBody := flag.Line > 0 && flag.Line <= len(lines) && lines[flag.Line-1].Kind != outline.FrontMatter
		return flag.Code.IsScreening() && !inBody
	})
}

func (n notePage) frontMatter() {
	if typed := typedHeader(n.d.Doc); typed != "" && n.isUnfolded() {
		n.heading("Front matter", "as typed")
		n.say(n.Theme.Muted, typed)
	}
}

// headerStatements returns the sentences that an agent gets from the header.
func headerStatements(it *model.Item, whole, body *note.Note) []string {
	var statements []string
	if claim, _ := body.Claim(); it.Claim != "" && it.Claim != screening.Mask(claim) && !sameWords(it.Claim, fullTitle(it)) && !hasSentences(whole, it.Claim) {
		statements = append(statements, it.Claim)
	}
	add := func(label string, read func(*note.Note) string) {
		if given := read(whole); given != "" && given != read(body) {
			statements = append(statements, label+": "+given)
		}
	}
	add("Do", (*note.Note).Guidance)
	add("Applies", (*note.Note).Applies)
	add("Does not apply", (*note.Note).DoesNotApply)
	return statements
}

// headerFacts returns the short values that an agent gets, or that provenance
// rests on, and that neither the title's lines nor the body show.
func headerFacts(it *model.Item, body *note.Note) []string {
	var facts []string
	add := func(label, value string, shown bool) {
		if value != "" && !shown {
			facts = append(facts, label+" "+value)
		}
	}
	name := strings.TrimSuffix(it.Path, path.Ext(it.Path))
	add("id", it.ID, strings.HasSuffix(name, strings.TrimPrefix(it.ID, "FINDING-")))
	isSource := it.Run != "" && strings.HasPrefix(it.Origin, "run "+it.Run) || it.Arrival.Commit != nil && it.Origin == "commit "+it.Arrival.Commit.Short()
	add("from", it.Origin, it.Origin == body.Origin() || isSource)
	add("subsystem", it.Subsystem, false)
	add("expires", it.Expires, false)
	return facts
}

// headerPaths lists where a record applies, unless its body says just that.
func headerPaths(it *model.Item, body *note.Note) string {
	if paths, excludes := body.Paths(); slices.Equal(it.Paths, paths) && slices.Equal(it.Excludes, excludes) {
		return ""
	} else if len(it.Excludes) > 0 {
		return strings.Join(it.Paths, ", ") + ", but not " + strings.Join(it.Excludes, ", ")
	}
	return strings.Join(it.Paths, ", ")
}

// typedHeader returns the lines of a note's headers, less their fences and the keys that decisions wrote.
func typedHeader(doc *model.Document) string {
	n, own := doc.Note, doc.Note.Own()
	written := func(i int) bool {
		return len(doc.History) > 0 && slices.ContainsFunc(own.Fields, func(f frontmatter.Field) bool {
			return f.First == i && f.Last == i && note.IsSummaryKey(f.Key) && !strings.Contains(n.Lines[i].Text, "#")
		})
	}
	var lines []string
	for i, line := range n.Lines {
		isFence := own.Found && (i == own.Open || i == own.Close) || strings.Trim(line.Text, "-+ \t") == ""
		if line.Kind == outline.FrontMatter && !isFence && !written(i) {
			lines = append(lines, line.Text)
		}
	}
	for _, field := range note.GivenKeys(n).Fields {
		lines = append(lines, field.Key+": "+field.Text()+"  (in its history)")
	}
	return termtext.Block(strings.Join(lines, "\n"))
}
