package hook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"suspec-review/model"
	"suspec-review/store"
)

const lesson = "locks the card on a fourth attempt"

// session is one conversation of a client, in a project with one approved lesson about pay/.
type session struct {
	*testing.T
	client, dir, transcript string
}

func newSession(t *testing.T, client string) *session {
	t.Helper()
	t.Setenv("SUSPEC_REVIEW_CACHE_DIR", t.TempDir())
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	dir := project(t, "findings/README.md", "web/page.go")
	s := &session{t, client, dir, filepath.Join(dir, "session.jsonl")}
	s.write("pay/refund.go", "package pay\n\nconst attempts = 3\n")
	s.approve("attempts", "The gateway "+lesson+".")
	return s
}

func (s *session) write(name, text string) {
	s.Helper()
	must(s, os.MkdirAll(filepath.Dir(filepath.Join(s.dir, name)), 0o755))
	must(s, os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o644))
}

func (s *session) approve(id, claim string) {
	s.Helper()
	s.write("findings/"+id+".md", "---\nfrom: REVIEW-1\npaths: [pay/**]\n---\n# Lesson\n## What we learned\n"+claim+"\n## Evidence\n`pay/refund.go:3`\n")
	s.decide(id, model.Request{Verb: model.Promote})
}

func (s *session) decide(id string, request model.Request) {
	s.Helper()
	w, err := store.Open(store.Options{Dir: s.dir})
	must(s, err)
	defer w.Close()
	request.Reviewer, request.Rationale = "maintainer@example.com", "Read it."
	_, err = w.Decide(s.Context(), store.Order{Targets: []store.Target{{Path: "findings/" + id + ".md", Request: request}}})
	must(s, err)
}

// log appends lines to the transcript. NOW in a line becomes the time.
func (s *session) log(lines ...string) {
	s.Helper()
	text, _ := os.ReadFile(s.transcript)
	added := strings.ReplaceAll(strings.Join(lines, "\n"), "NOW", time.Now().Format(time.RFC3339Nano))
	must(s, os.WriteFile(s.transcript, append(text, added+"\n"...), 0o644))
}

// send answers an event, given the keys that are particular to it.
func (s *session) send(keys string) reply {
	var out bytes.Buffer
	input := fmt.Sprintf(`{"session_id":"../s","cwd":%s,"transcript_path":%s,%s}`, quote(s.dir), quote(s.transcript), keys)
	Gate{Client: s.client}.Run(s.Context(), strings.NewReader(input), &out)
	var r reply
	if out.Len() > 0 && json.Unmarshal(out.Bytes(), &r) != nil {
		s.Errorf("not JSON: %s", &out)
	}
	return r
}

// outcome is what a reply does to the agent.
type outcome string

const (
	nothing    outcome = "nothing"
	told       outcome = "told the lesson"
	turnedBack outcome = "turned back with the lesson"
	withdrawn  outcome = "told of a withdrawal"
)

func (s *session) expect(keys string, want outcome) {
	s.Helper()
	r, got := s.send(keys), nothing
	switch {
	case r.Decision+r.Output.Decision == deny && strings.Contains(r.Reason+r.Output.Reason, lesson):
		got = turnedBack
	case strings.Contains(r.Output.Context, lesson):
		got = told
	case strings.Contains(r.Output.Context, "attempts"):
		got = withdrawn
	case r.Output != (eventOutput{}) || r.Decision != "" || strings.Contains(r.Message, "no memory was given"):
		got = "something else"
	}
	if got != want {
		s.Errorf("%s\ngot %s, want %s: %+v", keys, got, want, r)
	}
}

func use(event, tool, key, value string) string {
	return fmt.Sprintf(`"hook_event_name":%q,"tool_name":%q,"tool_input":{%q:%q}`, event, tool, key, value)
}

func read(path string) string  { return use("PreToolUse", "Read", "file_path", path) }
func write(path string) string { return use("PreToolUse", "Write", "file_path", path) }
func typed(text string) string {
	return fmt.Sprintf(`"hook_event_name":"UserPromptSubmit","prompt":%q`, text)
}
func started(why string) string { return `"hook_event_name":"SessionStart","source":"` + why + `"` }

func message(kind, id, parent string) string {
	return fmt.Sprintf(`{"parentUuid":%q,"type":%q,"message":{"content":"text"},"uuid":%q,"timestamp":"NOW"}`, parent, kind, id)
}

func TestEachConversationIsToldOnce(t *testing.T) {
	s := newSession(t, "claude")
	var delivered atomic.Int32
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			if s.send(read("pay/refund.go")).Output.Context != "" {
				delivered.Add(1)
			}
		})
	}
	calls.Wait()
	if delivered.Load() != 1 {
		t.Errorf("%d parallel calls delivered the lesson", delivered.Load())
	}
	s.expect(write("pay/new.go"), nothing)
	s.expect(`"agent_id":"helper",`+read("pay/refund.go"), told)
}

func TestAReviewerSeesWhatTheHookSays(t *testing.T) {
	s := newSession(t, "claude")
	for i := range 12 {
		s.approve(fmt.Sprint("long", i), strings.Repeat(fmt.Sprintf("word%c%c ", 'a'+i, 'z'-i), 90))
	}
	w, err := store.Open(store.Options{Dir: s.dir})
	must(t, err)
	defer w.Close()
	shown, err := w.FileMemory(t.Context(), "pay/refund.go")
	must(t, err)
	if told := s.send(read("pay/refund.go")).Output.Context; told != shown.Packet.Text() || len(shown.LeftOut) == 0 {
		t.Errorf("the hook says:\n%s\nthe console leaves out %d, and shows:\n%s", told, len(shown.LeftOut), shown.Packet.Text())
	}
}

func TestCompactionBringsTheLessonsBack(t *testing.T) {
	for _, client := range []string{"claude", "codex"} {
		s := newSession(t, client)
		s.expect(started(startCompacted), nothing)
		s.expect(read("pay/refund.go"), told)
		s.expect(started(startCompacted), told)
		s.expect(read("pay/refund.go"), nothing)
	}
}

func TestARewindBringsTheLessonsBack(t *testing.T) {
	s := newSession(t, "claude")
	s.log(message("user", "p1", ""), message("assistant", "a1", "p1"))
	s.expect(read("pay/refund.go"), told)

	s.log(message("assistant", "a2", "a1"), "not JSON", message("attachment", "x", "a2"), message("user", "p2", "x"), message("assistant", "a3", "p2"))
	s.expect(started(startResumed), nothing)
	s.expect(read("pay/refund.go"), nothing)

	s.log(message("user", "p3", "a1"))
	s.expect(read("pay/refund.go"), told)
	s.expect(read("pay/refund.go"), nothing)

	// With no transcript, nothing shows where a conversation was resumed.
	must(t, os.Remove(s.transcript))
	s.expect(started(startResumed), nothing)
	s.expect(read("pay/refund.go"), told)
}

func TestTranscriptsShowLostContext(t *testing.T) {
	for _, c := range []struct {
		client, event, line string
		want                outcome
	}{
		{"claude", "PreToolUse", `{"parentUuid":null,"type":"system","subtype":"compact_boundary","timestamp":"NOW"}`, told},
		{"claude", "PreToolUse", `{"parentUuid":"far","type":"user","message":{"content":[{"type":"tool_result"}]}}`, nothing},
		{"codex", "PreToolUse", `{"timestamp":"NOW","type":"event_msg","payload":{"type":"thread_rolled_back"}}`, told},
		{"codex", "PreToolUse", `{"timestamp":"NOW","type":"response_item","payload":{"text":"compacted"}}`, nothing},
		{"gemini", "AfterTool", `{"$rewindTo":"m1"}`, told},
		{"gemini", "AfterTool", `{"$patch":{"removeIds":["m1"]}}`, told},
		{"gemini", "AfterTool", `{"$set":{"lastUpdated":"NOW"}}`, nothing},
	} {
		s := newSession(t, c.client)
		call := use(c.event, "Read", "file_path", "pay/refund.go")
		s.expect(call, told)
		s.log(c.line)
		s.expect(call, c.want)
	}
}

func TestASubagentHasItsOwnTranscript(t *testing.T) {
	s := newSession(t, "claude")
	call := `"agent_id":"helper",` + read("pay/refund.go")
	const compacted = `{"parentUuid":null,"subtype":"compact_boundary"}` + "\n"
	s.expect(call, told)
	s.log(compacted)
	s.expect(call, nothing)
	s.write("session/subagents/agent-helper.jsonl", compacted)
	s.expect(call, told)
}

func TestAPromptBringsTheLessonsOfItsFiles(t *testing.T) {
	s := newSession(t, "claude")
	s.expect(typed("tidy @web/page.go"), nothing)
	s.expect(typed("raise the limit in @pay/refund.go"), told)
	s.expect(write("pay/refund.go"), nothing)
	s.expect(typed("is pay/refund.go right?"), nothing)

	// A rewind shows only after the prompt's event, and then repeats nothing.
	rewound := strings.ReplaceAll(message("user", "p2", "earlier"), "NOW", time.Now().Format(time.RFC3339Nano))
	s.expect(typed("lower the limit in @pay/refund.go"), told)
	s.log(rewound)
	s.expect(write("pay/refund.go"), nothing)
}

func TestNoEditIsTurnedBackByDefault(t *testing.T) {
	newSession(t, "claude").expect(write("pay/new.go"), told)
	s := newSession(t, "gemini")
	s.expect(use("BeforeTool", "write_file", "file_path", "pay/new.go"), nothing)
	s.expect(use("AfterTool", "write_file", "file_path", "pay/new.go"), told)
}

const holdFirstEdit = "gate:\n  hold_first_edit: true\n"

func TestAFirstEditIsTurnedBackOnce(t *testing.T) {
	for _, c := range []struct{ client, edit string }{
		{"claude", write("pay/new.go")},
		{"claude", use("PreToolUse", "Bash", "command", "sed -i s/3/5/ pay/refund.go")},
		{"codex", use("PreToolUse", "apply_patch", "command", "*** Begin Patch\n*** Update File: pay/refund.go\n")},
		{"gemini", use("BeforeTool", "replace", "file_path", "pay/refund.go")},
	} {
		s := newSession(t, c.client)
		s.write(model.ConfigFile, holdFirstEdit)
		s.expect(c.edit, turnedBack)
		s.expect(c.edit, nothing)
	}
}

func TestOnlyAnUninformedEditIsTurnedBack(t *testing.T) {
	s := newSession(t, "claude")
	s.write(model.ConfigFile, holdFirstEdit)
	s.expect(write("web/page.go"), nothing)
	s.expect(use("PreToolUse", "Bash", "command", "cat pay/refund.go > copy.txt"), told)
	s.write("pay/refund.go", "package pay\n\nconst attempts = 5\n")
	if r := s.send(write("pay/refund.go")); r.Output.Decision != "" || !strings.Contains(r.Output.Context, "source-changed") || strings.Contains(r.Output.Context, lesson) {
		t.Errorf("want to be told only that its source has changed: %+v", r)
	}
	s.expect(write("pay/refund.go"), nothing)
}

func TestAnEditIsTurnedBackOnceHoweverManyLessonsThereAre(t *testing.T) {
	s := newSession(t, "claude")
	s.write(model.ConfigFile, holdFirstEdit+"packet:\n  budget: 250\n")
	for i := range 8 {
		s.approve(fmt.Sprint("rule", i), fmt.Sprintf("Lesson%d is about topic%d.", i, i))
	}
	first, second := s.send(write("pay/new.go")), s.send(write("pay/new.go"))
	if first.Output.Decision != deny || second != (reply{}) {
		t.Errorf("got %+v\nand then %+v", first, second)
	}
}

func TestAConversationHearsOnceThatARecordWasWithheld(t *testing.T) {
	s := newSession(t, "claude")
	s.expect(read("pay/refund.go"), told)
	s.decide("attempts", model.Request{Verb: model.Quarantine, Reason: "suspicious"})
	s.expect(`"agent_id":"never told",`+read("pay/refund.go"), nothing)
	s.expect(typed("go on"), withdrawn)
	s.expect(read("pay/refund.go"), nothing)

	s.decide("attempts", model.Request{Verb: model.Undo})
	s.expect(read("pay/refund.go"), told)
	must(t, os.Remove(filepath.Join(s.dir, "findings", "attempts.md")))
	s.expect(read("web/page.go"), withdrawn)
}

func TestAnotherWorkspaceWithdrawsNothing(t *testing.T) {
	s := newSession(t, "claude")
	s.expect(read("pay/refund.go"), told)
	s.dir = project(t, "findings/README.md")
	s.expect(read("a.go"), nothing)
}

func TestAFileInAnotherWorkTreeGetsItsLessons(t *testing.T) {
	s := newSession(t, "claude")
	for _, args := range []string{
		"init --quiet", "init --quiet vendor/other", "add pay",
		"-c user.name=M -c user.email=maintainer@example.com -c commit.gpgsign=false commit --quiet -m Start",
		"worktree add --quiet .claude/worktrees/w",
	} {
		if out, err := exec.Command("git", append([]string{"-C", s.dir}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v: %s", args, err, out)
		}
	}
	s.expect(read("vendor/other/pay/refund.go"), nothing)
	s.expect(read(".claude/worktrees/w/pay/refund.go"), told)

	// The work tree has no findings of its own, so the project's answer for it.
	t.Setenv("CLAUDE_PROJECT_DIR", s.dir)
	s.dir = filepath.Join(s.dir, ".claude", "worktrees", "w")
	s.expect(`"agent_id":"helper",`+read("pay/refund.go"), told)
}
