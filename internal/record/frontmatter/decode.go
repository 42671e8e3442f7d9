package frontmatter

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"suspec-review/internal/record/frozen/outline"
)

// table is a TOML table or a JSON object, as its library decodes it.
type table = map[string]any

// decoder reads a header's text. With an error it gives the line of the fault, from one, or 0.
type decoder func(text string) (values table, line int, err error)

func decodeTOML(text string) (values table, line int, err error) {
	err = toml.Unmarshal([]byte(text), &values)
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = fault.Position()
	}
	return values, line, err
}

// decodeJSON also takes an object without its braces, as Hexo does.
func decodeJSON(text string) (values table, line int, err error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		text = "{" + text + "}"
	}
	err = json.Unmarshal([]byte(text), &values)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		line = 1 + strings.Count(text[:fault.Offset], "\n")
	}
	return values, line, err
}

// parseFenced reads what lies between line open and the next line that is closer.
func parseFenced(lines []outline.Line, open int, closer string, decode decoder) (Block, error) {
	var text strings.Builder
	for i := open + 1; i < len(lines); i++ {
		if !isFence(lines[i].Text, closer) {
			if text.WriteString(lines[i].Text + "\n"); text.Len() > MaxSize {
				return Block{}, errTooLarge
			}
			continue
		}
		if (Field{more: lines[open+1 : i]}).depth() > outline.MaxDepth {
			return Block{}, tooDeep(open + 1)
		}
		values, line, err := decode(text.String())
		if err != nil {
			return Block{}, fmt.Errorf("line %d of the front matter cannot be read: %w", min(open+1+line, i), err)
		}
		return decodedBlock(values, open, i), nil
	}
	return Block{}, unclosed(open, closer)
}

// parseJSONObject reads Hugo's header: an object that has its lines to itself.
func parseJSONObject(lines []outline.Line, open int) Block {
	var text strings.Builder
	for i := open; i < len(lines) && text.Len() < MaxSize; i++ {
		text.WriteString(lines[i].Text + "\n")
	}
	var values table
	objects := json.NewDecoder(strings.NewReader(text.String()))
	if objects.Decode(&values) != nil {
		return Block{}
	}
	object := text.String()[:objects.InputOffset()]
	last := open + strings.Count(object, "\n")
	if trim(lines[last].Text) != trim(object[strings.LastIndexByte(object, '\n')+1:]) {
		return Block{}
	}
	return decodedBlock(values, open, last)
}

// decodedBlock has its keys in alphabetical order, and each spans the whole header.
func decodedBlock(values table, open, last int) Block {
	block := Block{Found: true, Format: Foreign, Open: open, Close: last}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		var head strings.Builder
		writeFlow(&head, values[key])
		block.Fields = append(block.Fields, Field{Key: strings.ToLower(key), First: open, Last: last, head: head.String()})
	}
	return block
}

// writeFlow spells a decoded value as one line of YAML, so that a Field reads it like any other.
func writeFlow(b *strings.Builder, value any) {
	switch v := value.(type) {
	case nil:
	case []any:
		b.WriteString("[")
		for _, item := range v {
			writeFlow(b, item)
			b.WriteString(", ")
		}
		b.WriteString("]")
	case table:
		b.WriteString("[")
		for _, key := range slices.Sorted(maps.Keys(v)) {
			b.WriteString(doubleQuote(key) + ": ")
			writeFlow(b, v[key])
			b.WriteString(", ")
		}
		b.WriteString("]")
	case time.Time:
		b.WriteString(v.Format(time.RFC3339))
	default:
		b.WriteString(doubleQuote(fmt.Sprint(v)))
	}
}
