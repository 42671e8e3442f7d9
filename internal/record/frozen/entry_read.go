package frozen

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
)

const base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

// Located is a well-formed entry and the lines that it covers. Each end is excluded.
type Located struct {
	Entry
	Start, End int
	HeadEnd    int   // of the line for people, which a formatter may have wrapped
	Quoting    []int // the lines that quote the author's values, or give keys
	KeysLine   int

	// firstReleaseEnd is where version 1's own reader stopped. It took the lines that a formatter had changed for text.
	firstReleaseEnd int
}

// readEntry reads the entry that starts at a line, and reports whether a
// well-formed one does. The only error is an entry from a newer release.
func (v Vocabulary) readEntry(lines []outline.Line, start int) (Located, bool, error) {
	head, headEnd := headAt(lines, start)
	if headEnd == start {
		return Located{}, false, nil
	}
	e := Located{Start: start, HeadEnd: headEnd, firstReleaseEnd: start}
	next := detailAt(lines, headEnd)
	if next.kind != "decision" {
		return e, false, nil
	}
	fields := codeSpan(next.value)
	version, _, _ := strings.Cut(strings.TrimPrefix(fields, "v"), " ")
	if e.Version, _ = strconv.Atoi(version); e.Version > Version {
		return e, false, fmt.Errorf("a decision of version %d", e.Version)
	}
	if !e.readHead(head, v) || !e.readDecision(fields) || !v.HasFields(e.Entry) {
		return e, false, nil
	}
	unchanged := strings.Contains(head, Dash+e.spell(e.Reviewer)+": ")
	for read, n := true, 2; read; n++ {
		if e.End = next.end; unchanged && e.End == start+n {
			e.firstReleaseEnd = e.End
		}
		var err error
		next = detailAt(lines, e.End)
		if read, err = e.readDetail(next); err != nil {
			return e, false, err
		}
	}
	if e.isV1() {
		e.undoFormatting()
		return e, true, nil
	}
	return e, e.ID == e.ContentID() && (e.Signature == "" || e.IsIntact()), nil
}

// readDetail takes in a line below the decision's own, and reports whether it is part of the entry.
func (e *Located) readDetail(line detail) (bool, error) {
	value := codeSpan(line.value)
	switch {
	case e.Signature != "":
		return false, nil
	case line.kind == "pin":
		pin, err := anchor.ParsePin(value)
		if errors.Is(err, anchor.ErrNewer) {
			return false, errors.New("a pin of a later version")
		} else if err == nil {
			e.Pins = append(e.Pins, pin)
		}
		return err == nil, nil
	case line.kind == "names" && !e.isV1():
		pin, err := mention.ParsePin(value)
		if err == nil {
			e.Mentions = append(e.Mentions, pin)
		}
		return err == nil, nil
	case line.kind == "replaced":
		if e.isV1() {
			value = line.value
		}
		e.Replaced = append(e.Replaced, unescapeText(value))
		e.quotes(line)
		return true, nil
	case line.kind == "keys" && e.Version >= 3 && e.Keys == "":
		keys := frontmatter.Keys(unescapeText(value))
		if !keys.Block(0).Found {
			return false, nil
		}
		e.Keys, e.KeysLine = keys, line.end-1
		e.quotes(line)
		return true, nil
	case line.kind == "signature" && strings.Trim(value, base64Digits) == "":
		e.Signature = value
		return value != "", nil
	}
	return false, nil
}

func (e *Located) quotes(line detail) {
	for i := e.End; i < line.end; i++ {
		e.Quoting = append(e.Quoting, i)
	}
}

// undoFormatting puts back a version 1 rationale in which a formatter has respelled
// the emphasis or added escapes. The entry's id shows whether a guess is right.
func (e *Entry) undoFormatting() {
	read := e.Rationale
	if !strings.ContainsAny(read, "_*") || e.IsIntact() {
		return
	}
	unescaped := strings.NewReplacer(`\*`, "*", `\_`, "_").Replace(read)
	starred := strings.NewReplacer(" _", " *", "_ ", "* ", "_.", "*.", "_,", "*,").Replace(" " + unescaped + " ")
	for _, e.Rationale = range []string{unescaped, starred[1 : len(starred)-1], read} {
		if e.IsIntact() {
			return
		}
	}
}

func (e *Entry) readHead(text string, v Vocabulary) bool {
	parts := strings.SplitN(strings.Clone(text), Dash, 3)
	if len(parts) < 3 {
		return false
	}
	reviewer, rationale, _ := strings.Cut(parts[2], ": ")
	at, err := time.Parse(time.RFC3339, parts[0])
	read := readWords
	if e.isV1() {
		read = func(text string) string { return unescapeText(withoutBrackets(text)) }
	}
	e.Time, e.Label, e.Reviewer, e.Rationale = at.UTC(), parts[1], read(reviewer), read(rationale)
	if code := codeSpan(rationale); e.Version >= 3 && (code == "" || strings.Contains(code, "`") && !strings.HasPrefix(rationale, "``")) {
		e.Rationale = withoutBrackets(rationale) // whoever edited it may have opened it with a name in backticks
	}
	return err == nil && e.Reviewer != "" && e.Rationale != "" && v.HasLabel(e.Label)
}

// readDecision takes the id and the fields from the decision's line, and reports whether that is spelled as it would be written.
func (e *Entry) readDecision(text string) bool {
	_, rest, _ := strings.Cut(text, " id=")
	e.ID, _, _ = strings.Cut(rest, " ")
	e.Fields = Fields(rest[len(e.ID):])
	return len(e.ID) == IDDigits && e.decision() == text
}
