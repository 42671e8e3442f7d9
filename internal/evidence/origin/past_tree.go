package origin

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/evidence/history"
)

// A pastTree is the workspace's checkout at some commit, held as its differences
// from the files as they are now. Each old version is read at most once.
type pastTree struct {
	history *history.Reader
	counts  func(path string) bool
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

// newPastTree starts with no differences. It will know of some terms, in the files that count.
func newPastTree(h *history.Reader, terms []mention.Term, counts func(path string) bool) *pastTree {
	t := &pastTree{
		history: h, counts: counts, terms: map[mention.Term]int{}, blobs: map[string]string{}, unread: map[string]bool{},
		held: map[int]map[string]mention.Role{}, matches: map[string][]mention.Match{},
	}
	var distinct []mention.Term
	for _, term := range terms {
		if _, seen := t.terms[term]; !seen {
			t.terms[term], t.held[len(distinct)], distinct = len(distinct), map[string]mention.Role{}, append(distinct, term)
		}
	}
	t.scanner = mention.NewScanner(distinct)
	return t
}

// walk takes the tree to each commit in turn, newest first, and yields its hash.
func (t *pastTree) walk(commits []moment) iter.Seq[string] {
	slices.SortFunc(commits, func(a, b moment) int { return cmp.Or(cmp.Compare(b.Time, a.Time), strings.Compare(a.SHA, b.SHA)) })
	shas := make([]string, len(commits))
	for i, c := range commits {
		shas[i] = c.SHA
	}
	return func(yield func(string) bool) {
		for i, step := range t.history.Diffs(shas) {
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
	if !t.differs(path) && !t.counts(path) {
		return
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
			wanted, t.matches[blob] = append(wanted, blob), nil
		}
	}
	if !t.history.Blobs(wanted, func(i int, content []byte) { scan(wanted[i], content) }) {
		t.lacking = true
	}
	for path := range t.unread {
		for _, m := range t.matches[t.blobs[path]] {
			t.held[m.Term][path] = m.Role
		}
	}
	clear(t.unread)
}

func (t *pastTree) fromHead(path string) []byte {
	content, _ := t.history.InCommit(t.history.Head(), path)
	return content
}
