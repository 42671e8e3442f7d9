package deliverylog

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"suspec-review/internal/text/phrase"
)

// Each calls visit with every entry about a delivery, each reader's in order. If some
// cannot be read it visits the others, and returns an error that says so.
func (l Log) Each(ctx context.Context, visit func(Entry)) error { return l.each(ctx, "", visit) }

// EachOf is [Log.Each] for the readers of one conversation.
func (l Log) EachOf(ctx context.Context, conversation string, visit func(Entry)) error {
	return l.each(ctx, digest(conversation), visit)
}

func (l Log) each(ctx context.Context, prefix string, visit func(Entry)) error {
	files, err := l.list(prefix, entrySuffix)
	if err != nil {
		return err
	}
	var faults []error
	for _, file := range files {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		entries, damage := readEntries(filepath.Join(l.dir, file.Name()))
		if damage != nil {
			faults = append(faults, damage)
		}
		for _, e := range entries {
			visit(e)
		}
	}
	if len(faults) > 1 {
		return fmt.Errorf("%w, and so for %s", faults[0], phrase.Count(len(faults)-1, "more file"))
	}
	return cmp.Or(faults...)
}
