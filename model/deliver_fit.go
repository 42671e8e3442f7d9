package model

import (
	"math"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/lesson"
)

// The measures below were chosen on real notes. bench/README.md has the method.
const (
	// minFit is how well a record with no paths must fit a file to apply to it.
	minFit = 0.29
	// minNear is how well it must fit to go along with one that does.
	minNear = 0.07
	// focusedSize is the number of terms past which a note is a little like every file.
	focusedSize = 200
)

// askedFile is a file that an agent is about to read or change.
type askedFile struct {
	path    string
	source  func(path string) string // the text of this file, or of another
	profile topic.Profile
}

func newAskedFile(path string, source func(string) string, rarity *topic.Rarity) *askedFile {
	return &askedFile{path, source, rarity.Profile(topic.Of(path + "\n" + source(path)))}
}

// fit says how much a record is about the file. Their words alone seldom tell, since
// rarity is counted over notes and not over code. So the measure counts for more
// when the record's approval ties it to the file.
func (f *askedFile) fit(r *Record) float64 {
	rareNames := f.profile.Match(r.Anchors.Names).Names
	ties := 1 + 0.5*float64(min(rareNames, 2)) + 4*f.shareOfMentions(r, rareNames > 0)
	switch {
	case r.cites(f.path), slices.Contains(r.Paths, f.path):
		ties *= 2
	case mention.IsDocument(f.path): // any prose is like other prose
		ties /= 2
	}
	focus := math.Pow(min(1, focusedSize/float64(topic.Size(r.Terms)+1)), 0.75)
	return f.profile.Match(r.Terms).Score * ties * focus
}

// shareOfMentions is 1 for the file that had most of a record's mentions, and less for one
// that had fewer. A file takes over another's share as far as that one's names have moved to it.
func (f *askedFile) shareOfMentions(r *Record, hasNames bool) (share float64) {
	for _, h := range r.Anchors.Homes {
		part := float64(h.Mentions) / float64(r.Anchors.Homes[0].Mentions)
		if h.File == f.path {
			share = max(share, part)
		} else if hasNames && part > share && len(h.Names) > 0 {
			moved := countFunc(h.Names, func(name string) bool {
				return strings.Contains(f.source(f.path), name) && !strings.Contains(f.source(h.File), name)
			})
			share = max(share, part*float64(moved)/float64(len(h.Names)))
		}
	}
	return share
}

// match says why a record applies to the file, if it does, and how well it fits. Paths
// that a person stated are a boundary. Without any, it applies wherever it fits.
func (f *askedFile) match(r *Record) (reason, float64) {
	if !r.mayApplyTo(f.path) {
		return unrelated, 0
	}
	switch fit := f.fit(r); {
	case r.cites(f.path):
		return citesFile, fit
	case fit >= minFit:
		return fitsFile, fit
	case slices.Contains(r.Paths, Everywhere):
		return appliesEverywhere, fit
	case len(r.Paths) > 0:
		return coversFile, fit
	case fit >= minNear:
		return nearFile, fit
	default:
		return unrelated, fit
	}
}

// mayApplyTo reports whether a file is within what the record's paths allow.
func (r *Record) mayApplyTo(file string) bool {
	return (len(r.Paths) == 0 || Matches(r.Paths, file)) && !Matches(r.Excludes, file)
}

// Fit tells a reviewer where a record will apply.
type Fit struct {
	record Record
	rarity *topic.Rarity
}

// FitOf takes a record as an approval would leave it, with some evidence and a choice of
// sections, among the other records of its workspace.
func FitOf(doc *Document, evidence ApprovalEvidence, choice lesson.Choice, others []*Item) *Fit {
	f := &Fit{record: *doc.Record}
	f.record.describeTopic(doc.Note, &Decision{Version: frozen.Version, Pins: evidence.Pins, Mentions: evidence.Mentions, Unwatched: evidence.Unwatched}, choice)
	terms := []topic.Terms{f.record.Terms}
	for _, it := range others {
		if it.Active && it.Path != doc.Path && audienceFor(doc.Scope).Reads(it.Scope) {
			terms = append(terms, it.Terms)
		}
	}
	f.rarity = topic.NewRarity(terms)
	return f
}

// Likely returns the files that the record cites, and those in which its mentions were found.
func (f *Fit) Likely() []string {
	files := slices.Clone(f.record.Anchors.Cited)
	for _, h := range f.record.Anchors.Homes {
		files = append(files, h.File)
	}
	return files
}

// Of returns how well the record fits a file, and whether it applies there if it states no paths.
// source is as [Inquiry.Source]. Of may be called from several goroutines.
func (f *Fit) Of(file string, source func(path string) string) (fit float64, applies bool) {
	unbounded := f.record
	unbounded.Paths = nil
	why, fit := newAskedFile(file, source, f.rarity).match(&unbounded)
	return fit, why == citesFile || why == fitsFile
}
