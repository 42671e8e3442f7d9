// Package frozen holds the rules of formats 1 and 2 that stored decisions depend on: how an
// entry is spelled, which lines are history, and what the record hash covers.
//
// Ids, hashes and signatures were taken by these rules, so they never change, even where
// they read Markdown poorly, and they rest on no library. To change one is to make a new
// format. Nothing here shows how the product reads a note today: see packages markdown and
// note for that. docs/format.md is the specification.
package frozen
