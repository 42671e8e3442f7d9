package form

import (
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
	"suspec-review/ui/internal/pane"
)

// openUndo takes back the last decision or batch of this console or, if there is none, the
// reviewer's decision on the record under the cursor.
func (s *Session) openUndo(current *model.Item) *Form {
	var paths []string
	if n := len(s.undoable); n > 0 {
		paths = s.undoable[n-1]
	} else if current != nil {
		paths = s.decidedWith(current)
	} else {
		s.env.Warn("There is nothing to undo")
		return nil
	}
	d := decision{verb: model.Undo}
	for _, path := range paths {
		it := s.env.Snapshot.Item(path)
		if it == nil {
			continue
		}
		decisions, objections := it.Undoable(s.env.Reviewer)
		if objections != nil {
			s.forgetUndo()
			s.env.Warn("cannot undo on %s: %s", pane.Quoted(it.Title), objections[0])
			return nil
		}
		d.records = append(d.records, it)
		d.intro = "You " + decisions[len(decisions)-1].Verb.Past()
	}
	if len(d.records) == 0 {
		s.forgetUndo()
		s.env.Warn("The file of your last decision is gone")
		return nil
	}
	d.subject = d.records[0]
	if len(d.records) > 1 {
		d.intro += " " + phrase.Count(len(d.records), "record") + ":"
	}
	d.intro += " " + titles(d.records) + "."
	return s.open(d)
}

// decidedWith returns the paths of a record and of those that the reviewer decided in one batch with it.
func (s *Session) decidedWith(it *model.Item) []string {
	if decisions, _ := it.Undoable(s.env.Reviewer); len(decisions) > 0 && decisions[0].Batch != "" {
		return s.env.Snapshot.Batch(decisions[0].Batch)
	}
	return []string{it.Path}
}

func (s *Session) forgetUndo() { s.undoable = s.undoable[:max(0, len(s.undoable)-1)] }
