package sshd

import (
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
)

// maxEventBytes bounds a paste or escape sequence, which is buffered whole.
const maxEventBytes = 1 << 20

var errInputTooBig = errors.New("a paste of more than 1 MiB was sent")

// forwardInput turns the client's bytes into messages for program.
//
// Bubble Tea could do that, but its decoder runs where a panic would end the
// whole server, and blocks for good on a key that arrives as the program stops.
func forwardInput(c *connection, session io.Reader, program *tea.Program) {
	idle := c.endAfter(c.limits.Idle, fmt.Errorf("no key was pressed for %v", c.limits.Idle))
	defer idle.Stop()

	in := &input{conn: c, session: session}
	events := make(chan uv.Event)
	go func() {
		defer close(events)
		defer c.containPanic()
		// It fails only once the connection has ended.
		_ = uv.NewTerminalReader(in, printable(c.terminal.name)).StreamEvents(c.ctx, events)
	}()
	for event := range events {
		in.undecoded.Store(0)
		switch event.(type) {
		case uv.KeyEvent, uv.PasteEvent, uv.MouseEvent: // not what a terminal says by itself
			idle.Reset(c.limits.Idle)
		}
		program.Send(event)
	}
	<-c.ctx.Done() // a client that has closed its input is idle too
}

// input counts the bytes read since the last whole event.
type input struct {
	conn      *connection
	session   io.Reader
	undecoded atomic.Int64
}

func (in *input) Read(p []byte) (int, error) {
	n, err := in.session.Read(p)
	if in.undecoded.Add(int64(n)) > maxEventBytes {
		in.conn.end(errInputTooBig)
		return 0, errInputTooBig
	}
	return n, err
}
