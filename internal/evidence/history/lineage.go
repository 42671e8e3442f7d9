package history

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/disk/git"
	"suspec-review/model"
)

// Lineage returns the revisions of a note, newest first, back to the one that wrote it. It goes on
// past [Reader.RecordLog], to the file that the note was imported from or was moved from, committed or not.
func (r *Reader) Lineage(record *model.Record) []git.Revision {
	const mostMoves = 8
	log, imported := r.RecordLog(record.Path), record.ImportedFrom()
	if !filepath.IsLocal(imported) || strings.HasPrefix(imported, "~") {
		imported = ""
	}
	for range mostMoves {
		var former string
		var until time.Time
		if len(log) > 0 {
			former, until = log[len(log)-1].MovedFrom, log[len(log)-1].Time
		} else if imported == "" {
			former = r.movedFrom(record.Path)
		}
		if former == "" {
			former, imported = imported, ""
		}
		earlier := r.pastOf(former, until)
		if len(earlier) == 0 {
			break
		}
		log = slices.Concat(log, earlier)
	}
	return log
}

// pastOf returns the revisions of the file that was last at a path, up to a moment unless that is zero.
func (r *Reader) pastOf(file string, until time.Time) []git.Revision {
	history := r.historyOf(r.repo)
	if file == "" || history == nil {
		return nil
	}
	log, err := history.PastLog(r.ctx, file)
	r.note(err)
	for len(log) > 0 && (log[0].Blob == "" || !until.IsZero() && log[0].Time.After(until)) {
		log = log[1:]
	}
	if added := slices.IndexFunc(log, func(r git.Revision) bool { return r.Before == "" }); added >= 0 {
		return log[:added+1]
	}
	return log
}

// movedFrom returns where HEAD has a file that has moved since, or "". Git sees
// only a move that is staged; failing that, it is the one lost file of the same name.
func (r *Reader) movedFrom(file string) string {
	lost := r.lostFiles()
	if former := lost.byNewPath[file]; former != "" {
		return former
	} else if namesakes := lost.byName[path.Base(file)]; len(namesakes) == 1 {
		return namesakes[0]
	}
	return ""
}

// lostFiles are those that HEAD has and the disk does not.
type lostFiles struct {
	byNewPath map[string]string
	byName    map[string][]string
}

func (r *Reader) findLostFiles() lostFiles {
	lost := lostFiles{map[string]string{}, map[string][]string{}}
	history := r.historyOf(r.repo)
	if history == nil {
		return lost
	}
	for former, now := range history.Departures(r.ctx) {
		if now != "" {
			lost.byNewPath[now] = former
		} else {
			lost.byName[path.Base(former)] = append(lost.byName[path.Base(former)], former)
		}
	}
	return lost
}

// Written returns when a note was first committed or, if it never was, when its file was saved.
// It is zero if neither can be told.
func (r *Reader) Written(record *model.Record) time.Time {
	if log := r.Lineage(record); len(log) > 0 {
		if first := log[len(log)-1]; !r.IsCutOff(first.SHA) {
			return first.Time
		}
	} else if info, err := os.Stat(r.tree.OnDisk(record.Path)); err == nil {
		return info.ModTime().UTC().Truncate(time.Second)
	}
	return time.Time{}
}
