package deliverylog

import (
	"context"
	"fmt"
	"path/filepath"
	"time"
)

// proposalsFile is apart from the conversations, so that a note's can be found without reading them all.
const proposalsFile = "proposals" + entrySuffix

// AddProposal logs that a reader has just proposed the record with an id and a path.
func (l Log) AddProposal(ctx context.Context, reader Reader, route, id, path string) error {
	unlock, err := l.lock(ctx, proposalsFile)
	if err == nil {
		defer unlock()
		entries := []Entry{{Event: Proposed, Route: route, ID: id, Path: path}}
		l.stamp(entries, reader.clipped(), time.Now())
		err = appendEntries(filepath.Join(l.dir, proposalsFile), entries)
	}
	if err != nil {
		return fmt.Errorf("the log of deliveries cannot be written, so trace will not tie %s to this conversation: %w", id, err)
	}
	return nil
}

// Proposals returns them oldest first. If some cannot be read it returns the others, and an error that says so.
func (l Log) Proposals() ([]Entry, error) { return readEntries(filepath.Join(l.dir, proposalsFile)) }
