package cite

import "strings"

// CutElision splits a path whose middle is left out, such as app/src/.../Cart.kt, into the
// folder before the gap, with its slash, and the rest. Any other path is all rest.
func CutElision(path string) (folder, rest string) {
	path = "/" + strings.ReplaceAll(path, "…", "...")
	first, last := strings.Index(path, "/.../"), strings.LastIndex(path, "/.../")
	if first < 0 {
		return "", path[1:]
	}
	return path[1 : first+1], path[last+len("/.../"):]
}
