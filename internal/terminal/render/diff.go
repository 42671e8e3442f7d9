package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// minDiffColumn is the narrowest column in which code is worth reading.
const minDiffColumn = 24

// Diff is two versions of a text.
type Diff struct {
	Path               string // names the text in notices; the caller draws any heading
	Old, New           string
	OldStart, NewStart int // the number of each first line; 0 means 1
	Context            int // unchanged lines around a change; negative for all
	// If either is set, only the lines near these lines of each version are shown.
	NearOld, NearNew []int
}

// Hunk is one run of changes with the lines around it.
type Hunk struct {
	Rows     []string
	Changed  string // the lines that were removed or added, made safe
	Old, New Range  // the lines of each version that it shows
}

// Diff paints the changes from Old to New, with changed words picked out and
// changes of blanks and line ends spelled out. Side by side needs room, and
// falls back to one column without it. Equal texts give no lines, unless Context
// asks for all.
func (t Theme) Diff(d Diff, width int, sideBySide bool) []string {
	return t.Join(t.Hunks(d, width, sideBySide), width)
}

// Join sets hunks below each other, with a sign for the lines between.
func (t Theme) Join(hunks []Hunk, width int) []string {
	var rows []string
	for i, hunk := range hunks {
		if i > 0 && hunk.Changed != "" {
			rows = append(rows, spaces(min(2, width-1))+t.Faint.Render("⋯"))
		}
		rows = append(rows, hunk.Rows...)
	}
	return rows
}

// Hunks is [Theme.Diff] in parts. If the diff is cut short, a last hunk with no changes says so.
func (t Theme) Hunks(d Diff, width int, sideBySide bool) []Hunk {
	if width < 1 || d.Old == d.New && d.Context >= 0 {
		return nil
	}
	before, after := slices.Collect(strings.Lines(d.Old)), slices.Collect(strings.Lines(d.New))
	pairs, omitted := pairLines(before, after, d.Context)
	if d.NearOld != nil || d.NearNew != nil {
		pairs, omitted = d.near(pairs), 0
	}

	p := diffPainter{
		old:   diffSide{lines: before, first: max(1, d.OldStart), sign: "-", diffPens: diffPens{penOf(t.Removed), penOf(t.removedWord)}},
		new:   diffSide{lines: after, first: max(1, d.NewStart), sign: "+", diffPens: diffPens{penOf(t.Added), penOf(t.addedWord)}},
		faint: penOf(t.Faint),
		width: width,
	}
	p.old.makeSafe(d.Old, pairs, func(p pair) int { return p.old })
	p.new.makeSafe(d.New, pairs, func(p pair) int { return p.new })
	p.digits = len(strconv.Itoa(max(p.old.lastNumber(), p.new.lastNumber())))
	if sideBySide && ColumnWidth(width) >= minDiffColumn {
		p.rule, p.column = t.Border.Render(columnRule), ColumnWidth(width)
	}
	var hunks []Hunk
	for start, end := 0, 1; start < len(pairs); end++ {
		if end == len(pairs) || pairs[end].afterGap {
			hunks, start = append(hunks, p.hunk(pairs[start:end])), end
		}
	}
	if omitted > 0 {
		notice := fmt.Sprintf("⋯ %d more lines of this diff are not shown. %s", omitted, d.Path)
		hunks = append(hunks, Hunk{Rows: t.Wrap(strings.TrimSpace(notice), t.Warn, width, "", "")})
	}
	return hunks
}

// diffSide is one version. Lines are compared as they are and shown made safe,
// so that a change within a masked secret is still a change.
type diffSide struct {
	diffPens
	sign   string
	first  int      // the number of lines[0]
	lines  []string // with their line ends
	safe   []string // the stretch that is shown, from lines[offset] on
	offset int
}

func (s *diffSide) makeSafe(text string, pairs []pair, index func(pair) int) {
	from, to := len(s.lines), 0
	for _, p := range pairs {
		if i := index(p); i != absent {
			from, to = min(from, i), i+1
		}
	}
	if from < to {
		var above int
		s.safe, above = excerpt([]byte(text), from, to)
		s.offset = from - above
	}
}

func (s *diffSide) lastNumber() int {
	return s.first + s.offset + len(s.safe) - 1
}

func (s *diffSide) text(i int) string {
	return s.safe[i-s.offset]
}

// alone paints a line that has no counterpart.
func (s *diffSide) alone(i int) []span {
	text := s.text(i)
	if strings.TrimSpace(text) == "" {
		text = showBlanks(text)
	}
	return []span{{s.line, text}}
}

func (s *diffSide) ending(i int) string {
	switch line := s.lines[i]; {
	case strings.HasSuffix(line, "\r\n"):
		return "CRLF"
	case strings.HasSuffix(line, "\n"):
		return "LF"
	}
	return "no line end"
}

type diffPainter struct {
	old, new      diffSide
	faint         pen
	width, digits int
	column        int // 0 unless side by side
	rule          string
}

func (p *diffPainter) hunk(pairs []pair) Hunk {
	hunk := Hunk{Rows: p.paint(pairs)}
	var changed strings.Builder
	note := func(side *diffSide, shown *Range, i int, isChanged bool) {
		if i == absent {
			return
		}
		*shown = Range{cmp.Or(shown.Start, side.first+i), side.first + i}
		if isChanged {
			changed.WriteString(side.text(i) + "\n")
		}
	}
	for _, pair := range pairs {
		note(&p.old, &hunk.Old, pair.old, pair.changed)
		note(&p.new, &hunk.New, pair.new, pair.changed)
	}
	hunk.Changed = changed.String()
	return hunk
}

func (p *diffPainter) paint(pairs []pair) []string {
	var rows, additions []string // In one column, a run's additions follow its removals.
	for _, pair := range pairs {
		if !pair.changed {
			rows, additions = append(rows, additions...), nil
		}
		left, right := p.spans(pair)
		switch {
		case p.column > 0:
			rows = append(rows, beside(
				p.rows(&p.old, pair.old, pair.changed, left, p.column),
				p.rows(&p.new, pair.new, pair.changed, right, p.column), p.rule, p.width)...)
		case pair.changed:
			rows = append(rows, p.rows(&p.old, pair.old, true, left, p.width)...)
			additions = append(additions, p.rows(&p.new, pair.new, true, right, p.width)...)
		default:
			rows = append(rows, p.rows(&p.new, pair.new, false, right, p.width)...)
		}
	}
	return append(rows, additions...)
}

func (p *diffPainter) spans(pair pair) (left, right []span) {
	switch {
	case !pair.changed:
		return []span{{text: p.old.text(pair.old)}}, []span{{text: p.new.text(pair.new)}}
	case pair.old == absent:
		return nil, p.new.alone(pair.new)
	case pair.new == absent:
		return p.old.alone(pair.old), nil
	}
	left, right = markWords(p.old.text(pair.old), p.new.text(pair.new), p.old.diffPens, p.new.diffPens)
	if was, is := p.old.ending(pair.old), p.new.ending(pair.new); was != is {
		left = append(left, span{text: " "}, span{p.old.word, "<" + was + ">"})
		right = append(right, span{text: " "}, span{p.new.word, "<" + is + ">"})
	}
	return left, right
}

// rows wraps one line of one side behind its number and sign.
func (p *diffPainter) rows(side *diffSide, i int, changed bool, spans []span, width int) []string {
	if i == absent {
		return nil
	}
	sign := " "
	if changed {
		sign = side.line.paint(side.sign)
	}
	first := p.faint.paint(fmt.Sprintf(" %*d", p.digits, side.first+i))
	rest := spaces(p.digits) + p.faint.paint(continued)
	return wrapCode(spans, width, first+" "+sign+" ", rest+" "+sign+" ")
}
