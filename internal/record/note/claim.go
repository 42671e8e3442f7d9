package note

import (
	"strings"
	"unicode/utf8"
)

const maxClaim = 2000

// IsSuspec reports whether the note has the sections of either Suspec dialect.
func (n *Note) IsSuspec() bool {
	_, ok := n.section("what we learned", "claim", "where it applies", "applies when")
	return ok
}

// Claim returns what the note asserts, on one line. It is inferred when the note
// does not say which of its sentences that is.
func (n *Note) Claim() (claim string, inferred bool) {
	if claim = n.visibleValue("claim"); claim != "" {
		return ClipClaim(claim), false
	}
	if _, stated := n.section("what we learned", "claim"); stated || n.IsSuspec() && n.Value("description") == "" {
		return ClipClaim(unquoted(n.sectionText("what we learned", "claim"))), false
	}
	if claim = n.visibleValue("description", "summary"); claim != "" {
		return ClipClaim(claim), false
	}
	claim = inferClaim(n, false)
	return ClipClaim(claim), claim != ""
}

// DigestedClaim returns what stored digests take for the claim of a note that states none. It may be a label or a line of code.
func (n *Note) DigestedClaim() string { return ClipClaim(inferClaim(n, true)) }

func unquoted(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(text, "> "), "\n>\n", "\n"), "\n> ", "\n")
}

// clip puts text on one line and, if it is too long, cuts it visibly.
func clip(text string, limit int) string {
	cut := len(text) > limit
	if cut {
		for !utf8.RuneStart(text[limit]) {
			limit--
		}
		text = text[:limit]
		// Half a word is dropped whole, since half a secret would no longer be known for one.
		const longestSecret = 120
		if space := strings.LastIndexAny(text, " \t\n"); space > 0 && space > limit-longestSecret {
			text = text[:space]
		}
	}
	if cut {
		return oneLine(text) + "…"
	}
	return strings.TrimSpace(oneLine(text))
}

func oneLine(text string) string {
	if strings.ContainsAny(text, "\n\r\t") || strings.Contains(text, "  ") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// ClipClaim puts a claim on one line, and cuts it if it is too long. Stored digests depend on where.
func ClipClaim(claim string) string { return clip(claim, maxClaim) }
