package mention

import (
	"strconv"
	"strings"
)

// A Query is a term, with what its note says about it.
type Query struct {
	Term
	Context
}

// Context is what a note says about a term.
type Context struct {
	// Block numbers the code block that quotes it, from one. It is 0 for a code span.
	Block int
	// Example says that the note shows it as old or wrong, so that it is expected to go.
	Example bool
	// Incidental marks a line of a long quotation that is only there for context.
	Incidental bool
	// File is the file or the folder that the note puts it in, if any.
	File string
	// Part says that it was picked out of a longer text. It then counts only if some
	// file gives it at least the role Least, or did when the note was written.
	Part  bool
	Least Role
}

// Quoted reports whether the term is from a code block.
func (q Query) Quoted() bool { return q.Block > 0 }

func (q Query) isQuotedLine() bool { return q.Quoted() && !q.Part && q.Kind == Literal && !q.IsName() }

// Terms is the queries of a note's mentions, packed so that a record that holds them is quick to load.
// Each is a line of three digits, its block, its file and its text.
type Terms string

// flags returns the fields that a packed query keeps as the bits of its second digit.
func (c *Context) flags() [3]*bool { return [...]*bool{&c.Example, &c.Incidental, &c.Part} }

// TermsOf packs the queries of some mentions.
func TermsOf(mentions []Mention) Terms {
	var packed []byte
	for _, m := range mentions {
		flags := byte('0')
		for bit, set := range m.flags() {
			if *set {
				flags |= 1 << bit
			}
		}
		packed = strconv.AppendInt(append(packed, '0'+byte(m.Term.Kind), flags, '0'+byte(m.Least)), int64(m.Block), 10)
		packed = append(packed, "\t"+m.File+"\t"+m.Term.Text+"\n"...)
	}
	return Terms(packed)
}

// Queries yields each query.
func (t Terms) Queries(yield func(Query) bool) {
	for line := range strings.Lines(string(t)) {
		q := Query{Term: Term{Kind: Kind(line[0] - '0')}, Context: Context{Least: Role(line[2] - '0')}}
		for bit, set := range q.flags() {
			*set = line[1]&(1<<bit) != 0
		}
		block, rest, _ := strings.Cut(line[3:len(line)-1], "\t")
		q.Block = number(block)
		if q.File, q.Text, _ = strings.Cut(rest, "\t"); !yield(q) {
			return
		}
	}
}

// All yields each term.
func (t Terms) All(yield func(Term) bool) {
	for q := range t.Queries {
		if !yield(q.Term) {
			return
		}
	}
}

// Has reports whether a term's text is among them.
func (t Terms) Has(term Term) bool { return strings.Contains(string(t), "\t"+term.Text+"\n") }
