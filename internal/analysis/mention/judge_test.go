package mention_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/analysis/mention"
)

// tree maps paths to content. An empty file stands for one that is deleted.
type tree map[string]string

func (s tree) Partial() bool { return false }

func (s tree) Read(path string) ([]byte, bool) {
	if s[path] == "" {
		return nil, true
	}
	return []byte(s[path]), true
}

func (s tree) Holders(t mention.Term) (holders []mention.Holder) {
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if matches, _ := mention.NewScanner([]mention.Term{t}).Scan([]byte(s[path])); matches != nil {
			holders = append(holders, mention.Holder{Path: path, Role: matches[0].Role})
		} else if t.Kind == mention.Path && t.Fits(path) && s[path] != "" {
			holders = append(holders, mention.Holder{Path: path})
		}
	}
	return holders
}

func shop() tree {
	return tree{
		"pay/lock.go": "package pay\n\n// lockCard is slow.\nfunc lockCard(c Card) {\n\tpause(3 * second)\n}\n",
		"pay/use.go":  "package pay\n\nfunc retry(c Card) {\n\tlockCard(c)\n}\n",
		"pay/a.go":    "func logEvent() {}\n", "pay/b.go": "logEvent(b)\n", "pay/c.go": "logEvent(c)\n", "pay/d.go": "logEvent(d)\n",
		"pay/ledger.py": "class Ledger:\n    def close(self):\n        pass\nclass Log:\n    def close(self, now):\n        timed(\"pay.Ledger\")\n",
		"dev.yaml":      "jpa:\n  open-in-view: false\n", "prod.yaml": "jpa:\n  open-in-view: false\n",
		"package.json": `{"scripts": {"lint": "eslint"}}`, "ci.yaml": "lint: npm run lint\n",
		"vars.tf": "variable \"keep_days\" {\n  default = 30\n}\n", "api.py": "@get(\"/v1/cards\")\n",
		"CHANGELOG.md": "Added lockCard and logEvent.\n",
	}
}

func TestJudge(t *testing.T) {
	replace := func(old, text string, paths ...string) func(tree) {
		return func(s tree) {
			for _, path := range paths {
				s[path] = strings.ReplaceAll(s[path], old, text)
			}
		}
	}
	put := func(path, content string) func(tree) { return func(s tree) { s[path] += content } }
	events := map[mention.Event]string{mention.Vanished: "vanished from", mention.LeftFile: "left", mention.LineChanged: "changed in", mention.Arrived: "arrived in"}
	for _, c := range []struct {
		about, note, cited string
		edit               func(tree)
		want               string
	}{
		{"a rename, though a document still has the name", "'lockCard'", "", replace("lockCard", "freeze", "pay/lock.go", "pay/use.go"), "lockCard vanished from pay/lock.go"},
		{"a rare name's signature", "'lockCard'", "", replace("(c Card)", "(id int)", "pay/lock.go"), "lockCard changed in pay/lock.go"},
		{"a rare name's caller", "'lockCard'", "", replace("lockCard(c)", "lockCard(nil)", "pay/use.go"), "lockCard changed in pay/use.go"},
		{"a comment", "'lockCard'", "", replace("slow", "quick", "pay/lock.go"), ""},
		{"a label", "'Ledger'", "", replace("timed", "traced", "pay/ledger.py"), ""},
		{"formatting", "'lockCard'", "", replace("\tlockCard(c)", "\n  lockCard( c );", "pay/use.go"), ""},
		{"a new caller", "'lockCard'", "", put("pay/new.go", "lockCard(x)\n"), ""},
		{"a move", "'lockCard'", "", func(s tree) { s["pay/moved.go"], s["pay/lock.go"] = s["pay/lock.go"], "" }, ""},
		{"a common name's caller", "'logEvent'", "", replace("logEvent(b)", "other()", "pay/b.go"), ""},
		{"a common name in its cited file", "'logEvent'", "pay/b.go", replace("logEvent(b)", "other()", "pay/b.go"), "logEvent left pay/b.go"},
		{"a quoted line", "'''\npause(3 * second)\n'''", "", replace("3", "5", "pay/lock.go"), "pause(3 * second) vanished from pay/lock.go"},
		{"a proposed name", "'unlockCard'", "", put("pay/new.go", "func unlockCard() {}\n"), "unlockCard arrived in pay/new.go"},
		{"a proposed name in a document", "'unlockCard'", "", put("CHANGELOG.md", "unlockCard\n"), ""},
		{"a proposed name in a test", "'unlockCard'", "", put("pay/a_test.go", "unlockCard()\n"), ""},
		{"an idiom", "'return nil, err'", "", put("pay/a.go", "return nil, err\n"), ""},
		{"a proposed file", "'pay/new.go'", "", put("pay/new.go", "package pay\n"), "pay/new.go arrived in pay/new.go"},
		{"a proposed name in a comment", "'unlockCard'", "", put("pay/a.go", "// TODO: unlockCard\n"), ""},
		{"a rename that leaves a comment", "'lockCard'", "", replace("lockCard(", "freeze(", "pay/lock.go", "pay/use.go"), "lockCard vanished from pay/lock.go"},
		{"a member that leaves a namesake", "'Ledger.close'", "", replace("close(self)", "shut(self)", "pay/ledger.py"), "Ledger.close vanished from pay/ledger.py"},
		{"a namesake", "'Ledger.close'", "", replace("now", "when", "pay/ledger.py"), ""},
		{"a setting that has a twin", "'jpa.open-in-view'", "", replace("false", "true", "prod.yaml"), "jpa.open-in-view changed in prod.yaml"},
		{"a value on another line", "'var.keep_days' defaults to '30'", "", replace("30", "7", "vars.tf"), "keep_days = 30 vanished from vars.tf"},
		{"a script that is still called", "'npm run lint'", "", replace(`"lint"`, `"check"`, "package.json"), "npm run lint vanished from package.json"},
		{"what a script runs", "'npm run lint'", "", replace("eslint", "biome", "package.json"), ""},
		{"a route", "'GET /v1/cards'", "", replace("v1", "v2", "api.py"), "/v1/cards vanished from api.py"},
		{"a drawn file", "'''\npay/\n└── use.go\n'''", "", func(s tree) { s["api/use.go"], s["pay/use.go"] = s["pay/use.go"], "" }, "use.go vanished from pay/use.go"},
		{"an edit to a drawn file", "'''\npay/\n└── use.go\n'''", "", put("pay/use.go", "x()\n"), ""},
		{"a name in a snippet", "'''\nif lockCard(first) {\n'''", "", replace("lockCard", "freeze", "pay/lock.go", "pay/use.go"), "lockCard vanished from pay/lock.go"},
		{"a quoted line that arrives", "'''\nunlock(card, now)\n'''", "", put("pay/a.go", "unlock(card, now)\n"), ""},
		{"a name that a cited file lacked", "'lockCard'", "pay/b.go", put("pay/b.go", "lockCard(b)\n"), "lockCard arrived in pay/b.go"},
	} {
		sources, cited := shop(), strings.Fields(c.cited)
		var marks []mention.Mark
		for _, f := range find(c.note, cited, sources) {
			if f.Watchable(false) {
				marks = append(marks, f.Marks(false)...)
			}
		}
		marks, _ = mention.Marks(mention.Pins(mention.Arrange(marks, cited), 0))
		if drifts := mention.Judge(marks, nil, sources); drifts != nil {
			t.Errorf("%s: before any edit: %+v", c.about, drifts)
		}
		before := maps.Clone(sources)
		c.edit(sources)
		var got []string
		for _, d := range mention.Judge(marks, nil, sources) {
			got = append(got, fmt.Sprint(d.Text, " ", events[d.Event], " ", d.NowPath))
			then, _ := before.Read(d.NowPath)
			if now, _ := sources.Read(d.NowPath); !d.Intact(then) || d.Intact(now) {
				t.Errorf("%s: Intact does not tell the two versions apart", c.about)
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestFindPrefersTheDefinition(t *testing.T) {
	sources := shop()
	sources["pay/z.go"], sources["pay/a.go"] = "\nfunc logEvent() {}\n", "logEvent(a)\n"
	f := mention.FindOne(name("logEvent"), []string{"pay/b.go"}, sources)
	if best := f.Sites[0]; best.Path != "pay/z.go" || best.Line() != 2 || f.Files != 5 {
		t.Errorf("found in %d files, first at %s:%d", f.Files, best.Path, best.Line())
	}
}
