package since

import (
	"fmt"
	"slices"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// authorship says who wrote a change, by every address and name that git has for them.
type authorship struct {
	authors    []string            // of the change as a whole
	committers map[string][]string // of each record's file
	first      map[string][]string // who first touched each record's file, and so wrote any new wording
}

// newAuthorship counts as authors those who began the change, added a record or
// touched any other file. A maintainer who only commits decisions to it is not one.
func newAuthorship(commits []git.Contribution, isRecord func(path string) bool) authorship {
	a := authorship{committers: map[string][]string{}, first: map[string][]string{}}
	for i, commit := range commits {
		wrote := i == 0
		for _, file := range commit.Files {
			if index.IsPinFile(file.Path) {
				continue // it is part of a decision
			} else if !isRecord(file.Path) {
				wrote = true
				continue
			}
			wrote = wrote || file.Added
			if a.first[file.Path] == nil {
				a.first[file.Path] = commit.Author
			}
			a.committers[file.Path] = append(a.committers[file.Path], commit.Author...)
		}
		if wrote {
			a.authors = append(a.authors, commit.Author...)
		}
	}
	return a
}

// warnings points out each new approval that is by an author, or that an author
// may have written in another's name. verified says that the record's signatures were checked.
func (a authorship) warnings(r *RecordChange, verified bool) model.Flags {
	var warnings model.Flags
	for _, d := range r.Approvals() {
		among := func(names []string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return model.SamePerson(name, d.Reviewer) })
		}
		switch committers := a.committers[r.Item.Path]; {
		case among(a.authors), !r.Added() && r.Before.LessonV2 != r.Item.LessonV2 && among(a.first[r.Item.Path]):
			warnings = append(warnings, model.Flag{Code: model.SelfApproved, Detail: d.Reviewer + " approved it, and is an author of this change"})
		case committers != nil && !among(committers) && (!verified || d.Signature == ""):
			detail := fmt.Sprintf("the approval is in the name of %s, but %s committed it, and no signature confirms it", d.Reviewer, committers[0])
			warnings = append(warnings, model.Flag{Code: model.UnconfirmedApproval, Detail: detail})
		}
	}
	return warnings
}

// warnOfApprovals reads the change's commits only if it approves something. A change
// with no commit yet has no author, so a pre-commit check gives no such warning.
func warnOfApprovals(records []*RecordChange, base *git.Tree, now Present) error {
	if !slices.ContainsFunc(records, func(r *RecordChange) bool { return len(r.Approvals()) > 0 }) {
		return nil
	}
	commits, err := base.Contributions()
	if err != nil {
		return err
	}
	who := newAuthorship(commits, func(path string) bool { return now.Layout.IsMemory(path) || now.Layout.IsEvidence(path) })
	for _, r := range records {
		r.Warnings = who.warnings(r, now.Rules.Verify != nil && !r.Item.Flags.Has(model.BadSignature))
	}
	return nil
}
