// Package since finds what one change did to the records, and which of their problems it caused.
package since

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/failure"
	"suspec-review/internal/index"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// ChangeSet is what one change did to the records. The change is all that the
// files hold, committed or not, beyond the last commit that HEAD shares with a
// revision: the merge base.
type ChangeSet struct {
	Revision string // as it was given
	// Records are those that were added, edited, decided, renamed, deleted or disturbed, in order of path.
	Records []*RecordChange
	// Failures are those that the change caused, with the history that it lost.
	Failures []failure.Failure
	// Settings names the config and the signers file, if the change edited them.
	Settings []string
	// Notices say what could not be compared.
	Notices []string
}

// Record returns what the change did to the record at a path, or nil if it did nothing.
func (s *ChangeSet) Record(path string) *RecordChange {
	i, found := slices.BinarySearchFunc(s.Records, path, func(r *RecordChange, path string) int { return strings.Compare(r.Item.Path, path) })
	if !found {
		return nil
	}
	return s.Records[i]
}

// Where returns the Records that pass a test, such as [RecordChange.Told].
func (s *ChangeSet) Where(test func(*RecordChange) bool) []*RecordChange {
	return slices.DeleteFunc(slices.Clone(s.Records), func(r *RecordChange) bool { return !test(r) })
}

// Present is the workspace as it is now.
type Present struct {
	Snapshot *index.Snapshot // checked
	Layout   index.Layout
	// FoldersNamed says that the folders were named on the command line, so no config says where they are.
	FoldersNamed bool
	Rules        *model.Rules
	Sources      failure.Sources
}

// Compare sets a workspace beside the merge base of a revision.
func Compare(ctx context.Context, repo *git.Repo, revision string, now Present) (*ChangeSet, error) {
	tree, err := repo.ForkPoint(ctx, revision, sources.MaxSize)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	staged, err := repo.Index(ctx)
	if err != nil {
		return nil, err
	}
	base, err := readBase(tree, staged, now)
	if err != nil {
		return nil, err
	}
	set := &ChangeSet{Revision: revision, Settings: editedSettings(tree, now)}
	c := &comparison{now: now, base: base, newSettings: len(set.Settings) > 0}
	losses, failures := c.matchRecords(), failure.List(now.Snapshot, now.Sources)
	dater := newDriftDater(base, staged, now)
	set.Failures = mergeFailures(c.caused(failures, dater.older(failures)), losses)
	set.Records = c.changedRecords(set.Failures)
	failure.Pinpoint(set.Failures, now.Layout, now.Sources, func(path string, _ *model.Drift) ([]byte, bool) {
		text, err := tree.Read(path)
		return text, err == nil
	})
	if base.skipped > 0 {
		set.Notices = append(set.Notices, "not compared: "+phrase.Count(base.skipped, "record")+" outside the sparse checkout")
	}
	set.Notices = append(set.Notices, dater.notices...)
	return set, cmp.Or(warnOfApprovals(set.Records, tree, now), ctx.Err())
}

// comparison pairs the present records with those of the merge base.
type comparison struct {
	now         Present
	base        *mergeBase
	newSettings bool // the change edited the config or the signers

	before  map[string]*model.Record // by the path that the record has now
	deleted []*model.Item
}

// matchRecords finds what became of each record of the merge base, and returns the history that was lost on the way.
func (c *comparison) matchRecords() []failure.Failure {
	c.before = make(map[string]*model.Record, len(c.base.records))
	matcher := newRecordMatcher(c.now.Snapshot, c.base.records)
	var losses []failure.Failure
	for _, old := range c.base.records {
		it := matcher.current(old)
		var lost model.Flags
		if it == nil {
			it, lost = model.Assess(old, c.now.Rules, nil), model.LostHistory(old, nil)
			c.deleted = append(c.deleted, it)
		} else {
			if c.before[it.Path] == nil || it.Path == old.Path {
				c.before[it.Path] = old
			}
			lost = model.LostHistory(old, it.Record)
		}
		if len(lost) > 0 {
			loss := failure.Failure{Item: it}
			for _, flag := range lost {
				loss.Problems = append(loss.Problems, failure.Problem{Flag: flag})
			}
			losses = append(losses, loss)
		}
	}
	return losses
}

// mergeFailures keeps one Failure to a record.
func mergeFailures(failures, more []failure.Failure) []failure.Failure {
	for _, next := range more {
		if i := slices.IndexFunc(failures, func(f failure.Failure) bool { return f.Item == next.Item }); i >= 0 {
			failures[i].Problems = append(failures[i].Problems, next.Problems...)
		} else {
			failures = append(failures, next)
		}
	}
	return failures
}

// changedRecords includes a record whose file is as it was, if the change
// disturbed it, or if new settings made it active or withheld it.
func (c *comparison) changedRecords(failures []failure.Failure) []*RecordChange {
	problems := make(map[*model.Item][]failure.Problem, len(failures))
	for _, f := range failures {
		problems[f.Item] = f.Problems
	}
	judge := func(r *model.Record, rules *model.Rules) *model.Item { return model.Assess(r, rules, &model.Facts{}) }
	formerRules := c.base.rules

	var changes []*RecordChange
	for _, it := range c.now.Snapshot.Items() {
		old := c.before[it.Path]
		if old == it.Record && problems[it] == nil && (!c.newSettings || judge(old, formerRules).Active == judge(old, c.now.Rules).Active) {
			continue
		}
		change := &RecordChange{Item: it, Doc: c.now.Layout.Document(it.Path), Decisions: model.NewDecisions(old, it.Record), Problems: problems[it]}
		if old != nil {
			change.Before, change.BeforeDoc = judge(old, formerRules), c.base.docs[old.Path]
		}
		if old == it.Record {
			change.BeforeDoc = change.Doc
		}
		if change.Summary() != "" { // a formatter alone changes nothing
			changes = append(changes, change)
		}
	}
	for _, it := range c.deleted {
		changes = append(changes, &RecordChange{
			Item: it, Deleted: true, Before: judge(it.Record, formerRules), BeforeDoc: c.base.docs[it.Path], Problems: problems[it],
		})
	}
	slices.SortFunc(changes, func(a, b *RecordChange) int { return model.ByPath(a.Item, b.Item) })
	return changes
}
