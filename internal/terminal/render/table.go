package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	tableast "github.com/yuin/goldmark/extension/ast"
)

const (
	cellGap = 2
	// minCell is the narrowest that a column is made before the table is
	// shown as a list.
	minCell = 14
)

type tableRow struct {
	cells [][]span
	extra []span // the cells past the heading's count
}

// table paints a grid with wrapped cells or, when the columns do not fit, each
// row as a list of "heading: value".
func (d *document) table(table *tableast.Table, width int) []string {
	var rows []tableRow
	widths := make([]int, len(table.Alignments))
	for node := table.FirstChild(); node != nil; node = node.NextSibling() {
		row := tableRow{extra: d.extraCells(node)}
		for cell := node.FirstChild(); cell != nil && len(row.cells) < len(widths); cell = cell.NextSibling() {
			spans, column := expandTabs(d.cell(cell, len(rows) == 0)), len(row.cells)
			widths[column] = max(widths[column], ansi.StringWidth(joinText(spans)), 1)
			row.cells = append(row.cells, spans)
		}
		rows = append(rows, row)
	}
	room := width - cellGap*(len(widths)-1)
	wraps := sum(widths) > room
	if !shrinkColumns(widths, room) {
		return d.tableAsList(rows, width)
	}

	rules := make([]string, len(widths))
	for i, w := range widths {
		rules[i] = strings.Repeat("─", w)
	}
	var lines []string
	for i, row := range rows {
		if i > 1 && wraps {
			lines = append(lines, "")
		}
		lines = append(lines, gridRow(row.cells, widths, table.Alignments)...)
		if i == 0 {
			lines = append(lines, d.border.paint(strings.Join(rules, spaces(cellGap))))
		}
		if row.extra != nil {
			lines = append(lines, wrap(row.extra, width, "", "")...)
		}
	}
	return lines
}

func (d *document) cell(cell ast.Node, heading bool) []span {
	if !cell.HasChildren() {
		return nil
	}
	spans := d.prose(cell, ast.NewParagraph())
	if heading {
		for i := range spans {
			spans[i].pen = d.muted + spans[i].pen
		}
	}
	return spans
}

// extraCells returns what follows a row's last cell, which the parser drops.
func (d *document) extraCells(row ast.Node) []span {
	last := row.LastChild()
	if last == nil || last.Lines().Len() == 0 {
		return nil
	}
	rest, _, _ := bytes.Cut(d.source[last.Lines().At(0).Stop:d.typedSize], []byte("\n"))
	if rest = bytes.Trim(rest, "| \t"); len(rest) == 0 {
		return nil
	}
	return d.show(span{d.warn, hiddenLabel + "| " + string(rest) + " |"})
}

// shrinkColumns narrows the widest columns until all fit in room, if they can.
func shrinkColumns(widths []int, room int) bool {
	for limit := min(slices.Max(widths), room); sum(widths) > room; limit-- {
		if limit < minCell {
			return false
		}
		for i := range widths {
			widths[i] = min(widths[i], limit)
		}
	}
	return true
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func gridRow(cells [][]span, widths []int, alignments []tableast.Alignment) []string {
	columns, height := make([][]string, len(cells)), 0
	for i, cell := range cells {
		columns[i] = wrap(cell, widths[i], "", "")
		height = max(height, len(columns[i]))
	}
	lines := make([]string, height)
	for y := range lines {
		parts := make([]string, len(columns))
		for i, column := range columns {
			text := lineAt(column, y)
			if padding := spaces(widths[i] - ansi.StringWidth(text)); alignments[i] == tableast.AlignRight {
				parts[i] = padding + text
			} else {
				parts[i] = text + padding
			}
		}
		lines[y] = strings.TrimRight(strings.Join(parts, spaces(cellGap)), " ")
	}
	return lines
}

func (d *document) tableAsList(rows []tableRow, width int) []string {
	const maxRepeated = 80 // A longer heading is not said again for every row.
	headings := rows[0].cells
	if len(rows) == 1 {
		rows = append(rows, tableRow{cells: make([][]span, len(headings))})
	}
	var lines []string
	for i, row := range rows[1:] {
		if i > 0 {
			lines = append(lines, "")
		}
		for column, cell := range row.cells {
			heading := headings[column]
			if i > 0 && len(joinText(heading)) > maxRepeated {
				heading = []span{{d.muted, "…"}}
			}
			lines = append(lines, wrap(slices.Concat(heading, []span{{d.muted, ": "}}, cell), width, "", spaces(cellGap))...)
		}
		if row.extra != nil {
			lines = append(lines, wrap(row.extra, width, "", "")...)
		}
	}
	return lines
}
