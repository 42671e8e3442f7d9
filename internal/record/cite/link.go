package cite

import (
	"net/url"
	"path"
	"strings"
)

func scanWikiLink(text string, found func(Ref)) int {
	end := near(text, "]]")
	if end < 2 {
		return 2
	}
	target, _, _ := strings.Cut(text[2:end], "|")
	if _, isKiro := withoutScheme(target); isKiro { // #[[file:a.go]]
		reportLink(target, found)
		return end + 2
	}
	name, heading, _ := strings.Cut(strings.TrimSpace(target), "#")
	if name == "" || scanWholeWord(name, found) {
		return end + 2
	}
	if path.Ext(name) == "" {
		name += ".md"
	}
	if heading != "" {
		name += "#" + strings.ReplaceAll(heading, " ", "-")
	}
	if _, ok := Parse(name); ok {
		found(Ref{Text: name, Kind: File})
	}
	return end + 2
}

func reportLink(target string, found func(Ref)) {
	if isURL(target) {
		if !isBadge(target) {
			found(Ref{Text: target, Kind: URL})
		}
		return
	}
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = strings.ToValidUTF8(unescaped, "\ufffd")
	}
	target, _ = withoutScheme(withoutDrive(target))
	if _, ok := Parse(strings.TrimSpace(target)); ok {
		found(Ref{Text: strings.TrimSpace(target), Kind: File})
	}
}

// isBadge recognises a status image, which is decoration and no evidence.
func isBadge(address string) bool {
	return strings.Contains(address, "://img.shields.io/") || strings.Contains(address, "/badge.svg")
}
