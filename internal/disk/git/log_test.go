package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func subjects(revisions []Revision) string {
	var list []string
	for _, r := range revisions {
		list = append(list, r.Subject)
	}
	return strings.Join(list, " ")
}

func logOf(t *testing.T, past *History, since time.Time) Log {
	t.Helper()
	log, err := past.Log(t.Context(), since)
	must(t, err)
	return log
}

func TestCachedHistoryIsWhatAFreshOneWouldBe(t *testing.T) {
	repo := newRepo(t, "sha1")
	story := func() string {
		past := pastOf(t, repo)
		life, err := past.FileLog(t.Context(), []string{"notes"}, "notes/a.md")
		must(t, err)
		return subjects(logOf(t, past, time.Now()).Of("x.go")) + " | " + subjects(life)
	}
	expect := func(want string) {
		t.Helper()
		cached, kept := story(), os.Getenv("SUSPEC_REVIEW_CACHE_DIR")
		t.Setenv("SUSPEC_REVIEW_CACHE_DIR", t.TempDir())
		if fresh := story(); cached != want || fresh != want {
			t.Errorf("cached %q, fresh %q, want %q", cached, fresh, want)
		}
		t.Setenv("SUSPEC_REVIEW_CACHE_DIR", kept)
	}
	commit(t, repo, "one", "x.go", "1", "notes/a.md", "1")
	expect("one | one")
	commit(t, repo, "two", "x.go", "2")
	expect("two one | one")
	run(t, repo, "switch", "-c", "side", "HEAD~")
	commit(t, repo, "side", "notes/a.md", "2")
	expect("one | side one")
	run(t, repo, "merge", "--no-edit", "main")
	expect("two one | side one")
	run(t, repo, "rm", "notes/a.md")
	commit(t, repo, "drop", "notes/b.md", "other")
	expect("two one | ")
	commit(t, repo, "anew", "notes/a.md", "3")
	expect("two one | anew")
	run(t, repo, "commit", "--amend", "-m", "amended")
	expect("two one | amended")
}

func TestALogGoesBackOnlyAsFarAsAsked(t *testing.T) {
	const commits, day = 2 * minCommits, 24 * time.Hour
	repo, start := newRepo(t, "sha1"), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	var script strings.Builder
	for i := range commits {
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter M <maintainer@example.com> %d +0000\ndata 0\nM 644 inline x\ndata 4\n%04d\n",
			start.AddDate(0, 0, i).Unix(), i)
	}
	fill := repo.Command(t.Context(), "fast-import")
	fill.Stdin = strings.NewReader(script.String())
	must(t, fill.Run())
	for _, c := range []struct{ fromDay, want int }{{commits, minCommits}, {200, commits - 200 + int(branchAge/day) + 1}, {0, commits}, {commits, minCommits}} {
		log := logOf(t, pastOf(t, repo), start.AddDate(0, 0, c.fromDay))
		if got := len(log.Of("x")); got != c.want {
			t.Errorf("from day %d: %d revisions, want %d", c.fromDay, got, c.want)
		}
	}
}

func TestDiffsAndBlobs(t *testing.T) {
	repo := newRepo(t, "sha1")
	first := commit(t, repo, "one", "a", "old").Head
	past := commit(t, repo, "two", "a", "new", ":b\n", "added")
	diffs, err := past.Diffs(t.Context(), []string{past.Head, first, first, past.Head})
	if err != nil || len(diffs) != 4 || diffs[0] != nil || diffs[2] != nil || diffs[1][0] != (Change{Path: ":b\n"}) {
		t.Fatalf("got %q, %v", diffs, err)
	}
	absent := strings.Repeat("1", 40)
	if _, err := past.Diffs(t.Context(), []string{absent}); err == nil {
		t.Error("a missing commit has a diff")
	}
	objects := repo.Objects(t.Context(), 100)
	defer objects.Close()
	var got []string
	objects.Blobs([]string{diffs[1][1].Blob, "", absent, first, diffs[3][1].Blob}, func(i int, content []byte) { got = append(got, fmt.Sprint(i, string(content))) })
	if !slices.Equal(got, []string{"0old", "4new"}) {
		t.Errorf("got %q", got)
	}
}

func TestACloneWithoutBlobsHasAHistoryAndFetchesNothing(t *testing.T) {
	origin := newRepo(t, "sha1")
	text := strings.Repeat("a line\n", 20)
	commit(t, origin, "one", "notes/old.md", text)
	run(t, origin, "mv", "notes/old.md", "notes/new.md")
	commit(t, origin, "two", "notes/new.md", text+"more\n")
	run(t, origin, "config", "uploadpack.allowFilter", "true")
	dir := t.TempDir()
	clone := origin.Command(t.Context(), "clone", "--filter=blob:none", "--no-checkout", "file://"+filepath.ToSlash(origin.Dir), dir)
	clone.Env = nil
	must(t, clone.Run())

	past := pastOf(t, Open(dir))
	life, err := past.FileLog(t.Context(), []string{"notes"}, "notes/new.md")
	if subjects(life) != "two" || err != nil || len(logOf(t, past, time.Now()).Of("notes/old.md")) != 2 {
		t.Fatalf("got %q, %v", subjects(life), err)
	}
	objects := past.repo.Objects(t.Context(), 1000)
	defer objects.Close()
	if _, ok := objects.Blob(life[0].Blob); ok {
		t.Error("a blob was fetched")
	}
	write(t, past.repo, "local", "here")
	run(t, past.repo, "add", "local")
	local, err := past.repo.Run(t.Context(), "hash-object", "local")
	must(t, err)
	got, _ := objects.File("", "local")
	objects.Blobs([]string{life[0].Blob, strings.TrimSpace(local)}, func(_ int, content []byte) { got = append(got, content...) })
	if string(got) != "herehere" || objects.starts != 1 {
		t.Errorf("after a missing blob it reads %q, with %d processes", got, objects.starts)
	}
}

func TestACorruptObjectCostsOnlyItself(t *testing.T) {
	repo := newRepo(t, "sha1")
	past := commit(t, repo, "one", "a", strings.Repeat("first ", 99), "b", "second")
	revisions := logOf(t, past, time.Now()).In(past.Head)
	id := revisions[0].Blob
	file := filepath.Join(repo.GitDir, "objects", id[:2], id[2:])
	data, err := os.ReadFile(file)
	must(t, errors.Join(err, os.Remove(file), os.WriteFile(file, data[:len(data)-8], 0o644)))
	objects := repo.Objects(t.Context(), 1000)
	defer objects.Close()
	var got []string
	objects.Blobs([]string{id, revisions[1].Blob}, func(_ int, content []byte) { got = append(got, string(content)) })
	if !slices.Equal(got, []string{"second"}) {
		t.Errorf("got %q", got)
	}
}
