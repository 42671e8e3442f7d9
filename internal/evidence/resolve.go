package evidence

import (
	"path"
	"slices"

	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// resolve says what each reference of a record points at. It leaves out the many
// spans that look like paths and name nothing.
func (r *Reader) resolve(it *model.Item, refs []cite.Ref) []model.Source {
	var found []model.Source
	for _, ref := range refs {
		if source, ok := r.resolveRef(it, ref); ok && source.Path != it.Path {
			found = append(found, source)
		}
	}
	// A name that fits several files means the one that is also cited in full, if one is.
	for i, source := range found {
		if source.Kind != model.SourceAmbiguous {
			continue
		}
		picked := slices.DeleteFunc(slices.Clone(source.Choices), func(choice string) bool {
			return !slices.ContainsFunc(found, func(s model.Source) bool { return s.Kind == model.SourceFile && s.Path == choice })
		})
		if len(picked) == 1 {
			found[i] = r.fileSource(source.Cite, picked[0])
		}
	}
	return found
}

func (r *Reader) resolveRef(it *model.Item, ref cite.Ref) (model.Source, bool) {
	source := model.Source{Cite: ref.Text}
	switch ref.Kind {
	case cite.File:
		return r.resolveFile(it, source)
	case cite.URL:
		source.Kind = model.SourceURL
	case cite.Commit:
		source.Kind = model.SourceCommit
	case cite.Issue:
		source.Kind = model.SourceIssue
	case cite.Finding:
		source.Kind = model.SourceMemory
	case cite.Artifact:
		source.Kind = model.SourceArtifact
	case cite.Remark:
		// Free text is evidence only once a person has put their name to it.
		source.Kind = model.SourceHearsay
		if it.LastApproval() != nil {
			source.Kind = model.SourceRemark
		}
	case cite.Name:
		return source, false
	}
	if ref.Kind != cite.URL && r.hasID(ref.Text) {
		source.Kind = model.SourceMemory
	}
	return source, ref.Text != it.ID
}

func (r *Reader) resolveFile(it *model.Item, source model.Source) (model.Source, bool) {
	citation, _ := cite.Parse(source.Cite)
	switch fits := r.tree.List(r.ctx).Resolve(citation.Path, path.Dir(it.Path)); len(fits) {
	case 0:
		source.Kind = model.SourceMemory
		return source, source.Cite != it.ID && r.hasID(source.Cite)
	case 1:
		source = r.fileSource(source.Cite, fits[0])
		if r.layout.IsMemory(fits[0]) {
			source.Kind = model.SourceMemory
		}
	default:
		source.Kind, source.Choices = model.SourceAmbiguous, fits
	}
	return source, true
}

func (r *Reader) fileSource(citation, file string) model.Source {
	return model.Source{Cite: citation, Kind: model.SourceFile, Path: file, Stored: r.layout.IsEvidence(file)}
}

// localRefs turns links and absolute paths to the repository's own files into
// citations, and drops the bare paths that name no file. A file that the approval,
// which may be nil, has pinned counts even if it has since been deleted.
func (r *Reader) localRefs(record string, refs []cite.Ref, approval *model.Decision) []cite.Ref {
	files := r.tree.List(r.ctx)
	pinned := func(name string) bool {
		return approval != nil && slices.ContainsFunc(approval.Pins, func(pin model.Pin) bool {
			citation, _ := cite.Parse(pinLabel(&pin))
			return citation.Path == name
		})
	}
	return cite.Localize(refs, cite.Repository{
		Has:     func(name string) bool { return files.Has(name) || pinned(name) },
		Fits:    func(name string) bool { return len(files.Resolve(name, path.Dir(record))) > 0 || pinned(name) },
		Remotes: r.remotes,
	})
}
