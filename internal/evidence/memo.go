package evidence

import (
	"crypto/sha256"
	"io"
	"maps"
	"slices"
	"sync"

	"suspec-review/internal/disk/cache"
	"suspec-review/internal/disk/names"
)

// Memo is what readers of one workspace remember from one operation to the next.
// Each answer is kept with what it depends on, so losing any of it changes no
// result. Its zero value is ready, and it is safe for concurrent use.
type Memo struct {
	files         fileList
	names         names.Finder
	verdicts      remembered[verdict]
	quickVerdicts remembered[verdict] // the hook's
	tallies       remembered[tally]
	origins       remembered[origins]
}

// Save writes to the cache what has been learned since it was last called.
func (m *Memo) Save() {
	var saving sync.WaitGroup
	for _, save := range []func(){m.names.Save, m.verdicts.save, m.quickVerdicts.save, m.tallies.save, m.origins.save} {
		saving.Go(save)
	}
	saving.Wait()
}

// perRecord is something that is remembered of one record.
type perRecord interface{ record() string }

// remembered holds one value for each record, by path. It reads its cache file when first used.
type remembered[T perRecord] struct {
	mu      sync.Mutex
	values  map[string]T
	write   func([]T)
	unsaved bool
}

func (m *remembered[T]) open(folder *cache.Folder, name string) *remembered[T] {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		saved := cache.Load[[]T](folder, name)
		m.values = make(map[string]T, len(saved))
		for _, value := range saved {
			m.values[value.record()] = value
		}
		m.write = func(values []T) { cache.Save(folder, name, values) }
	}
	return m
}

func (m *remembered[T]) get(path string) T {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.values[path]
}

func (m *remembered[T]) put(value T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.values[value.record()], m.unsaved = value, true
}

func (m *remembered[T]) save() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.unsaved {
		m.write(slices.Collect(maps.Values(m.values)))
	}
	m.unsaved = false
}

// digest tells one list of texts from another.
func digest(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		_, _ = io.WriteString(sum, text) // a hash takes every write
		_, _ = sum.Write([]byte{0})
	}
	return string(sum.Sum(nil)[:16])
}
