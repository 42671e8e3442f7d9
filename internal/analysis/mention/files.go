package mention

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// MaxFileSize is the largest file that is searched unless a note cites it.
const MaxFileSize = 1 << 20

// IsForeign reports whether a file is a lock file, vendored code or a tool's output.
// Names are sought in it only for a note that cites it.
func IsForeign(file string) bool {
	folder, name := path.Split(file)
	for part := range strings.SplitSeq(folder, "/") {
		switch part {
		case "vendor", "vendored", "_vendor", "node_modules", "third_party", "third-party", "bower_components", ".yarn", "Pods":
			return true
		}
	}
	switch path.Ext(name) {
	case ".lock", ".lockb", ".lockfile", ".sum", ".map", ".svg", ".snap", ".log":
		return true
	}
	return strings.Contains(name, "-lock.") || strings.Contains(name, ".lock.") || name == "npm-shrinkwrap.json" || name == "Package.resolved"
}

// IsDocument reports whether a file is prose. It too counts only for a note that
// cites it, since documents go on naming what the code has lost.
func IsDocument(file string) bool {
	name := file[strings.LastIndexByte(file, '/')+1:]
	extension := path.Ext(name)
	switch strings.ToLower(extension) {
	case ".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".clinerules", ".cursorrules", ".windsurfrules":
		return true
	case "", ".txt":
		return slices.Contains([]string{"readme", "changelog", "changes", "news", "license"}, strings.ToLower(strings.TrimSuffix(name, extension)))
	}
	return false
}

// IsBinary reports whether content is no text.
func IsBinary(content []byte) bool { return bytes.IndexByte(content, 0) >= 0 }

// IsBulk reports whether text is too large or too minified for a person to have written.
func IsBulk(content []byte) bool {
	const longLine = 1000
	return len(content) > MaxFileSize || len(content) > 4*longLine && len(content)/(1+bytes.Count(content, []byte("\n"))) > longLine
}

// IsTest reports whether a file is a test or its data.
func IsTest(file string) bool {
	folder, name := path.Split(file)
	for part := range strings.SplitSeq(folder, "/") {
		switch part {
		case "test", "tests", "__tests__", "testdata", "fixtures", "Fixtures", "testFixtures", "mocks", "__mocks__", "e2e", "spec":
			return true
		}
		if endsInTest(part) {
			return true
		}
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	switch stem[strings.LastIndexAny(stem, "._")+1:] {
	case "test", "spec":
		return true
	}
	return strings.HasPrefix(stem, "test_") || endsInTest(stem)
}

func endsInTest(name string) bool {
	return strings.HasSuffix(name, "Test") || strings.HasSuffix(name, "Tests")
}
