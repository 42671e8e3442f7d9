package backend

import (
	"context"

	"suspec-review/store"
)

// Hooks surround each write. Any of them may be nil.
type Hooks struct {
	Permit  func() error
	Signer  func(context.Context) (sign func([]byte) (string, error), done func(), err error)
	Decided func([]store.Result)
}

// Write records the targets' decisions or, if addition is set, a new record.
func (b *Backend) Write(targets []store.Target, addition *store.Addition, signed bool) (results []store.Result, err error) {
	b.writing.Lock()
	defer b.writing.Unlock()
	if err := b.ctx.Err(); err != nil {
		return nil, err
	}
	if b.hooks.Permit != nil {
		if err := b.hooks.Permit(); err != nil {
			return nil, err
		}
	}
	order := store.Order{Targets: targets}
	if signed && b.hooks.Signer != nil {
		var done func()
		if order.Sign, done, err = b.hooks.Signer(b.ctx); err != nil {
			return nil, err
		}
		defer done()
	}
	if addition == nil {
		results, err = b.ws.Decide(b.ctx, order)
	} else {
		addition.Sign = order.Sign
		added, err := b.ws.Add(b.ctx, *addition)
		if err != nil {
			return nil, err
		}
		results = []store.Result{added}
	}
	for _, r := range results {
		b.written = append(b.written, store.Result{Item: r.Item, Decisions: r.Decisions})
	}
	if len(results) > 0 && b.hooks.Decided != nil {
		b.hooks.Decided(results)
	}
	return results, err
}

// Close waits for a write that is under way, lets no other begin, and returns all that was written.
func (b *Backend) Close() []store.Result {
	b.cancel()
	b.writing.Lock()
	defer b.writing.Unlock()
	return b.written
}
