package note

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/record/markdown"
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

func titleKey(n *Note) string { return n.visibleValue("title") }

func nameKey(n *Note) string {
	if name := n.visibleValue("name"); strings.Contains(name, " ") {
		return name
	}
	return n.visibleValue("description", "name") // a slug says less than a description
}

// numberedTitle reads "1. Title" over a line of =, as decision records have it. To Markdown it is a list item.
func numberedTitle(n *Note) string {
	if len(n.blocks) == 0 || n.blocks[0].Kind != markdown.Paragraph || !strings.HasSuffix(n.blocks[0].Text, "===") {
		return ""
	}
	return strings.TrimRight(markdown.Write(n.blocks[:1]), "= ")
}

// firstHeading passes over a heading that only names a section, such as "Problem".
func firstHeading(n *Note) string {
	if len(n.sections) == 0 {
		return ""
	}
	s := n.sections[0]
	heading := n.blocks[s.first-1]
	if heading.Level > 1 && (!strings.Contains(s.name, " ") || s.isStock() || n.visibleValue("name") != "") {
		return ""
	}
	return heading.Text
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
