package code

import (
	"path"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
)

// Locate finds the text of each pin. Every file is read once for all of them,
// and the view at a pin's index notes what that pin's result rests on.
func (s *Sources) Locate(pins []*anchor.Pin, views []*View) []anchor.Result {
	viewOf := make(map[*anchor.Pin]*View, len(pins))
	for i, pin := range pins {
		viewOf[pin] = views[i]
		views[i].dependOn(pin.Path)
	}
	results := anchor.LocateEach(s.Read, s.otherFiles(func(pin *anchor.Pin) *View { return viewOf[pin] }), pins)
	for i, result := range results {
		views[i].dependOn(result.Now.Path) // the staged sources have not noted the file that text has moved to
	}
	return results
}

// OtherFiles returns the files in which package anchor seeks text that has left its own.
func (s *Sources) OtherFiles() anchor.IndexedTree {
	return s.otherFiles(func(*anchor.Pin) *View { return s.View() })
}

func (s *Sources) otherFiles(viewOf func(*anchor.Pin) *View) otherFiles {
	others := otherFiles{read: s.Read, files: s.files, search: s.search, viewOf: viewOf}
	if s.staged != nil {
		others.read = s.staged.read
	}
	return others
}

// otherFiles is an [anchor.IndexedTree] that has each pin's view make its shortlist.
type otherFiles struct {
	read   func(path string) ([]byte, error)
	files  func() *Files
	search *nameSearch
	viewOf func(*anchor.Pin) *View
}

func (o otherFiles) Read(path string) ([]byte, error) { return o.read(path) }

func (o otherFiles) Paths() []string { return o.files().Paths() }

func (o otherFiles) Shortlists(pins []*anchor.Pin) [][]string {
	o.search.expect(func() (queries []names.Query) {
		for _, pin := range pins {
			for _, word := range anchor.WordPrints(pin) {
				queries = append(queries, mention.WordTerm(word))
			}
		}
		return queries
	})
	lists := make([][]string, len(pins))
	for i, pin := range pins {
		lists[i] = o.viewOf(pin).shortlist(pin)
	}
	return lists
}

// shortlist returns nil for a pin of version 1, whose text is sought in every file.
func (v *View) shortlist(pin *anchor.Pin) []string {
	if pin.Version == anchor.V1 {
		v.ask(question{Topic: aboutEveryFile})
		return nil
	}
	words := anchor.WordPrints(pin)
	holders := make([][]string, len(words))
	for i, word := range words {
		for _, h := range v.Holders(mention.WordTerm(word)) {
			holders[i] = append(holders[i], h.Path)
		}
	}
	files, name := v.sources.files(), path.Base(pin.Path)
	v.ask(about(aboutNamesakes, name))
	v.ask(about(aboutCopies, pin.Blob))
	list := anchor.Shortlist(pin, holders, files.named(name), files.copies(pin.Blob))
	if v.sources.staged == nil { // or else they are read as they are staged
		for _, file := range list {
			v.dependOn(file)
		}
	}
	return list
}
