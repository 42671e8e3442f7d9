package contextsize

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/disk/git"
	"suspec-review/internal/disk/sources"
	"suspec-review/internal/evidence"
	"suspec-review/internal/evidence/factcheck"
	"suspec-review/internal/index"
	"suspec-review/internal/record/tools"
	"suspec-review/internal/text/termtext"
)

const maxDeadPaths = 200 // for one file

// nameCheck checks what documents name against the project, by the rules that hold for a note.
type nameCheck struct {
	*evidence.Reader
	root  string
	inGit bool
}

// checkNames finds the gone names and the dead paths of each document.
func (s *survey) checkNames(ctx context.Context, opts Options) {
	var tracked []string
	for _, doc := range s.docs {
		if doc.inProject = s.projectPath(doc.abs); doc.inProject != "" {
			tracked = append(tracked, doc.inProject)
		}
	}
	repo := git.Open(s.root)
	tree := sources.NewTree(s.root, repo, opts.Sources)
	c := nameCheck{root: s.root, inGit: repo != nil, Reader: evidence.NewTextReader(ctx, evidence.Workspace{
		Layout: index.Layout{Root: s.root, Folders: opts.Findings, Runs: opts.Runs}, Tree: tree, Repo: repo,
		Memo: evidence.NewMemo(tree.Cache), HasID: func(string) bool { return false },
	}, tracked)}
	defer c.Close()
	for _, doc := range s.docs {
		if c.addDeadPaths(doc); doc.isAboutProject() {
			c.addGoneNames(doc)
		}
	}
}

// projectPath returns a file's path under the root, or "". For a link it prefers
// the target, since git keeps the text, and so the age, under that name.
func (s *survey) projectPath(file string) string {
	target, _ := filepath.EvalSymlinks(file) // on an error it is empty, and within nothing
	for _, name := range []string{target, file} {
		if rel, inside := sources.Within(s.root, name); inside {
			return rel
		}
	}
	return ""
}

// isAboutProject is false for a file in the user's home that speaks of any project.
func (d *document) isAboutProject() bool {
	return d.inProject != "" || filepath.Base(d.abs) == tools.MemoryIndex
}

func (c nameCheck) addGoneNames(doc *document) {
	if !c.inGit {
		doc.Limits = append(doc.Limits, "This is not a git checkout, so it cannot tell which names are gone.")
		return
	}
	report, err := c.CheckText(cmp.Or(doc.inProject, doc.Path), doc.text)
	if err != nil {
		doc.warn(NotChecked, "its names are not checked: %v", err)
	}
	for _, limit := range report.Limits {
		doc.Limits = append(doc.Limits, termtext.Line(limit))
	}
	for _, m := range report.Mentions {
		if m.State == mention.Gone {
			doc.GoneNames = append(doc.GoneNames, newGoneName(m))
		}
	}
}

func newGoneName(m factcheck.Mention) GoneName {
	name := GoneName{Text: termtext.Line(m.Text), NewName: termtext.Line(m.NewName)}
	if len(m.NoteLines) > 0 {
		name.Line = m.NoteLines[0]
	}
	if m.Commit != nil {
		name.Commit, name.Subject = m.Commit.SHA, termtext.Line(m.Commit.Subject)
	}
	return name
}

// addDeadPaths puts a document's dead paths before its missing imports.
func (c nameCheck) addDeadPaths(doc *document) {
	imports := doc.DeadPaths
	doc.DeadPaths = []DeadPath{}
	for _, ref := range doc.paths {
		if len(doc.DeadPaths) < maxDeadPaths && c.isDead(doc, ref) {
			doc.addDead(ref)
		}
	}
	for _, missing := range imports {
		doc.addDead(reference{path: missing.Path, line: missing.Line})
	}
}

// isDead reports whether a path leads to nothing. It reports false when in doubt, since
// prose is full of things that look like paths: net/http, Node.js, example.com/a.go.
func (c nameCheck) isDead(doc *document, ref reference) bool {
	top, _, nested := strings.Cut(ref.path, "/")
	switch {
	case top == "" || strings.ContainsAny(ref.path, "~@*?<>{}$[]") || strings.Contains(ref.path, "..."):
		return false
	case exists(filepath.Join(filepath.Dir(doc.abs), ref.path)) || exists(filepath.Join(c.root, ref.path)):
		return false
	case ref.link:
	case !nested || !doc.isAboutProject():
		return false
	case !exists(filepath.Join(c.root, top)) && (strings.Index(top, ".") > 0 || !hasExtension(ref.path)):
		return false
	case c.isInSomeFolder(ref.path):
		return false
	}
	// What git ignores, such as build output, is missing from every new checkout.
	// Only with a final slash does git take a missing path for a folder.
	return !slices.ContainsFunc(c.Sources.Listing().Guesses(ref.path, path.Dir(doc.inProject)), func(guess string) bool {
		return c.History.IsIgnored(guess + "/")
	})
}

// isInSomeFolder reports whether a path could be relative to some folder of the sources.
func (c nameCheck) isInSomeFolder(name string) bool {
	files, name := c.Sources.Listing(), strings.TrimPrefix(path.Clean("/"+name), "/")
	asFolder := mention.Term{Kind: mention.Path, Text: name + "/"}
	return files.Resolve(name, ".") != nil || slices.ContainsFunc(files.Paths, asFolder.Fits)
}

func (d *document) addDead(ref reference) {
	name := termtext.Line(ref.path)
	if len(d.DeadPaths) < maxDeadPaths && !slices.ContainsFunc(d.DeadPaths, func(p DeadPath) bool { return p.Path == name }) {
		d.DeadPaths = append(d.DeadPaths, DeadPath{name, ref.line})
	}
}

// isFile tells a missing import from a person's or a package's @name.
func (ref reference) isFile() bool {
	return path.Ext(ref.path) == ".md" || strings.Contains(ref.path, "/") && hasExtension(ref.path)
}

func hasExtension(name string) bool {
	extension := strings.TrimPrefix(path.Ext(name), ".")
	return extension != "" && extension[0] > '9' && !strings.ContainsFunc(extension, func(r rune) bool { return !isAlphanumeric(r) })
}
