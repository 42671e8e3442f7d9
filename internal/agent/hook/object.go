package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"suspec-review/internal/record/frozen/outline"
)

// object is a JSON object that keeps its keys' order and its values' spelling,
// which a Go map would not.
type object []member

type member struct {
	key   string
	value json.RawMessage
}

// parseDocument reads a whole file. A blank one is an empty object.
func parseDocument(text []byte) (object, error) {
	text = bytes.TrimPrefix(text, []byte(outline.BOM))
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	var raw json.RawMessage
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, &raw)); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return nil, fmt.Errorf("not valid JSON at line %d: %w", line, syntax)
	}
	return parseObject("the file", raw)
}

// parseObject reads valid JSON, which what names in an error.
func parseObject(what string, raw json.RawMessage) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return nil, fmt.Errorf("%s is not a JSON object", what)
	}
	var o object
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		m := member{key: key.(string)}
		if err := decoder.Decode(&m.value); err != nil {
			return nil, err
		}
		o = append(o, m)
	}
	return o, nil
}

// slot returns key's value for editing, having set it to empty if it was absent
// or null. Of repeated keys it takes the last, as Claude Code does.
func (o *object) slot(key, empty string) *json.RawMessage {
	for i, m := range slices.Backward(*o) {
		if m.key == key {
			if string(m.value) == "null" {
				(*o)[i].value = json.RawMessage(empty)
			}
			return &(*o)[i].value
		}
	}
	*o = append(*o, member{key, json.RawMessage(empty)})
	return &(*o)[len(*o)-1].value
}

// editList replaces the list at section.key, which need not exist, with what edit makes of it.
func (o *object) editList(section, key string, edit func([]json.RawMessage) []json.RawMessage) error {
	outer := o.slot(section, "{}")
	inner, err := parseObject(section, *outer)
	if err != nil {
		return err
	}
	list := inner.slot(key, "[]")
	var items []json.RawMessage
	if json.Unmarshal(*list, &items) != nil {
		return fmt.Errorf("%s.%s is not a list", section, key)
	}
	*list = enclose("[", edit(items), "]")
	*outer = inner.encode()
	return nil
}

func (o object) encode() json.RawMessage {
	members := make([]json.RawMessage, len(o))
	for i, m := range o {
		members[i] = slices.Concat(quote(m.key), []byte(":"), m.value)
	}
	return enclose("{", members, "}")
}

// formatLike writes o with the indentation, line ends and BOM of original.
func (o object) formatLike(original []byte) ([]byte, error) {
	text, indent := string(original), "  "
	for line := range strings.Lines(text) {
		if rest := strings.TrimLeft(line, " \t"); rest != line && strings.HasPrefix(rest, `"`) {
			indent = strings.TrimSuffix(line, rest)
			break
		}
	}
	var out bytes.Buffer
	if strings.HasPrefix(text, outline.BOM) {
		out.WriteString(outline.BOM)
	}
	if err := json.Indent(&out, o.encode(), "", indent); err != nil {
		return nil, err
	}
	out.WriteByte('\n')
	return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte(outline.LineEnd(text))), nil
}

func enclose(open string, items []json.RawMessage, end string) json.RawMessage {
	out := json.RawMessage(open)
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, item...)
	}
	return append(out, end...)
}

func quote(text string) json.RawMessage {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false) // a command may hold && or >
	_ = encoder.Encode(text)     // every string has an encoding
	return bytes.TrimSpace(quoted.Bytes())
}
