package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/pairing/room"
	"suspec-review/internal/text/termtext"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// peers is who else is reviewing.
type peers struct {
	env       *pane.Env
	seat      *room.Seat // nil when nobody can join
	others    []room.Peer
	following room.SeatID // zero for nobody
}

// peersChanged says where the others are now, and what they have announced.
type peersChanged struct {
	others []room.Peer
	heard  []string
}

func (p *peers) await(b *backend.Backend) tea.Cmd {
	seat := p.seat
	if seat == nil {
		return nil
	}
	return func() tea.Msg {
		if received, _ := b.Await(seat.Changed()); received {
			return peersChanged{seat.Others(), seat.Heard()}
		}
		return nil
	}
}

func (p *peers) receive(m peersChanged) {
	p.others = m.others
	if n := len(m.heard); n > 0 {
		p.env.Tell("%s", m.heard[n-1])
	}
	if p.following != 0 && p.leader() < 0 {
		p.following = 0
		p.env.Tell("The colleague that you were following has left.")
	}
}

// readers returns the short names of those who are looking at a record.
func (p *peers) readers(path string) string {
	var names []string
	for _, peer := range p.others {
		if name, _, _ := strings.Cut(peer.Name, "@"); peer.Position.Path == path {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// leader returns the index of the colleague who is followed, or -1.
func (p *peers) leader() int {
	return slices.IndexFunc(p.others, func(peer room.Peer) bool { return peer.ID == p.following })
}

// followNext follows the next colleague and, after the last, nobody.
func (p *peers) followNext() {
	switch next := p.leader() + 1; {
	case len(p.others) == 0:
		p.env.Warn("Nobody else is here. `suspec-review serve` lets colleagues join over SSH")
	case next == len(p.others):
		p.following = 0
	default:
		p.following = p.others[next].ID
	}
}

func (p *peers) line() string {
	t := p.env.Theme
	if i := p.leader(); i >= 0 {
		about := "; any move breaks away"
		if p.others[i].Position.Path == "" {
			about = ", whose list is empty" + about
		}
		return t.Warn.Render("◆ Following "+termtext.Line(p.others[i].Name)) + t.Muted.Render(about)
	}
	var parts []string
	for _, peer := range p.others {
		part := t.Warn.Render("◆ " + termtext.Line(peer.Name))
		if peer.Position.Title != "" && len(p.others) <= 3 {
			part += t.Muted.Render(" on " + termtext.Line(pane.Quoted(peer.Position.Title)))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "  ")
}
