package discovery

import (
	"io/fs"
	"path/filepath"
	"slices"

	"suspec-review/internal/disk/sources"
	"suspec-review/internal/record/tools"
)

// Links are the places on disk that other tools read by way of a symbolic link, as when .claude leads to .agents.
type Links []string

// FindLinks follows the links on the way to each tool's folder in a project, and those inside it.
func FindLinks(root string) (links Links) {
	follow := func(name string) {
		if target, err := filepath.EvalSymlinks(name); err == nil && target != name {
			links = append(links, target)
		}
	}
	for _, place := range tools.ReadPlaces() {
		name := filepath.Join(root, filepath.FromSlash(place))
		follow(name)
		// With the trailing separator a link to the folder itself is entered.
		_ = filepath.WalkDir(name+string(filepath.Separator), func(inside string, entry fs.DirEntry, err error) error { // it returns no error
			if err == nil && entry.Type()&fs.ModeSymlink != 0 {
				follow(inside)
			} else if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".venv", "node_modules"}, entry.Name()) {
				return fs.SkipDir // a skill may bring its dependencies
			}
			return nil
		})
	}
	return links
}

// LeadTo reports whether a tool reaches a file on disk through one of the links.
func (l Links) LeadTo(file string) bool {
	resolved, err := filepath.EvalSymlinks(file)
	return err == nil && filepath.Ext(file) != tools.UnloadedSuffix && slices.ContainsFunc(l, func(target string) bool {
		_, inside := sources.Within(target, resolved)
		return inside || target == resolved
	})
}
