package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

// recheckEvery is how often a connected key is looked up again.
const recheckEvery = 400 * time.Millisecond

var (
	// ErrReadOnly is Allowed's answer for a key marked read-only.
	ErrReadOnly = errors.New("your key is read-only")
	// ErrNoAgent is Agent's answer for a client that forwards none.
	ErrNoAgent = errors.New("no SSH agent is forwarded; connect with ssh -A")

	errRenamed   = errors.New("your key has a new name; connect again")
	errAgentSlow = errors.New("your SSH agent did not answer in time")
)

// Client is an authenticated person. Its methods are safe for concurrent use.
type Client struct {
	// Name is the comment on PublicKey's line of the authorized-keys file.
	Name string
	// PublicKey is the key that the client proved it holds.
	PublicKey gossh.PublicKey

	conn     *connection
	session  ssh.Session
	keys     *keyring
	readOnly atomic.Bool
}

func newClient(session ssh.Session, keys *keyring) (*Client, error) {
	// The library sets this from the signature that ended the handshake.
	key := session.PublicKey()
	g, err := keys.lookup(key)
	if err != nil {
		return nil, err
	}
	c := &Client{Name: g.name, PublicKey: key, conn: connectionOf(session.Context()), session: session, keys: keys}
	c.readOnly.Store(g.readOnly)
	return c, nil
}

// Context ends when the connection does, for whatever reason.
func (c *Client) Context() context.Context { return c.conn.ctx }

// Allowed reports why this person may not write, in words meant for them. It
// reads the authorized-keys file, so ask just before each write.
func (c *Client) Allowed() error {
	g, err := c.keys.lookup(c.PublicKey)
	if err == nil && g.name != c.Name {
		err = errRenamed
	}
	if err == nil && g.readOnly {
		err = ErrReadOnly
	}
	c.readOnly.Store(err != nil)
	return err
}

// ReadOnly reports whether Allowed refused a moment ago. It does no I/O, and
// is for drawing; only Allowed may permit a write.
func (c *Client) ReadOnly() bool { return c.readOnly.Load() }

// watchKey ends the connection once its key is not listed. It takes two misses
// in a row, so that an editor halfway through saving costs nobody their draft.
func (c *Client) watchKey() {
	ticker := time.NewTicker(recheckEvery)
	defer ticker.Stop()
	missed := false
	for {
		select {
		case <-c.conn.ctx.Done():
			return
		case <-ticker.C:
		}
		err := c.Allowed()
		gone := err != nil && !errors.Is(err, ErrReadOnly)
		if gone && missed {
			c.conn.end(err)
		}
		missed = gone
	}
}

// Agent opens the client's forwarded SSH agent. Close it as soon as the
// signature is made: if it is still open after Limits.Agent the client is
// dropped, so that an agent that never answers cannot hang its caller.
func (c *Client) Agent() (agent.Agent, io.Closer, error) {
	if !ssh.AgentRequested(c.session) {
		return nil, nil, ErrNoAgent
	}
	deadline := c.conn.endAfter(c.conn.limits.Agent, errAgentSlow)
	conn := c.session.Context().Value(ssh.ContextKeyConn).(gossh.Conn)
	channel, requests, err := conn.OpenChannel("auth-agent@openssh.com", nil)
	if err != nil {
		deadline.Stop()
		return nil, nil, fmt.Errorf("%w: %s", ErrNoAgent, printable(err.Error()))
	}
	go gossh.DiscardRequests(requests)
	return agent.NewClient(channel), agentCloser{channel, deadline}, nil
}

type agentCloser struct {
	channel  io.Closer
	deadline *time.Timer
}

func (a agentCloser) Close() error {
	defer a.deadline.Stop()
	return a.channel.Close()
}
