package model

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"suspec-review/internal/analysis/mention"
	"suspec-review/internal/text/glob"
	"suspec-review/internal/text/phrase"
)

func isFixture(file string) bool {
	folders := []string{"testdata", "fixtures", "__fixtures__", "snapshots", "__snapshots__", "golden"}
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(folders, folder) }) ||
		slices.Contains([]string{".golden", ".snap"}, path.Ext(file))
}

// PathStep is one answer to where a record applies.
type PathStep struct {
	Name  string
	Paths []string
}

// PathSteps returns ever wider answers, starting from some globs: those, their folders,
// all files of their language, and everywhere. Exclusions are kept at every step.
func PathSteps(globs []string) []PathStep {
	var files, exclusions, folders []string
	languages := map[string]int{}
	for _, pattern := range globs {
		if glob.IsExclusion(pattern) {
			exclusions = append(exclusions, pattern)
			continue
		}
		files, folders = append(files, pattern), append(folders, folderOf(pattern))
		if ext := path.Ext(pattern); len(ext) > 1 && ext != path.Base(pattern) && !strings.ContainsAny(ext, `*?[]{}\`) {
			languages[ext]++
		}
	}
	var steps []PathStep
	add := func(name string, paths ...string) {
		paths = append(slices.Clone(paths), exclusions...)
		if len(paths) > len(exclusions) && !slices.ContainsFunc(steps, func(s PathStep) bool { return slices.Equal(s.Paths, paths) }) {
			steps = append(steps, PathStep{name, paths})
		}
	}
	if !slices.Contains(files, Everywhere) {
		add("these files", files...)
		add("their folders", outermost(folders)...)
	}
	if len(languages) > 0 {
		ext := slices.MaxFunc(slices.Sorted(maps.Keys(languages)), func(a, b string) int { return cmp.Compare(languages[a], languages[b]) })
		add("all "+ext+" files", languageGlobs(ext)...)
	}
	add("everywhere", Everywhere)
	return steps
}

// folderOf returns a glob for the folder around a glob. A file at the top has none, and stands for itself.
func folderOf(pattern string) string {
	folder := path.Dir(glob.Clean(pattern))
	if folder == "." || folder == Everywhere {
		return pattern
	}
	return strings.TrimSuffix(folder, "/**") + "/**"
}

// outermost drops the folders that repeat another or lie inside it.
func outermost(folders []string) (kept []string) {
	for _, folder := range folders {
		holds := func(other string) bool {
			return other != folder && strings.HasSuffix(other, "/**") && strings.HasPrefix(folder, strings.TrimSuffix(other, "**"))
		}
		if !slices.Contains(kept, folder) && !slices.ContainsFunc(folders, holds) {
			kept = append(kept, folder)
		}
	}
	return kept
}

// languageGlobs covers every extension of the language that has this one.
func languageGlobs(ext string) (globs []string) {
	family := []string{ext}
	for _, known := range [][]string{
		{".ts", ".tsx"}, {".js", ".jsx", ".mjs", ".cjs"}, {".kt", ".kts"}, {".yaml", ".yml"}, {".c", ".h"}, {".cpp", ".cc", ".hpp", ".h"}, {".ex", ".exs"},
	} {
		if len(family) == 1 && slices.Contains(known, ext) {
			family = known
		}
	}
	for _, ext := range family {
		globs = append(globs, "**/*"+ext)
	}
	return globs
}

// CompletePath returns the files and folders that a typed path can go on to, in order.
// A folder ends in a slash. files are those of the workspace.
func CompletePath(typed string, files []string) []string {
	prefix := strings.TrimPrefix(typed, "!")
	sign := typed[:len(typed)-len(prefix)]
	found := map[string]bool{}
	for _, file := range files {
		if rest, ok := strings.CutPrefix(file, prefix); ok {
			if slash := strings.IndexByte(rest, '/'); slash >= 0 {
				file = file[:len(prefix)+slash+1]
			}
			found[sign+file] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// PathWarnings says why the gate would not offer a record with these globs where its
// reviewer expects. files are those of the workspace.
func PathWarnings(globs, files []string) []string {
	if len(globs) == 0 {
		return nil // it applies wherever it fits
	}
	var matched, documents, fixtures int
	for _, file := range files {
		if !Matches(globs, file) {
			continue
		}
		if matched++; mention.IsDocument(file) {
			documents++
		} else if isFixture(file) {
			fixtures++
		} else {
			return unmatchedWarnings(globs, files)
		}
	}
	switch {
	case matched == 0:
		return []string{"no file matches " + phrase.Brief(globs) + ", so the gate will never offer it until one does"}
	case fixtures == 0:
		return []string{"only documents match its paths, so the gate will not offer it for code"}
	case documents == 0:
		return []string{"only fixtures match its paths, so the gate will not offer it for code"}
	}
	return []string{"only documents and fixtures match its paths, so the gate will not offer it for code"}
}

// unmatchedWarnings names the globs that match nothing, which are likely misspelt.
func unmatchedWarnings(globs, files []string) []string {
	unmatched := slices.DeleteFunc(slices.Clone(globs), func(pattern string) bool {
		return glob.IsExclusion(pattern) || slices.ContainsFunc(files, func(file string) bool { return glob.Matches(pattern, file) })
	})
	if len(unmatched) == 0 {
		return nil
	}
	return []string{"no file matches " + phrase.Brief(unmatched)}
}
