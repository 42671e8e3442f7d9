package sshd

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"runtime/debug"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const (
	// lastOutputTime is how long a client has to take its last output.
	lastOutputTime = time.Second
	// maxSetupBytes bounds what is sent before the console starts, because the
	// library keeps every environment variable that it is given.
	maxSetupBytes = 256 << 10
)

// Why a connection ended.
var (
	errQuit        = errors.New("the console was closed")
	errHungUp      = errors.New("the client hung up or failed to authenticate")
	errSlowStart   = errors.New("no console was started in time")
	errSetupTooBig = errors.New("too much was sent before the console started")
	errCrashed     = errors.New("the console crashed; the server's output has the details")
)

// connection is one client's socket. Everything that can finish it calls end,
// and the first cause given is the one that is logged and told.
type connection struct {
	net.Conn
	ctx    context.Context
	end    context.CancelCauseFunc
	limits Limits
	log    *slog.Logger

	setupDeadline *time.Timer
	setupBytes    atomic.Int64
	hasSession    atomic.Bool
	started       atomic.Bool
	terminal      *terminal // nil without a pty; fixed before the session starts
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func newConnection(running context.Context, socket net.Conn, limits Limits, log *slog.Logger) *connection {
	c := &connection{Conn: socket, limits: limits, log: log}
	c.ctx, c.end = context.WithCancelCause(running)
	c.setupDeadline = c.endAfter(limits.Handshake, errSlowStart)
	context.AfterFunc(c.ctx, func() {
		c.setupDeadline.Stop()
		// A client hangs up by itself once it has its exit status. Closing the
		// socket frees whatever still waits on one that does not.
		if c.started.Load() {
			time.Sleep(lastOutputTime)
		}
		_ = socket.Close()
	})
	return c
}

// start lifts the limits on setting up.
func (c *connection) start() {
	c.started.Store(true)
	c.setupDeadline.Stop()
}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if !c.started.Load() && c.setupBytes.Add(int64(n)) > maxSetupBytes {
		c.end(errSetupTooBig)
		return 0, errSetupTooBig
	}
	return n, err
}

// endAfter ends the connection unless the timer is stopped first.
func (c *connection) endAfter(d time.Duration, cause error) *time.Timer {
	return time.AfterFunc(d, func() { c.end(cause) })
}

// containPanic, when deferred, makes a panic the end of this connection alone.
func (c *connection) containPanic() {
	if r := recover(); r != nil {
		c.log.Error("panic", "value", r, "stack", string(debug.Stack()))
		c.end(errCrashed)
	}
}

// openOnlySession gives a connection one session, so that the limit on
// connections is also the limit on consoles.
func openOnlySession(srv *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	c := connectionOf(ctx)
	if c.hasSession.Swap(true) {
		_ = channel.Reject(gossh.ResourceShortage, "one session per connection")
		return
	}
	defer c.end(errHungUp)
	ssh.DefaultSessionHandler(srv, conn, channel, ctx)
}
