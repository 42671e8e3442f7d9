// Package sshd owns the console's SSH transport: who may connect, under what
// name, and within what limits. It runs one Bubble Tea model per connection
// and knows nothing of what the model shows.
//
// A client gets that console and nothing else: there is no shell, command,
// subsystem or port forwarding. Nothing that a client sends names it, and
// nothing that happens to one connection reaches another.
package sshd

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
)

var errStopping = errors.New("the server is stopping")

// Server serves consoles over SSH.
type Server struct {
	console     Console
	limits      Limits
	log         *slog.Logger
	keys        *keyring
	fingerprint string
	listener    net.Listener
	ssh         *ssh.Server

	mu      sync.Mutex
	open    int // connections
	stopped bool
	busy    sync.WaitGroup // connections and consoles
}

// Listen checks the keys, creates the host key if there is none, and binds the
// address. The caller must go on to call Serve, which releases it.
func Listen(cfg Config, console Console) (*Server, error) {
	cfg, err := cfg.withDefaults()
	if err != nil {
		return nil, err
	}
	s := &Server{console: console, limits: cfg.Limits, log: cfg.Log}
	if s.keys, err = openKeyring(cfg.AuthorizedKeys, cfg.Log); err != nil {
		return nil, err
	}
	hostKey, err := loadHostKey(cfg.HostKey)
	if err != nil {
		return nil, fmt.Errorf("host key %s: %w", cfg.HostKey, err)
	}
	s.fingerprint = gossh.FingerprintSHA256(hostKey.PublicKey())

	s.ssh, err = wish.NewServer(
		wish.WithPublicKeyAuth(s.authenticate),
		ssh.EmulatePty(),
		func(srv *ssh.Server) error {
			srv.AddHostKey(hostKey)
			srv.Handler = s.handle
			srv.PtyHandler = recordTerminal(srv.PtyHandler)
			// Spelled out, so that no library default can offer more.
			srv.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openOnlySession}
			srv.RequestHandlers = map[string]ssh.RequestHandler{}
			srv.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
			return nil
		},
	)
	if err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", cfg.Addr); err != nil {
		return nil, err
	}
	return s, nil
}

// Addr is the address that was bound.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Fingerprint is the host key's, in the form that ssh shows on first connecting.
func (s *Server) Fingerprint() string { return s.fingerprint }

// ConnectLine is the command that connects, such as "ssh -p 23234 127.0.0.1".
// A server that listens on every interface gives this machine's name.
func (s *Server) ConnectLine() string { return connectLine(s.Addr().(*net.TCPAddr)) }

// Serve runs until ctx ends. It then restores each client's terminal, tells
// them why, and returns nil once every console's cleanup has finished.
func (s *Server) Serve(ctx context.Context) error {
	running, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	s.ssh.ConnCallback = func(sshCtx ssh.Context, socket net.Conn) net.Conn {
		return s.admit(running, sshCtx, socket)
	}
	defer context.AfterFunc(ctx, func() { _ = s.listener.Close() })()
	err := s.ssh.Serve(s.listener)

	s.mu.Lock()
	s.stopped = true
	s.mu.Unlock()
	stop(errStopping)
	s.busy.Wait()
	if ctx.Err() == nil {
		return fmt.Errorf("accepting connections: %w", err)
	}
	return nil
}

// admit starts the life of a connection, or returns nil to refuse it.
func (s *Server) admit(running context.Context, sshCtx ssh.Context, socket net.Conn) net.Conn {
	log := s.log.With("remote", socket.RemoteAddr().String())
	if err := s.reserve(1); err != nil {
		log.Warn("connection refused", "reason", err)
		return nil
	}
	c := newConnection(running, socket, s.limits, log)
	sshCtx.SetValue(connectionKey{}, c)
	context.AfterFunc(sshCtx, func() {
		defer s.release(1)
		c.end(errHungUp)
		log.Info("connection closed", "reason", context.Cause(c.ctx))
	})
	return c
}

// reserve makes Serve wait for a piece of work that holds this many
// connections open, until the matching release.
func (s *Server) reserve(connections int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.stopped:
		return errStopping
	case s.open+connections > s.limits.Connections:
		return fmt.Errorf("%d connections are open already", s.open)
	}
	s.open += connections
	s.busy.Add(1)
	return nil
}

func (s *Server) release(connections int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open -= connections
	s.busy.Done()
}

// authenticate says whether a key is listed. It must not remember the key:
// clients may ask about keys that they do not hold.
func (s *Server) authenticate(ctx ssh.Context, key ssh.PublicKey) bool {
	_, err := s.keys.lookup(key)
	if err != nil {
		connectionOf(ctx).log.Warn("key refused", "key", gossh.FingerprintSHA256(key), "user", printable(ctx.User()))
	}
	return err == nil
}

// printable makes a client's text short and printable, whatever the log's handler.
func printable(text string) string {
	const limit = 100
	quoted := strconv.QuoteToASCII(text[:min(len(text), limit)])
	return quoted[1 : len(quoted)-1]
}
