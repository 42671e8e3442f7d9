package deliverylog

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func add(t *testing.T, l Log, conversation string, entries ...Entry) {
	t.Helper()
	s := l.Open(t.Context(), Reader{Conversation: conversation})
	defer s.Close()
	if err := s.Add(time.Now(), entries); err != nil {
		t.Error(err)
	}
}

func given(id string) Entry { return Entry{Event: Given, ID: id} }

// ids returns those of every entry that can be read, sorted.
func ids(t *testing.T, l Log) ([]string, error) {
	t.Helper()
	var all []string
	err := l.Each(t.Context(), func(e Entry) { all = append(all, e.ID) })
	slices.Sort(all)
	return all, err
}

func fileOf(l Log, conversation string) string {
	return filepath.Join(l.dir, Reader{Conversation: conversation}.fileName()+entrySuffix)
}

func runGit(t *testing.T, dir, args string) string {
	t.Helper()
	identity := "-c user.name=M -c user.email=maintainer@example.com -c commit.gpgsign=false "
	cmd := exec.Command("git", strings.Fields(identity+args)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %s: %v: %s", args, err, out)
	}
	return string(out)
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	l := In(t.TempDir())
	var writers sync.WaitGroup
	for i := range 24 {
		writers.Go(func() { add(t, l, fmt.Sprint("c", i%3), given(fmt.Sprint(i))) })
	}
	writers.Wait()
	if got, err := ids(t, l); len(slices.Compact(got)) != 24 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDamageCostsOnlyItsLine(t *testing.T) {
	for damage, want := range map[string]string{
		`{"format":1,"at":"2026-03-0`:     ".jsonl:2: the line is damaged",
		"\x00\x00\x00\n":                  ".jsonl:2: the line is damaged",
		`{"format":1,"event":"given"}`:    ".jsonl:2: the line is damaged",
		`{"format":2,"at":["new shape"]}`: ".jsonl:2: format 2 needs a newer release",
		"\r\n":                            "<nil>",
	} {
		l := In(t.TempDir())
		add(t, l, "c", given("before"))
		text, err := os.ReadFile(fileOf(l, "c"))
		must(t, err)
		must(t, os.WriteFile(fileOf(l, "c"), append(text, damage...), 0o600))
		add(t, l, "c", given("after"))
		if got, err := ids(t, l); !slices.Equal(got, []string{"after", "before"}) || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, %v", damage, got, err)
		}
	}
}

func TestALongConversationKeepsWhatItReliesOn(t *testing.T) {
	l := In(t.TempDir())
	add(t, l, "c", given("once"), given("withdrawn"), Entry{Event: Withdrawn, ID: "withdrawn"}, Entry{Event: Given, ID: "often", Hash: "first"})
	for range 100 {
		add(t, l, "c", Entry{Event: Given, ID: "often", Files: []string{strings.Repeat("x", 8000)}})
	}
	info, err := os.Stat(fileOf(l, "c"))
	must(t, err)
	s := l.Open(t.Context(), Reader{Conversation: "c"})
	defer s.Close()
	if got := s.ReliedOn(time.Time{}); info.Size() > maxFileBytes || !slices.Equal(got, []string{"often", "once"}) || s.Entries[3].Hash != "first" {
		t.Errorf("%d bytes, relying on %v", info.Size(), got)
	}
}

func TestTheOldestConversationsMakeRoom(t *testing.T) {
	l := In(t.TempDir())
	must(t, l.AddProposal(t.Context(), Reader{Conversation: "c"}, "propose", "A", "findings/a.md"))
	add(t, l, "old", given("old"))
	for _, file := range []string{fileOf(l, "old"), filepath.Join(l.dir, proposalsFile)} {
		must(t, os.Chtimes(file, time.Time{}, time.Now().Add(-time.Hour)))
	}
	for i := range maxFiles - 1 {
		must(t, os.WriteFile(fileOf(l, fmt.Sprint(i)), nil, 0o600))
	}
	counted := "new"
	for !strings.HasPrefix(digest(counted), "0") {
		counted += "er"
	}
	add(t, l, counted, given("new"))
	files, _ := l.list("", entrySuffix)
	proposals, _ := l.Proposals()
	if got, err := ids(t, l); len(files) > maxFiles || !slices.Equal(got, []string{"new"}) || len(proposals) != 1 || err != nil {
		t.Errorf("%d files and %d proposals, with %v, %v", len(files), len(proposals), got, err)
	}
}

func TestWorkTreesShareALogThatGitDoesNotSee(t *testing.T) {
	top := t.TempDir()
	add(t, In(top), "c", given("before there was a repository"))
	for _, args := range []string{"init --quiet", "commit --quiet --allow-empty -m Start"} {
		runGit(t, top, args)
	}
	linked := filepath.Join(t.TempDir(), "linked")
	runGit(t, top, "worktree add --quiet "+linked)
	add(t, In(top), "c", given("in main"))
	add(t, In(linked), "c", given("in linked"))
	add(t, In(filepath.Join(top, "other")), "c", given("in another workspace"))

	s := In(top).Open(t.Context(), Reader{Conversation: "c"})
	defer s.Close()
	if got := s.ReliedOn(time.Time{}); !slices.Equal(got, []string{"in main"}) || s.Entries[0].Head+"\n" != runGit(t, top, "rev-parse HEAD") {
		t.Errorf("the main work tree has %+v", s.Entries)
	}
	runGit(t, top, "worktree remove "+linked)
	if got, err := ids(t, In(top)); !slices.Equal(got, []string{"in linked", "in main"}) || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if status := runGit(t, top, "status --porcelain"); status != "" {
		t.Errorf("git sees %s", status)
	}
}

func TestNoLinkLeadsAWriteElsewhere(t *testing.T) {
	l, elsewhere := In(t.TempDir()), t.TempDir()
	if err := os.Symlink(elsewhere, l.dir); err != nil {
		t.Skip(err)
	}
	s := l.Open(t.Context(), Reader{Conversation: "c"})
	defer s.Close()
	err := s.Add(time.Now(), []Entry{given("A")})
	if written, _ := os.ReadDir(elsewhere); err == nil || len(written) > 0 {
		t.Errorf("wrote %v, with %v", written, err)
	}
}

func FuzzParseEntry(f *testing.F) {
	f.Add([]byte(`{"format":1,"at":"2026-03-02T09:15:04Z","event":"given","conversation":"c","id":"A","files":["a.go"]}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		e, err := parseEntry(line)
		if err != nil {
			return
		}
		text := encodeEntries([]Entry{e})
		if again, err := parseEntry(text); len(text) > 0 && (err != nil || !bytes.Equal(encodeEntries([]Entry{again}), text)) {
			t.Errorf("%s is read back as %+v, %v", text, again, err)
		}
	})
}
