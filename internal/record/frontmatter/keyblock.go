package frontmatter

import (
	"fmt"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// A key block is YAML inside an HTML comment. Version 2 wrote one where it could not edit the header.
const (
	keyBlockOpen  = "<!-- suspec-review"
	keyBlockClose = "-->"
)

// FindKeyBlock finds the key block among classified lines. It does not mark it.
func FindKeyBlock(lines []outline.Line) (Block, error) {
	var block Block
	for i := range lines {
		if lines[i].Kind != outline.Comment || !isFence(lines[i].Text, keyBlockOpen) {
			continue
		}
		if block.Found {
			return Block{}, fmt.Errorf("line %d opens a second %s comment; keep one", i+1, keyBlockOpen)
		}
		var err error
		ends := func(line string) bool { return strings.Contains(line, keyBlockClose) }
		if block, err = parseYAML(lines, i, ends, keyBlockClose); err != nil {
			return Block{}, err
		}
		if trim(lines[block.Close].Text) != keyBlockClose {
			return Block{}, fmt.Errorf("the %s on line %d must have the line to itself", keyBlockClose, block.Close+1)
		}
		block.Format = KeyBlock
	}
	return block, nil
}
