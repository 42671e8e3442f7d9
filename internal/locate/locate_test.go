package locate_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/locate"
	"suspec-review/model"
)

// tree makes the folders in a list. A name that ends in .git makes a checkout, and that of the config a file.
func tree(t *testing.T, names string) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	for name := range strings.FieldsSeq(names) {
		switch name = filepath.Join(top, name); filepath.Base(name) {
		case ".git":
			err = errors.Join(err, exec.Command("git", "init", "-q", filepath.Dir(name)).Run())
		case model.ConfigFile:
			err = errors.Join(err, os.WriteFile(name, nil, 0o666))
		default:
			err = errors.Join(err, os.MkdirAll(name, 0o777))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return top
}

func TestFindingTheWorkspace(t *testing.T) {
	for _, test := range []struct{ name, tree, from, named, configured, root, folders string }{
		{name: "from below", tree: ".git findings src/deep", from: "src/deep", folders: "findings"},
		{name: "every usual folder", tree: ".git .context/findings findings", folders: "findings .context/findings"},
		{name: "the checkout is the root", tree: ".git app/findings", from: "app", folders: "app/findings"},
		{name: "from within a nested folder, without git", tree: "suspec/findings", from: "suspec/findings", folders: "suspec/findings"},
		{name: "a config comes first", tree: ".git findings app app/" + model.ConfigFile, from: "app", root: "app", folders: "findings"},
		{name: "the config's folders", tree: "findings " + model.ConfigFile, configured: "notes notes/pay notes", folders: "notes"},
		{name: "a named folder comes before them", tree: "docs/adr " + model.ConfigFile, from: "docs", named: "adr", configured: "notes", folders: "docs/adr"},
		{name: "a named folder elsewhere", tree: "here there", from: "here", named: "../there", root: "there", folders: "."},
	} {
		t.Run(test.name, func(t *testing.T) {
			top := tree(t, test.tree)
			found, err := locate.Find(filepath.Join(top, test.from), strings.Fields(test.named))
			if err != nil {
				t.Fatal(err)
			}
			folders, err := found.FoldersUnder(model.Config{Findings: strings.Fields(test.configured)})
			if err != nil || found.Root != filepath.Join(top, test.root) || strings.Join(folders, " ") != test.folders {
				t.Errorf("got %q under %s, and %v", folders, found.Root, err)
			}
		})
	}
}

func TestTheSearchStopsAtTheCheckout(t *testing.T) {
	top := tree(t, "findings inner/.git inner/src")
	from := filepath.Join(top, "inner", "src")
	if _, err := locate.Find(from, nil); !errors.Is(err, locate.ErrNoWorkspace) {
		t.Errorf("got %v, want no workspace", err)
	}
	if root, err := locate.Project(from); root != filepath.Join(top, "inner") {
		t.Errorf("the project is %q, with %v", root, err)
	}
}

func TestOnlyTheUserCanNameALinkOutOfTheWorkspace(t *testing.T) {
	top := tree(t, "")
	if err := os.Symlink(tree(t, ""), filepath.Join(top, "findings")); err != nil {
		t.Fatal(err)
	}
	for _, named := range []bool{false, true} {
		if _, err := (locate.Location{Root: top, Folders: []string{"findings"}, Named: named}).FoldersUnder(model.Config{}); (err == nil) != named {
			t.Errorf("named is %v, and got %v", named, err)
		}
	}
}

func TestOnlyFoldersThatAConfigLacksAndCanNameAreUnsaved(t *testing.T) {
	at := locate.Location{Root: tree(t, ""), Folders: []string{".", "../beside", "docs", "docs/adr", "notes"}, Named: true}
	if got := at.Unsaved(model.Config{Findings: []string{"docs"}}); !slices.Equal(got, []string{"notes"}) {
		t.Errorf("got %q", got)
	}
}

func TestSavingFoldersKeepsTheRestOfTheConfig(t *testing.T) {
	at := locate.Location{Root: tree(t, "findings"), Folders: []string{"notes"}, Named: true}
	for before, after := range map[string]string{
		"":                                      "findings:\n  - findings\n  - notes\n",
		"# Ours.\nfindings: [a] # why\n\n# B\n": "# Ours.\nfindings: # why\n  - a\n  - notes\n\n# B\n",
		"\ufeff---\r\nenabled: true\r\n# End.":  "\ufeff---\r\nenabled: true\r\n# End.\r\nfindings:\r\n  - findings\r\n  - notes\r\n",
		"{enabled: true}":                       "", // it is refused
	} {
		if got, err := at.AddToConfig([]byte(before)); string(got) != after || (err != nil) != (after == "") {
			t.Errorf("%q became %q with %v, want %q", before, got, err, after)
		}
	}
}
