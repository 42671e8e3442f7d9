package store

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"suspec-review/internal/disk/sources"
	"suspec-review/internal/text/phrase"
	"suspec-review/internal/text/termtext"
)

// The bounds of one search.
const (
	maxHits        = 500
	maxHitsPerFile = 50
	maxSearched    = 512 << 20 // bytes
	maxHitText     = 200       // runes
)

// Matches is the result of a search of the sources.
type Matches struct {
	Hits  []Hit
	Files int // how many files the hits are in
	// Notice says what was left out, if anything was.
	Notice string
}

// Hit is a line that holds the text that was searched for.
type Hit struct {
	Path string
	Line int
	Text string // safe to print; of a long line, the part around the match
}

// textSearch gathers the hits of one search.
type textSearch struct {
	text     []byte
	foldCase bool
	pattern  *regexp.Regexp

	found                      Matches
	bytesRead                  int
	unlisted, unsearched, huge int // lines, files and files
}

func newTextSearch(text string) (*textSearch, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("there is nothing to search for")
	}
	s := &textSearch{text: []byte(text), foldCase: text == strings.ToLower(text)}
	literal := regexp.QuoteMeta(text)
	if s.foldCase {
		literal = "(?i)" + literal
	}
	var err error
	if s.pattern, err = regexp.Compile(literal); err != nil {
		return nil, errors.New("the text to search for is not valid UTF-8")
	}
	return s, nil
}

// searchedFile is what a search found in one file.
type searchedFile struct {
	hits           []Hit
	unlisted, size int
	huge           bool
}

// file searches one file. It changes nothing, so many can run at once.
func (s *textSearch) file(files *sources.Listing, path string) searchedFile {
	content, err := readText(files, path)
	found := searchedFile{size: len(content), huge: errors.Is(err, errHuge)}
	if !s.isIn(content) {
		return found
	}
	// The masked text is searched, or a secret could be guessed one letter at a time.
	number := 0
	for line := range strings.Lines(termtext.Block(string(content))) {
		number++
		switch match := s.pattern.FindStringIndex(line); {
		case match == nil:
		case len(found.hits) == maxHitsPerFile:
			found.unlisted++
		default:
			found.hits = append(found.hits, Hit{Path: path, Line: number, Text: around(line, match[0])})
		}
	}
	return found
}

// isIn is a quick test of a whole file, which most files fail.
func (s *textSearch) isIn(content []byte) bool {
	if s.foldCase {
		content = bytes.ToLower(content)
	}
	return bytes.Contains(content, s.text)
}

// around clips a line so that the match at an offset is in sight.
func around(line string, offset int) string {
	const lead = 40 // bytes
	if len(strings.TrimSpace(line[:offset])) > 2*lead {
		line = "…" + strings.ToValidUTF8(line[offset-lead:], "")
	}
	return strings.Clone(phrase.Clip(strings.TrimSpace(line), maxHitText))
}

func (s *textSearch) add(file searchedFile) {
	listed := file.hits[:min(len(file.hits), maxHits-len(s.found.Hits))]
	if len(listed) > 0 {
		s.found.Files++
	}
	if file.huge {
		s.huge++
	}
	s.found.Hits = append(s.found.Hits, listed...)
	s.unlisted += file.unlisted + len(file.hits) - len(listed)
	s.bytesRead += file.size
}

func (s *textSearch) isSpent() bool { return len(s.found.Hits) == maxHits || s.bytesRead > maxSearched }

func (s *textSearch) matches() Matches {
	var left []string
	if s.unlisted > 0 {
		left = append(left, phrase.Count(s.unlisted, "more matching line"))
	}
	if s.unsearched > 0 {
		left = append(left, phrase.Count(s.unsearched, "file")+" that the search did not reach")
	}
	if s.huge > 0 {
		left = append(left, fmt.Sprintf("%s over %d MiB", phrase.Count(s.huge, "file"), sources.MaxSize>>20))
	}
	if left != nil {
		s.found.Notice = "Left out: " + strings.Join(left, ", ") + "."
	}
	return s.found
}
