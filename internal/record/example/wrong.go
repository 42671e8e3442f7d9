package example

import "suspec-review/internal/record/markdown"

// IsWrong reports whether a block of prose is labelled as what not to do, by its
// own first words, as in "Wrong: …", or by its section, as under "What didn't work".
func (b Block) IsWrong() bool {
	if b.Kind == markdown.Paragraph {
		return labelOf(b.Text).within(b.label) >= forbidden
	}
	return b.label >= forbidden
}
