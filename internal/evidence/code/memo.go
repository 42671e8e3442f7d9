package code

import "suspec-review/internal/disk/cache"

// A Memo remembers one value for each record, with the questions that were asked to work it out.
// The value holds while they have the same answers, so losing it changes no result.
type Memo[T any] struct{ table *cache.Table[remembered[T]] }

type remembered[T any] struct {
	Value T
	Asked []question
	Key   cache.Key // of the input, and of the answers
}

// NewMemo returns the memo that a folder keeps under a name.
func NewMemo[T any](folder *cache.Folder, name string) Memo[T] {
	return Memo[T]{cache.NewTable[remembered[T]](folder, name)}
}

// Get returns the value for a record, if it still holds. input stands for all else that the value was worked out from.
func (m Memo[T]) Get(s *Sources, record string, input cache.Key) (value T, holds bool) {
	if old := m.table.Get(record); old.Key != "" && old.Key == s.key(input, old.Asked) {
		return old.Value, true
	}
	return value, false
}

// Put remembers a value that was worked out through a view. Nothing may change it afterwards.
func (m Memo[T]) Put(v *View, record string, input cache.Key, value T) {
	var asked []question
	seen := make(map[question]bool, len(v.asked))
	for _, q := range v.asked {
		if !seen[q] {
			asked, seen[q] = append(asked, q), true
		}
	}
	if key := v.sources.key(input, asked); v.sources.Err() == nil {
		m.table.Put(record, remembered[T]{value, asked, key})
	}
}

// Save writes to the cache what has been learned since it was last called.
func (m Memo[T]) Save() { m.table.Save() }

func (s *Sources) key(input cache.Key, asked []question) cache.Key {
	texts := append(make([]string, 0, 3+len(asked)), string(input), string(s.Settings))
	if s.staged != nil {
		texts = append(texts, s.staged.stamp)
	}
	for _, q := range asked {
		texts = append(texts, s.answer(q))
	}
	return cache.KeyOf(texts...)
}
