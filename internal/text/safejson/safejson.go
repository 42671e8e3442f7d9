// Package safejson writes JSON that is safe to print. It reads back as the same
// values, but that secrets are masked, and no character in it can control a
// terminal or hide from a reader.
package safejson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"suspec-review/internal/analysis/invisible"
	"suspec-review/internal/analysis/screening"
)

// Write writes value, indented, with a final newline.
func Write(w io.Writer, value any) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// Indenting comes last, so that there is less to look through and to copy.
	var indented bytes.Buffer
	if err := json.Indent(&indented, escape(mask(buffer.Bytes())), "", "  "); err != nil {
		return err
	}
	_, err := indented.WriteTo(w)
	return err
}

// mask hides the secrets in each string of a JSON text.
func mask(text []byte) []byte {
	var masked []byte
	done, whole := 0, string(text) // one copy, and not one for each string
	for at := 0; ; {
		start, end, escapes := nextString(text, at)
		at = end
		if start == end {
			break
		}
		value := whole[start+1 : end-1]
		if escapes {
			_ = json.Unmarshal(text[start:end], &value) // encoding/json wrote it
		}
		if hidden := screening.Mask(value); hidden != value {
			literal, _ := json.Marshal(hidden) // a string always can be
			masked, done = append(append(masked, text[done:start]...), literal...), end
		}
	}
	if done == 0 {
		return text
	}
	return append(masked, text[done:]...)
}

// nextString finds the first string from an offset on, quotes included, and whether
// it holds an escape. If there is none, start is end.
func nextString(text []byte, from int) (start, end int, escapes bool) {
	n := bytes.IndexByte(text[from:], '"')
	if n < 0 {
		return len(text), len(text), false
	}
	start = from + n
	for end = start + 1; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end, escapes = end+1, true
		}
	}
	return start, end + 1, escapes
}

// escape spells out what encoding/json leaves raw. Such characters occur only within strings.
func escape(text []byte) []byte {
	var escaped []byte
	done := 0
	for i := 0; i < len(text); {
		if text[i] < unicode.MaxASCII {
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if unicode.IsControl(r) || invisible.Blank(r) {
			escaped, done = append(escaped, text[done:i]...), i+size
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return append(escaped, text[done:]...)
}
