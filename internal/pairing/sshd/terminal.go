package sshd

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
)

// terminal is what a client has said about its screen.
type terminal struct {
	name  string
	size  tea.WindowSizeMsg      // at the start
	sizes chan tea.WindowSizeMsg // holds the latest; closed with the session
}

// recordTerminal notes a pty when it is requested. Asking the session later
// would race with resizes, and the library blocks on a resize that nobody takes.
func recordTerminal(emulate ssh.PtyHandler) ssh.PtyHandler {
	return func(ctx ssh.Context, session ssh.Session, pty ssh.Pty) (func() error, error) {
		c := connectionOf(ctx)
		t := &terminal{name: pty.Term, size: c.limits.fit(pty.Window), sizes: make(chan tea.WindowSizeMsg, 1)}
		c.terminal = t
		_, windows, _ := session.Pty()
		go func() {
			defer close(t.sizes)
			for window := range windows {
				select {
				case <-t.sizes: // superseded
				default:
				}
				t.sizes <- c.limits.fit(window)
			}
		}()
		return emulate(ctx, session, pty)
	}
}

// fit bounds a window. Zero is how a client says that it does not know.
func (l Limits) fit(w ssh.Window) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{
		Width:  min(cmp.Or(max(w.Width, 0), 80), l.Width),
		Height: min(cmp.Or(max(w.Height, 0), 24), l.Height),
	}
}

// environ is a console's whole environment: what the client sent about colour,
// and nothing of the server's.
func (t *terminal) environ(sent []string) []string {
	// SSH_TTY stops Bubble Tea sending queries that some terminals print.
	env := []string{"TERM=" + printable(t.name), "SSH_TTY=emulated"}
	for _, variable := range sent {
		switch name, value, _ := strings.Cut(variable, "="); {
		case name == "COLORTERM":
			env = append(env, "COLORTERM="+printable(value))
		case name == "NO_COLOR" && value != "":
			env = append(env, "NO_COLOR=1") // any value counts, but the library wants a boolean
		}
	}
	return env
}
