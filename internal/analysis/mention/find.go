package mention

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
)

// Sources is the code at one moment.
type Sources interface {
	// Holders returns the files that hold a term, documents included, in order of
	// path. For a Path it returns the files that the term fits.
	Holders(Term) []Holder
	// Read returns a file's text, or nil if it is gone or binary. It reports false
	// for a file that may exist and cannot be read here.
	Read(path string) (content []byte, known bool)
	// Partial reports whether Holders may lack files, as in a sparse checkout.
	Partial() bool
}

// A Holder is a file that holds a term, with the best role that it gives it.
type Holder struct {
	Path string
	Role Role
}

// ByPath orders holders.
func ByPath(a, b Holder) int { return strings.Compare(a.Path, b.Path) }

// isRare reports whether so few files hold a term that each of its lines is likely
// to be what a note is about. Tests repeat a name without spreading it.
func isRare(files []Holder) bool {
	const mostFiles, mostBesideTests = 3, 2
	code := 0
	for i := 0; i < len(files) && code <= mostBesideTests; i++ {
		if !IsTest(files[i].Path) {
			code++
		}
	}
	return len(files) <= mostFiles || 0 < code && code <= mostBesideTests
}

// A Finding says on which lines a mention is.
type Finding struct {
	Located
	// Sites are the cited files that bear the mention out, and the others: all but tests
	// if it is rare, else the best. The one to show comes first. A weak match has only its namesake's.
	Sites []Site
	Files int // how many hold it
	rare  bool
}

// A Site is a file that holds a term.
type Site struct {
	Path  string
	Cited bool
	Hits  []Hit // none for a Path
}

// Line returns the line that says most about the term, or 0 for a Path.
func (s Site) Line() int { return bestHit(s.Hits).Line }

func bestHit(hits []Hit) Hit {
	if len(hits) == 0 {
		return Hit{}
	}
	return slices.MaxFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Role, b.Role) })
}

// Find looks for a note's mentions in the sources, and in the files that it cites.
func Find(queries iter.Seq[Query], cited []string, sources Sources) []Finding {
	known := map[Term][]Holder{}
	holders := func(t Term) []Holder {
		if _, asked := known[t]; !asked {
			known[t] = withCited(t, cited, sources)
		}
		return known[t]
	}
	var findings []Finding
	for _, l := range Locate(queries, cited, func(t Term) iter.Seq[Holder] { return slices.Values(holders(t)) }) {
		findings = append(findings, l.find(slices.Clone(holders(l.Term)), cited, sources))
	}
	return findings
}

// FindOne looks for a term of which no note says more.
func FindOne(t Term, cited []string, sources Sources) Finding {
	return Find(slices.Values([]Query{{Term: t}}), cited, sources)[0]
}

// withCited reads the cited files, since those are searched even if they are vendored or huge.
func withCited(t Term, cited []string, sources Sources) []Holder {
	if t.Kind == Path {
		return sources.Holders(t)
	}
	var holders []Holder
	for _, file := range cited {
		content, _ := sources.Read(file)
		if hits := Hits(t, content); hits != nil {
			holders = append(holders, Holder{file, bestHit(hits).Role})
		}
	}
	return append(holders, slices.DeleteFunc(slices.Clone(sources.Holders(t)), func(h Holder) bool { return slices.Contains(cited, h.Path) })...)
}

// find picks the sites among all the files that hold the term.
func (l Located) find(holders []Holder, cited []string, sources Sources) Finding {
	isCited := func(h Holder) bool { return l.Kind != Path && slices.Contains(cited, h.Path) }
	// Comments are no sites, but a name that many of them repeat is not rare.
	holders = slices.DeleteFunc(holders, func(h Holder) bool {
		return !l.Counts(h, cited) && (h.Role != Comments || IsDocument(h.Path))
	})
	f := Finding{Located: l, rare: isRare(holders)}
	holders = slices.DeleteFunc(holders, func(h Holder) bool { return !l.Counts(h, cited) })
	f.Files = len(holders)
	if l.Part || l.Quoted() {
		holders = slices.DeleteFunc(holders, func(h Holder) bool { return !l.accepts(h) })
	}
	if l.Weak != "" {
		holders, f.Files = []Holder{l.Namesake}, max(f.Files, 1)
	}
	// A document goes on to say other things, so it counts only for what no code has.
	if slices.ContainsFunc(holders, func(h Holder) bool { return !IsDocument(h.Path) }) {
		holders = slices.DeleteFunc(holders, func(h Holder) bool { return IsDocument(h.Path) })
	}
	if others := slices.DeleteFunc(slices.Clone(holders), isCited); len(others) > 0 && (!f.rare || l.Kind == Path) {
		best := Best(l.Term, others, cited)
		holders = slices.DeleteFunc(holders, func(h Holder) bool { return !isCited(h) && h != best })
	} else if slices.ContainsFunc(holders, func(h Holder) bool { return !IsTest(h.Path) }) {
		holders = slices.DeleteFunc(holders, func(h Holder) bool { return !isCited(h) && IsTest(h.Path) })
	}
	slices.SortStableFunc(holders, func(a, b Holder) int { return merit(l.Term, b, cited, f.Files) - merit(l.Term, a, cited, f.Files) })
	for _, h := range holders {
		if l.Kind == Path {
			f.Sites = append(f.Sites, Site{Path: h.Path})
			continue
		}
		content, _ := sources.Read(h.Path)
		if hits := Hits(l.Term, content); hits != nil {
			f.Sites = append(f.Sites, Site{h.Path, isCited(h), hits})
		}
	}
	return f
}

// Best returns the holder that a note most likely means. There must be one.
func Best(t Term, holders []Holder, cited []string) Holder {
	best, most := holders[0], -1
	for _, h := range holders {
		if m := merit(t, h, cited, len(holders)); m > most {
			best, most = h, m
		}
	}
	return best
}

// better gives a tie to the first path, so that the order of holders does not matter.
func better(t Term, a, b Holder, cited []string) bool {
	return cmp.Or(merit(t, a, cited, 1)-merit(t, b, cited, 1), ByPath(b, a)) > 0
}

// merit prefers code to prose, a source to its tests, a definition to a use and
// a cited file to another. A name that is in many files has many definitions, so there the cited file comes first.
func merit(t Term, h Holder, cited []string, files int) int {
	isCited := slices.Contains(cited, h.Path)
	owner, _, _ := strings.Cut(t.Text, ".")
	score := 0
	for _, wanted := range [...]bool{
		!IsDocument(h.Path), isCited && files > ManyFiles, isCited || !IsTest(h.Path), h.Role == Defines, isCited,
		strings.HasPrefix(path.Base(h.Path), owner), h.Role >= Assigns, h.Role >= Uses, h.Role >= Comments,
	} {
		if score *= 2; wanted {
			score++
		}
	}
	return score
}
