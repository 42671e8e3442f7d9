package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/disk/safefile"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/parallel"
)

// SourceFile is a file of the sources, opened for reading.
type SourceFile struct {
	Path   string // as a citation would name it
	OnDisk string // for an editor
	Text   []byte
}

// OpenFile reads a file, if a citation could show it. So it refuses what git
// ignores, what lies outside the sources, and what is binary or too large.
func (w *Workspace) OpenFile(ctx context.Context, path string) (SourceFile, error) {
	tree := w.setup.Load().tree
	text, err := readText(tree.List(ctx), path)
	if err != nil {
		return SourceFile{}, fmt.Errorf("%s cannot be shown: %w", path, err)
	}
	return SourceFile{Path: path, OnDisk: tree.OnDisk(path), Text: text}, nil
}

var (
	errBinary = errors.New("it is binary")
	errHuge   = fmt.Errorf("it is larger than %d MiB", sources.MaxSize>>20)
)

func readText(files *sources.Listing, path string) ([]byte, error) {
	text, err := files.Read(path)
	switch {
	case err != nil:
		return nil, safefile.Cause(err)
	case sources.IsHuge(text):
		return nil, errHuge
	case bytes.IndexByte(text, 0) >= 0:
		return nil, errBinary
	}
	return text, nil
}

// Search finds literal text in the files that [Workspace.OpenFile] would open,
// other than records. Case matters only if the text has a capital. Code comes
// before documents. The work is bounded, and the result says what was left out.
func (w *Workspace) Search(ctx context.Context, text string) (Matches, error) {
	s, err := newTextSearch(text)
	if err != nil {
		return Matches{}, err
	}
	op := w.begin(ctx, w.setup.Load())
	defer op.end()
	files := op.tree.List(ctx)
	const batchSize = 128
	for batch := range slices.Chunk(codeFirst(op.evidence.SourceFiles()), batchSize) {
		if s.isSpent() || ctx.Err() != nil {
			s.unsearched += len(batch)
			continue
		}
		found := make([]searchedFile, len(batch))
		parallel.Each(ctx, len(batch), func(i int) { found[i] = s.file(files, batch[i]) })
		for _, file := range found {
			s.add(file)
		}
	}
	return s.matches(), ctx.Err()
}

func codeFirst(paths []string) []string {
	var code, documents []string
	for _, path := range paths {
		if strings.HasSuffix(strings.ToLower(path), ".md") {
			documents = append(documents, path)
		} else {
			code = append(code, path)
		}
	}
	return append(code, documents...)
}
