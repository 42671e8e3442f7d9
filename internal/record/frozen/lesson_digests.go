package frozen

import (
	"slices"
	"strings"

	"suspec-review/internal/analysis/screening"
	"suspec-review/internal/record/frozen/meaning"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/note"
)

// LessonDigests name a lesson, without the keys that an approval may add to it.
type LessonDigests struct {
	// Wording is the same for a copy, whatever its layout.
	Wording string
	// V1 and V2 are what a coexist of each version stores.
	V1, V2 string
}

// lessonDigests takes the reduced body. inferred is the claim of a note that states none.
func lessonDigests(n *note.Note, body []byte, inferred string) (d LessonDigests) {
	claim, isStated := statedClaim(n)
	if !isStated {
		claim = inferred
	}
	var keys []meaning.Key
	for _, key := range []string{"title", "name", "description", "summary"} {
		if value := n.Value(key); value != "" {
			keys = append(keys, meaning.Key{Name: key, Values: []string{value}})
		}
	}
	if len(body) == 0 {
		keys = append(keys, meaning.Key{Name: "claim", Values: []string{claim}})
	}
	d.Wording = Digest(string(meaning.Header(body, keys, "")), ShortDigits)
	// The rules of inference may improve, which changes no lesson.
	if d.V2 = d.Wording; isStated || claim == "" {
		d.V2 = Digest(d.Wording+string(meaning.Letters(nil, claim)), ShortDigits)
	}
	// The first decision closes what is open, and that changes no lesson either.
	d.V1 = Digest(claim+"\n"+strings.Join(slices.Collect(n.BodyLines), "")+n.Closer, 12)
	return d
}

// statedClaim is the claim as the digests take it: from the lines as they are.
func statedClaim(n *note.Note) (claim string, isStated bool) {
	claim = n.Value("claim")
	if _, isSuspec := section(n, "what we learned", "claim", "where it applies", "applies when"); claim == "" && isSuspec {
		lines, found := section(n, "what we learned", "claim")
		if isStated = found || n.Value("description") == ""; isStated {
			claim = strings.ReplaceAll(strings.TrimPrefix(textOf(lines), "> "), "\n> ", "\n")
		}
	}
	if claim == "" && !isStated {
		claim = n.Value("description", "summary")
	}
	return screening.Mask(note.ClipClaim(claim)), isStated || claim != ""
}

// section returns the lines below the first heading that has one of the names, tried in order.
func section(n *note.Note, names ...string) ([]outline.Line, bool) {
	for _, name := range names {
		for i, line := range n.Lines {
			if line.Kind == outline.Heading && strings.EqualFold(strings.Trim(strings.ReplaceAll(line.Title(), "\u00a0", " "), "0123456789.*_: "), name) {
				return n.Lines[i+1 : outline.SectionEnd(n.Lines, i)], true
			}
		}
	}
	return nil, false
}

func textOf(lines []outline.Line) string {
	var kept []string
	for _, line := range lines {
		if text := strings.TrimSpace(line.Text); line.Kind == outline.Prose && len(text) >= 3 && strings.Trim(text, "-*_ ") == "" {
			break // what follows a rule is a footer
		}
		if line.Kind != outline.Comment && line.Kind != outline.FrontMatter && (line.Kind == outline.Code || !note.Unfilled(outline.Content(line.Text))) {
			kept = append(kept, line.Text)
		}
	}
	if text := strings.TrimSpace(strings.Join(kept, "\n")); !note.Unfilled(text) {
		return text
	}
	return ""
}
