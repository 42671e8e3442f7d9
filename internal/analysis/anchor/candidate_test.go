package anchor

import (
	"strings"
	"testing"
)

// A specimen is a file in three parts. The middle one holds the cited lines.
type specimen struct {
	name, path        string
	above, own, below string
	start, end        int    // of the cited lines, within own
	symbol            string // of own, if it is a definition
}

const (
	shortGo = "func Refund() error {\n\tfor i := 0; i < 3; i++ {\n\t\ttry(i)\n\t}\n\treturn nil\n}\n"
	longGo  = "func Refund() error {\n\tlog.Print(\"a refund is about to be sent to the gateway\")\n" +
		"\tfor i := 0; i < 3; i++ {\n\t\ttry(i)\n\t}\n\treturn errors.New(\"the gateway did not take the refund in time\")\n}\n"
	shortPy = "def Refund():\n    for i in range(3):\n        attempt(i)\n"
	longPy  = "def Refund():\n    log('a refund is about to be sent to the gateway')\n" +
		"    for i in range(3):\n        attempt(i)\n    raise Timeout('the gateway did not take the refund in time')\n"
	otherGo = "func Other() string { return \"something else altogether\" }\n"
	otherPy = "def other():\n    return 'something else altogether, and at length'\n"
	step    = "Send the refund to the gateway, and wait for its answer.\nTry 3 times.\nThen tell the customer what the gateway has answered.\n"
)

func specimens() []specimen {
	return []specimen{
		{"small Go file", "a.go", "package a\n\n", shortGo, "\nfunc Other() {}\n", 2, 4, "Refund"},
		{"short Go function", "a.go", ledger, shortGo, otherGo, 2, 4, "Refund"},
		{"long Go function", "a.go", ledger, longGo, otherGo, 3, 5, "Refund"},
		{"lone Python function", "a.py", "", shortPy, "", 2, 3, "Refund"},
		{"short Python function", "a.py", "import gateway\n", shortPy, otherPy, 2, 3, "Refund"},
		{"long Python function", "a.py", otherPy, longPy, "", 3, 4, "Refund"},
		{"prose", "a.txt", "Refunds\n", step, "That is all.\n", 2, 2, ""},
		{"last line of prose", "a.txt", "Refunds\n", linesOf(step, 1, 2), "", 2, 2, ""},
	}
}

// pins cites the specimen's lines, and its definition if it has one.
func (s specimen) pins(t *testing.T) map[string]Pin {
	t.Helper()
	old, above := s.above+s.own+s.below, strings.Count(s.above, "\n")
	pins := map[string]Pin{"lines": take(t, span(s.path, above+s.start, above+s.end), old)}
	if s.symbol != "" {
		pins["symbol"] = take(t, Place{s.path, above + 1, above + strings.Count(s.own, "\n"), s.symbol}, old)
	}
	return pins
}

func TestANewCopyHidesNoEdit(t *testing.T) {
	for _, s := range specimens() {
		edited, pins := edit(t, s.own, "3", "5"), s.pins(t)
		pins["file"] = take(t, Place{Path: s.path}, s.above+s.own+s.below)
		for kind, twin := range map[string]string{"exact": s.own, "renamed": strings.Replace(s.own, "Refund", "RefundOld", 1)} {
			for where, now := range map[string]files{
				"at the top":      {s.path: twin + s.above + edited + s.below},
				"just above":      {s.path: s.above + twin + edited + s.below},
				"just below":      {s.path: s.above + edited + twin + s.below},
				"at the end":      {s.path: s.above + edited + s.below + twin},
				"twice":           {s.path: s.above + twin + edited + s.below + twin},
				"in another file": {s.path: s.above + edited + s.below, "old/" + s.path: twin},
				"of the file":     {s.path: s.above + edited + s.below, "old/" + s.path: s.above + twin + s.below},
			} {
				for cited, pin := range pins {
					t.Run(strings.Join([]string{s.name, cited, kind, where}, "/"), func(t *testing.T) {
						r := Locate(now, []Pin{pin})[0]
						if r.Verdict != Changed || r.Now.Path != s.path {
							t.Fatalf("got %+v", r)
						}
						if s.symbol != "" && pin.Start > 0 && !strings.Contains(linesOf(now[s.path], r.Now.Start, r.Now.End), "5") {
							t.Errorf("%s misses the edit", r.Now)
						}
					})
				}
			}
		}
	}
}

func TestANewCopyInTheSameDefinitionHidesNoEdit(t *testing.T) {
	old := "package a\n\n" + edit(t, shortGo, "\treturn", "\twait()\n\treturn")
	loop, pin := linesOf(old, 4, 6), take(t, span("a.go", 4, 6), old)
	now := edit(t, edit(t, old, "3", "5"), "\treturn", loop+"\treturn")
	expect(t, Compare(pin, []byte(now)), Changed, "a.go:4-6")
}

func TestANewCopyHidesNoRewriteOrRemoval(t *testing.T) {
	pin := take(t, span("a.go", 3, 5), longGo)
	twin := edit(t, longGo, "Refund", "RefundOld")
	expect(t, Compare(pin, []byte(twin+"func Refund() error {\n\treturn nil\n}\n")), Changed, "a.go:8-10")
	if r := Compare(pin, []byte(edit(t, longGo, linesOf(longGo, 3, 5), "")+twin)); r.Verdict < Changed || r.Note != noteTwin {
		t.Errorf("a removal gave %+v", r)
	}
}

func TestWhatOnlyMovesOrIsCopiedIsNotRaised(t *testing.T) {
	for _, s := range specimens() {
		renamed := strings.Replace(s.own, "Refund", "Repay", 1)
		for cited, pin := range s.pins(t) {
			changes := map[string]files{
				"shifted":          {s.path: s.above + "\n\n" + s.own + s.below},
				"moved to the top": {s.path: s.own + s.above + s.below},
				"moved to the end": {s.path: s.above + s.below + s.own},
				"file renamed":     {"new/" + s.path: s.above + s.own + s.below},
				"copied":           {s.path: s.above + s.own + s.below + s.own},
			}
			if s.symbol != "" {
				changes["moved to another file"] = files{s.path: s.above + s.below, "new/" + s.path: "\n" + s.own}
				changes["copied, and the copy edited"] = files{s.path: s.above + s.own + s.below + edit(t, renamed, "3", "5")}
				if cited == "lines" {
					changes["definition renamed"] = files{s.path: "\n" + s.above + renamed + s.below}
				}
			}
			for name, now := range changes {
				t.Run(s.name+"/"+cited+"/"+name, func(t *testing.T) {
					if r := Locate(now, []Pin{pin})[0]; r.Verdict > Moved {
						t.Errorf("got %+v", r)
					}
				})
			}
		}
	}
}

func TestLinesThatMoveAloneAreMoved(t *testing.T) {
	pin := take(t, span("a.txt", 2, 2), "one\ntwo\nthree\nfour\n")
	expect(t, Compare(pin, []byte("one\nthree\nfour\ntwo\n")), Moved, "a.txt:4")
	expect(t, Compare(pin, []byte("one\nabove\ntwo\nbelow\nthree\nfour\n")), Moved, "a.txt:3")
	expect(t, Compare(pin, []byte("one\n2\nthree\nfour\ntwo\n")), Changed, "a.txt:2")
}

func TestACopiedClassHidesNoEditToAMethod(t *testing.T) {
	const class = "class Gateway:\n    'Sends payments and refunds to the bank, and waits.'\n    def refund(self):\n        attempt(3)\n"
	pin, edited := take(t, Place{"a.py", 3, 4, "Gateway.refund"}, class), edit(t, class, "3", "5")
	expect(t, Compare(pin, []byte(edited+class)), Changed, "a.py:3-4")
	expect(t, Compare(pin, []byte(edited+edit(t, class, "Gateway", "OldGateway"))), Changed, "a.py:3-4")
}

func TestANewOverloadIsNotACopy(t *testing.T) {
	old := ledger + shortGo + otherGo
	pin := take(t, Place{"a.go", 9, 14, "Refund"}, old)
	expect(t, Compare(pin, []byte(old+"func Refund(cents int) {}\n")), Nearby, "a.go:9-14")
}

func TestAMovedFunctionTakesItsClosingBraceAlong(t *testing.T) {
	const small = "func Refund() {\n\ttry(3)\n}\n"
	pin := take(t, span("a.go", 9, 10), ledger+small+otherGo)
	expect(t, Compare(pin, []byte(ledger+otherGo+small)), Moved, "a.go:10-11")
}

func TestANewCopyHidesNoGrowth(t *testing.T) {
	pin, grown := take(t, Place{"a.py", 1, 3, "Refund"}, shortPy), shortPy+"    give_up()\n"
	expect(t, Compare(pin, []byte(shortPy+grown)), Changed, "a.py:4-7")
	expect(t, Compare(pin, []byte(grown+shortPy)), Changed, "a.py:1-4")
}
