// Package room owns who is reviewing together: where each person is looking,
// and what they have told the others. No call waits for another seat, so a
// console that has stalled holds nobody up.
//
// The room passes text on as it was given. Whoever draws it makes it safe to print.
package room

import (
	"slices"
	"sync"
)

// maxUnheard bounds what a seat that never listens can cost.
const maxUnheard = 64

// Position is what a person is looking at: enough to follow them.
type Position struct {
	Queue  string
	Filter string
	Path   string // of the record; empty if none is selected
	Title  string
	View   string
	Scroll int

	Focus    string // the pane that has the keys; empty for the list
	Expanded bool
	Mention  int // which of the view's mentions and citations
	Code     Code
}

// Code is what a person's code pane shows.
type Code struct {
	Search string // what the repository was searched for; empty if the mention is shown
	Hit    int
	File   string // of the hit, if it is open
	Line   int
}

// SeatID tells apart seats of one name. It is never zero and never reused.
type SeatID uint64

// Peer is a snapshot of somebody's seat.
type Peer struct {
	ID       SeatID
	Name     string
	Position Position
}

// Room is a set of seats. The zero Room is empty and ready. A Room and its
// seats are safe for concurrent use.
type Room struct {
	mu     sync.Mutex
	seats  []*Seat // in order of arrival
	lastID SeatID
}

// Seat is one console's place in a Room. After Leave it affects nobody.
type Seat struct {
	room    *Room
	changed chan struct{}

	// Guarded by room.mu.
	peer    Peer
	unheard []string
	left    bool
}

// Join seats a person. The same name may be seated more than once.
func (r *Room) Join(name string) *Seat {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastID++
	seat := &Seat{room: r, changed: make(chan struct{}, 1), peer: Peer{ID: r.lastID, Name: name}}
	r.seats = append(r.seats, seat)
	seat.wakeOthers()
	return seat
}

// Changed receives when Others or Heard has something new. Changes that pile
// up arrive as one. Leave closes the channel, which frees whoever waits on it.
func (s *Seat) Changed() <-chan struct{} { return s.changed }

// Publish shows the others where this seat is. An unchanged position wakes
// nobody, so it is cheap to publish after every key, and two seats that follow
// each other come to rest.
func (s *Seat) Publish(p Position) {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if s.left || s.peer.Position == p {
		return
	}
	s.peer.Position = p
	s.wakeOthers()
}

// Others lists everybody else, in order of arrival.
func (s *Seat) Others() []Peer {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	var peers []Peer
	for other := range s.others {
		peers = append(peers, other.peer)
	}
	return peers
}

// Announce tells a line to everybody else who is here now.
func (s *Seat) Announce(line string) {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if s.left {
		return
	}
	for other := range s.others {
		if len(other.unheard) == maxUnheard {
			other.unheard = other.unheard[1:]
		}
		other.unheard = append(other.unheard, line)
	}
	s.wakeOthers()
}

// Heard takes the lines announced since the last call, oldest first. A seat
// that has fallen far behind gets only the latest.
func (s *Seat) Heard() []string {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	lines := s.unheard
	s.unheard = nil
	return lines
}

// Leave gives up the seat. Calling it again does nothing.
func (s *Seat) Leave() {
	s.room.mu.Lock()
	defer s.room.mu.Unlock()
	if s.left {
		return
	}
	s.left = true
	s.room.seats = slices.DeleteFunc(s.room.seats, func(seat *Seat) bool { return seat == s })
	close(s.changed)
	s.wakeOthers()
}

// others iterates over the other seats. The caller holds room.mu.
func (s *Seat) others(yield func(*Seat) bool) {
	for _, seat := range s.room.seats {
		if seat != s && !yield(seat) {
			return
		}
	}
}

func (s *Seat) wakeOthers() {
	for other := range s.others {
		select {
		case other.changed <- struct{}{}:
		default: // already due to wake
		}
	}
}
