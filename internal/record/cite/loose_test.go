package cite

import (
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/record/markdown"
)

// localized returns the files that a line cites in a small repository.
func localized(line string, inCode bool, remotes ...string) (texts []string) {
	files := []string{"src/cart.ts", "tools/job.py", "main.go", "Makefile", "com/shop/Cart.java", "web/Cart.cs", "app/(auth)/[id].tsx", "文档/说明.md"}
	var refs []Ref
	add := func(ref Ref) { refs = append(refs, ref) }
	if inCode {
		ScanCode(line, add)
	} else {
		for _, b := range markdown.Parse(line) {
			Scan(b, add)
			ScanLoose(b, add)
		}
	}
	repo := Repository{
		Has: func(path string) bool { return slices.Contains(files, path) },
		Fits: func(name string) bool {
			return slices.ContainsFunc(files, func(file string) bool { return strings.HasSuffix("/"+file, "/"+strings.TrimPrefix(name, "./")) })
		},
		Remotes: func() []string { return remotes },
	}
	for _, ref := range Localize(refs, repo) {
		if name, _ := cutPlace(ref.Text); ref.Kind == File && repo.Fits(name) {
			texts = append(texts, ref.Text)
		}
	}
	return texts
}

func TestWaysOfCitingInProse(t *testing.T) {
	for line, want := range map[string]string{
		"The guard at src/cart.ts:4 is needed.":       "src/cart.ts:4",
		"(see cart.ts:3-6).":                          "cart.ts:3-6",
		"**src/cart.ts:1,4**":                         "src/cart.ts:1,4",
		"See Makefile:2, not the file:3":              "Makefile:2",
		"It is in src/cart.ts.":                       "src/cart.ts",
		"Follow @main.go here":                        "main.go",
		"src/cart.ts#L3-L6 and tools/job.py::run":     "src/cart.ts:3-6 tools/job.py::run",
		"src/cart.ts (lines 3 to 6)":                  "src/cart.ts:3-6",
		"`src/cart.ts`, line 4":                       "src/cart.ts:4",
		"Lines 3–6 of `src/cart.ts`":                  "src/cart.ts:3-6",
		"`src/cart.ts` (40 items)":                    "src/cart.ts",
		"`at add (src/cart.ts:4:35)`":                 "src/cart.ts:4",
		"See app/(auth)/[id].tsx:2":                   "app/(auth)/[id].tsx:2",
		"见src/cart.ts:4的检查，和 文档/说明.md":                "src/cart.ts:4 文档/说明.md",
		`<a href="src/cart.ts#L4">it</a>`:             "src/cart.ts:4",
		"[src/cart.ts](mdc:src/cart.ts)":              "src/cart.ts",
		"[add](file://src/cart.ts#L3-L6)":             "src/cart.ts#L3-L6",
		"[add](file:///C:/work/shop/src/cart.ts#L3)":  "src/cart.ts#L3",
		"[add](vscode://file/srv/shop/src/cart.ts:4)": "src/cart.ts:4",
		"[add](/src/cart.ts#L3C1-L6C2)":               "src/cart.ts#L3C1-L6C2",
		"#[[file:src/cart.ts]] #[[file:main.go:2]]":   "src/cart.ts main.go:2",

		"main.go, Node.js, and/or, example.com:8080, 1.2:3, src/gone.ts:4": "",
		"Run `go vet src/cart.ts` at https://example.com/src/cart.ts":      "",
	} {
		if got := strings.Join(localized(line, false), " "); got != want {
			t.Errorf("%s cites %q, want %q", line, got, want)
		}
	}
}

func TestStackFrames(t *testing.T) {
	for line, want := range map[string]string{
		"    at add (src/cart.ts:4:35)":                    "src/cart.ts:4",
		"    at file:///srv/shop/src/cart.ts:4:35":         "src/cart.ts:4",
		`    at add (C:\work\shop\src\cart.ts:4:35)`:       "src/cart.ts:4",
		`  File "/srv/shop/tools/job.py", line 1, in main`: "tools/job.py:1",
		"\t/app/main.go:12 +0x1d":                          "main.go:12",
		"\tat com.shop.Cart.add(Cart.java:7)":              "Cart.java:7",
		"   at Cart.Add() in web/Cart.cs:line 9":           "web/Cart.cs:9",
		"web/Cart.cs(9,3): error":                          "web/Cart.cs:9",
		"```3:6:src/cart.ts":                               "src/cart.ts:3-6",

		`import "src/cart.ts"`:                       "",
		"at /srv/node_modules/other/src/cart.ts:4:1": "",
		"\t/usr/lib/go/runtime/main.go:12":           "",
	} {
		if got := strings.Join(localized(line, true), " "); got != want {
			t.Errorf("%s cites %q, want %q", line, got, want)
		}
	}
}

func TestLinksToTheRepositoryItself(t *testing.T) {
	for link, want := range map[string]string{
		"team/shop/blob/a41f9c2/src/cart.ts#L3-L6":      "src/cart.ts:3-6",
		"fork/Shop/blob/fix/cap/src/cart.ts?plain=1#L4": "src/cart.ts:4",
		"group/team/shop/-/blob/main/src/cart.ts#L3-6":  "src/cart.ts:3-6",
		"team/shop/src/main/src/cart.ts#lines-3:6":      "src/cart.ts:3-6",
		"team/shop/src/branch/main/main.go":             "main.go",
		"team/other/blob/main/src/cart.ts#L3":           "",
		"team/shop/blob/a41f9c2/vendor/src/cart.ts":     "",
		"team/shop/pull/7":                              "",
	} {
		if got := strings.Join(localized("[it](https://example.com/"+link+")", false, "git@example.com:team/shop.git"), " "); got != want {
			t.Errorf("%s cites %q, want %q", link, got, want)
		}
	}
}

func FuzzLooseCitations(f *testing.F) {
	for _, line := range []string{"a/(b)/[c].go:1,2 `d.py line 3`", "见file:///C:/a.go#L1", "https://a/b/c/blob/d/main.go#L1"} {
		f.Add(line, false)
	}
	f.Fuzz(func(t *testing.T, line string, inCode bool) {
		for _, text := range localized(line, inCode) {
			if _, ok := Parse(text); !ok {
				t.Errorf("%q does not parse", text)
			}
		}
	})
}
