package evidence

import (
	"slices"
	"time"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/git"
	"suspec-review/internal/record/note"
	"suspec-review/model"
)

// datedOrigins finds the commit in which each mention was written, and keeps the old answers that are about that commit.
func (r originFinder) datedOrigins(ask *originsAsk, old origins) origins {
	life := r.reader.History.Life(ask.item.Path)
	life = life[:min(len(life), maxVersions)]
	state := []string{string(ask.item.Mentions), ask.item.Date.String()}
	for _, revision := range life {
		state = append(state, revision.SHA)
	}
	now := origins{Path: ask.item.Path, OfLife: digest(state...), OfCited: digest(append([]string{r.reader.settings}, ask.cited...)...)}
	if now.OfCited != old.OfCited {
		old = origins{}
	}
	head := moment{SHA: r.reader.History.head()}
	headMoved := slices.ContainsFunc(old.List, func(o origin) bool { return !o.Committed && !o.ByDate && o.Commit != head })
	if now.OfLife == old.OfLife && !headMoved && !slices.ContainsFunc(ask.terms, func(term mention.Term) bool { return !old.has(term) }) {
		now.List = slices.Clone(old.List)
		return now
	}
	versions := make([]mention.Terms, len(life))
	for i, revision := range life {
		versions[i] = r.reader.History.mentionsIn(revision.Blob, ask.item)
	}
	dated := r.reader.History.commitOfDate(ask.item.Date, life)
	for term := range ask.item.Mentions.All {
		if !old.has(term) && !slices.Contains(ask.terms, term) {
			continue
		}
		o := origin{Term: term, Commit: head}
		for i := 0; i < len(life) && versions[i].Has(term); i++ {
			o.Commit, o.Committed = momentOf(life[i].Commit), true
		}
		now.List = append(now.List, old.answer(o))
		if dated != nil && (len(life) == 0 || o.Commit.SHA == life[len(life)-1].SHA) {
			now.List = append(now.List, old.answer(origin{Term: term, Commit: momentOf(dated), ByDate: true}))
		}
	}
	return now
}

func (o origins) has(term mention.Term) bool {
	return slices.ContainsFunc(o.List, func(known origin) bool { return known.Term == term })
}

// answer fills in what is known of an origin already.
func (o origins) answer(open origin) origin {
	if i := slices.IndexFunc(o.List, func(known origin) bool { return known.Term == open.Term && known.Commit.SHA == open.Commit.SHA }); i >= 0 {
		open.Answered, open.Cursory, open.Path = o.List[i].Answered, o.List[i].Cursory, o.List[i].Path
	}
	return open
}

// mentionsIn returns the mentions of one committed version of a record.
func (h *History) mentionsIn(blob string, it *model.Item) mention.Terms {
	content, _ := h.Objects(h.repo).Blob(blob)
	if model.Digest(string(content)) == it.Digest {
		return it.Mentions
	}
	parsed, err := note.Parse(string(content))
	if err != nil {
		return ""
	}
	mentions, _ := mention.Extract(parsed)
	return mention.TermsOf(mentions)
}

// commitOfDate returns the last commit of a note's own day, if the note was committed over a week later or not at all.
func (h *History) commitOfDate(date time.Time, life []git.Revision) *git.Commit {
	const day = 24 * time.Hour
	if date.IsZero() || len(life) > 0 && life[len(life)-1].Time.Sub(date) < 7*day {
		return nil
	}
	h.reachBack(date)
	return h.log(h.repo).Before(date.Add(day))
}
