package runs

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"suspec-review/internal/disk/safefile"
)

// Route is the way by which memory reached a run, such as "packet" or "gate".
type Route string

// Record is the version of a record that a run was given.
type Record struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	Hash string `json:"hash"`
}

// Delivery is one answer given to a run. It may have held no records.
type Delivery struct {
	At      time.Time `json:"at"`
	Route   Route     `json:"route"`
	Records []Record  `json:"records"`
}

type storedDelivery struct {
	format
	Delivery
}

func (f Folder) logPath(id string) string { return filepath.Join(f.dir, id, "deliveries.jsonl") }

// LogDelivery notes what an active run is about to be given. Call it first, and
// withhold the answer if it fails, so that the log misses nothing.
func (f Folder) LogDelivery(ctx context.Context, id string, route Route, records []Record) error {
	return f.change(ctx, id, func(Run) error {
		line, err := json.Marshal(storedDelivery{current(), Delivery{time.Now().UTC(), route, append([]Record{}, records...)}})
		if err != nil {
			return err
		}
		return appendLine(f.logPath(id), line)
	})
}

func appendLine(path string, line []byte) error {
	if err := checkRegular(path, maxStateBytes-int64(len(line))-2); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return safefile.AppendLines(path, append(line, '\n'), 0o600, safefile.Sync)
}

// Deliveries returns a run's log, oldest first. If lines are damaged it returns
// the rest, and an error that names the first.
func (f Folder) Deliveries(id string) ([]Delivery, error) {
	if _, err := f.Get(id); err != nil {
		return nil, err
	}
	return readLog(f.logPath(id))
}

func readLog(path string) ([]Delivery, error) {
	data, err := readRegular(path, maxStateBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return parseLog(path, data)
}

func parseLog(path string, data []byte) (log []Delivery, damage error) {
	log = []Delivery{}
	number := 0
	for line := range bytes.Lines(data) {
		number++
		var stored storedDelivery
		switch err := decode(line, &stored); {
		case err == nil:
			log = append(log, stored.Delivery)
		case damage == nil && bytes.HasSuffix(line, []byte("\n")): // else it is still being written
			damage = fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return log, damage
}

// EachReceived calls visit with each run, newest first, and the records that it was given.
// If some runs cannot be read it visits the others, and returns an error that says why.
func (f Folder) EachReceived(visit func(Run, []Record)) error {
	all, err := f.List()
	if err != nil {
		return err
	}
	var faults []error
	for _, run := range all {
		if run.Broken != "" {
			faults = append(faults, errors.New(run.Broken))
			continue
		}
		log, err := readLog(f.logPath(run.ID))
		faults = append(faults, err)
		var records []Record
		for _, delivery := range log {
			records = append(records, delivery.Records...)
		}
		visit(run, records)
	}
	return errors.Join(faults...)
}

// Received returns the runs that [Folder.EachReceived] finds to have been given
// the record with this id or this path. Either may be empty.
func (f Folder) Received(recordID, path string) ([]Run, error) {
	received := []Run{}
	matches := func(r Record) bool { return recordID != "" && r.ID == recordID || path != "" && r.Path == path }
	err := f.EachReceived(func(run Run, records []Record) {
		if slices.ContainsFunc(records, matches) {
			received = append(received, run)
		}
	})
	return received, err
}
