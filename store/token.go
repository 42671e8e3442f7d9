package store

import (
	"fmt"
	"strings"

	"suspec-review/internal/evidence"
	"suspec-review/model"
)

// token names what a reviewer saw: the digest of a record and, if they saw them too, that of the files it cites.
type token struct{ record, sources string }

func tokenOf(doc *model.Document, opened evidence.Opened) token {
	return token{doc.Digest, opened.Digest()}
}

func parseToken(text string) token {
	record, sources, _ := strings.Cut(text, ".")
	return token{record, sources}
}

func (t token) String() string { return t.record + "." + t.sources }

// sawOtherRecord reports whether the file is gone, or is not the version that the target's token names.
func (t Target) sawOtherRecord(doc *model.Document) bool {
	return doc == nil || t.Token != "" && parseToken(t.Token).record != doc.Digest
}

// sawSources reports whether the target's token covers the cited files too.
func (t Target) sawSources() bool { return t.Token != parseToken(t.Token).record }

// refuseChanged says what happened between a reviewer's look and their decision. it is nil if the file is gone.
func refuseChanged(target Target, it *model.Item, inSources bool) error {
	text := "it has changed since you looked at it"
	switch {
	case it == nil:
		text = "its file is gone"
	case inSources:
		text = "a file that it cites has changed since you looked at it"
	case len(it.History) > 0 && it.Matches(&it.History[len(it.History)-1]):
		last := it.History[len(it.History)-1]
		text += fmt.Sprintf("; it was last %s by %s: %s", last.Verb.Past(), last.Reviewer, last.Rationale)
	}
	return &model.Refusal{Verb: target.Verb, Path: target.Path, Objections: []model.Objection{{Text: text}}, Changed: true}
}
