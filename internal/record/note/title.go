package note

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

const maxTitle = 300

// Title returns the note's title, or failing all else its file's name.
func (n *Note) Title(file string) string {
	return cmp.Or(statedTitle(n), strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

func statedTitle(n *Note) string {
	for _, source := range []func(*Note) string{titleKey, numberedTitle, firstHeading, nameKey} {
		if title := clip(filled(withoutLabel(source(n))), maxTitle); title != "" {
			return title
		}
	}
	return ""
}

func titleKey(n *Note) string { return n.Value("title") }

func nameKey(n *Note) string {
	if name := n.Value("name"); strings.Contains(name, " ") {
		return name
	}
	return n.Value("description", "name") // a slug says less than a description
}

// numberedTitle reads "1. Title" over a line of =, as decision records have it. To Markdown it is a list item.
func numberedTitle(n *Note) string {
	i := slices.IndexFunc(n.flowed, func(line outline.Line) bool { return line.Kind != outline.Blank && line.Kind != outline.FrontMatter })
	if i < 0 || n.flowed[i].Kind != outline.Prose || !strings.HasSuffix(n.flowed[i].Text, "===") {
		return ""
	}
	return strings.TrimRight(n.flowed[i].Text, "= ")
}

// firstHeading passes over a heading that only names a section, such as "Problem".
func firstHeading(n *Note) string {
	if len(n.sections) == 0 {
		return ""
	}
	s := n.sections[0]
	heading := n.Lines[s.first-1]
	if heading.Level > 1 && (!strings.Contains(s.name, " ") || s.isStock() || n.Value("name") != "") {
		return ""
	}
	return heading.Title()
}

// isStock reports whether a name of several words is one that many notes share.
func (s section) isStock() bool {
	return slices.ContainsFunc([]string{
		"what we learned", "where it applies", "applies when", "problem description", "problem statement",
		"the problem", "root cause", "what happened", "executive summary", "how to apply",
	}, s.is)
}

func withoutLabel(title string) string {
	label, rest, ok := strings.Cut(title, ":")
	if ok && (strings.EqualFold(label, "finding") || strings.EqualFold(label, "findings")) {
		return strings.TrimSpace(rest)
	}
	return title
}
