package evidence

import (
	"path"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
	"suspec-review/model"
)

// A survey says where each of a record's mentions is, and what has become of it.
type survey struct {
	state    string // a digest of the record and the files that it cites
	cited    []string
	view     *codeView
	findings []mention.Finding
	// approved holds the scope in which the last approval saw each term.
	approved map[mention.Term]mention.Scope
	// unchecked holds its marks in files that are not checked out. The next approval keeps them as they are.
	unchecked map[mention.Term][]mention.Mark
	origins   *originsAsk // of the terms that are in no source
}

// surveyOf keeps the latest survey, so that an approval pins the very text that its token covers.
func (r *Reader) surveyOf(it *model.Item, opened []OpenedSource) *survey {
	var cited []string
	for _, e := range opened {
		if e.Watchable() && !e.Stored && e.Text != nil && !slices.Contains(cited, e.Place.Path) {
			cited = append(cited, e.Place.Path)
		}
	}
	state := digest(append([]string{it.Path, it.Digest}, cited...)...)
	if r.surveyed != nil && r.surveyed.state == state {
		return r.surveyed
	}
	view := r.newView(func(file string) ([]byte, error) { return r.listing().all.Read(file) })
	s := &survey{state: state, cited: cited, view: view, approved: map[mention.Term]mention.Scope{}, origins: &originsAsk{item: it, cited: cited}}
	s.unchecked = map[mention.Term][]mention.Mark{}
	for _, e := range opened {
		if e.Text != nil {
			view.contents[e.Place.Path] = viewedFile{e.Text, true}
		}
	}
	if approval := it.LastApproval(); approval != nil {
		marks, _ := mention.Marks(approval.Mentions)
		for _, m := range marks {
			s.approved[m.Term] = m.Scope
			if m.Path != "" && m.Text != "" && !view.knows(m.Path) {
				s.unchecked[m.Term] = append(s.unchecked[m.Term], m)
			}
		}
	}
	r.search.expect(func() []names.Query { return queriesOf(it.Mentions) })
	for term := range it.Mentions.All {
		if f := mention.Find(term, cited, view); f.Kind != mention.Path || f.Sites != nil || !r.isOtherFile(term.Text, it.Path) {
			s.findings = append(s.findings, f)
		}
	}
	r.surveyed = s
	return s
}

// isOtherFile reports whether a name in a record is that of a file that is there but is no source: another note, or one that git ignores.
func (r *Reader) isOtherFile(name, record string) bool {
	files := r.listing().all
	return files.Resolve(name, path.Dir(record)) != nil || files.Outside(name, path.Dir(record))
}

// sites opens each file in which a mention was found, so that a decision is refused if one has changed meanwhile.
func (s *survey) sites() []OpenedSource {
	var sites []OpenedSource
	seen := slices.Clone(s.cited)
	for _, f := range s.findings {
		for _, site := range f.Sites {
			if site.Hits != nil && !slices.Contains(seen, site.Path) {
				content, _ := s.view.Read(site.Path)
				source := model.Source{Cite: f.Text, Kind: model.SourceMention, Path: site.Path}
				sites, seen = append(sites, OpenedSource{Source: source, Place: anchor.Place{Path: site.Path}, blob: anchor.BlobID(content)}), append(seen, site.Path)
			}
		}
	}
	return sites
}

// linesIn returns the line of a file that says most about each mention in it.
func (s *survey) linesIn(file string) []int {
	var lines []int
	for _, f := range s.findings {
		if i := slices.IndexFunc(f.Sites, func(site mention.Site) bool { return site.Path == file && site.Hits != nil }); i >= 0 {
			lines = append(lines, f.Sites[i].Line())
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// askOrigins asks git about the terms whose state the last approval does not settle.
// Those that are in the sources cost more and matter only for showing, so they may be left out.
func (s *survey) askOrigins(r *Reader, presentToo bool) {
	s.origins.terms, s.origins.present = nil, nil
	for _, f := range s.findings {
		scope := s.approved[f.Term]
		if scope == "" && (f.Sites == nil || presentToo) || scope == mention.KnownGone && f.Sites == nil && presentToo {
			s.origins.terms = append(s.origins.terms, f.Term)
		}
		if f.Sites != nil {
			s.origins.present = append(s.origins.present, f.Term)
		}
	}
	if s.origins.terms != nil {
		originFinder{r}.findOrigins([]*originsAsk{s.origins})
	}
}

// stateOf goes by the last approval if that saw the term, and else by the commit in which it was written.
func (s *survey) stateOf(f mention.Finding) mention.State {
	origin, scope := s.origins.of(f.Term), s.approved[f.Term]
	was, wasNot := origin.Path != "", origin.Answered && origin.Committed && origin.Path == ""
	if scope != "" {
		was, wasNot = scope != mention.Nowhere, scope == mention.Nowhere
	}
	switch {
	case f.Sites != nil && wasNot:
		return mention.Appeared
	case f.Sites != nil:
		return mention.Found
	case was && !s.view.Partial() && s.unchecked[f.Term] == nil:
		return mention.Gone
	}
	return mention.Absent
}
