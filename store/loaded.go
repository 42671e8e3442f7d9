package store

import (
	"os"

	"suspec-review/internal/discovery"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// LoadedPlace is a place from which another tool gives agents a record's lesson, whatever is decided here.
type LoadedPlace = discovery.Load

// LoadedElsewhere returns the places that withholding a record would not reach. It reads a few files.
func (w *Workspace) LoadedElsewhere(r *model.Record) []LoadedPlace {
	return loadFinder(w.setup.Load().Layout).Loads(r)
}

// flagStillLoaded adds a flag for each place from which a withheld record still reaches
// agents. Candidates are left out, or every note in another tool's folder would have one.
func (op *operation) flagStillLoaded(items []*model.Item, facts []model.Facts) {
	finder := loadFinder(op.Layout)
	for i, it := range items {
		if it.State == model.StateAccepted || it.State == model.StateCandidate || op.ctx.Err() != nil {
			continue
		}
		for _, place := range finder.Loads(it.Record) {
			facts[i].Flags = append(facts[i].Flags, model.Flag{Code: model.StillLoaded, Detail: place.String()})
		}
	}
}

func loadFinder(layout index.Layout) *discovery.Finder {
	home, _ := os.UserHomeDir() // without one, no original there is found
	return discovery.NewFinder(layout, home)
}
