package memory

import (
	"context"
	"image"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"suspec-review/internal/terminal/filter"
	"suspec-review/internal/terminal/render"
	"suspec-review/ui/internal/backend"
	"suspec-review/ui/internal/pane"
)

// picker is the list of files, narrowed by what is typed.
type picker struct {
	suggested []Suggestion
	query     pane.Input

	loading, loaded bool
	restricted      bool     // only the suggested files are listed
	files           []string // the suggested, and then the rest
	byLength        []string // the same with the shortest names first, since those are the closest matches

	shown               []string
	cursor, top, height int
}

// sync lists the files. A read-only key gets only those that were suggested, since the
// record points at them. A key can become read-only while the list is open.
func (p *picker) sync(b *backend.Backend, readOnly bool, area image.Rectangle) tea.Cmd {
	p.height = render.Inside(area).Dy()
	p.top = pane.ClampTop(max(min(p.top, p.cursor), p.cursor-p.height+1), len(p.shown), p.height)
	if p.loading || p.loaded && p.restricted == readOnly {
		return nil
	}
	*p = picker{suggested: p.suggested, query: p.query, loading: true, restricted: readOnly}
	suggested := p.suggested
	return func() tea.Msg {
		sources, _ := b.SourceFiles() // it fails only when the console has closed
		var files []string
		for _, s := range suggested {
			if i, found := slices.BinarySearch(sources, s.File); found {
				files, sources = append(files, s.File), slices.Delete(sources, i, i+1)
			}
		}
		if !readOnly {
			files = append(files, codeFirst(sources)...)
		}
		byLength := slices.Clone(files)
		slices.SortStableFunc(byLength, func(a, b string) int { return len(path.Base(a)) - len(path.Base(b)) })
		return pane.Finish(func() {
			p.loading, p.loaded, p.files, p.byLength = false, true, files, byLength
			p.narrow()
		})
	}
}

// narrow shows the files that match what is typed. A match in a file's name comes before one in its folders.
func (p *picker) narrow() {
	p.shown, p.cursor = p.files, 0
	query := filter.Parse(p.query.Value())
	if query.Empty() {
		return
	}
	p.shown = nil
	for _, i := range query.Run(context.Background(), len(p.byLength), func(i int, _ bool) filter.Subject {
		return filter.Subject{Title: path.Base(p.byLength[i]), Path: p.byLength[i]}
	}) {
		p.shown = append(p.shown, p.byLength[i])
	}
}

// update takes a key or a paste. The keys are fixed, since every letter is text here.
func (p *picker) update(msg tea.Msg) error {
	key, _ := msg.(tea.KeyPressMsg)
	steps := map[string]int{"up": -1, "ctrl+p": -1, "shift+tab": -1, "down": 1, "ctrl+n": 1, "tab": 1, "pgup": -p.height, "pgdown": p.height}
	if by, moves := steps[key.String()]; moves {
		p.move(by)
		return nil
	}
	before := p.query.Value()
	err := p.query.Update(msg)
	if p.query.Value() != before {
		p.narrow()
	}
	return err
}

func (p *picker) clear() {
	p.query.Set("")
	p.narrow()
}

func (p *picker) move(by int) { p.cursor = max(0, min(p.cursor+by, len(p.shown)-1)) }

func (p *picker) current() string {
	if len(p.shown) == 0 {
		return ""
	}
	return p.shown[p.cursor]
}
