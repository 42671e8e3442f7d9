package glob

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		globs, file string
		want        bool
	}{
		{"pay", "pay/sub/b.go", true},
		{"./pay/", "pay/b.go", true},
		{"pay", "payroll/b.go", false},
		{"pay/*", "pay/sub/b.go", true},
		{"pay/*.go", "pay/sub/b.go", false},
		{"*.sql", "db/deep/x.sql", true},
		{"x.sql", "db/x.sql", false},
		{"*.{ts,tsx}", "app/a.tsx", true},
		{"app/[id]/**", "app/[id]/page.ts", true},
		{"app/[id]/**", "app/i/page.ts", true},
		{"!vendor/**, **", "vendor/a.go", false},
		{"!vendor/**", "pay/a.go", true},
		{".", "a.go", true},
		{"", "a.go", false},
		{strings.Repeat("{a,a,a,a}", 40) + "b", strings.Repeat("a", 41), false},
	} {
		if got := Covers(Split(c.globs), c.file); got != c.want {
			t.Errorf("%q covers %q: got %t", c.globs, c.file, got)
		}
	}
}

func TestMayOverlap(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"*.sql", "db/x.sql", true},
		{"*.sql", "db", true},
		{"*.yml", ".github", true},
		{"*.sql", "db/x.go", false},
		{"*.sql", "**/*.go", false},
		{"pay/**", "auth/**", false},
		{"pay", "./pay/a.go", true},
		{"{pay/a,auth}/**", "auth/b.go", true},
		{"app/[id]/**", "app/\\[id\\]/page.ts", true},
		{"**, !vendor", "vendor/a.go", false},
		{"!vendor", "pay/a.go", true},
		{"", "pay/a.go", true},
	} {
		if got, back := MayOverlap(Split(c.a), Split(c.b)), MayOverlap(Split(c.b), Split(c.a)); got != c.want || back != c.want {
			t.Errorf("%q and %q: got %t, and %t the other way round", c.a, c.b, got, back)
		}
	}
}

func TestGlobsThatCoverOneFileMayOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	folders := func(words ...string) (path string) {
		for range random.IntN(3) {
			path += pick(words...) + "/"
		}
		return path
	}
	for range 300 {
		file := folders("db", "pay", "[id]", ".ci") + pick("x.sql", "a.go", "Makefile")
		var covering []string
		for range 100 {
			glob := pick("", "", "./") + folders("db", "pay", "[id]", ".ci", "*", "**", "{db,pay}", "p*") + pick("", "*", "**", "*.sql", "*.{go,sql}", "x.*", "a.go", "M*")
			if Matches(glob, file) {
				covering = append(covering, glob)
			}
		}
		for _, a := range covering {
			if prefix := Prefix(Clean(a)); !strings.HasPrefix(file, prefix) {
				t.Fatalf("%q covers %q, but its prefix is %q", a, file, prefix)
			}
			if i := slices.IndexFunc(covering, func(b string) bool { return !MayOverlap([]string{a}, []string{b}) }); i >= 0 {
				t.Fatalf("%q and %q both cover %q, but are said not to overlap", a, covering[i], file)
			}
		}
	}
}

func TestAnEscapedPathCoversOnlyItself(t *testing.T) {
	for _, file := range []string{"app/[id]/page.ts", "a{b,c}.go", "what?.md", "star*.go"} {
		if globs := Split(Escape(file)); !Covers(globs, file) || Covers(globs, "app/i/page.ts") || Covers(globs, "ab.go") || Covers(globs, "stars.go") {
			t.Errorf("%q is escaped as %q", file, globs)
		}
	}
}

func TestReachesInto(t *testing.T) {
	globs := Split("pay/old/*.go, web/a.ts, !pay/old")
	if !ReachesInto(globs, "web") || !ReachesInto(globs, ".") || ReachesInto(globs, "we") || ReachesInto(globs, "pay/old") {
		t.Errorf("%q reaches into the wrong folders", globs)
	}
}
