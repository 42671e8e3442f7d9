package frontmatter

import (
	"encoding/json"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// Keys is a header that is kept in a note's history, because the top of the file may not be
// edited. It is a JSON object on one line, whose values are texts or lists of texts.
type Keys string

// NoKeys takes back the keys of an earlier entry.
const NoKeys Keys = "{}"

// KeysOf spells some fields. Of two with one key, the first counts.
func KeysOf(fields []Field) Keys {
	values := table{}
	for _, field := range slices.Backward(fields) {
		if field.IsScalar() {
			values[field.Key] = field.Text()
		} else {
			values[field.Key] = append([]string{}, field.List()...)
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(values) // texts and lists of them always encode
	return Keys(strings.TrimSpace(text.String()))
}

// Block reads the keys as a header on one line of a file. It is not Found unless they are spelled as [KeysOf] would.
func (k Keys) Block(line int) Block {
	var values table
	if len(k) > MaxSize || json.Unmarshal([]byte(k), &values) != nil {
		return Block{}
	}
	block := decodedBlock(values, line, line)
	if block.Format = KeyBlock; KeysOf(block.Fields) != k {
		return Block{}
	}
	return block
}

// Edit starts editing the keys. [Editor.Keys] gives the result.
func (k Keys) Edit() *Editor {
	var keys strings.Builder
	for _, field := range k.Block(0).Fields {
		keys.WriteString(doubleQuote(field.Key) + ": " + field.head + "\n")
	}
	text := "---\n" + keys.String() + "---\n"
	lines := outline.Split(text)
	block, _ := Parse(lines) // it was just written
	return Edit(text, lines, block)
}

// Keys returns the result of an edit that [Keys.Edit] started.
func (e *Editor) Keys() (Keys, error) {
	block, err := Parse(outline.Split(e.String()))
	return KeysOf(block.Fields), err
}
