package anchor

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// This file holds what version 2 adds to the search of other files: it picks the
// few that are worth reading, and passes over look-alikes that were there all along.

const (
	searchWords  = 3
	mostSearched = 24 // files, for one pin
)

// Upgrade makes a pin that [Take] took from content one of version 2. [NoteOthers] completes it.
func Upgrade(pin Pin, content []byte) Pin {
	pin.Version = V2
	if !pin.opaque() {
		text := plainText(content)
		if pin.Start > 0 {
			text = newDocument(pin.Path, content).textOf(pin.Start, pin.End)
		}
		pin.Words = longestWords(text)
	}
	return pin
}

// longestWords returns the prints of the longest words, which are likely to be the rarest.
// A word is here what package mention takes for one, so $ is no part of it.
func longestWords(text []byte) string {
	var longest []string
	for i := 0; i < len(text); i++ {
		from := i
		for i < len(text) && isWordByte(text[i]) && text[i] != '$' {
			i++
		}
		if n := len(longest); i == from || text[from] <= '9' || n == searchWords && i-from <= len(longest[n-1]) {
			continue
		}
		if word := string(text[from:i]); !slices.Contains(longest, word) {
			longest = append(longest, word)
			slices.SortStableFunc(longest, func(a, b string) int { return len(b) - len(a) })
			longest = longest[:min(len(longest), searchWords)]
		}
	}
	var prints strings.Builder
	for _, word := range longest {
		prints.WriteString(namePrint(word))
	}
	return prints.String()
}

// NoteOthers records in each pin the files to which its text would seem to have
// moved if its own file were deleted now. None of them can later pass for its new place.
func NoteOthers(tree Tree, pins []Pin) {
	lost := make([]*displaced, len(pins))
	for i := range pins {
		lost[i] = &displaced{target: newTarget(&pins[i]), inOwnFile: outcome{left: true, gone: true}, result: new(Result)}
	}
	if len(lost) > 0 {
		seek(tree, lost)
	}
	for i, s := range lost {
		slices.Sort(s.matched)
		others := slices.DeleteFunc(slices.Compact(s.matched), func(file string) bool { return file == s.Path })
		for _, file := range others[:min(len(others), mostSearched)] {
			pins[i].Others += namePrint(file)
		}
	}
}

// hadLookAlike reports whether a file looked like the pin's text when the pin was taken.
func (p *Pin) hadLookAlike(file string) bool {
	return p.Others != "" && slices.Contains(splitPrints(p.Others), namePrint(file))
}

func splitPrints(prints string) []string {
	var each []string
	for ; prints != ""; prints = prints[printDigits:] {
		each = append(each, prints[:printDigits])
	}
	return each
}

// filesToSearch gives each pin its shortlist, and returns all the files that must be read.
func filesToSearch(tree Tree, lost []*displaced) []string {
	indexed, ok := tree.(IndexedTree)
	if !ok {
		return tree.Paths()
	}
	pins := make([]*Pin, len(lost))
	for i := range lost {
		pins[i] = lost[i].Pin
	}
	shortlists := indexed.Shortlists(pins)
	for i := range lost {
		lost[i].shortlist = shortlists[i]
	}
	if slices.ContainsFunc(shortlists, func(files []string) bool { return files == nil }) {
		return tree.Paths()
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(shortlists...))))
}

// WordPrints returns the prints of the words by which a version 2 pin's text is sought.
func WordPrints(pin *Pin) (prints []uint32) {
	for _, word := range splitPrints(pin.Words) {
		n, _ := strconv.ParseUint(word, 16, 32) // ParsePin has checked it
		prints = append(prints, uint32(n))
	}
	return prints
}

// Shortlist picks the files in which a version 2 pin's text is sought, and is never nil. It is given the
// files that hold each of the [WordPrints], those named as the pin's file, and those with the pin's blob.
func Shortlist(pin *Pin, holders [][]string, namesakes, copies []string) []string {
	own := pin.Path
	const word, name, content = 2, 3, 20
	scores := map[string]int{}
	for _, file := range slices.Concat(holders...) {
		scores[file] += word
	}
	for _, file := range namesakes {
		scores[file] += name
	}
	for _, file := range copies {
		scores[file] += content
	}
	least, language := min(name, word*len(holders)), dialectOf(own).name
	maps.DeleteFunc(scores, func(file string, score int) bool {
		return score < least || file == own || dialectOf(file).name != language
	})
	for file := range scores {
		scores[file] = scores[file]<<22 + pathLikeness(own, file)
	}
	files := slices.AppendSeq([]string{}, maps.Keys(scores))
	slices.SortFunc(files, func(a, b string) int { return cmp.Or(scores[b]-scores[a], strings.Compare(a, b)) })
	return files[:min(len(files), mostSearched)]
}
