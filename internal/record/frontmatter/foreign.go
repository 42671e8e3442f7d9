package frontmatter

import (
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// ParseAny reads the header, of any format, that starts at the first line with text
// from line start on. It does not mark it. An error means that a header plainly
// starts there and cannot be read.
func ParseAny(lines []outline.Line, start int) (Block, error) {
	open := start
	for open < len(lines) && trim(lines[open].Text) == "" {
		open++
	}
	if open == len(lines) {
		return Block{}, nil
	}
	first := strings.TrimRight(lines[open].Text, " \t")
	fence := strings.TrimLeft(first, "-")
	if len(first)-len(fence) < len("---") {
		return parseUndashed(lines, open, first)
	}
	closes := func(line string) bool {
		return isClosingFence(line) || strings.HasPrefix(line, "---") && strings.Trim(line, "- \t") == ""
	}
	switch language := strings.ToLower(trim(fence)); {
	case language == "toml":
		return parseFenced(lines, open, "---", decodeTOML)
	case language == "json":
		return parseFenced(lines, open, "---", decodeJSON)
	case (language == "yaml" || language == "yml" || isFiller(language)) && opensHeader(lines[open+1:]):
		block, err := parseYAML(lines, open, closes, "---")
		if err != nil && language == "" {
			return Block{}, nil // a rule, and then prose with a colon in it
		}
		if first != "---" {
			block.Format = Foreign
		}
		return block, err
	}
	return Block{}, nil
}

func parseUndashed(lines []outline.Line, open int, first string) (Block, error) {
	switch {
	case first == "+++":
		return parseFenced(lines, open, first, decodeTOML)
	case first == ";;;":
		return parseFenced(lines, open, first, decodeJSON)
	case strings.HasPrefix(first, "{"):
		return parseJSONObject(lines, open), nil
	case strings.HasPrefix(first, "% "):
		return parseTitleBlock(lines, open), nil
	case first == "<!--":
		if block := parseBareKeys(lines, open+1); block.Found && block.Close+1 < len(lines) && trim(lines[block.Close+1].Text) == "-->" {
			block.Open, block.Close = open, block.Close+1
			return block, nil
		}
		return Block{}, nil
	}
	return parseBareKeys(lines, open), nil
}

// parseTitleBlock reads Pandoc's three lines: % title, % author and % date.
func parseTitleBlock(lines []outline.Line, open int) Block {
	block := Block{Found: true, Format: Foreign, Open: open}
	for n, key := range []string{"title", "author", "date"} {
		i := open + n
		if i == len(lines) || !strings.HasPrefix(lines[i].Text, "%") {
			break
		}
		block.Close = i
		block.Fields = append(block.Fields, Field{Key: key, First: i, Last: i, head: " " + doubleQuote(trim(lines[i].Text[1:]))})
	}
	return block
}

// parseBareKeys reads a paragraph of "Key: value" lines, as MultiMarkdown and Pelican
// write them, or Logseq's "key:: value". Every key must be a usual one, so that no
// lesson is taken for a header.
func parseBareKeys(lines []outline.Line, open int) Block {
	block := Block{Format: Foreign, Open: open}
	for i := open; i < len(lines) && trim(lines[i].Text) != "" && trim(lines[i].Text) != "-->"; i++ {
		key, head, ok := splitKey(lines[i].Text)
		if !ok || !isUsualKey(key) || lines[i].End-lines[open].Start > MaxSize {
			return Block{}
		}
		block.Fields = append(block.Fields, Field{Key: key, First: i, Last: i, head: strings.TrimPrefix(head, ":")})
		block.Found, block.Close = true, i
	}
	// Dates and statuses alone are a block of labels in the text, which a formatter may wrap.
	isTelling := func(f Field) bool {
		return slices.Contains([]string{"title", "description", "globs", "alwaysapply", "applyto", "inclusion"}, f.Key)
	}
	if !slices.ContainsFunc(block.Fields, isTelling) || len(block.Fields) == 1 && block.Fields[0].Key != "title" {
		return Block{}
	}
	return block
}

func isUsualKey(key string) bool {
	switch key {
	case "title", "name", "description", "summary", "author", "authors", "date", "created", "updated", "modified", "status",
		"tags", "keywords", "category", "slug", "alias", "type", "lang", "globs", "alwaysapply", "applyto", "inclusion":
		return true
	}
	return false
}
