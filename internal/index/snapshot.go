package index

import (
	"slices"
	"strings"

	"suspec-review/model"
)

// Snapshot is the workspace at one moment. It never changes, and neither may
// the slices that it hands out.
type Snapshot struct {
	Config  model.Config
	Loaded  bool // the records have been read
	Checked bool // and their sources and pairs have been checked
	// Notices say what is degraded, such as a missing git.
	Notices []string

	all      []*model.Item
	queues   map[model.Queue][]*model.Item
	outdated chan struct{}
}

// Snapshot returns the latest view of the workspace.
func (x *Records) Snapshot() *Snapshot { return x.snapshot.Load() }

// Outdated is closed once there is a later snapshot.
func (s *Snapshot) Outdated() <-chan struct{} { return s.outdated }

// Items returns every record, in order of path.
func (s *Snapshot) Items() []*model.Item { return s.all }

// Queue returns a queue's records, in the order of [model.ByRisk].
func (s *Snapshot) Queue(queue model.Queue) []*model.Item { return s.queues[queue] }

// Item returns the record with a path, or nil.
func (s *Snapshot) Item(path string) *model.Item {
	if i, found := s.search(path); found {
		return s.all[i]
	}
	return nil
}

func (s *Snapshot) search(path string) (int, bool) {
	return slices.BinarySearchFunc(s.all, path, func(it *model.Item, path string) int { return strings.Compare(it.Path, path) })
}

// Batch returns the paths of the records with a decision of the batch that has this id.
func (s *Snapshot) Batch(id string) []string {
	var paths []string
	for _, it := range s.all {
		if id != "" && slices.ContainsFunc(it.History, func(d model.Decision) bool { return d.Batch == id }) {
			paths = append(paths, it.Path)
		}
	}
	return paths
}

// HoldsUnder reports whether a snapshot has a record in a folder.
func HoldsUnder(s *Snapshot, folder string) bool {
	i, _ := s.search(folder + "/")
	return i < len(s.all) && strings.HasPrefix(s.all[i].Path, folder+"/")
}
