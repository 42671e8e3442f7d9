package view

import (
	"cmp"
	"path"
	"strings"

	"charm.land/lipgloss/v2"

	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
	"suspec-review/store"
)

// Fitting paints where a record with no paths applies. fitting is nil while that is not known.
func (p Painter) Fitting(fitting *store.Fitting) Page {
	page, t := &page{Painter: p}, p.Theme
	if fitting == nil {
		page.say(t.Muted, "With no paths it applies wherever it fits. That is not known yet.")
		return page.Page
	}
	page.notice(t.Warn, fitting.Notice)
	if len(fitting.Files) == 0 {
		page.say(t.Warn, "It cites no file, and fits none now.")
	} else {
		page.say(t.Text, "It cites or fits "+phrase.Count(len(fitting.Files), "file")+" now. The best come first, by folder.")
		page.files(fitting.Files)
	}
	page.gap()
	page.say(t.Muted, "This follows the code as it changes. An agent may also get the record beside another that fits, "+
		"or for an edit, a prompt or a failure that is about it. Paths are a boundary: with them, no other file brings it.")
	return page.Page
}

// Boundary paints the files within a record's paths, and those outside them that it fits.
func (p Painter) Boundary(inside, outside []string) Page {
	page, t := &page{Painter: p}, p.Theme
	page.say(t.Text, "Paths are a boundary: no file outside them brings this record.")
	if len(outside) > 0 {
		page.heading("Outside the paths, though it fits", phrase.Count(len(outside), "file"))
		page.files(outside)
	}
	page.heading("Within the paths", phrase.Count(len(inside), "file"))
	page.files(inside)
	return page.Page
}

// files lists files by folder, which takes few lines for hundreds of them. A folder stands where its first file does.
func (p *page) files(files []string) {
	var folders []string
	names := map[string][]string{}
	for _, file := range files {
		folder, name := path.Split(file)
		if names[folder] == nil {
			folders = append(folders, folder)
		}
		names[folder] = append(names[folder], name)
	}
	for _, folder := range folders {
		title, list := termtext.Line(cmp.Or(folder, "./")), termtext.Line(strings.Join(names[folder], ", "))
		if line := p.Theme.Accent.Render(title) + "  " + p.Theme.Text.Render(list); lipgloss.Width(line) <= p.Width {
			p.add(line)
		} else {
			p.say(p.Theme.Accent, title)
			p.hang("  ", p.Theme.Text, list)
		}
	}
}
