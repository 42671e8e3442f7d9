package markdown

import "strings"

// Write returns blocks as Markdown, with each paragraph on one line, and blank lines of its own
// choosing. It leaves out link definitions, since a viewer does not show them.
func Write(blocks []Block) string {
	var out strings.Builder
	var above *Block
	for i := range blocks {
		b := &blocks[i]
		if b.Kind == Definition {
			continue
		}
		if above != nil && b.Kind != TableRow && (!b.OpensItem || above.Depth == 0 || above.Quoted != b.Quoted) {
			out.WriteString("\n")
			if b.Continues {
				out.WriteString(strings.TrimRight(sharedPrefix(above.indent, b.indent), " "))
			}
		}
		if above != nil {
			out.WriteString("\n")
		}
		out.WriteString(b.Markdown())
		above = b
	}
	return out.String()
}

func sharedPrefix(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// Markdown returns the block with its markers.
func (b *Block) Markdown() string {
	switch {
	case b.Kind == Heading:
		return strings.Repeat("#", b.Level) + " " + b.Text
	case b.Kind == TableHead:
		columns := strings.Count(strings.ReplaceAll(strings.TrimSuffix(b.Text, "|"), `\|`, ""), "|")
		return b.margin + b.Text + "\n" + b.indent + "|" + strings.Repeat("---|", columns)
	case b.Kind == Code && b.fence == "":
		return b.indented("    " + strings.ReplaceAll(b.Text, "\n", "\n    "))
	case b.Kind == Code:
		return b.indented(b.fence + b.Info + "\n" + b.Text + "\n" + b.fence)
	}
	return b.margin + b.Text
}

// indented puts some lines inside the block's containers.
func (b *Block) indented(text string) string {
	lines := strings.Split(text, "\n")
	for i, prefix := 0, b.margin; i < len(lines); i, prefix = i+1, b.indent {
		if lines[i] = prefix + lines[i]; strings.TrimSpace(lines[i]) == strings.TrimSpace(prefix) {
			lines[i] = strings.TrimRight(prefix, " ")
		}
	}
	return strings.Join(lines, "\n")
}
