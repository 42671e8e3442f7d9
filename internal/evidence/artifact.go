package evidence

import (
	"path"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
	"suspec-review/model"
)

// openOther opens a source that is not a cited file, as far as it can be.
func (o *opener) openOther(source model.Source) OpenedSource {
	e := OpenedSource{Source: source}
	switch source.Kind {
	case model.SourceArtifact:
		return o.openArtifact(source)
	case model.SourceCommit:
		e.Remark = "This clone does not have the commit."
		if o.History.repo != nil {
			if subject, ok := o.History.Objects(o.History.repo).Subject(source.Cite); ok {
				e.Remark = subject
			}
		}
	case model.SourceAmbiguous:
		e.Remark = "The name fits several files; none is watched until one is picked."
	case model.SourceMemory:
		e.Remark = "Another memory record, which is not a source."
	case model.SourceHearsay:
		e.Remark = "Free text, which counts only if a reviewer gives it as a source."
	}
	return e
}

// Background opens the specs and reviews that a record comes from or relates to.
func (r *Reader) Background(doc *model.Document, shown []OpenedSource) []OpenedSource {
	o := opener{Reader: r, doc: doc, index: r.tree.List(r.ctx)}
	var opened []OpenedSource
	for _, ref := range append(cite.Entry(doc.Origin), doc.Note.Refs()...) {
		same := func(e OpenedSource) bool { return e.Cite == ref.Text }
		if ref.Kind != cite.Artifact || slices.ContainsFunc(shown, same) || slices.ContainsFunc(opened, same) {
			continue
		}
		if e := o.openArtifact(model.Source{Cite: ref.Text, Kind: model.SourceArtifact}); e.Text != nil {
			e.Background = true
			opened = append(opened, e)
		}
	}
	return opened
}

// maxArtifactTries bounds how many files are opened in search of one id.
const maxArtifactTries = 20

// openArtifact finds a spec, task or review by its id, and the section of it that is meant.
func (o *opener) openArtifact(source model.Source) OpenedSource {
	id, part, _ := strings.Cut(source.Cite, "#")
	_, slug, _ := strings.Cut(strings.ToLower(id), "-")
	tries := 0
	for _, file := range o.lastListing().documents() {
		if slug == "" || !strings.Contains(strings.ToLower(file), slug) {
			continue
		}
		tries++
		if tries > maxArtifactTries {
			break
		}
		content, _ := o.index.Read(file)
		n, err := note.Parse(string(content))
		if err == nil && (strings.EqualFold(n.Value("id"), id) || strings.EqualFold(path.Base(file), id+".md")) {
			source.Path = file
			return OpenedSource{Source: source, Place: sectionAbout(file, n, part, o.doc.ID), Text: content}
		}
	}
	return OpenedSource{Source: source, Remark: "No file among the sources has this id."}
}

// sectionAbout returns the section that holds the first of the terms to occur, else the whole file.
func sectionAbout(file string, n *note.Note, terms ...string) anchor.Place {
	for _, term := range terms {
		mentions := func(line outline.Line) bool {
			return term != "" && line.Kind != outline.FrontMatter && strings.Contains(line.Text, term)
		}
		start := slices.IndexFunc(n.Lines, func(line outline.Line) bool { return line.Kind == outline.Heading && mentions(line) })
		if start < 0 {
			start = slices.IndexFunc(n.Lines, mentions)
		}
		if start < 0 {
			continue
		}
		end := start + 1
		for start > 0 && n.Lines[start].Kind != outline.Heading && n.Lines[start-1].Kind != outline.FrontMatter {
			start--
		}
		for end < len(n.Lines) && n.Lines[end].Kind != outline.Heading {
			end++
		}
		for n.Lines[end-1].Kind == outline.Blank && end > start+1 {
			end--
		}
		return anchor.Place{Path: file, Start: start + 1, End: end}
	}
	return anchor.Place{Path: file}
}
