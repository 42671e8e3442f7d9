package lesson

import (
	"math"
	"slices"
	"strings"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/note"
)

// Text is what agents may get of a note, cut into paragraphs, with those that are chosen marked.
type Text struct {
	*tree
	brief      bool     // it is a Suspec record
	offered    []*block // in the note's order
	rules      []*block
	fullTokens int
}

// Read prepares a note. title is what the agent is told that it is called.
func Read(n *note.Note, choice Choice, title string) *Text {
	t := &Text{tree: parse(n, title)}
	if t.brief = t.isSuspec(); t.brief {
		t.markSuspecFields(n.Value("claim") != "")
	}
	omitted := t.tick(choice)
	t.root.settle(t.brief)
	t.offered = t.blocksWhere(func(b *block) bool { return b.section.isOffered() && !slices.Contains(omitted[b.start:b.end], true) })
	weigh(t.offered)
	linkFixes(t.offered)
	t.rules, t.fullTokens = rulesOf(t.offered), tokensOf(t.offered)
	t.chooseForced()
	return t
}

// chooseForced chooses only the sections that go whole, whatever the budget.
func (t *Text) chooseForced() {
	for _, b := range t.offered {
		b.chosen = b.section.forced
	}
}

// ChooseWithin chooses the paragraphs that say most within a budget of tokens, or with none, all of them.
func (t *Text) ChooseWithin(budget int) {
	if budget > 0 {
		Spend([]*Offer{{Text: t, Limit: budget, Main: true, Weight: 1}}, math.MaxInt32)
		return
	}
	for _, b := range t.offered {
		b.chosen = true
	}
}

// Chosen returns the places of the chosen paragraphs among all, which no formatter changes.
func (t *Text) Chosen() (places []int) {
	for i, b := range t.offered {
		if b.chosen {
			places = append(places, i)
		}
	}
	return places
}

// Drop takes back the paragraphs that the asker already has, but for the labels
// and announcements that the others need. It reports whether any is left.
func (t *Text) Drop(has func(place int) bool) (anyLeft bool) {
	for i, b := range t.offered {
		b.chosen = b.chosen && !has(i)
	}
	for _, b := range t.blocksWhere(func(b *block) bool { return b.chosen }) {
		for _, above := range b.context() {
			above.chosen = above.chosen || above.follower != nil || above.role == discarded
		}
		anyLeft = true
	}
	return anyLeft
}

// Tokens estimates the size of all that agents may get.
func (t *Text) Tokens() int { return t.fullTokens }

// Words returns all that agents may get, as plain text.
func (t *Text) Words() string {
	var words strings.Builder
	for _, b := range t.offered {
		words.WriteString(b.text + "\n")
	}
	return words.String()
}

func (b *block) topic() topic.Terms {
	if b.terms == "" {
		b.terms = topic.Of(b.text)
	}
	return b.terms
}

// Problems returns the paragraphs that say what went wrong. Where no heading or label tells, that is the first.
func (t *Text) Problems() (texts []string) {
	for i, b := range t.offered {
		if b.kind != code && (b.role == problem || i == 0) {
			texts = append(texts, b.parts[0].Text)
		}
	}
	return texts
}
