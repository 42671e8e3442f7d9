package frozen

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/record/frozen/outline"
)

const pinFileHeading = "suspec-review pins v3: what an approval watches. Commit this file, and do not edit it."

// PinFile is the part of a version 3 approval that no person needs to read. It is
// stored under the hash of its text, which the entry holds.
type PinFile struct {
	Loose     LooseHashes // of the text that was approved
	Pins      []anchor.Pin
	Mentions  []mention.Pin
	Unwatched []string
}

// String returns the file's text, which is ASCII with LF line ends.
func (p PinFile) String() string {
	var b strings.Builder
	line := func(kind, value string) { b.WriteString(kind + ": " + value + "\n") }
	b.WriteString(pinFileHeading + "\n")
	line("layout", p.Loose.Layout+" "+p.Loose.Letters)
	for _, pin := range p.Pins {
		line("pin", pin.String())
	}
	for _, pin := range p.Mentions {
		line("names", pin.String())
	}
	for _, name := range p.Unwatched {
		line("unwatch", string(appendEscaped(nil, name, false)))
	}
	return b.String()
}

// ErrAltered says that a pin file does not have the hash that names it.
var ErrAltered = errors.New("it has been altered")

// ReadPinFile reads the file that an entry names by a hash. What git and editors do to line ends does not count.
func ReadPinFile(hash, text string) (p PinFile, err error) {
	text = strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(text, outline.BOM), "\r\n", "\n"), "\n")
	if Digest(text+"\n", HashDigits) != hash {
		return PinFile{}, ErrAltered
	}
	for i, line := range strings.Split(text, "\n")[1:] {
		if err := p.readLine(line); err != nil {
			return PinFile{}, fmt.Errorf("its line %d needs a newer release of suspec-review: %w", i+2, err)
		}
	}
	return p, nil
}

func (p *PinFile) readLine(line string) (err error) {
	switch kind, value, _ := strings.Cut(line, ": "); kind {
	case "layout":
		p.Loose.Layout, p.Loose.Letters, _ = strings.Cut(value, " ")
	case "pin":
		p.Pins, err = appendRead(p.Pins, value, anchor.ParsePin)
	case "names":
		p.Mentions, err = appendRead(p.Mentions, value, mention.ParsePin)
	case "unwatch":
		p.Unwatched, err = appendRead(p.Unwatched, value, url.PathUnescape)
	default:
		err = errors.New("it starts with " + strconv.Quote(kind))
	}
	return err
}

func appendRead[T anchor.Pin | mention.Pin | string](list []T, text string, read func(string) (T, error)) ([]T, error) {
	value, err := read(text)
	return append(list, value), err
}

// IsHash reports whether a text is a hash as entries spell it, and so is safe to use as a file's name.
func IsHash(text string) bool {
	return len(text) == HashDigits && strings.Trim(text, "0123456789abcdef") == ""
}
