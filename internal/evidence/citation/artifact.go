package citation

import (
	"path"
	"slices"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/model"
)

// openOther opens a source that is not a cited file, as far as it can be.
func (p Opener) openOther(source model.Source, recordID string) Source {
	e := Source{Source: source}
	switch source.Kind {
	case model.SourceArtifact:
		return p.openArtifact(source, recordID)
	case model.SourceCommit:
		e.Remark = "This clone does not have the commit."
		if subject, ok := p.History.Subject(source.Cite); ok {
			e.Remark = subject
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
func (p Opener) Background(doc *model.Document, shown []Source) []Source {
	var opened []Source
	for _, ref := range append(cite.Entry(doc.Origin), doc.Note.Refs()...) {
		same := func(e Source) bool { return e.Cite == ref.Text }
		if ref.Kind != cite.Artifact || slices.ContainsFunc(shown, same) || slices.ContainsFunc(opened, same) {
			continue
		}
		if e := p.openArtifact(model.Source{Cite: ref.Text, Kind: model.SourceArtifact}, doc.ID); e.Text != nil {
			e.Background = true
			opened = append(opened, e)
		}
	}
	return opened
}

// maxArtifactTries bounds how many files are opened in search of one id.
const maxArtifactTries = 20

// openArtifact finds a spec, task or review by its id, and the section of it that a record means.
func (p Opener) openArtifact(source model.Source, recordID string) Source {
	id, part, _ := strings.Cut(source.Cite, "#")
	_, slug, _ := strings.Cut(strings.ToLower(id), "-")
	tries := 0
	for _, file := range p.Files().Paths {
		if slug == "" || path.Ext(file) != ".md" || !strings.Contains(strings.ToLower(file), slug) || p.Layout.IsMemory(file) {
			continue
		}
		tries++
		if tries > maxArtifactTries {
			break
		}
		content, _ := p.Files().Read(file)
		n, err := note.Parse(string(content))
		if err == nil && (strings.EqualFold(n.Value("id"), id) || strings.EqualFold(path.Base(file), id+".md")) {
			source.Path = file
			return Source{Source: source, Place: sectionAbout(file, n, part, recordID), Text: content}
		}
	}
	return Source{Source: source, Remark: "No file among the sources has this id."}
}

// sectionAbout returns the section that holds the first of the terms to occur, else the whole file.
func sectionAbout(file string, n *note.Note, terms ...string) anchor.Place {
	blocks := note.Blocks(n)
	for _, term := range terms {
		mentions := func(b markdown.Block) bool { return term != "" && strings.Contains(b.Text, term) }
		first := slices.IndexFunc(blocks, func(b markdown.Block) bool { return b.Kind == markdown.Heading && mentions(b) })
		if first < 0 {
			first = slices.IndexFunc(blocks, mentions)
		}
		if first < 0 {
			continue
		}
		last := first
		for first > 0 && blocks[first].Kind != markdown.Heading {
			first--
		}
		for last+1 < len(blocks) && blocks[last+1].Kind != markdown.Heading {
			last++
		}
		return anchor.Place{Path: file, Start: blocks[first].First + 1, End: blocks[last].End}
	}
	return anchor.Place{Path: file}
}
