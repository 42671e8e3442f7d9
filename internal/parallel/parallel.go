// Package parallel spreads work over every core.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for each index below n, until ctx ends.
func Each(ctx context.Context, n int, do func(i int)) {
	workers := min(runtime.GOMAXPROCS(0), n)
	// A worker takes several indexes at a time if there are many, so that quick calls do not wait on the counter.
	stride := 1 + n/(64*max(workers, 1))
	var next atomic.Int64
	var working sync.WaitGroup
	for range workers {
		working.Go(func() {
			for start := int(next.Add(int64(stride))) - stride; start < n; start = int(next.Add(int64(stride))) - stride {
				for i := start; i < min(start+stride, n) && ctx.Err() == nil; i++ {
					do(i)
				}
			}
		})
	}
	working.Wait()
}

// Do runs some tasks at once, and waits for them all.
func Do(tasks ...func()) {
	var working sync.WaitGroup
	for _, task := range tasks {
		working.Go(task)
	}
	working.Wait()
}
