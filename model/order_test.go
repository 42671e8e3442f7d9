package model_test

import (
	"slices"
	"testing"
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/model"
)

func candidate(name, header string, facts *model.Facts) *model.Item {
	doc := model.Read(name+".md", name+".md", header+"# A lesson\n\nIt is so.\n")
	return model.Assess(doc.Record, &model.Rules{Config: model.DefaultConfig()}, facts)
}

func TestCandidatesAreGroupedByTheirNames(t *testing.T) {
	items := []*model.Item{
		candidate("a", "", nil),
		candidate("b", "", &model.Facts{}),
		candidate("c", "", &model.Facts{Names: model.NameCounts{Found: 2}}),
		candidate("d", "", &model.Facts{Names: model.NameCounts{Found: 2, Gone: 1}}),
		candidate("e", "---\nrun: nightly\n---\n", &model.Facts{Names: model.NameCounts{Gone: 1}}),
		candidate("f", "", &model.Facts{Names: model.NameCounts{Found: 2, Absent: 1}}),
		candidate("g", "", &model.Facts{Names: model.NameCounts{Weak: 1}}),
	}
	model.SortByRisk(items)
	var got []string
	for _, it := range items {
		got = append(got, it.ID+" "+it.Group.Title)
	}
	want := []string{
		"e Run nightly", "d With names that are gone", "f With absent or weak names", "g With absent or weak names",
		"c With every name found in the code", "b With no names to check", "a ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUndatedNoteIsAsOldAsItsCommit(t *testing.T) {
	addedIn := func(year int) *model.Facts { return &model.Facts{Added: time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)} }
	items := []*model.Item{
		candidate("a-uncommitted", "", &model.Facts{}),
		candidate("b-newest", "", addedIn(2025)),
		candidate("c-dated", "---\ndate: 2024-01-01\n---\n", addedIn(2026)),
		candidate("d-oldest", "", addedIn(2023)),
	}
	want := []*model.Item{items[3], items[2], items[1], items[0]}
	if slices.SortFunc(items, model.ByAge); !slices.Equal(items, want) {
		t.Errorf("the order is %s, %s, %s, %s", items[0].ID, items[1].ID, items[2].ID, items[3].ID)
	}
}

func TestAConflictNamesItsOtherCauses(t *testing.T) {
	drift := func(verdict anchor.Verdict, sha string) model.Drift {
		d := model.Drift{Pin: &model.Pin{}, Result: anchor.Result{Verdict: verdict}, Uncommitted: sha == ""}
		if sha != "" {
			d.Cause = &model.Commit{SHA: sha, Subject: "Change"}
		}
		return d
	}
	facts := &model.Facts{Drift: []model.Drift{
		drift(anchor.Changed, "aaaaaaa"), drift(anchor.Moved, "bbbbbbb"), drift(anchor.Missing, "ccccccc"),
		drift(anchor.Changed, "aaaaaaa"), drift(anchor.Changed, "ccccccc"), drift(anchor.Changed, ""),
	}}
	it := model.Assess(newDesk(t, "").play("promote").doc().Record, &model.Rules{Config: model.DefaultConfig()}, facts)
	if got, want := it.OtherCauses(), []string{"ccccccc", "uncommitted"}; it.Group.Title != "aaaaaaa Change" || !slices.Equal(got, want) {
		t.Errorf("in the group %q got %q, want %q", it.Group.Title, got, want)
	}
}

func TestAFormatterRewritesNoHistory(t *testing.T) {
	history := func(rationale string) *model.Record {
		return &model.Record{History: []model.Decision{{Version: 1, ID: "0cd9e341", Verb: model.Note, Rationale: rationale}}}
	}
	for later, rewritten := range map[string]bool{"It is _not_ so, 2 \\* 3.": false, "It is so, 2 * 3.": true, "It is *not* so, 2 * 4.": true} {
		if lost := model.LostHistory(history("It is *not* so,  2 * 3."), history(later)); lost.Has(model.HistoryRewritten) != rewritten {
			t.Errorf("%q gives %v", later, lost)
		}
	}
}
