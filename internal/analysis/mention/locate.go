package mention

import (
	"iter"
	"path"
	"slices"
)

// An Index says which files hold a term, documents included, in any order. For a Path it gives the files that the term fits.
type Index func(Term) iter.Seq[Holder]

// ManyFiles is the number of holders past which a term is all over the sources.
const ManyFiles = 30

// Located is a query, with the files that answer it.
type Located struct {
	Query
	// Holders are the files that bear it out, in order of path. If there are over [ManyFiles], they are any one more than that.
	Holders []Holder
	// Weak says why it has only a weak match, and Namesake is then the best file with one.
	Weak     Weakness
	Namesake Holder

	home []string // for a quoted line, the files that hold much of its block; nil if any file will do
}

// IsMissing reports whether no file has a sound match, anywhere.
func (l Located) IsMissing() bool { return l.Holders == nil && l.Weak != OtherFile && l.Weak != Apart }

// IsCitation reports whether the mention is a path in a code span, and is there. That is watched as a source, and is no name.
func (l Located) IsCitation() bool {
	return l.Kind == Path && l.Holders != nil && !l.Quoted() && !l.Part
}

// Counts reports whether a holder shows that the term is in the code of a note that cites some files.
// A document does only if it is cited, since documents go on naming what the code has lost.
func (t Term) Counts(h Holder, cited []string) bool {
	switch {
	case t.Kind == Path:
		return true
	case IsDocument(h.Path):
		return h.Role > Namesake && t.Kind != Task && slices.Contains(cited, h.Path)
	}
	return h.Role > Comments && t.mayBeIn(h.Path)
}

// Locate decides, without reading a file, where each of a note's mentions is and whether that
// is only a weak match. It leaves out the parts that a longer mention has already shown to be there.
func Locate(queries iter.Seq[Query], cited []string, index Index) []Located {
	var all []Located
	for q := range queries {
		all = append(all, locate(q, cited, index))
	}
	keepTogether(all, cited)
	var found []string
	for _, l := range all {
		if !l.Part && !l.Example && !l.Incidental && l.Holders != nil && l.Kind != Path {
			found = append(found, l.Text)
		}
	}
	return slices.DeleteFunc(all, func(l Located) bool {
		isWithin := func(whole string) bool { return indexWord([]byte(whole), l.Text, 0) >= 0 }
		return l.Part && (l.Holders == nil && !l.IsMissing() || slices.ContainsFunc(found, isWithin))
	})
}

func locate(q Query, cited []string, index Index) Located {
	l := Located{Query: q}
	var elsewhere, weak *Holder
	keep := func(best **Holder, h Holder) {
		if *best == nil || better(q.Term, h, **best, cited) {
			*best = &h
		}
	}
	for h := range index(q.Term) {
		switch {
		case !q.Counts(h, cited):
			if !IsDocument(h.Path) && q.Kind != Task {
				keep(&weak, h)
			}
		case !l.accepts(h):
			keep(&elsewhere, h)
		default:
			l.Holders = append(l.Holders, h)
		}
		if len(l.Holders) > ManyFiles {
			break
		}
	}
	slices.SortFunc(l.Holders, ByPath)
	switch {
	case l.Holders != nil:
	case elsewhere != nil && !q.Part && !isPlace(q.File, elsewhere.Path, index):
		q.File = "" // such as a file that the program's user writes
		return locate(q, cited, index)
	case elsewhere != nil:
		l.Weak, l.Namesake = OtherFile, *elsewhere
	case weak != nil && weak.Role == Namesake:
		l.Weak, l.Namesake = NoOwner, *weak
	case weak != nil:
		l.Weak, l.Namesake = InProse, *weak
	}
	return l
}

// accepts reports whether a sound holder is where, and what, the note says.
func (l Located) accepts(h Holder) bool {
	return h.Role >= l.Least && (l.File == "" || Term{Path, l.File}.Fits(h.Path)) && (l.home == nil || slices.Contains(l.home, h.Path))
}

// isPlace reports whether a file that a note names is among the sources, or is of the same language as one that is.
func isPlace(file, source string, index Index) bool {
	for range index(Term{Path, file}) {
		return true
	}
	return path.Ext(file) != "" && path.Ext(file) == path.Ext(source)
}

// keepTogether finds a quoted line only in a file that is cited or has more of its block. An everyday line is in some file by chance.
func keepTogether(all []Located, cited []string) {
	type blockIn struct {
		block int
		file  string
	}
	lines, held := map[int]int{}, map[blockIn]int{}
	for _, l := range all {
		if l.isQuotedLine() && !l.Example && len(l.Holders) <= ManyFiles {
			lines[l.Block]++
			for _, h := range l.Holders {
				held[blockIn{l.Block, h.Path}]++
			}
		}
	}
	for i := range all {
		l := &all[i]
		if !l.isQuotedLine() || l.Example || l.Holders == nil || len(l.Holders) > ManyFiles {
			continue
		}
		l.home = []string{}
		for _, h := range l.Holders {
			if n := held[blockIn{l.Block, h.Path}]; slices.Contains(cited, h.Path) || hasMuchOf(h.Path, n, lines[l.Block]) {
				l.home = append(l.home, h.Path)
			}
		}
		if len(l.home) == 0 {
			l.Weak, l.Namesake, l.Holders = Apart, Best(l.Term, l.Holders, cited), nil
		} else {
			l.Holders = slices.DeleteFunc(l.Holders, func(h Holder) bool { return !l.accepts(h) })
		}
	}
}

// hasMuchOf asks for three of a block's lines, or a third of them. Tests use code much as any example does, so a test must have most.
func hasMuchOf(file string, held, lines int) bool {
	if IsTest(file) {
		return 2*held > lines
	}
	return held >= 3 || 3*held >= lines
}
