package locate

import (
	"fmt"
	"path/filepath"
	"slices"

	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// FoldersUnder returns the folders of records under a config, none within another.
func (l Location) FoldersUnder(config model.Config) ([]string, error) {
	folders := l.Folders
	if !l.Named && (len(config.Findings) > 0 || len(folders) == 0) {
		folders = l.defaultFolders(config)
	}
	if len(folders) == 0 {
		folders = UsualFolders()[:1]
	}
	var kept []string
	for _, folder := range folders {
		// What arrives with a repository must not lead a write out of it.
		if target, err := filepath.EvalSymlinks(filepath.Join(l.Root, folder)); err == nil && !l.Named {
			if _, inside := sources.Within(l.Root, target); !inside {
				return nil, fmt.Errorf("%s is a link out of the workspace; if that is meant, name it with --findings", folder)
			}
		}
		if !slices.Contains(kept, folder) && !isUnderAny(folders, folder) {
			kept = append(kept, folder)
		}
	}
	return kept, nil
}

// defaultFolders returns the folders that the config names, or else the usual ones at the root.
func (l Location) defaultFolders(config model.Config) []string {
	if len(config.Findings) > 0 {
		return config.Findings
	}
	var folders []string
	for _, folder := range foldersIn(l.Root) {
		rel, _ := sources.Within(l.Root, folder)
		folders = append(folders, rel)
	}
	return folders
}

func isUnderAny(outers []string, folder string) bool {
	return slices.ContainsFunc(outers, func(outer string) bool {
		_, inside := index.Under(outer, folder)
		return inside
	})
}
