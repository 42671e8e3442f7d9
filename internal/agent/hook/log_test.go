package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"suspec-review/model"
	"suspec-review/store"
)

// logFolder is where a project without git has its log.
const logFolder = ".suspec-review.deliveries"

func (s *session) quarantine(id string) {
	s.Helper()
	s.decide(id, model.Request{Verb: model.Quarantine, Reason: "suspicious"})
}

// trace follows the project's one lesson.
func (s *session) trace() store.Trace {
	s.Helper()
	w, err := store.Open(store.Options{Dir: s.dir})
	must(s, err)
	defer w.Close()
	trace, err := w.Trace(s.Context(), "findings/attempts.md")
	must(s, err)
	return trace
}

func (s *session) logFiles(pattern string) []string {
	s.Helper()
	files, _ := filepath.Glob(filepath.Join(s.dir, logFolder, pattern))
	if len(files) == 0 {
		s.Fatalf("the log has no %s", pattern)
	}
	return files
}

func TestAWithdrawalNeedsOnlyTheLog(t *testing.T) {
	s := newSession(t, "claude")
	s.write("file", "")
	t.Setenv("SUSPEC_REVIEW_CACHE_DIR", filepath.Join(s.dir, "file", "cache")) // it cannot be made
	s.expect(read("pay/refund.go"), told)
	s.expect(read("pay/refund.go"), nothing)
	must(t, os.WriteFile(s.logFiles("*.state")[0], []byte("{"), 0o600))
	s.quarantine("attempts")
	if s.trace().Conversations[0].Withdrawn() {
		t.Error("it counts as withdrawn before the agent has heard")
	}
	s.expect(typed("go on"), withdrawn)
	s.expect(typed("go on"), nothing)
	if !s.trace().Conversations[0].Withdrawn() {
		t.Error("the withdrawal is not in the trace")
	}
}

func TestAWithdrawalIsRepeatedAfterCompactionButNotAfterClearing(t *testing.T) {
	s := newSession(t, "claude")
	s.expect(read("pay/refund.go"), told)
	s.quarantine("attempts")
	s.expect(typed("go on"), withdrawn)
	s.expect(started(startCompacted), withdrawn)
	s.expect(started(startCleared), nothing)
	s.expect(started(startCompacted), nothing)
}

func TestAHookThatCannotLogSaysSoAndTurnsNothingBack(t *testing.T) {
	s := newSession(t, "claude")
	s.write(model.ConfigFile, holdFirstEdit)
	s.write(logFolder, "")
	s.expect(write("pay/new.go"), told)
	s.expect(write("web/page.go"), nothing)
	if r := s.send(write("pay/new.go")); !strings.Contains(r.Message, "cannot be written") || !strings.Contains(r.Output.Context, lesson) || strings.Contains(r.Output.Context, logFolder) {
		t.Errorf("want the lesson for the agent, and the fault for the person: %+v", r)
	}
}

func TestADamagedLogIsSaidOnce(t *testing.T) {
	s := newSession(t, "claude")
	s.expect(read("pay/refund.go"), told)
	file := s.logFiles("*.jsonl")[0]
	must(t, os.WriteFile(file, []byte("<<<<\n"+textOf(t, file)), 0o600))
	if first, second := s.send(read("pay/refund.go")), s.send(read("pay/refund.go")); !strings.Contains(first.Message, ".jsonl:1: the line is damaged") || second != (reply{}) {
		t.Errorf("got %+v\nand then %+v", first, second)
	}
	s.quarantine("attempts")
	s.expect(typed("go on"), withdrawn)
}

func TestTheLogHoldsFilesAndNoText(t *testing.T) {
	s := newSession(t, "claude")
	s.expect(typed("my password is zebra; compare web/page.go with pay/refund.go"), told)
	for _, file := range s.logFiles("*") {
		if text := textOf(t, file); strings.Contains(text, "zebra") || strings.Contains(text, lesson) {
			t.Errorf("%s holds %s", file, text)
		}
	}
	if got := s.trace().Conversations[0]; got.ID != "../s" || fmt.Sprint(got.Files()) != "[pay/refund.go]" || got.Last().Route != "claude hook" {
		t.Errorf("got %+v", got)
	}
}

func TestAConversationWithNoIDIsLoggedButNotRemembered(t *testing.T) {
	s := newSession(t, "claude")
	s.write(model.ConfigFile, holdFirstEdit)
	for range 2 {
		s.expect(`"session_id":"",`+write("pay/new.go"), told)
	}
	if got := s.trace().Conversations; len(got) != 1 || len(got[0].Deliveries) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyThePersonHearsOfWaitingNotes(t *testing.T) {
	for _, client := range Names() {
		s := newSession(t, client)
		expect := func(keys, want string) {
			t.Helper()
			if r := s.send(keys); r != (reply{Message: want}) {
				t.Errorf("%s, %s: got %+v, want %q", client, keys, r, want)
			}
		}
		expect(started("startup"), "")
		for _, name := range []string{"waits", "snoozed", "held"} {
			s.write("findings/"+name+".md", "# A note that "+name+"\n\nIt says so.\n")
		}
		s.quarantine("held")
		s.decide("snoozed", model.Request{Verb: model.Note, Snooze: model.Period(time.Hour)})
		s.write("findings/attempts.md", strings.Replace(textOf(t, filepath.Join(s.dir, "findings", "attempts.md")), "fourth", "ninth", 1))
		const line = "suspec-review: 2 notes waiting for review; run `suspec-review` to open the console."
		expect(started("startup"), line)
		expect(started(startResumed), line)
		expect(started(startCompacted), "")
		s.write(model.ConfigFile, "enabled: false\n")
		expect(started("startup"), "")
	}
}

func TestAProposalIsTiedToItsConversation(t *testing.T) {
	const command = "cd pay && suspec-review propose --title Pauses --claim 'They grow.'"
	for _, c := range []struct {
		client, call, result string
		want                 int
	}{
		{"codex", use("PostToolUse", "Bash", "command", command), `"max_pause-grows\nnote: it repeats nothing, unlike old"`, 1},
		{"gemini", use("AfterTool", "run_shell_command", "command", command), `{"llmContent":"Output:\nmax_pause-grows\n"}`, 1},
		{"claude", use("PostToolUse", "mcp__suspec-review__propose", "title", "Pauses"), `"{\"added\":true,\"id\":\"max_pause-grows\"}"`, 1},
		{"codex", use("PostToolUse", "Bash", "command", "suspec-review list # propose"), `"max_pause-grows"`, 0},
	} {
		s := newSession(t, c.client)
		s.expect(use(map[bool]string{true: "AfterTool", false: "PreToolUse"}[c.client == "gemini"], "Read", "file_path", "pay/refund.go"), told)
		s.write("findings/max_pause-grows.md", "# Pauses\n\nThey grow.\n")
		s.write("findings/old.md", "# Old\n\nIt was there.\n")
		must(t, os.Chtimes(filepath.Join(s.dir, "findings", "old.md"), time.Time{}, time.Now().Add(-2*proposalAge)))
		s.expect(c.call+`,"tool_response":`+c.result, nothing)
		if got := s.trace().Suspects(); len(got) != c.want || c.want == 1 && got[0].ID != "max_pause-grows" {
			t.Errorf("%s: got %v", c.call, got)
		}
	}
}
