package evidence

import (
	"errors"
	"path"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/names"
	"suspec-review/internal/disk/sources"
)

// pinnedFiles is the sources as package anchor sees them.
type pinnedFiles struct{ r *Reader }

func (p pinnedFiles) Read(path string) ([]byte, error) {
	if err := p.r.ctx.Err(); err != nil {
		return nil, err
	}
	content, err := p.r.tree.ReadToCompare(p.r.ctx, path)
	if errors.Is(err, sources.ErrOutside) { // or only newer than the list of files
		return p.r.freshIndex().Read(path)
	}
	return content, err
}

func (p pinnedFiles) Paths() []string { return p.r.listing().code() }

func (p pinnedFiles) Holding(wordPrints []uint32) [][]string {
	queries := make([]names.Query, len(wordPrints))
	for i, word := range wordPrints {
		queries[i].Term = mention.WordTerm(word)
	}
	p.r.search.expect(func() []names.Query { return queries })
	files := make([][]string, len(queries))
	for i, q := range queries {
		for _, h := range p.r.search.holders(q) {
			files[i] = append(files[i], h.Path)
		}
	}
	return files
}

func (p pinnedFiles) Copies(blob string) (files []string) {
	for _, f := range p.r.listing().searched().List {
		if f.Version == blob {
			files = append(files, f.Path)
		}
	}
	return files
}

func (p pinnedFiles) Shortlists(pins []*anchor.Pin) [][]string {
	var words []uint32
	for _, pin := range pins {
		words = append(words, anchor.WordPrints(pin)...)
	}
	holders, lists := p.Holding(words), make([][]string, len(pins))
	for i, pin := range pins {
		if n := len(anchor.WordPrints(pin)); pin.Version != anchor.V1 {
			namesakes := slices.DeleteFunc(slices.Clone(p.Paths()), func(file string) bool { return path.Base(file) != path.Base(pin.Path) })
			lists[i], holders = anchor.Shortlist(pin, holders[:n], namesakes, p.Copies(pin.Blob)), holders[n:]
		}
	}
	return lists
}
