package sources

import (
	"errors"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/record/cite"
)

// Guesses returns the paths that a cited name could stand for, likeliest first,
// when it is written in a note in the folder dir.
func (x *Listing) Guesses(name, dir string) []string {
	if isAbsolute(name) {
		return nil
	}
	var guesses []string
	add := func(p string) {
		if p != ".." && !strings.HasPrefix(p, "../") && !slices.Contains(guesses, p) {
			guesses = append(guesses, p)
		}
	}
	// A link to another note is relative. Most other names are from the top.
	if strings.HasPrefix(name, ".") || path.Ext(name) == ".md" && !strings.EqualFold(name, "README.md") {
		add(path.Join(dir, name))
	}
	add(path.Clean(name))
	for ; dir != "." && dir != "/" && !strings.HasSuffix(dir, ".."); dir = path.Dir(dir) {
		add(path.Join(dir, name))
	}
	for _, root := range x.tree.configured {
		if !strings.HasPrefix(name, "../") {
			add(path.Join(root.Prefix, name))
		} else if sibling := strings.TrimLeft(name, "./"); root.Prefix != "" && strings.HasPrefix(sibling, root.Prefix) {
			add(path.Clean(sibling))
		}
	}
	return guesses
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~")
}

// Resolve returns the files that a cited name fits: one, several or none.
func (x *Listing) Resolve(name, dir string) []string {
	if isAbsolute(name) {
		return nil
	}
	namesakes := x.Named(path.Base(name))
	if len(namesakes) == 0 && !x.Partial() {
		return nil
	}
	for _, guess := range x.Guesses(name, dir) {
		if (x.Has(guess) || x.Partial()) && x.citable(guess) {
			return []string{guess}
		}
	}
	var fits []string
	start, end := cite.CutElision(strings.TrimPrefix(name, "./"))
	for _, p := range namesakes {
		if above, ends := strings.CutSuffix(p, "/"+end); ends && strings.Contains("/"+above+"/", "/"+start) && x.citable(p) {
			fits = append(fits, p)
		}
	}
	return fits
}

// citable reports whether a path is a file that may be shown, or would be if it were checked out.
func (x *Listing) citable(path string) bool {
	err := x.check(path)
	return err == nil || errors.Is(err, ErrNotCheckedOut)
}

// Outside reports whether a name that did not resolve points at something that
// may not be opened, as opposed to nothing at all.
func (x *Listing) Outside(name, dir string) bool {
	if isAbsolute(name) {
		// Most such spans are routes or slash commands.
		first, _, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
		return path.Ext(name) != "" || slices.Contains([]string{"~", "etc", "home", "root", "Users", "var", "tmp", "proc", "dev"}, first)
	}
	guesses := x.Guesses(name, dir)
	return len(guesses) == 0 || inGitDir(name) ||
		slices.ContainsFunc(guesses, func(guess string) bool { return errors.Is(x.check(guess), ErrOutside) })
}
