package frozen

import (
	"fmt"
	"iter"
	"net/url"
	"strconv"
	"strings"
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
)

const (
	// Version is the latest version of an entry.
	Version = 2
	// Dash parts the time, the label and the reviewer on an entry's first line.
	Dash = " — "
)

// Entry is a decision as it is stored. What its fields mean is for package model to say.
type Entry struct {
	Version   int
	ID        string
	Time      time.Time
	Label     string
	Reviewer  string
	Rationale string
	Fields    Fields // all but the id
	Pins      []anchor.Pin
	Mentions  []mention.Pin
	Replaced  []string
	Signature string
}

// String returns the entry's lines, each ended by LF.
func (e Entry) String() string {
	var b strings.Builder
	b.WriteString("- " + Stamp(e.Time) + Dash + e.Label + Dash + e.spell(e.Reviewer) + ": " + e.spell(e.Rationale) + "\n")
	b.WriteString("  - decision: `" + e.decision() + "`\n")
	for _, pin := range e.Pins {
		b.WriteString("  - pin: `" + pin.String() + "`\n")
	}
	for _, pin := range e.Mentions {
		b.WriteString("  - names: `" + pin.String() + "`\n")
	}
	for _, old := range e.Replaced {
		if e.isV1() {
			old = escapeText(old)
		} else {
			old = asCode(old)
		}
		b.WriteString("  - replaced: " + old + "\n")
	}
	if e.Signature != "" {
		b.WriteString("  - signature: `" + e.Signature + "`\n")
	}
	return b.String()
}

// Stamp spells a time.
func Stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }

func (e Entry) isV1() bool { return e.Version < 2 }

// spell writes a person's words for the first line of an entry.
func (e Entry) spell(text string) string {
	switch {
	case e.isV1():
		return escapeText(text)
	case isPlainProse(text):
		return text
	}
	return asCode(text)
}

func (e Entry) decision() string {
	return "v" + strconv.Itoa(max(e.Version, 1)) + string(Fields(nil).With("id", e.ID)) + string(e.Fields)
}

// ContentID derives an id from all that the entry says, so that no two
// branches give one id to different decisions.
func (e Entry) ContentID() string {
	e.ID, e.Signature = "", ""
	return Digest(e.String(), IDDigits)
}

// IsIntact reports whether the entry still says what it said when it got its id.
// A version 2 entry that was changed is never read.
func (e Entry) IsIntact() bool { return !e.isV1() || e.ID == e.ContentID() }

// SignedText returns what a signature covers: the record's id and the whole entry but for the signature.
func (e Entry) SignedText(recordID string) []byte {
	e.Signature = ""
	return fmt.Appendf(nil, "suspec-review decision v%d\nrecord: %s\n%s", max(e.Version, 1), escapeText(recordID), e)
}

// Wording returns the entry in a form that no Markdown formatter changes. Version 1
// wrote a person's words as prose, in which a formatter respells emphasis and escapes.
func (e Entry) Wording() string {
	if !e.isV1() {
		return e.String()
	}
	prose := e.Rationale + "\n" + strings.Join(e.Replaced, "\n")
	e.Rationale, e.Replaced = "", nil
	return e.String() + strings.NewReplacer("*", "", "_", "", `\`, "", " ", "").Replace(prose)
}

// Fields are the fields of a decision as they are spelled, each after a space.
type Fields []byte

// With appends key=a,b with every byte escaped that could end a value, the code
// span or the line. It leaves out a key with no value.
func (f Fields) With(key string, values ...string) Fields {
	if len(values) == 0 || values[0] == "" {
		return f
	}
	f = append(append(f, ' '), key...)
	separator := byte('=')
	for _, value := range values {
		f = append(f, separator)
		separator = ','
		for _, c := range []byte(value) {
			if c <= ' ' || c > '~' || c == '%' || c == '`' || c == ',' || c == '<' || c == '>' {
				f = fmt.Appendf(f, "%%%02X", c)
			} else {
				f = append(f, c)
			}
		}
	}
	return f
}

// All yields each key with its values.
func (f Fields) All() iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for field := range strings.FieldsSeq(string(f)) {
			key, list, _ := strings.Cut(field, "=")
			values := strings.Split(list, ",")
			for i := range values {
				values[i], _ = url.PathUnescape(values[i])
			}
			if !yield(key, values) {
				return
			}
		}
	}
}
