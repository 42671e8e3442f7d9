package frozen

import (
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/record/frontmatter"
)

const (
	// Version is the latest version of an entry.
	Version = 3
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
	// A version 3 entry has no pins of its own if it names a [PinFile].
	Pins      []anchor.Pin
	Mentions  []mention.Pin
	Keys      frontmatter.Keys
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
	if e.Keys != "" {
		b.WriteString("  - keys: " + asCode(string(e.Keys)) + "\n")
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
	return "v" + strconv.Itoa(max(e.Version, 1)) + string(Fields(nil).With(e.Version, "id", e.ID)) + string(e.Fields)
}

// ContentID derives an id from all that the entry says, so that no two
// branches give one id to different decisions.
func (e Entry) ContentID() string {
	e.ID, e.Signature = "", ""
	if e.Version >= 3 {
		e.Rationale, e.Keys, e.Replaced, e.Fields = "words", "", nil, e.Fields.where(func(key string) bool { return !holdsWords(key) })
	}
	return Digest(e.String(), IDDigits)
}

// WordsDigest covers those parts of a version 3 entry that hold people's words. The id covers them
// only through this digest, so an edit to them, or a search and replace, is noticed and damages nothing.
func (e Entry) WordsDigest() string {
	return Digest(Entry{Version: e.Version, Reviewer: "words", Rationale: e.Rationale, Keys: e.Keys, Replaced: e.Replaced, Fields: e.Fields.where(holdsWords)}.String(), IDDigits)
}

func holdsWords(key string) bool {
	return slices.Contains([]string{"as", "was", "had", "deliver", "omit"}, key)
}

// IsIntact reports whether the entry still says what it said when it got its id.
// A version 2 entry that was changed is never read, nor is a signed one of version 3.
func (e Entry) IsIntact() bool {
	if e.Version >= 3 {
		return string(e.Fields.where(func(key string) bool { return key == "words" })) == " words="+e.WordsDigest()
	}
	return !e.isV1() || e.ID == e.ContentID()
}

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

// With appends key=a,b as an entry of some version spells it. It leaves out a key with no value.
func (f Fields) With(version int, key string, values ...string) Fields {
	if len(values) == 0 || values[0] == "" {
		return f
	}
	f = append(append(f, ' '), key...)
	separator := byte('=')
	for _, value := range values {
		f, separator = appendEscaped(append(f, separator), value, version >= 3), ','
	}
	return f
}

// appendEscaped escapes every byte that could end a value, a code span or a line. With
// keepLetters, the letters of the common scripts stay as they are.
func appendEscaped(out []byte, value string, keepLetters bool) []byte {
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		if ' ' < r && r <= '~' && !strings.ContainsRune("%`,<>", r) || keepLetters && isCommonLetter(r) {
			out = append(out, value[:size]...)
		} else {
			for _, c := range []byte(value[:size]) {
				out = fmt.Appendf(out, "%%%02X", c)
			}
		}
		value = value[size:]
	}
	return out
}

// isCommonLetter covers Latin, Greek, Cyrillic, Japanese, Chinese and Korean, without the combining marks.
func isCommonLetter(r rune) bool {
	return 0xC0 <= r && r <= 0x24F || 0x386 <= r && r <= 0x481 || 0x3041 <= r && r <= 0x30FF || 0x4E00 <= r && r <= 0x9FFF || 0xAC00 <= r && r <= 0xD7A3
}

func (f Fields) where(keep func(key string) bool) (kept Fields) {
	for field := range strings.FieldsSeq(string(f)) {
		if key, _, _ := strings.Cut(field, "="); keep(key) {
			kept = append(append(kept, ' '), field...)
		}
	}
	return kept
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
