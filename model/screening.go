package model

import (
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/analysis/screening"
	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/note"
)

// Screen returns a flag for each odd place in a text.
func Screen(text string) Flags {
	var flags Flags
	for _, hit := range screening.Scan(text) {
		flags = append(flags, hitFlag(hit))
	}
	return flags
}

func hitFlag(hit screening.Hit) Flag {
	return Flag{Code: Code(hit.Code), Detail: fmt.Sprintf("line %d %s: %s", hit.Line, hit.Why, hit.Excerpt), Line: hit.Line}
}

// screen looks at the file, and at what YAML's escapes spell: an agent is given a key's value, not its spelling.
func (d *Document) screen() Flags {
	flags := Screen(d.screenedText())
	for field := range d.Note.Fields {
		// A key in the history is spelled as JSON, and one on its way there is not in the file yet.
		if _, given := note.GivenKeys(d.Note).Get(field.Key); !given {
			typed := d.Text[d.Note.Lines[field.First].Start:d.Note.Lines[field.Last].End]
			if d.Note.Own().Holds(field.First) && note.IsSummaryKey(field.Key) || !strings.Contains(typed, `\`) {
				continue
			}
		}
		for _, hit := range screening.Scan(strings.Join(append(field.List(), field.Text()), "\n")) {
			known := func(f Flag) bool { return f.Code == Code(hit.Code) && field.First < f.Line && f.Line <= field.Last+1 }
			hit.Line = field.First + 1
			if !slices.ContainsFunc(flags, known) {
				flags = append(flags, hitFlag(hit))
			}
		}
	}
	return flags
}

// screenedText blanks what decisions wrote and nobody has touched since: a
// rationale may well quote the instruction that it warns of.
func (d *Document) screenedText() string {
	own := d.Note.Own()
	inComment := own.Format == frontmatter.KeyBlock
	if len(d.stored.Entries) == 0 && !inComment {
		return d.Text
	}
	lines := d.Note.Lines
	skip := d.stored.EntryLines()
	if inComment { // a key block's keys are shown like any others, so they are screened as plain text
		skip[own.Open], skip[own.Close] = true, true
	}
	rationale, hasRationale := own.Get("rationale")
	summary := rationale.Text()
	for _, entry := range d.stored.Entries {
		for _, i := range entry.Quoting {
			skip[i] = false
		}
		if !entry.IsIntact() {
			clear(skip[entry.Start:entry.HeadEnd])
		} else if hasRationale && summary == entry.Rationale {
			for i := rationale.First; i <= rationale.Last; i++ {
				skip[i] = true
			}
		}
	}
	var b strings.Builder
	b.Grow(len(d.Text))
	for i, line := range lines {
		if !skip[i] {
			b.WriteString(line.Text)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
