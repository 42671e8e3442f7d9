package cache

import (
	"crypto/sha256"
	"strings"
	"sync"
)

// Table holds one value for each name. It reads its file when first used, and is safe for concurrent use.
type Table[T any] struct {
	folder *Folder
	file   string

	mu      sync.Mutex
	values  map[string]T
	unsaved bool
}

// NewTable returns the table that a folder keeps under a name. It touches no file.
func NewTable[T any](f *Folder, name string) *Table[T] { return &Table[T]{folder: f, file: name} }

// load is called under the lock.
func (t *Table[T]) load() map[string]T {
	if t.values == nil {
		if t.values = Load[map[string]T](t.folder, t.file); t.values == nil {
			t.values = map[string]T{}
		}
	}
	return t.values
}

// Get returns the value for a name, or else the zero value.
func (t *Table[T]) Get(name string) T {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.load()[name]
}

// Put sets the value for a name. Nothing may change the value afterwards.
func (t *Table[T]) Put(name string, value T) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.load()[name], t.unsaved = value, true
}

// Save writes the table, if anything was put in it since the last call.
func (t *Table[T]) Save() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.unsaved {
		Save(t.folder, t.file, t.values)
	}
	t.unsaved = false
}

// A Key sums up all that a cached value depends on. The value holds for as long as its key is the same.
type Key string

// KeyOf tells one list of texts from another.
func KeyOf(texts ...string) Key {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return Key(sum[:16])
}
