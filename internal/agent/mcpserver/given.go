package mcpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"
	"sync"
	"time"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

// connection is the server's one agent, as the log of deliveries knows it.
type connection struct {
	reader deliverylog.Reader

	mu sync.Mutex
	// unlogged is what could not be written, as in a sandbox, and is kept so that it can still be withdrawn.
	unlogged []deliverylog.Entry
	warned   string // the last fault of the log that the agent was told
}

// newConnection stands for a conversation of its own if the client has named none.
func newConnection(conversation string) *connection {
	server := "mcp-" + strings.ToLower(rand.Text()[:12])
	return &connection{reader: deliverylog.Reader{Conversation: cmp.Or(conversation, server), Server: server}}
}

// logged calls answer with the ids that the agent relies on, and logs the packet that it returns.
func (c *connection) logged(ctx context.Context, root, route, run string, answer func(given []string) (*model.Packet, error)) (*model.Packet, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	session := deliverylog.In(root).Open(ctx, c.reader)
	defer session.Close()
	session.Entries = append(session.Entries, c.unlogged...)
	packet, err := answer(session.ReliedOn(time.Time{}))
	if err != nil {
		return nil, err
	}
	// What is left over goes first, so that the log stays in order.
	c.unlogged = append(c.unlogged, deliverylog.EntriesOf(packet, route, run)...)
	if err := session.Add(time.Now(), c.unlogged); err != nil {
		c.warn(packet, "The log of deliveries cannot be written, so trace will not show this answer: ", err)
		return packet, nil
	}
	if c.unlogged = nil; session.Damage != nil {
		c.warn(packet, "Part of the log of deliveries cannot be read, so you may miss a withdrawal: ", session.Damage)
	}
	return packet, nil
}

// warn adds a notice to a packet, unless an earlier one had it.
func (c *connection) warn(packet *model.Packet, what string, cause error) {
	if c.warned != what {
		c.warned = what
		packet.Notices = append(packet.Notices, termtext.Line(what+cause.Error()+"."))
	}
}
