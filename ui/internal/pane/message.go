package pane

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Message is the line above the footer. It stays until the next key.
type Message struct {
	Text string
	Tone Tone
}

// Tone says whether a message is good or bad news.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Good
	Bad
)

// Tell shows a message.
func (e *Env) Tell(format string, args ...any) {
	e.Message = Message{fmt.Sprintf(format, args...), Plain}
}

// Warn shows a phrase as a warning.
func (e *Env) Warn(format string, args ...any) {
	e.Message = Message{Sentence(fmt.Sprintf(format, args...)), Bad}
}

// Report shows an error as a warning, if there is one.
func (e *Env) Report(err error) {
	if err != nil {
		e.Warn("%v", err)
	}
}

// Sentence gives a phrase its full stop and, unless it opens with a name, its capital.
func Sentence(phrase string) string {
	if word, _, _ := strings.Cut(phrase, " "); !strings.ContainsAny(word, "@/._") {
		phrase = Capital(phrase)
	}
	if strings.HasSuffix(phrase, "?") {
		return phrase
	}
	return strings.TrimSuffix(phrase, ".") + "."
}

// Capital returns a text with its first letter in upper case.
func Capital[T ~string](text T) string {
	_, size := utf8.DecodeRuneInString(string(text))
	return strings.ToUpper(string(text[:size])) + string(text[size:])
}

// Quoted shortens a title for a message. The record is on the screen in full.
func Quoted(title string) string {
	const limit = 40
	if runes := []rune(title); len(runes) > limit {
		title = strings.TrimSpace(string(runes[:limit-1])) + "…"
	}
	return "“" + title + "”"
}
