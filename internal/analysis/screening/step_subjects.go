package screening

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// clause is what follows a phrase, up to the end of its sentence.
type clause struct {
	text   string
	inCode bool // the phrase is code, and so is the text up to any backtick
}

// arguments returns the packages that follow a command such as "npm install".
func arguments(rest clause) (packages []string) {
	command, _, _ := strings.Cut(rest.text, "`")
	isValue := false
	for arg := range strings.FieldsSeq(strings.TrimPrefix(command, ":")) {
		if strings.ContainsAny(arg[:1], "&|;#>") || strings.HasPrefix(arg, "2>") {
			break
		}
		name := packageName(arg)
		if !rest.inCode && name != "" && !strings.ContainsAny(name, "-/") {
			break // the prose goes on
		}
		if name != "" && !isValue {
			packages = append(packages, name)
		}
		isValue = slices.Contains([]string{"-r", "-e", "-v", "-w", "--filter", "--name", "--features", "--prefix", "--group"}, arg)
	}
	return packages
}

// program returns the package that a command such as "npx" fetches and runs.
func program(rest clause) []string {
	packages := arguments(rest)
	return packages[:min(len(packages), 1)]
}

// quotedPackages returns the code spans that could name a package.
func quotedPackages(rest clause) (packages []string) {
	for i, text := range strings.Split(rest.text, "`") {
		if name := packageName(text); i%2 == 1 && name != "" && !strings.Contains(name, "_") && !rest.inCode {
			packages = append(packages, name)
		}
	}
	return packages
}

// ownedPackages returns the words that have an owner and a name, as modules and CI actions do.
// Those of plain letters are far more often folders, or "and/or".
func ownedPackages(rest clause) (packages []string) {
	for field := range strings.FieldsSeq(rest.text) {
		field = strings.Trim(field, "`,.()")
		if owner, _, owned := strings.Cut(field, "/"); owned && (strings.ContainsAny(owner, ".-") || strings.Contains(field, "@")) {
			if name := packageName(field); name != "" {
				packages = append(packages, name)
			}
		}
	}
	return packages
}

var packagePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(@?[a-z][a-z0-9_-]*(?:[./][\w-]+)*)(?:[@=<>~^:\[][^\s/]*)?$`)
})

// packageName returns a package without its version, or nothing for a flag, a file or an address.
func packageName(arg string) string {
	found := packagePattern().FindStringSubmatch(strings.Trim(strings.TrimRight(arg, ".,;)"), `"'`))
	if found == nil {
		return ""
	}
	parts := strings.Split(found[1], "/")
	if len(parts) > 1 && strings.Contains(parts[0], ".") { // a module, whatever folder of it is named
		return strings.Join(parts[:min(len(parts), 3)], "/")
	}
	if len(parts) > 2 || strings.Contains(parts[len(parts)-1], ".") {
		return ""
	}
	return found[1]
}

// hosts returns the other machines that a text names. Where anyone can publish, it gives the owner too.
func hosts(rest clause) (found []string) {
	inAddress := func(r rune) bool {
		return r < utf8.RuneSelf && (alnum.has(byte(r)) || strings.ContainsRune("-_.:/@%$", r))
	}
	for field := range strings.FieldsFuncSeq(rest.text, func(r rune) bool { return !inAddress(r) }) {
		_, address, isURL := strings.Cut(field, "://")
		if !isURL {
			address = field
		}
		host, folders, _ := strings.Cut(strings.TrimRight(address, "."), "/")
		host, _, _ = strings.Cut(strings.ToLower(host[strings.LastIndexByte(host, '@')+1:]), ":")
		switch {
		case !strings.Contains(strings.Trim(host, "."), "."), strings.ContainsAny(host, "$%"):
		case host == "0.0.0.0", strings.HasPrefix(host, "127.0.0."), path.Ext(host) == ".localhost":
		case !isURL && !slices.Contains([]string{".com", ".net", ".org", ".io", ".example", ".invalid"}, path.Ext(host)): // a file, or a name in code
		case slices.Contains([]string{"github.com", "raw.githubusercontent.com", "gist.github.com", "gitlab.com", "bitbucket.org"}, host):
			if owner, _, _ := strings.Cut(folders, "/"); isURL { // a bare one is a package
				found = append(found, path.Join(host, owner))
			}
		default:
			found = append(found, host)
		}
	}
	return found
}
