package hook

import (
	"fmt"
	"strings"
	"testing"
)

func (s *session) event(keys string) event {
	s.Helper()
	client, err := clientNamed(s.client)
	must(s, err)
	e, err := client.readEvent(strings.NewReader(fmt.Sprintf(`{"cwd":%s,%s}`, quote(s.dir), keys)))
	must(s, err)
	return e
}

func TestAnEditIsTheLinesThatChange(t *testing.T) {
	const want = "const attempts = 3\nconst attempts = 5\n"
	call := func(event, tool, input string) string {
		return fmt.Sprintf(`"hook_event_name":%q,"tool_name":%q,"tool_input":{"file_path":"pay/refund.go",%s}`, event, tool, input)
	}
	const replacement = `"old_string":"package pay\n\nconst attempts = 3","new_string":"  package pay\n\nconst attempts = 5"`
	for _, c := range []struct{ client, keys, want string }{
		{"claude", call("PreToolUse", "Edit", replacement), want},
		{"claude", call("PreToolUse", "MultiEdit", `"edits":[{`+replacement+`}]`), want},
		{"claude", call("PreToolUse", "Write", `"content":"package pay\n\nconst attempts = 5\n"`), want},
		{"claude", use("PreToolUse", "Bash", "command", "sed -i s/3/5/ pay/refund.go"), "sed -i s/3/5/ pay/refund.go"},
		{"claude", use("PreToolUse", "Bash", "command", "cat pay/refund.go"), ""},
		{"gemini", call("AfterTool", "replace", replacement), want},
		{
			"codex", use("PreToolUse", "apply_patch", "command", "*** Begin Patch\n*** Update File: pay/refund.go\n@@\n package pay\n\n-const attempts = 3\n+const attempts = 5\n*** End Patch\n"),
			"-const attempts = 3\n+const attempts = 5\n",
		},
	} {
		if got := newSession(t, c.client).event(c.keys).edit; got != c.want {
			t.Errorf("%s\ngot %q, want %q", c.keys, got, c.want)
		}
	}
}

func TestAFailedCommandBringsTheNoteThatQuotesIt(t *testing.T) {
	const output = `"\u001b[31mdeclined: too many attempts on this card\u001b[0m\nExit Code: 1"`
	const command = `"tool_input":{"command":"make refund"},`
	for client, keys := range map[string]string{
		"claude": `"hook_event_name":"PostToolUseFailure","tool_name":"Bash",` + command + `"error":` + output,
		"codex":  `"hook_event_name":"PostToolUse","tool_name":"Bash",` + command + `"tool_response":` + output,
		"gemini": `"hook_event_name":"AfterTool","tool_name":"run_shell_command",` + command + `"tool_response":{"llmContent":` + output + `}`,
	} {
		s := newSession(t, client)
		s.approve("attempts", "The gateway "+lesson+", and says `declined: too many attempts on this card`.")
		s.expect(strings.Replace(keys, "too many attempts on this card", "no such customer", 1), nothing)
		switch client {
		case "claude":
			s.expect(keys+`,"is_interrupt":true`, nothing)
		case "gemini":
			s.expect(strings.Replace(keys, `\nExit Code: 1`, "", 1), nothing)
		}
		s.expect(keys, told)
		s.expect(keys, nothing)
	}
}

func TestOnlyTheEndsOfAHugeTextAreCompared(t *testing.T) {
	s, huge := newSession(t, "claude"), "first "+strings.Repeat("x y\n", maxTextBytes)+"last"
	for _, got := range []string{
		s.event(typed(huge)).prompt,
		s.event(fmt.Sprintf(`"hook_event_name":"PostToolUseFailure","error":%q`, huge)).failure,
		s.event(fmt.Sprintf(`"tool_name":"Write","tool_input":{"file_path":"pay/new.go","content":%q}`, huge)).edit,
	} {
		if len(got) > maxTextBytes+1 || !strings.HasPrefix(got, "first") || !strings.Contains(got, "last") {
			t.Errorf("%d bytes, starting %.20q", len(got), got)
		}
	}
}
