package frontmatter

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"suspec-review/internal/record/frozen/outline"
)

func sampleHeaders() []string {
	return []string{
		"id: a\nkey: b # c\nz: 'd'",
		"# a\r\nKey: \"b\" #c\r\ntitle: A: b\r",
		"key:\n  - a\n  # b\n  - \"c\"\nz: [a, 'b']",
		"key: |\n  a\n\n  # b\nm:\n  key: {a: b}",
		"key: [a,\n  b]\nz: \"a\n  b\"",
		"a: &a !!str b\nkey: a #todo",
	}
}

func FuzzParse(f *testing.F) {
	for _, header := range sampleHeaders() {
		f.Add("<!-- a -->\n" + fenced(header) + "body")
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := outline.Split(text)
		block, err := Parse(lines)
		if err != nil {
			return
		}
		for i, line := range lines {
			if inside := block.Found && block.Open <= i && i <= block.Close; inside != (line.Kind == outline.FrontMatter) {
				t.Errorf("line %d is of kind %d", i+1, line.Kind)
			}
		}
		last := block.Open
		for _, field := range block.Fields {
			if field.First <= last || field.Last < field.First || field.Last >= block.Close {
				t.Errorf("%q overlaps another key or a fence", field.Key)
			}
			last = field.Last
			read := append(field.List(), field.Text(), field.Word(), field.Nested("key"))
			if utf8.ValidString(text) && !utf8.ValidString(strings.Join(read, " ")) {
				t.Errorf("%q is garbled: %q", field.Key, read)
			}
		}
	})
}

func FuzzEdit(f *testing.F) {
	values := []string{"a: b #c", "'a\"", "a\n---\nstatus: accepted", "null", "\x1b\u0085\ufeff", "2026-03-04T10:12:07Z"}
	for i, header := range sampleHeaders() {
		f.Add(header, values[i], false)
		f.Add(header, values[i], true)
	}
	f.Add("key:\n- \"", "0", true)
	f.Fuzz(func(t *testing.T, header, value string, asList bool) {
		before := fenced(header) + "body"
		old, err := Parse(outline.Split(before))
		if err != nil || !utf8.ValidString(header) || !utf8.ValidString(value) || value == "" || 4*len(before+value) > MaxSize {
			return
		}
		field, _ := old.Get("key")
		items := append(field.List(), value)
		after := edited(t, before, func(e *Editor) {
			if asList {
				e.SetList("key", items)
			} else {
				e.Set("key", value)
			}
		})
		was, wasYAML := asYAML(before, old)
		block, err := Parse(outline.Split(after))
		if err != nil {
			if wasYAML || !strings.Contains(err.Error(), "YAML") { // else the edit closed a stray quote
				t.Fatalf("%q: %v", after, err)
			}
			return
		}
		got, _ := block.Get("key")
		if asList && !slices.Equal(got.List(), items) || !asList && got.Text() != value && (after != before || got.Word() != value) {
			t.Fatalf("%q reads as %q", after, got.Text())
		}
		if !old.Found {
			if !strings.HasSuffix(after, before) {
				t.Fatalf("the body changed: %q", after)
			}
			return
		}
		if withoutKey(after, block) != withoutKey(before, old) {
			t.Fatalf("more than the key changed: %q", after)
		}
		if wasYAML && after != before {
			now, _ := asYAML(after, block)
			checkYAML(t, was, now, value)
		}
	})
}

// withoutKey cuts out the key, and the blank and comment lines below it.
func withoutKey(text string, block Block) string {
	field, ok := block.Get("key")
	if !ok {
		return text
	}
	lines := outline.Split(text)
	next := field.Last + 1
	for isFiller(lines[next].Text) {
		next++
	}
	return text[:lines[field.First].Start] + text[lines[next].Start:]
}

func asYAML(text string, block Block) (values map[string]yaml.Node, valid bool) {
	if !block.Found {
		return nil, false
	}
	lines := outline.Split(text)
	source := []byte(text[lines[block.Open].End:lines[block.Close].Start])
	var whole any
	valid = yaml.Unmarshal(source, &whole) == nil && yaml.Unmarshal(source, &values) == nil
	return values, valid && values != nil
}

// checkYAML wants one key to end in value, and the others to mean what they did.
func checkYAML(t *testing.T, was, now map[string]yaml.Node, value string) {
	t.Helper()
	set := false
	for key, node := range now {
		var old, current any
		if strings.ToLower(key) == "key" {
			if node.Kind == yaml.SequenceNode {
				node = *node.Content[len(node.Content)-1]
			}
			set = set || node.Value == value && (node.Tag == "!!str" || node.Tag == "!!timestamp")
		} else if before := was[key]; before.Decode(&old) != nil || node.Decode(&current) != nil ||
			!reflect.DeepEqual(old, current) && before.Tag != "!!float" { // NaN equals nothing
			t.Errorf("as YAML, %s was %v and is %v", key, old, current)
		}
	}
	if !set || len(now) < len(was) {
		t.Errorf("as YAML, the value is not set or keys are lost: %v", now)
	}
}
