package deliverylog

import (
	"cmp"
	"time"

	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// maxID bounds an id that a client chose, in runes.
const maxID = 200

// Reader is one who is given lessons: a conversation, or a part of one that is told things apart from the rest.
type Reader struct {
	// Conversation is the client's id of its session. It is empty if the client gave none.
	Conversation string `json:"conversation"`
	// Subagent is set for one, since it does not know what its parent was told.
	Subagent string `json:"subagent,omitempty"`
	// Server names a process of the MCP server, whose flags may let it read more than the hook.
	Server string `json:"server,omitempty"`
}

func (r Reader) clipped() Reader {
	return Reader{phrase.Clip(r.Conversation, maxID), phrase.Clip(r.Subagent, maxID), r.Server}
}

func (r Reader) fileName() string {
	return digest(r.Conversation) + "-" + digest(r.Subagent+"\x00"+r.Server)
}

// Event is what happened to a record.
type Event string

// The events.
const (
	Given     Event = "given"
	Withdrawn Event = "withdrawn" // the reader was told to disregard it
	Proposed  Event = "proposed"
)

// Entry is one line of the log. It holds no text of a prompt, a command or a note.
type Entry struct {
	Format int       `json:"format"`
	At     time.Time `json:"at"`
	Event  Event     `json:"event"`
	Reader
	// Route is the way by which it went, such as "claude hook" or "mcp packet".
	Route string `json:"route"`
	Run   string `json:"run,omitempty"`
	// WorkTree names a linked work tree. Head is the commit that was checked out, if that was quick to tell.
	WorkTree string `json:"work_tree,omitempty"`
	Head     string `json:"head,omitempty"`

	// ID, Path and Hash are the record's. A withdrawal has only the id, as the reader knows it.
	ID   string `json:"id"`
	Path string `json:"path,omitempty"`
	Hash string `json:"hash,omitempty"`
	// Alias is the id that the reader was given, if that is not the record's own.
	Alias string `json:"alias,omitempty"`
	// Stale says that it was given marked as stale, and so has nothing to withdraw.
	Stale bool `json:"stale,omitempty"`
	// Files are those that it was given for, and Parts what was given of it, as in [model.Lesson.Parts].
	Files []string `json:"files,omitempty"`
	Parts []string `json:"parts,omitempty"`
}

// KnownAs returns the id by which the reader knows the record.
func (e *Entry) KnownAs() string { return cmp.Or(e.Alias, e.ID) }

// EntriesOf returns what a packet tells its reader. Of a quarantined record it tells no text, so that is left out.
func EntriesOf(packet *model.Packet, route, run string) []Entry {
	var entries []Entry
	for _, withdrawal := range packet.Withdrawn {
		entries = append(entries, Entry{Event: Withdrawn, Route: route, Run: run, ID: withdrawal.ID})
	}
	for _, lesson := range packet.Records {
		if lesson.State == model.StateQuarantined {
			continue
		}
		e := Entry{Event: Given, Route: route, Run: run, Stale: lesson.State == model.StateStale, Files: lesson.Files(), Parts: lesson.Parts()}
		if e.ID, e.Path, e.Hash = lesson.Origin(); e.ID != lesson.ID {
			e.Alias = lesson.ID
		}
		entries = append(entries, e)
	}
	return entries
}
