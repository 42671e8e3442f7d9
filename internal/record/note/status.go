package note

import (
	"slices"
	"strings"
	"unicode"

	"suspec-review/internal/record/markdown"
)

// Retirement is what a status says of a note that should no longer be followed.
type Retirement uint8

// The ways in which a note is retired.
const (
	Current  Retirement = iota // not retired
	Outdated                   // it may be wrong by now
	Retired                    // it was withdrawn or replaced
)

// maxStatusBlocks bounds the search for a status label below the title.
const maxStatusBlocks = 20

// Status returns the note's `status` key. Failing that, it returns the words with which
// the note retires itself elsewhere: in a Status section, a label or another key.
// Other words there are left out, since "Status: fixed" speaks of a bug and not of the note.
func (n *Note) Status() string {
	if status := n.Word("status"); status != "" {
		return status
	}
	metadata, _ := n.Field("metadata")
	section, _ := n.statusSection()
	for _, text := range append(statedStatuses(n.blocks, section), n.Word("state"), metadata.Nested("status")) {
		if retirement, words := RetirementOf(text); retirement != Current {
			return words
		}
	}
	for _, key := range []string{"deprecated", "archived", "obsolete", "retired", "superseded"} {
		if value := strings.ToLower(n.Word(key)); value == "true" || value == "yes" {
			return key
		}
	}
	if n.Value("superseded_by", "superseded-by", "replaced_by") != "" {
		return "superseded"
	}
	return ""
}

// statedStatuses returns the lines of a Status section, and the value of a status label
// or a notice such as "> Deprecated: see …" among the first lines.
func statedStatuses(blocks []markdown.Block, status section) []string {
	var stated []string
	for _, b := range blocks[status.first:status.last] {
		if b.IsProse() {
			stated = append(stated, b.Text)
		}
	}
	for i, b := range blocks[:min(len(blocks), maxStatusBlocks)] {
		if !b.IsProse() {
			continue
		}
		if value, ok := statusLabel(b.Text); ok {
			stated = append(stated, value)
		} else if isNotice(b.Text) && (b.Kind != markdown.Heading || i == 0) {
			stated = append(stated, b.Text)
		}
		if b.Level >= 2 && i > 0 {
			break
		}
	}
	return stated
}

// statusSection passes over the status of one of many parts, under a deeper heading.
func (n *Note) statusSection() (section, bool) {
	i := slices.IndexFunc(n.sections, func(s section) bool { return isStatusName(s.name) && s.level <= 2 })
	if i < 0 {
		return section{}, false
	}
	s := n.sections[i]
	if i+1 < len(n.sections) {
		s.last = min(s.last, n.sections[i+1].first-1)
	}
	return s, true
}

func isStatusName(name string) bool {
	return len(name) < 20 && slices.Contains([]string{"status", "statut", "estado", "stato", "статус", "状态", "狀態", "状態", "ステータス", "상태"}, strings.ToLower(name))
}

// statusLabel finds "**Status:** value" in a block of labels, and reads the table row "| Status | value |".
func statusLabel(text string) (value string, ok bool) {
	if row, isRow := strings.CutPrefix(text, "|"); isRow {
		name, value, _ := strings.Cut(row, "|")
		return value, isStatusName(strings.Trim(name, "*_: "))
	}
	labels := labelsIn(text)
	i := slices.IndexFunc(labels, func(l label) bool { return isStatusName(l.name) })
	if i < 0 || !labels[0].isBookkeeping() {
		return "", false
	}
	return labels[i].value, true
}

// isNotice recognises "**Deprecated:** …", "[OBSOLETE] …" and "Superseded by …", but not "Deprecated calls fail".
func isNotice(line string) bool {
	word, rest := firstWord(line)
	if retirementOfWord(word) == Current {
		return false
	}
	rest = strings.TrimLeft(rest, "*_")
	next, _ := firstWord(rest)
	return next == "" || strings.ContainsAny(rest[:1], ":.])") || strings.HasPrefix(rest, " —") || strings.HasPrefix(rest, " - ") ||
		strings.EqualFold(next, "by") && strings.HasPrefix(strings.ToLower(word), "super")
}

// RetirementOf reads a status in its author's words, such as "Accepted, superseded by
// ADR-7", and also returns the words that retire the note. They must open a clause.
func RetirementOf(status string) (Retirement, string) {
	const longest = 400
	status = clip(status, longest)
	for clause := range strings.FieldsFuncSeq(status, func(r rune) bool { return strings.ContainsRune(",;.(~—–→/", r) }) {
		word, rest := firstWord(clause)
		for slices.Contains([]string{"accepted", "approved", "but", "now"}, strings.ToLower(word)) {
			word, rest = firstWord(rest)
		}
		switch phrase := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(word+rest, "-", " "), "_", " ")); {
		case strings.HasPrefix(phrase, "out of date"):
			return Outdated, "out of date"
		case strings.HasPrefix(phrase, "no longer"):
			return Retired, strings.Trim(word+rest, "*_ |")
		case retirementOfWord(word) != Current:
			return retirementOfWord(word), word
		}
	}
	return Current, ""
}

func retirementOfWord(word string) Retirement {
	switch strings.ToLower(word) {
	case "stale", "outdated", "expired", "veraltet", "périmé", "desactualizado":
		return Outdated
	case "deprecated", "superseded", "superceded", "obsolete", "obsoleted", "retired", "rejected", "declined", "withdrawn", "replaced",
		"archived", "abandoned", "cancelled", "canceled", "reverted", "revoked", "retracted", "invalid", "invalidated", "inactive", "disabled",
		"abgelehnt", "ersetzt", "verworfen", "überholt", "obsolète", "déprécié", "remplacé", "rejeté",
		"obsoleto", "obsoleta", "reemplazado", "rechazado", "substituído", "rejeitado",
		"устарело", "устарел", "отклонено", "заменено", "отменено",
		"废弃", "已废弃", "弃用", "已弃用", "已取代", "已拒绝", "廃止", "非推奨", "却下", "폐기", "폐기됨", "대체됨":
		return Retired
	}
	return Current
}

// isStatusWord reports whether a line says no more than a status: "Accepted", "Superseded by ADR-7".
func isStatusWord(line string) bool {
	word, rest := firstWord(line)
	next, _ := firstWord(rest)
	switch strings.ToLower(word) {
	case "accepted", "approved", "proposed", "draft", "active", "adopted", "implemented", "pending", "open", "resolved", "fixed", "done":
		return next == ""
	}
	return retirementOfWord(word) != Current && (next == "" || strings.EqualFold(next, "by") && isNotice(line))
}

// firstWord passes over emphasis, emoji and the like.
func firstWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, isNotLetter)
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	return text[:len(text)-len(rest)], rest
}

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }
