package ui

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"suspec-review/ui/internal/panetest"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"
)

var (
	update = flag.Bool("update", false, "rewrite the golden screens")
	steps  = flag.Int("steps", 600, "how many random events to send to the console")
	seed   = flag.Uint64("seed", 1, "the seed of those events")
)

func TestGoldenScreens(t *testing.T) {
	scenes := []struct {
		name string
		keys []string
	}{
		{"candidates", nil},
		{"evidence", []string{"j", "enter"}},
		{"code", []string{"j", "c", "space", "j"}},
		{"search", []string{"j", "F", "return", "enter"}},
		{"promotion", []string{"j", "j", "p", "Checked the constant."}},
		{"incomplete promotion", []string{"j", "j", "j", "p", "Seems right.", "enter"}},
		{"quarantine", []string{"x"}},
		{"conflicts", []string{"4"}},
		{"provenance diff", []string{"4", "enter"}},
		{"history", []string{"5", "["}},
		{"filter", []string{"/", "cache"}},
		{"empty queue", []string{"3"}},
		{"paths", []string{"j", "j", "p", "tab", "tab"}},
		{"picking a file", []string{"5", "M"}},
		{"what a file gets", []string{"5", "M", "enter"}},
		{"help", []string{"?"}},
	}
	p := newProject(t)
	for _, size := range [][2]int{{80, 24}, {120, 30}, {160, 45}, {40, 12}} {
		var got strings.Builder
		for _, scene := range scenes {
			fmt.Fprintf(&got, "== %s ==\n%s\n", scene.name, p.open(size[0], size[1]).press(scene.keys...).screen())
		}
		golden := filepath.Join("..", "testdata", "screens", fmt.Sprintf("%dx%d.txt", size[0], size[1]))
		if *update {
			p.must(os.WriteFile(golden, []byte(got.String()), 0o666))
		}
		want, err := os.ReadFile(golden)
		p.must(err)
		if diff := cmp.Diff(string(want), got.String()); diff != "" {
			t.Errorf("%s differs; `go test ./ui -update` rewrites it (-want +got):\n%s", golden, diff)
		}
	}
}

var styling = regexp.MustCompile("\x1b\\[[0-9;:]*m")

// wellFormed checks that the frame fills the terminal exactly, and holds no control but styling.
func (s *session) wellFormed() {
	s.Helper()
	content := s.console.View().Content
	lines := strings.Split(content, "\n")
	if len(lines) != s.size.Height && s.size.Height > 4 || len(lines) > s.size.Height {
		s.Fatalf("%d lines in a height of %d:\n%s", len(lines), s.size.Height, s.screen())
	}
	for _, line := range lines {
		if width := ansi.StringWidth(line); width != s.size.Width {
			s.Fatalf("a line of %d cells in a width of %d: %q", width, s.size.Width, line)
		}
	}
	if bare := styling.ReplaceAllString(content, ""); strings.ContainsAny(bare, "\x1b\x07\r\t\u009b\u202e\u200b") {
		s.Fatalf("a control reached the screen: %q", bare)
	}
}

const hostile = "\x1b]0;owned\x07\x1b[31m\u009b2J\u202e\u200b"

func (p *project) addHostileText() *project {
	p.write("web/bell.ts", "const bell = '"+hostile+"';\n")
	p.write("findings/bell"+hostile+".md", "---\nid: \"\\e[2Jbell\"\nsubsystem: \"\\e[2J\"\nstatus: \"\\e[2J\"\nrun: \"\\e[2J\"\n---\n# Bell "+hostile+"\n\nIt rings &#27;[31m in `web/bell.ts` "+hostile+".\n")
	p.write("web/"+hostile+"/bell"+hostile+".ts", "const bell = 'It rings';\n")
	p.commit("Ring " + hostile)
	return p
}

func TestRecordTextNeverControlsTheTerminal(t *testing.T) {
	s := newProject(t).addHostileText().open(160, 45).goTo("bell")
	s.sees("<U+001B>]0;owned", "&#27;[31m", "<U+202E>")
	for _, key := range []string{"]", "]", "]", "w", "A", "L", "t", "esc", "y", "c", "/", "e", "enter", "H", "F", "bell", "enter", "enter", "C", "p", "ctrl+t", "tab", "tab", "tab", "tab", "ctrl+r", "esc", "x", "Odd.", "enter", "2", "M", "bell", "enter"} {
		s.press(key).wellFormed()
	}
	if summary := strings.Join(s.console.Summary(t.Context()), "\n"); strings.Contains(summary, "\x1b") || !strings.Contains(summary, "Bell") {
		t.Errorf("summary = %q", summary)
	}
}

func TestEverySizeIsDrawnWhole(t *testing.T) {
	p := newProject(t)
	for _, scene := range [][]string{nil, {"G", "enter"}, {"j", "j", "p", "tab"}, {"?"}, {"/", "cache"}, {"R"}, {"j", "L"}, {"j", "c", "space", "j"}, {"F", "e", "enter"}, {"j", "enter", "p"}, {"j", "j", "p", "tab", "tab"}, {"M"}, {"5", "M", "enter"}} {
		s := p.open(80, 24).press(scene...)
		for _, width := range []int{1, 2, 5, 20, 79, 109, 110, 300} {
			for _, height := range []int{1, 2, 3, 5, 9, 24} {
				s.send(tea.WindowSizeMsg{Width: width, Height: height}).wellFormed()
			}
		}
	}
}

func TestRandomKeysAndResizes(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	p := newProject(t).addHostileText()
	p.startRun()
	s := p.open(80, 24, func(o *Options) { o.Remote = true })
	words := strings.Fields("j j k g G J K 1 1 2 3 4 5 6 tab shift+tab / o R ] [ } { enter enter enter esc esc w | A t f p x r v s d S b m O n " +
		"space a u u e y . . , ! c c L L N F M C H U E ctrl+n ctrl+p ctrl+o + ? up down left right pgdown backspace ctrl+d ctrl+u ctrl+t ctrl+r ctrl+v 缓")
	for range *steps {
		at := tea.Mouse{X: random.IntN(170), Y: random.IntN(50), Button: tea.MouseLeft}
		var msgs []tea.Msg
		switch random.IntN(20) {
		case 0:
			msgs = []tea.Msg{tea.WindowSizeMsg{Width: 1 + random.IntN(170), Height: 1 + random.IntN(50)}}
		case 1:
			msgs = []tea.Msg{tea.MouseClickMsg(at)}
		case 2:
			at.Button = tea.MouseWheelDown
			msgs = []tea.Msg{tea.MouseWheelMsg(at)}
		case 3:
			msgs = []tea.Msg{tea.PasteMsg{Content: "pasted\nqx" + hostile}}
		default:
			msgs = panetest.Keys(words[random.IntN(len(words))])
		}
		// Half of the time the next event comes before the work of this one is done.
		if random.IntN(2) == 0 {
			s.send(msgs...)
		} else {
			s.deliver(msgs[0])
		}
		s.wellFormed()
	}
	for _, it := range s.send().ws.Snapshot().Items() {
		if it.IsBroken() {
			t.Errorf("%s is now broken: %v", it.Path, it.Flags)
		}
	}
}
