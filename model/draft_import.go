package model

import (
	"path"
	"slices"
	"strings"

	"suspec-review/internal/record/cite"
	"suspec-review/internal/record/frozen"
	"suspec-review/internal/record/note"
	"suspec-review/internal/record/tools"
)

const (
	// importedKey holds a digest of what was imported, by which a later import knows
	// the note again, whatever a reviewer or a formatter has since done to the record.
	importedKey  = "imported_hash"
	importedFrom = "imported from "
)

// markImported records where a note was copied from, and keeps what would be lost by the move.
func (s *Submission) markImported(d Draft, n *note.Note) {
	// Only the folder's scope counts, so that an import with another --scope adds nothing.
	s.header.set(importedKey, frozen.Digest(tools.AgentOf(d.ImportedFrom)+"\n"+s.header.render("", "")+oneLine(s.body), frozen.ShortDigits))
	origin := importedFrom + strings.TrimSuffix(d.ImportedFrom+":"+d.ImportedLines, ":")
	s.header.set("from", strings.TrimPrefix(n.Origin()+", "+origin, ", "))
	s.header.setList("sources", append(s.header.get("sources"), relativeCitations(n, path.Dir(d.ImportedFrom))...))

	status := n.Status()
	if retirement, words := note.RetirementOf(status); retirement != note.Current {
		s.Retired = strings.ToLower(words)
	} else if strings.EqualFold(status, string(StateQuarantined)) {
		s.Retired = string(StateQuarantined)
	}
	if s.Retired != "" {
		s.Dropped = slices.DeleteFunc(s.Dropped, func(key string) bool { return key == "status" })
	}
}

// relativeCitations returns, from the top of the workspace, the code that a note in dir cites as ../a.go.
func relativeCitations(n *note.Note, dir string) []string {
	var cited []string
	for _, ref := range n.Refs() {
		c, _ := cite.Parse(ref.Text)
		file := path.Join(dir, c.Path)
		if ref.Kind == cite.File && !ref.Loose && strings.HasPrefix(c.Path, "../") && path.Ext(file) != ".md" && file[0] != '~' && !strings.HasPrefix(file, "../") {
			cited = append(cited, file+ref.Text[len(c.Path):])
		}
	}
	return cited
}

// ImportedHash identifies the text of an imported note. It is empty for any other submission.
func (s *Submission) ImportedHash() string { return strings.Join(s.header.get(importedKey), "") }

// ImportedHash returns that of the submission which the record was made from, if it has one.
func (d *Document) ImportedHash() string {
	if d.Note == nil {
		return ""
	}
	return d.Note.Value(importedKey)
}

// ImportedFrom returns the file that the record was imported from, or "". It is as the
// record's origin gives it: from the top of the workspace, from ~, or a name alone.
func (r *Record) ImportedFrom() string {
	i := strings.LastIndex(r.Origin, importedFrom)
	if i < 0 {
		return ""
	}
	file := r.Origin[i+len(importedFrom):]
	if colon := strings.LastIndexByte(file, ':'); colon > 0 && strings.Trim(file[colon+1:], "0123456789-") == "" {
		return file[:colon]
	}
	return file
}
