//go:build !linux || android

package sources

// hasNoLinks has no quick way to tell here.
func hasNoLinks(string) bool { return false }

func readWithoutLinks(string, []byte) ([]byte, bool) { return nil, false }
