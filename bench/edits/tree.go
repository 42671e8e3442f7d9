package main

import (
	"maps"
	"os"
	"path"
	"slices"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
)

// A tree is a set of files in memory. It answers as the product's index of names does.
type tree map[string][]byte

var _ anchor.IndexedTree = tree(nil)

func (t tree) Read(file string) ([]byte, error) {
	if content, ok := t[file]; ok {
		return content, nil
	}
	return nil, os.ErrNotExist
}

func (t tree) Paths() []string { return slices.Sorted(maps.Keys(t)) }

func (t tree) Shortlists(pins []*anchor.Pin) [][]string {
	var words []uint32
	for _, pin := range pins {
		words = append(words, anchor.WordPrints(pin)...)
	}
	words = slices.Compact(slices.Sorted(slices.Values(words)))
	terms := make([]mention.Term, len(words))
	for i, word := range words {
		terms[i] = mention.WordTerm(word)
	}
	scanner := mention.NewScanner(terms)
	byWord, byName, byBlob := map[uint32][]string{}, map[string][]string{}, map[string][]string{}
	for _, file := range t.Paths() {
		matches, _ := scanner.Scan(t[file])
		for _, m := range matches {
			byWord[words[m.Term]] = append(byWord[words[m.Term]], file)
		}
		name, blob := path.Base(file), anchor.BlobID(t[file])
		byName[name], byBlob[blob] = append(byName[name], file), append(byBlob[blob], file)
	}
	lists := make([][]string, len(pins))
	for i, pin := range pins {
		var holders [][]string
		for _, word := range anchor.WordPrints(pin) {
			holders = append(holders, byWord[word])
		}
		lists[i] = anchor.Shortlist(pin, holders, byName[path.Base(pin.Path)], byBlob[pin.Blob])
	}
	return lists
}
