// Package frozen holds the rules that stored decisions depend on: how an entry and a pin file
// are spelled, which lines are history, and what each version's record hash covers.
//
// Ids, hashes and signatures were taken by these rules, so they never change, even where
// those of versions 1 and 2 read Markdown poorly. To change one is to make a new format.
// Nothing here shows how the product reads a note: see packages markdown and note for
// that. docs/format.md is the specification.
package frozen
