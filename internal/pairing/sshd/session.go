package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"github.com/charmbracelet/colorprofile"
	gossh "golang.org/x/crypto/ssh"
)

var (
	errCommand    = errors.New("this server runs no commands; connect without one to review")
	errNoTerminal = errors.New("the console needs a terminal; connect with ssh -t")
	errStalled    = errors.New("the client stopped reading")
)

// handle runs a session to its end, and tells the client why it ended.
func (s *Server) handle(session ssh.Session) {
	c := connectionOf(session.Context())
	if s.reserve(0) != nil {
		return
	}
	defer s.release(0)
	c.start()
	s.runConsole(c, session)

	status := 0
	if cause := context.Cause(c.ctx); !errors.Is(cause, errQuit) {
		status = 1
		fmt.Fprintf(session.Stderr(), "suspec-review: %v\n", cause)
	}
	_ = session.Exit(status) // fails only if the client is gone
}

// runConsole always leaves the connection ended, with a cause.
func (s *Server) runConsole(c *connection, session ssh.Session) {
	defer c.containPanic()
	client, err := newClient(session, s.keys)
	if err != nil {
		c.end(err)
		return
	}
	c.log.Info("connected", "name", client.Name, "key", gossh.FingerprintSHA256(client.PublicKey),
		"read_only", client.ReadOnly(), "client", printable(session.Context().ClientVersion()))
	switch {
	case session.RawCommand() != "":
		c.end(errCommand)
		return
	case c.terminal == nil:
		c.end(errNoTerminal)
		return
	}

	go client.watchKey()
	model, cleanup := s.console(client)
	if cleanup != nil {
		defer cleanup()
	}
	c.end(runProgram(c, session, model))
}

// runProgram shows model on the client's terminal and returns why it stopped.
func runProgram(c *connection, session ssh.Session, model tea.Model) error {
	env := c.terminal.environ(session.Environ())
	var program *tea.Program
	// Bubble Tea sends the first size in the background, so a resize must wait
	// for that or risk being undone by it.
	followSize := sync.OnceFunc(func() {
		go func() {
			for size := range c.terminal.sizes {
				program.Send(size)
			}
		}()
	})
	filter := func(_ tea.Model, msg tea.Msg) tea.Msg {
		if _, ok := msg.(tea.WindowSizeMsg); ok {
			followSize()
		}
		if reachesServer(msg) {
			return nil
		}
		return msg
	}
	program = tea.NewProgram(model,
		tea.WithContext(c.ctx),
		tea.WithInput(strings.NewReader("")), // see forwardInput; nil would turn off terminal queries
		tea.WithOutput(output{c, session}),
		tea.WithEnvironment(env),
		tea.WithColorProfile(colorprofile.Env(env)),
		tea.WithWindowSize(c.terminal.size.Width, c.terminal.size.Height),
		tea.WithoutSignalHandler(),
		tea.WithFilter(filter),
	)
	go forwardInput(c, session, program)

	switch _, err := program.Run(); {
	case err == nil, errors.Is(err, tea.ErrInterrupted):
		return errQuit
	case errors.Is(err, tea.ErrProgramPanic):
		return errCrashed
	default:
		return err
	}
}

// reachesServer matches the messages with which a model would suspend the
// server or hand the client a program that runs on it, such as an editor.
func reachesServer(msg tea.Msg) bool {
	_, suspend := msg.(tea.SuspendMsg)
	exec := tea.Exec(nil, nil)() // its type is not exported
	return suspend || reflect.TypeOf(msg) == reflect.TypeOf(exec)
}

// output drops a client that does not take what is written to it.
type output struct {
	conn    *connection
	session io.Writer
}

func (o output) Write(p []byte) (int, error) {
	defer o.conn.endAfter(o.conn.limits.Stall, errStalled).Stop()
	return o.session.Write(p)
}
