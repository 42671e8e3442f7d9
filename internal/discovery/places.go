// Package discovery finds the notes that other tools keep in a project, and the places from
// which those tools load a record whatever is decided about it. It only reads. Which folders
// and files those tools use is in the tables of package tools.
package discovery

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"suspec-review/internal/disk/safefile"
	"suspec-review/internal/importer"
	"suspec-review/internal/index"
	"suspec-review/internal/record/tools"
	"suspec-review/internal/text/phrase"
)

// Place is a folder of notes, or a file of many lessons, that a project already has.
type Place struct {
	Path   string // from the top of the project, with slashes
	OnDisk string
	What   string // such as "Cursor rules"
	Count  int
	// IsFile says that Count is of the lessons in one file, which has to be imported to be reviewed.
	IsFile bool
}

// Holds words the count, as in "3 notes".
func (p Place) Holds() string {
	if p.IsFile {
		return phrase.Count(p.Count, "lesson")
	}
	return phrase.Count(p.Count, "note")
}

// Places returns the usual places that hold notes in the project at root: folders first.
func Places(root string) []Place {
	layout := index.Layout{Root: root}
	var folders []Place
	lists := []string{tools.MemoryIndex, "LEARNINGS.md", "LESSONS.md"}
	for _, place := range usualPlaces(layout) {
		found := Place{Path: place.Folder, OnDisk: layout.OnDisk(place.Folder), What: string(place.Kind)}
		if place.Tool != "" {
			found.What = fmt.Sprint(place.Tool, " ", place.Kind)
		}
		files, _ := importer.List(found.OnDisk, layout) // most do not exist, and a link to a folder lists nothing
		for _, file := range files {
			if file.Error == "" && importer.IsMemoryIndex(file.File) {
				lists = append(lists, path.Join(place.Folder, file.File))
			} else if file.IsNote() {
				found.Count++
			}
		}
		if found.Count > 0 {
			folders = append(folders, found)
		}
	}
	for _, instructions := range tools.InstructionFiles() {
		lists = append(lists, instructions.File)
	}
	return append(folders, listsOfLessons(layout, lists)...)
}

// usualPlaces returns the table of places, and the folder that adr-tools names in its .adr-dir.
func usualPlaces(layout index.Layout) []tools.Place {
	const maxName = 256
	places := tools.Places()
	named, _, _ := safefile.Read(layout.OnDisk(".adr-dir"), maxName)
	folder := path.Clean(strings.TrimSpace(string(named)))
	if folder != "." && filepath.IsLocal(folder) && !slices.ContainsFunc(places, func(p tools.Place) bool { return p.Folder == folder }) {
		places = append(places, tools.Place{Folder: folder, Kind: tools.Decisions})
	}
	return places
}

func listsOfLessons(layout index.Layout, names []string) []Place {
	var places []Place
	for _, name := range names {
		file := layout.OnDisk(name)
		if n := importer.CountLessons(file); n > 1 || n == 1 && importer.IsMemoryIndex(name) {
			places = append(places, Place{Path: name, OnDisk: file, What: "one file", Count: n, IsFile: true})
		}
	}
	return places
}
