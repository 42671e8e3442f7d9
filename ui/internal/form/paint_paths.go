package form

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/terminal/render"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

// emptyPaths says what having no paths means, and where the record then applies.
func (p painter) emptyPaths(paths *field, focused bool, width int) []string {
	const meaning = "it applies wherever it fits"
	prompt := p.Faint.Render("globs such as pay/** keep it to those files")
	if paths.initial != "" {
		return append([]string{prompt}, p.sentences("? ", []string{"its paths can be changed here, but removed only in its file"}, p.Warn, width)...)
	}
	lines := []string{p.Text.Render("none, so " + meaning)}
	if focused {
		lines = []string{prompt, p.Muted.Render("with none, " + meaning)}
	}
	switch files := p.fit.files(); {
	case !p.watched: // a new record has no text to go by yet
		return lines
	case p.fit.err != nil:
		return append(lines, p.sentences("? ", []string{"cannot tell where that is: " + p.fit.err.Error()}, p.Warn, width)...)
	case focused:
		return lines
	case p.fit.found == nil:
		return append(lines, p.Muted.Render("looking where that is…"))
	case len(files) == 0:
		lines = append(lines, p.sentences("? ", []string{"it fits no file now; paths or a source would give it some"}, p.Warn, width)...)
	default:
		lines = append(lines, p.Muted.Render(firstFiles(files, width)))
	}
	if notice := p.fit.found.Notice; notice != "" {
		lines = append(lines, p.sentences("? ", []string{notice}, p.Warn, width)...)
	}
	return lines
}

// firstFiles counts some files, and names as many as fit a width. If that is not all, it says how to see the rest.
func firstFiles(files []string, width int) string {
	const most = 4
	count := "now " + phrase.Count(len(files), "file")
	if whole := count + ": " + termtext.Line(strings.Join(files[:min(len(files), most)], ", ")); len(files) <= most && lipgloss.Width(whole) <= width {
		return whole
	}
	for shown := min(len(files), most); shown > 0; shown-- {
		var names []string
		for _, file := range files[:shown] {
			names = append(names, termtext.Line(path.Base(file)))
		}
		line := count + ": " + strings.Join(names, ", ")
		if shown < len(files) {
			line += fmt.Sprintf(" +%d (tab here for all)", len(files)-shown)
		}
		if lipgloss.Width(line) <= width {
			return line
		}
	}
	return count + " (tab here for all)"
}

// withPathNotes adds to the paths how they can be completed, or else what they let in and keep out.
func (p painter) withPathNotes(paths *field, focused bool, lines []string, width int) []string {
	last, matched := len(lines)-1, p.paths.matched
	if focused && len(p.paths.choices) > 0 {
		lines[last] += p.Faint.Render(termtext.Line(p.paths.completion))
		return append(lines, p.Muted.Render(termtext.Line(p.paths.listed())))
	}
	if len(matched.globs) == 0 || !slices.Equal(matched.globs, p.fields.globs()) {
		return lines
	}
	count := "only for " + phrase.Count(len(matched.files), "file")
	if len(matched.files) == 0 {
		count = "for no file"
	}
	if name := p.paths.stepName(paths); name != "" {
		count = name + ": " + count
	}
	switch room := width - len(count) - 2; {
	case lipgloss.Width(lines[last]) <= room:
		lines[last] += "  " + p.Muted.Render(count)
	case !focused && last > 0 && room > 0:
		lines[last] = render.Fit(lines[last], room) + "  " + p.Muted.Render(count)
	default:
		lines = append(lines, p.Muted.Render(count))
	}
	warnings := matched.warnings
	if outside := matched.outside(p.fit.found); len(outside) > 0 && len(warnings) == 0 {
		warnings = []string{"these paths keep it from " + phrase.Count(len(outside), "file") + " that it fits"}
	}
	return append(lines, p.sentences("? ", warnings, p.Warn, width)...)
}
