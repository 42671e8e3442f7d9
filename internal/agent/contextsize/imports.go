package contextsize

import (
	"os"
	"path/filepath"
	"slices"

	"suspec-review/internal/record/tools"
)

// followImports adds the files that a tool loads through @ imports, at most maxHops in
// a row. It goes breadth first, so each file is met at its least depth.
func (s *survey) followImports(tool tools.Tool, maxHops int) {
	level := slices.DeleteFunc(slices.Clone(s.docs), func(doc *document) bool { return !doc.isLoadedBy(keyOf(tool)) })
	for hops := 1; len(level) > 0; hops++ {
		var next []*document
		for _, doc := range level {
			for _, m := range doc.imports {
				path, info := s.imported(doc, m)
				switch {
				case info == nil:
				case s.find(info).isLoadedBy(keyOf(tool)):
					doc.link(s.find(info), m)
				case hops > maxHops:
					doc.warn(ImportTooDeep, "line %d: @%s is not loaded, since %s follows at most %d imports in a row", m.line, m.path, tool, maxHops)
				default:
					if target := s.add(path, tool); target != nil {
						doc.link(target, m)
						next = append(next, target)
					}
				}
			}
		}
		level = next
	}
}

// imported finds the file that an import names. If there is none, info is nil.
func (s *survey) imported(from *document, m reference) (path string, info os.FileInfo) {
	path = s.resolve(filepath.Dir(from.abs), m.path)
	info, err := os.Stat(path)
	if err != nil && path != "" && m.isFile() {
		from.addDead(m)
	}
	if err != nil || info.IsDir() {
		return "", nil
	}
	return path, info
}

// link notes that d imports target.
func (d *document) link(target *document, m reference) {
	if slices.Contains(d.targets, target) {
		return
	}
	if target.reaches(d, map[*document]bool{}) {
		d.warn(ImportCycle, "line %d: @%s leads back to this file; each is counted once", m.line, m.path)
	}
	d.targets = append(d.targets, target)
	target.ImportedBy = append(target.ImportedBy, d.Path)
}
