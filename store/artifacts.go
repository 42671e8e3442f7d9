package store

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/disk/runs"
	"suspec-review/internal/record/markdown"
	"suspec-review/internal/record/note"
	"suspec-review/model"
)

// maxNamedArtifacts bounds what one note has opened beside it.
const maxNamedArtifacts = 8

// namedArtifacts opens the artifacts that a note names, of its own run or of one whose id it gives.
// Runs stay on one machine, so these are only shown: they are no source, and are not pinned.
func (op *operation) namedArtifacts(doc *model.Document) (opened []OpenedSource) {
	text := strings.Join(slices.Concat(doc.Note.List("sources"), []string{doc.Origin, markdown.Write(note.Blocks(doc.Note))}), "\n")
	ids := append(runs.IDsIn(text, maxNamedArtifacts), doc.Run)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		artifacts, _ := op.runs().Artifacts(id) // it may be a run of another machine
		for _, artifact := range artifacts {
			place, named := placeIn(text, artifact.Name)
			if !named || len(opened) == maxNamedArtifacts {
				continue
			}
			source := OpenedSource{
				Source: model.Source{Cite: artifact.Name, Kind: model.SourceArtifact}, Background: true,
				Place: place, Remark: "Stored by run " + id + ", on this machine.",
			}
			if content, err := op.runs().ReadArtifact(id, artifact.Name); err != nil {
				source.Remark = err.Error()
			} else {
				source.Text = content
			}
			opened = append(opened, source)
		}
	}
	return opened
}

// placeIn finds where a text names a file, with any lines after it, as in "test.log:12-14" or "test.log, lines 12-14".
func placeIn(text, name string) (place anchor.Place, named bool) {
	pattern, err := regexp.Compile(`(?:^|[^\w-])` + regexp.QuoteMeta(name) + "(?:`?(?::|,? \\(?lines? )(\\d{1,9})(?:[-–](\\d{1,9}))?|\\W|$)")
	if err != nil { // the name is not text, so no note gives it
		return place, false
	}
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return place, false
	}
	start, _ := strconv.Atoi(found[1])
	end, _ := strconv.Atoi(found[2])
	return anchor.Place{Path: name, Start: start, End: max(start, end)}, true
}
