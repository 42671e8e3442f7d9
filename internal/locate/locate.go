// Package locate finds a workspace on disk: its root, and the folders that hold its records.
package locate

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/safefile"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/index"
	"suspec-review/model"
)

// ErrNoWorkspace is Find's error when there is no config and no findings folder.
var ErrNoWorkspace = errors.New("no findings folder here or above")

// UsualFolders lists where records are kept when no config says.
func UsualFolders() []string {
	return []string{"findings", "suspec/findings", ".agents/memory/findings", ".context/findings"}
}

// Location is where a workspace was found.
type Location struct {
	Root    string
	Folders []string // of records, relative to Root; none if that is left to the config
	Named   bool     // the user named the Folders, so they come before the config's
}

// Find looks for the workspace that dir is in. named are its folders of records, relative to dir, if the user gave any.
// With no config the root is the top of the checkout, so that pins mean the same wherever a command is run.
func Find(dir string, named []string) (Location, error) {
	start, err := RealFolder(".", dir)
	if err != nil {
		return Location{}, err
	}
	var folders []string
	for _, name := range named {
		folder, err := RealFolder(start, name)
		if err != nil {
			return Location{}, err
		}
		folders = append(folders, folder)
	}

	root, configured := rootAbove(start)
	if root == "" && len(folders) > 0 {
		if root, _ = rootAbove(folders[0]); root == "" {
			root = folders[0]
			if _, inside := sources.Within(start, folders[0]); inside {
				root = start
			}
		}
	}
	if len(folders) == 0 && !configured {
		var base string
		if base, folders = foldersAbove(start, root); folders == nil {
			return Location{}, ErrNoWorkspace
		}
		root = cmp.Or(root, base)
	}

	found := Location{Root: root, Named: len(named) > 0}
	for _, folder := range folders {
		rel, _ := sources.Within(root, folder)
		if rel == "" {
			return Location{}, fmt.Errorf("%s is on another drive than the workspace; run the command there", folder)
		}
		found.Folders = append(found.Folders, rel)
	}
	return found, nil
}

// Project returns the top of the project that dir is in, which need not be a workspace yet.
func Project(dir string) (string, error) {
	start, err := RealFolder(".", dir)
	if err != nil {
		return "", err
	}
	root, _ := rootAbove(start)
	return cmp.Or(root, start), nil
}

// RealFolder returns the absolute path, through any links, of a folder that is named from base.
func RealFolder(base, name string) (string, error) {
	dir := name
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(base, dir)
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, safefile.Cause(err))
	}
	if !index.IsFolder(dir) {
		return "", fmt.Errorf("%s is not a folder", name)
	}
	return dir, nil
}

// Upward lists dir and the folders above it, as far as top if that is given.
func Upward(dir, top string) []string {
	dirs := []string{dir}
	for dir != top && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// rootAbove returns the nearest folder with a config, else the top of the checkout, else "".
func rootAbove(start string) (root string, configured bool) {
	if repo := git.Open(start); repo != nil {
		root = repo.Top
	}
	for _, dir := range Upward(start, root) {
		if _, err := os.Lstat(filepath.Join(dir, model.ConfigFile)); err == nil {
			return dir, true
		}
	}
	return root, false
}

// foldersAbove returns the nearest of the usual folders, and what they are relative to.
func foldersAbove(start, top string) (base string, folders []string) {
	for _, dir := range Upward(start, top) {
		if folders = foldersIn(dir); folders == nil {
			continue
		}
		// From within suspec/, its findings/ is still the suspec/findings/ of the folder above.
		for _, usual := range UsualFolders()[1:] {
			above, nested := strings.CutSuffix(folders[0], filepath.FromSlash("/"+usual))
			if _, inside := sources.Within(top, above); nested && above != "" && (top == "" || inside) {
				return above, foldersIn(above)
			}
		}
		return dir, folders
	}
	return "", nil
}

func foldersIn(dir string) []string {
	var folders []string
	for _, usual := range UsualFolders() {
		if folder := filepath.Join(dir, filepath.FromSlash(usual)); index.IsFolder(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}
