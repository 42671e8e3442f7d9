package scan

import (
	"runtime"
	"slices"
	"sync"
)

// Stamps fills in the stamp and mode, or else the error, of files under dir whose paths are set.
func Stamps(dir string, files []File) {
	var stats sync.WaitGroup
	for part := range slices.Chunk(files, max(batchSize, len(files)/runtime.GOMAXPROCS(0)+1)) {
		stats.Go(func() { statAll(dir, part) })
	}
	stats.Wait()
}
