package locate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/model"
)

// Unsaved returns the named folders that a command without them would not read.
// It leaves out those that a config cannot name.
func (l Location) Unsaved(config model.Config) []string {
	if !l.Named {
		return nil
	}
	read := l.defaultFolders(config)
	return slices.DeleteFunc(slices.Clone(l.Folders), func(folder string) bool {
		return folder == "." || !filepath.IsLocal(folder) || slices.Contains(read, folder) || isUnderAny(read, folder)
	})
}

// AddToConfig returns the text of a config with the [Location.Unsaved] folders added. Its other lines stay.
func (l Location) AddToConfig(old []byte) ([]byte, error) {
	config, err := model.ParseConfig(model.ConfigFile, old)
	if err != nil {
		return nil, err
	}
	folders := slices.Concat(l.defaultFolders(config), l.Unsaved(config))
	text := []byte(withFindings(string(old), folders))
	if saved, err := model.ParseConfig(model.ConfigFile, text); err != nil || !slices.Equal(saved.Findings, folders) {
		return nil, fmt.Errorf("%s is laid out in a way that cannot be edited safely; list %s under its findings key", model.ConfigFile, strings.Join(folders, ", "))
	}
	return text, nil
}

// withFindings edits a config as the header of an empty note. The caller reads the result back.
func withFindings(config string, folders []string) string {
	end := outline.LineEnd(config)
	fence := "---" + end
	keys := strings.TrimPrefix(strings.TrimPrefix(config, outline.BOM), fence)
	lead := config[:len(config)-len(keys)]
	if keys != "" && !strings.HasSuffix(keys, "\n") {
		keys += end
	}
	lines := outline.Split(fence + keys + fence)
	block, _ := frontmatter.Parse(lines)
	editor := frontmatter.Edit(fence+keys+fence, lines, block)
	editor.SetList("findings", folders)
	return lead + strings.TrimSuffix(strings.TrimPrefix(editor.String(), fence), fence)
}
