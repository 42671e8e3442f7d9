package anchor

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// ErrNewer marks a pin written in a later version of the format.
var ErrNewer = errors.New("written by a newer version of suspec-review")

// Bounds on a pin's only free text, in bytes.
const (
	maxPath   = 1024
	maxCite   = 1024
	maxSymbol = 200
)

// Version names the frozen rules by which a pin is judged. Its number is how many versions came before.
type Version int

// The versions.
const (
	V1 Version = iota
	V2         // also knows the look-alikes in other files, and what it is watched for
)

// Trigger says which changes to a file that is pinned whole are conflicts.
type Trigger string

// The zero Trigger is any change, for want of anything narrower.
const (
	Existence  Trigger = "exists" // only its deletion is a conflict
	Everything Trigger = "all"    // any change, as a reviewer asked
)

// A Pin is the fingerprint of a place at one moment. A binary or huge file has
// only Text and Blob.
type Pin struct {
	Place
	Cite    string // the caller's label; one over 1,024 bytes is not written
	Version Version
	Watch   Trigger

	Text   string // hash of the exact text, with LF line ends
	Shape  string // hash of the normalised text
	Around string // prints of the normalised text just before it and just after it
	Seek   string // prints of the shape's opening and of all of it, to search by
	Within string // print of the name of the definition that holds it
	File   string // hash of the whole file with LF line ends; empty when Text is that
	Blob   string // git's id for the file's content
	Words  string // prints of the text's longest words, by which other files are picked for a search
	Others string // prints of the paths of other files that looked as if the text had moved there

	Size      int  // length of the shape
	Twins     int  // other spans of the file that have this shape
	Nth       int  // twins that come before this span
	Clones    int  // twins whose surroundings are the same as well
	Namesakes int  // other definitions named as the one that holds it
	Leads     int  // other places in the file that have the text just before it
	Trails    int  // likewise, the text just after it
	Closed    bool // the span holds whole definitions, so it grows when they do
}

// String gives the pin as one line of printable ASCII with no backtick.
func (p Pin) String() string { return string(p.appendTo(make([]byte, 0, 256))) }

func (p Pin) appendTo(b []byte) []byte {
	b = p.appendLines(appendEscaped(b, p.Path, ":="))
	if p.Version > V1 {
		b = appendCount(b, " v=", int(p.Version)+1)
	}
	b = appendHash(b, " watch=", string(p.Watch))
	if p.Symbol != "" {
		b = appendEscaped(append(b, " symbol="...), p.Symbol, "")
	}
	if p.Cite != "" && len(p.Cite) <= maxCite {
		b = appendEscaped(append(b, " cite="...), p.Cite, "")
	}
	b = appendHash(b, " text=", p.Text)
	b = appendHash(b, " shape=", p.Shape)
	b = appendHash(b, " around=", p.Around)
	b = appendHash(b, " seek=", p.Seek)
	b = appendCount(b, " size=", p.Size)
	b = appendCount(b, " twins=", p.Twins)
	b = appendCount(b, " nth=", p.Nth)
	b = appendCount(b, " clones=", p.Clones)
	b = appendCount(b, " leads=", p.Leads)
	b = appendCount(b, " trails=", p.Trails)
	b = appendHash(b, " in=", p.Within)
	b = appendCount(b, " namesakes=", p.Namesakes)
	if p.Closed {
		b = append(b, " closed=1"...)
	}
	b = appendHash(b, " words=", p.Words)
	b = appendHash(b, " others=", p.Others)
	b = appendHash(b, " file=", p.File)
	return appendHash(b, " blob=", p.Blob)
}

func appendHash(b []byte, key, hash string) []byte {
	if hash == "" {
		return b
	}
	return appendEscaped(append(b, key...), hash, "")
}

func appendCount(b []byte, key string, n int) []byte {
	if n <= 0 {
		return b
	}
	return strconv.AppendInt(append(b, key...), int64(n), 10)
}

// appendEscaped percent-escapes what could end a field, a code span or a line,
// and the bytes in also.
func appendEscaped(b []byte, s, also string) []byte {
	const digits = "0123456789ABCDEF"
	for _, c := range []byte(s) {
		if c <= ' ' || c > '~' || c == '%' || c == '`' || c == '<' || c == '>' || also != "" && strings.IndexByte(also, c) >= 0 {
			b = append(b, '%', digits[c>>4], digits[c&15])
		} else {
			b = append(b, c)
		}
	}
	return b
}

// ParsePin reads exactly what Pin.String writes: it refuses any unknown,
// repeated, reordered or respelled field.
func ParsePin(s string) (Pin, error) {
	if _, rest, ok := strings.Cut(" "+s, " v="); ok {
		word, _, _ := strings.Cut(rest, " ")
		if version, err := strconv.Atoi(word); err == nil && version > int(V2)+1 {
			return Pin{}, fmt.Errorf("pin of version %d: %w", version, ErrNewer)
		}
	}
	// A bad number or escape reads as zero here, and fails the comparison below.
	var p Pin
	place, fields, _ := strings.Cut(s, " ")
	path, lines, _ := strings.Cut(place, ":")
	start, end, _ := strings.Cut(lines, "-")
	p.Path, p.Start = unescape(path), count(start)
	p.End = max(p.Start, count(end))
	for field := range strings.SplitSeq(fields, " ") {
		key, value, _ := strings.Cut(field, "=")
		p.set(key, value)
	}
	if err := cmp.Or(p.validateVersion(), p.validate()); err != nil {
		return Pin{}, fmt.Errorf("malformed pin: %w", err)
	}
	var buf [512]byte
	if string(p.appendTo(buf[:0])) != s {
		return Pin{}, errors.New("malformed pin: a field is unknown, misspelled or out of order")
	}
	return p, nil
}

func (p *Pin) set(key, value string) {
	switch key {
	case "v":
		p.Version = Version(max(0, count(value)-1))
	case "watch":
		p.Watch = Trigger(value)
	case "words":
		p.Words = value
	case "others":
		p.Others = value
	case "symbol":
		p.Symbol = unescape(value)
	case "cite":
		p.Cite = unescape(value)
	case "text":
		p.Text = value
	case "shape":
		p.Shape = value
	case "around":
		p.Around = value
	case "seek":
		p.Seek = value
	case "size":
		p.Size = count(value)
	case "twins":
		p.Twins = count(value)
	case "nth":
		p.Nth = count(value)
	case "clones":
		p.Clones = count(value)
	case "leads":
		p.Leads = count(value)
	case "trails":
		p.Trails = count(value)
	case "in":
		p.Within = value
	case "namesakes":
		p.Namesakes = count(value)
	case "closed":
		p.Closed = true
	case "file":
		p.File = value
	case "blob":
		p.Blob = value
	}
}

func (p *Pin) validate() error {
	whole := Pin{Place: Place{Path: p.Path}, Cite: p.Cite, Version: p.Version, Watch: p.Watch, Text: p.Text, Blob: p.Blob, Others: p.Others}
	switch {
	case p.Path == "" || len(p.Path) > maxPath:
		return fmt.Errorf("its path must be 1 to %d bytes long", maxPath)
	case len(p.Symbol) > maxSymbol:
		return fmt.Errorf("its symbol is over %d bytes long", maxSymbol)
	case !isHex(p.Text, hashDigits) || !isHex(p.Blob, blobDigits):
		return errors.New("text or blob is not a hash")
	case p.opaque():
		if *p != whole {
			return errors.New("it has no shape")
		}
	case !isHex(p.Shape, hashDigits) || !isHex(p.Around, pairDigits):
		return errors.New("shape or around is not a hash")
	case p.Start == 0:
		if whole.Shape, whole.Around, whole.Words = p.Shape, p.Around, p.Words; *p != whole {
			return errors.New("it has a span's fields and no lines")
		}
	case !isHex(p.Seek, pairDigits) || !isHex(p.File, hashDigits) || p.Within != "" && !isHex(p.Within, pairDigits/2):
		return errors.New("seek, in or file is not a hash")
	case p.Nth > p.Twins || p.Clones > p.Twins:
		return errors.New("its counts of twins disagree")
	}
	return nil
}

func (p *Pin) validateVersion() error {
	switch {
	case p.Version == V1 && (p.Watch != "" || p.Words != "" || p.Others != ""), p.Version > V2:
		return errors.New("it has a field of another version")
	case p.Watch != "" && (p.Start > 0 || p.Watch != Existence && p.Watch != Everything):
		return errors.New("watch is exists or all, and is for a whole file")
	case !isPrints(p.Words, searchWords) || !isPrints(p.Others, mostSearched):
		return errors.New("words or others is not a list of prints")
	}
	return nil
}

// opaque reports whether the file was pinned by hash alone.
func (p *Pin) opaque() bool { return p.Shape == "" }

// fileHash is the hash of the whole pinned file.
func (p *Pin) fileHash() string {
	if p.Start == 0 {
		return p.Text
	}
	return p.File
}

func unescape(s string) string {
	text, _ := url.PathUnescape(s)
	return text
}

// count reads a number small enough that sums of it cannot overflow.
func count(s string) int {
	if s == "" {
		return 0
	}
	n, err := strconv.ParseUint(s, 10, 28)
	if err != nil {
		return 0
	}
	return int(n)
}

func isPrints(s string, most int) bool {
	return len(s)%printDigits == 0 && len(s) <= most*printDigits && isHex(s, len(s))
}

func isHex(s string, digits int) bool {
	for _, c := range []byte(s) {
		if (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			return false
		}
	}
	return len(s) == digits
}
