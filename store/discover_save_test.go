package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"suspec-review/model"
	"suspec-review/store"
)

func TestSavingFoldersMakesEditsOrLeavesTheConfig(t *testing.T) {
	for before, after := range map[string]string{
		"":                                      "findings:\n  - findings\n  - notes\n",
		"# Ours.\nfindings: [a] # why\n\n# B\n": "# Ours.\nfindings: # why\n  - a\n  - notes\n\n# B\n",
		"{enabled: true}":                       "{enabled: true}",
	} {
		dir, files := t.TempDir(), map[string]string{"notes/a.md": "A.", "findings/b.md": "B."}
		if before != "" {
			files[model.ConfigFile] = before
		}
		putIntakeFiles(t, dir, files)
		w, err := store.Open(store.Options{Dir: dir, Findings: []string{"notes"}})
		if err != nil {
			t.Fatal(err)
		}
		err = w.SaveFolders()
		if got, _ := os.ReadFile(filepath.Join(dir, model.ConfigFile)); string(got) != after || (err != nil) != (before == after) {
			t.Errorf("%q became %q with %v, want %q", before, got, err, after)
		}
	}
}
