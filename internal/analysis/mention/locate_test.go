package mention_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"suspec-review/internal/analysis/mention"
)

func find(note string, cited []string, sources tree) []mention.Finding {
	mentions, _ := extract(note)
	return mention.Find(mention.TermsOf(mentions).Queries, cited, sources)
}

func TestWhatIsAWeakMatch(t *testing.T) {
	const engine = "import os\n\nclass Engine:\n    def start(self):\n        self.log.flush()\n\nclass State:\n    def close(self):\n        pass\n"
	for _, c := range []struct {
		note, file, content string
		want                mention.Weakness
	}{
		{"'os.close'", "a.py", engine, mention.NoOwner},
		{"'engine.close()'", "a.py", engine + "engine = Engine()\n", mention.NoOwner},
		{"'Engine.flush'", "a.py", engine, mention.NoOwner},
		{"'Engine.start'", "a.py", engine, ""},
		{"'engine.start()'", "a.py", engine + "engine = Engine()\n", ""},
		{"'os.close'", "a.py", engine + "os.close(fd)\n", ""},
		{"'os.close'", "a.py", "with os.fdopen(fd) as f:\n    f.close()\n", mention.NoOwner},
		{"'(*Ledger).Close'", "a.go", "func (l *Ledger) Close() {\n}\n", ""},
		{"'Ledger.Close'", "a.go", "func (l *Ledger) Open() {\n\tf.Close()\n}\nfunc (f *File) Close() {}\n", mention.NoOwner},
		{"'ledger.Open'", "a.go", "package ledger\n\nfunc Open() {}\n", ""},
		{"'Ledger.Close'", "a.cs", "class Ledger\n{\n    void Close() { }\n}\n", ""},
		{"'Ledger::close'", "a.rs", "impl Ledger {\n    fn close(&self) {}\n}\n", ""},
		{"'server.port'", "a.yaml", "server:\n  host: a\n  port: 1\n", ""},
		{"'server.port'", "a.yaml", "server:\n  host: a\ncache:\n  port: 1\n", mention.NoOwner},
		{"'server.port'", "a.toml", "[server]\nport = 1\n", ""},
		{"'server.port'", "a.toml", "[server]\nhost = 1\n[cache]\nport = 1\n", mention.NoOwner},
		{"'lockCard'", "a.go", "// lockCard was slow.\n", mention.InProse},
		{"'lockCard'", "a.go", `log("could not call lockCard")`, mention.InProse},
		{"'LOCK_CARD'", "a.go", `os.Getenv("LOCK_CARD")`, ""},
		{"'card is locked for good'", "a.go", `errors.New("the card is locked for good")`, ""},
		{"'''\npause(3 * second)\n'''", "a.go", "// pause(3 * second)\n", mention.InProse},
		{"The 'lockCard' function in 'pay/use.go'", "pay/lock.go", "func lockCard() {}", mention.OtherFile},
		{"'pay/use.go' defines 'lockCard'", "pay/lock.go", "func lockCard() {}", mention.OtherFile},
		{"'lockCard' ('pay/use.go')", "pay/lock.go", "func lockCard() {}", mention.OtherFile},
		{"'lockCard' in 'lock.go'", "pay/lock.go", "func lockCard() {}", ""},
		{"Add 'lockCard' to 'pay/use.go'", "pay/lock.go", "func lockCard() {}", ""},
		{"Set 'lock_card' in 'settings.yaml'", "pay/lock.go", `get("lock_card")`, ""},
		{"'''\nresult = decode(content)\nfirst = result.first()\nsecond = result.second()\nreturn first, second\n'''", "a.py", "result = decode(content)", mention.Apart},
	} {
		var first mention.Finding
		for _, f := range find(c.note, nil, tree{"pay/use.go": "package pay", c.file: c.content}) {
			if f.Kind != mention.Path {
				first = f
				break
			}
		}
		if first.Sites == nil || first.Weak != c.want || first.Watchable(false) != (c.want == "") {
			t.Errorf("%s in %q: found at %v, weak: %q, watchable: %v", c.note, c.content, first.Sites, first.Weak, first.Watchable(false))
		}
	}
}

func TestWhatIsWatched(t *testing.T) {
	sources := tree{
		"pay/lock.py": "MAX_TRIES = 3\n\ndef lock_card(card, pause_seconds=5):\n    held_card = fetch_remote(card)\n    log.info(\"locking the card\")\n" +
			"    for attempt in range(MAX_TRIES):\n        wait(limit=30)\n        check(held_card)\n    return held_card.state\n",
		"pay/cli.py":   "parser.add_argument(\"--dry-run\")\nrun(f\"git push --no-verify {remote}\")\n",
		"package.json": `{"scripts": {"lint": "eslint"}}`, "compose.yaml": "build:\n",
	}
	const function = "def lock_card(card, pause_seconds=5):\n    held_card = fetch_remote(card)\n    log.info(\"locking the card\")\n" +
		"    for attempt in range(MAX_TRIES):\n        wait(limit=30)\n        check(held_card)\n    return held_card.state\n"
	for note, want := range map[string]string{
		"'MAX_TRIES' is 3, and 'pause_seconds' defaults to '5'.": "MAX_TRIES; MAX_TRIES = 3; pause_seconds; pause_seconds = 5",
		"| Name | Value |\n|-|-|\n| 'MAX_TRIES' | 3 |":           "MAX_TRIES; MAX_TRIES = 3",
		"'MAX_TRIES' is 4.":                            "MAX_TRIES",
		"'MAX_TRIES' matters. 3 is enough.":            "MAX_TRIES",
		"'MAX_TRIES: 3'":                               "MAX_TRIES: 3",
		"'MAX_TRIES=4'":                                "no MAX_TRIES=4; MAX_TRIES",
		"'if lock_card(x) and other_name'":             "no if lock_card(x) and other_name; lock_card",
		"'npm run lint', 'npm run build'":              "npm run lint; no npm run build",
		"'''\n$ pay/cli.py --dry-run --no-verify\n'''": "pay/cli.py; dry-run",
		// Of code that was never there, only what the repository defines.
		"'''\nheld_card = lock_card(fetch_remote(1))\n'''": "lock_card",
		// Of a long quotation, its settings and what the prose names.
		"See 'MAX_TRIES'.\n\n'''\n" + function + "'''":                                              "MAX_TRIES; def lock_card(card, pause_seconds=5):; for attempt in range(MAX_TRIES):; wait(limit=30)",
		"'''\n# Wrong\nwait(limit=30)\nlock_card(card, 1)\n# Right\ncheck(held_card)\n'''":          "check(held_card)",
		"'lock_card' was slow, so 'lock_card' was removed.":                                         "",
		"Use 'MAX_TRIES' instead of 'lock_card'. It is read by 'lock_card'.":                        "MAX_TRIES; lock_card",
		"'''\nshop/\n├── pay/\n│   ├── lock.py   # the lock\n│   └── new.py\n└── package.json\n'''": "pay/lock.py; package.json",
		"'''\npay\n|-- lock.py\n'-- cli.py\n'''":                                                    "lock.py; cli.py",
	} {
		var watched []string
		for _, f := range find(note, nil, sources) {
			if f.Watchable(false) {
				watched = append(watched, map[bool]string{true: "no "}[f.Sites == nil]+f.Text)
			}
		}
		if got := strings.Join(watched, "; "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", note, got, want)
		}
	}
}

func TestNoPartOfASecretIsAMention(t *testing.T) {
	secret := "AKIA" + strings.Repeat("Q7", 8)
	for _, note := range []string{"'aws_key = \"%s\"'", "'aws_key' is '\"%s\"'", "'''\nAWS_KEY=%s make deploy\n'''"} {
		mentions, _ := extract(fmt.Sprintf(note, secret))
		if packed := mention.TermsOf(mentions); strings.Contains(string(packed), secret) {
			t.Errorf("%s gives %q", note, packed)
		}
	}
}

// Whatever a note and a file say, an approval raises nothing until something changes.
func FuzzAnApprovalStartsWithoutDrift(f *testing.F) {
	f.Add("'lockCard' in 'b.go' is 3. 'Ledger.close', 'make lint'.\n\n'''\n├── a.go\n'''", "func lockCard() {}\n/*\nLedger close */", "lint:\nlockCard = 3 # \"\"\"")
	f.Fuzz(func(t *testing.T, note, a, b string) {
		sources, cited := tree{"a.go": cmp.Or(a, " "), "b.go": cmp.Or(b, " "), "Makefile": b, "a.md": a + b}, []string{"a.go", "b.go", "a.md"}
		var marks []mention.Mark
		for _, f := range find(note, cited, sources) {
			if f.Watchable(false) {
				marks = append(marks, f.Marks(false)...)
			}
		}
		if drifts := mention.Judge(mention.Arrange(marks, cited), nil, sources); drifts != nil {
			t.Errorf("%+v", drifts)
		}
	})
}
