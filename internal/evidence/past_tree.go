package evidence

import (
	"cmp"
	"iter"
	"os"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
)

// A pastTree is the workspace's checkout at some commit, held as its differences
// from the files as they are now. Each old version is read at most once.
type pastTree struct {
	reader  *Reader
	terms   map[mention.Term]int // positions in the scanner
	scanner *mention.Scanner

	blobs   map[string]string // by path, for the files that differ; empty for one that was not there
	unread  map[string]bool   // the paths whose blobs are not yet in held
	held    map[int]map[string]mention.Role
	matches map[string][]mention.Match // by blob
	lacking bool                       // git does not have some blob, as in a partial clone
}

// inHead, before a path, stands for the blob that HEAD has for it, if it has one.
const inHead = ":"

func (r originFinder) newPastTree(terms []mention.Term) *pastTree {
	t := &pastTree{
		reader: r.reader, terms: map[mention.Term]int{}, blobs: map[string]string{}, unread: map[string]bool{},
		held: map[int]map[string]mention.Role{}, matches: map[string][]mention.Match{},
	}
	var distinct []mention.Term
	for _, term := range terms {
		if _, seen := t.terms[term]; !seen {
			t.terms[term], t.held[len(distinct)], distinct = len(distinct), map[string]mention.Role{}, append(distinct, term)
		}
	}
	t.scanner = mention.NewScanner(distinct)
	for _, path := range r.reader.listing().code() {
		if file, onDisk := r.reader.listing().file(path); file.Dirty || !onDisk && !r.reader.sparse() {
			if root, _ := r.reader.tree.RootOf(path); root.Prefix == "" {
				t.set(path, inHead+path)
			}
		}
	}
	staged, err := r.reader.History.repo.Paths(r.reader.ctx, "diff-index", "--cached", "-z", "--name-only", "--no-renames", "--relative", r.reader.History.head(), "--")
	r.reader.History.failed(err)
	for _, path := range staged {
		t.set(path, inHead+path)
	}
	return t
}

// walk becomes each commit in turn, newest first, and yields its hash.
func (t *pastTree) walk(commits []moment) iter.Seq[string] {
	slices.SortFunc(commits, func(a, b moment) int { return cmp.Or(cmp.Compare(b.Time, a.Time), strings.Compare(a.SHA, b.SHA)) })
	shas := make([]string, len(commits))
	for i, c := range commits {
		shas[i] = c.SHA
	}
	return func(yield func(string) bool) {
		history := t.reader.History
		steps, err := history.Past(history.repo).Diffs(history.ctx, shas)
		history.failed(err)
		for i, step := range steps {
			for _, change := range step {
				t.set(change.Path, change.Blob)
			}
			if !yield(shas[i]) {
				return
			}
		}
	}
}

func (t *pastTree) set(path, blob string) {
	if _, isRecord := t.reader.layout.RecordName(path); isRecord || t.reader.listing().isQuotation(path) {
		return
	}
	if _, listed := t.reader.listing().file(path); !listed && !t.differs(path) {
		if _, err := os.Lstat(t.reader.tree.OnDisk(path)); err == nil {
			return // it is a link or git now ignores it, as it may a .env that was committed by mistake
		}
	}
	for _, m := range t.matches[t.blobs[path]] {
		delete(t.held[m.Term], path)
	}
	t.blobs[path], t.unread[path] = blob, true
}

func (t *pastTree) differs(path string) bool {
	_, differs := t.blobs[path]
	return differs
}

// holders returns those among the differing files. It reports false if git lacks some of them.
func (t *pastTree) holders(term mention.Term) (holders []mention.Holder, complete bool) {
	if term.Kind == mention.Path {
		for path, blob := range t.blobs {
			if blob != "" && term.Fits(path) && (blob != inHead+path || t.fromHead(path) != nil) {
				holders = append(holders, mention.Holder{Path: path})
			}
		}
	} else {
		t.scanUnread()
		for path, role := range t.held[t.terms[term]] {
			holders = append(holders, mention.Holder{Path: path, Role: role})
		}
	}
	slices.SortFunc(holders, mention.ByPath)
	return holders, !t.lacking
}

func (t *pastTree) scanUnread() {
	scan := func(blob string, content []byte) {
		if t.matches[blob] = nil; !mention.IsBinary(content) && !mention.IsBulk(content) {
			t.matches[blob], _ = t.scanner.Scan(content)
		}
	}
	var wanted []string
	for path := range t.unread {
		blob := t.blobs[path]
		switch _, scanned := t.matches[blob]; {
		case blob == "" || mention.IsForeign(path):
			delete(t.unread, path)
		case scanned:
		case blob == inHead+path:
			scan(blob, t.fromHead(path))
		default:
			wanted = append(wanted, blob)
		}
	}
	history := t.reader.History
	history.Objects(history.repo).Blobs(wanted, func(i int, content []byte) { scan(wanted[i], content) })
	for _, blob := range wanted {
		if _, scanned := t.matches[blob]; !scanned && !t.lacking { // or it is only too large
			_, err := history.repo.Run(history.ctx, "cat-file", "-e", blob)
			t.matches[blob], t.lacking = nil, err != nil
		}
	}
	for path := range t.unread {
		for _, m := range t.matches[t.blobs[path]] {
			t.held[m.Term][path] = m.Role
		}
	}
	clear(t.unread)
}

func (t *pastTree) fromHead(path string) []byte {
	history := t.reader.History
	content, _ := history.Objects(history.repo).File(history.head(), path)
	return content
}
