package ui

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/rogpeppe/go-internal/txtar"

	"suspec-review/keymap"
	"suspec-review/model"
	"suspec-review/store"
	"suspec-review/ui/internal/panetest"
)

const (
	maintainer = "maintainer@example.com"
	colleague  = "reviewer@example.com"
	// patience only keeps a broken test from hanging.
	patience = time.Minute
)

func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "ui-test")
	if err != nil {
		panic(err)
	}
	for name, value := range map[string]string{
		"SUSPEC_REVIEW_CACHE_DIR": home, "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "Developer", "GIT_AUTHOR_EMAIL": "developer@example.com",
		"GIT_COMMITTER_NAME": "Developer", "GIT_COMMITTER_EMAIL": "developer@example.com",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	defer os.RemoveAll(home) //nolint:errcheck // a temporary folder
	m.Run()
}

// project is a git repository with findings, and a clock that moves only when told to.
type project struct {
	testing.TB
	dir   string
	clock atomic.Int64
	ws    *store.Workspace
}

func emptyProject(tb testing.TB) *project {
	tb.Helper()
	p := &project{TB: tb, dir: tb.TempDir()}
	p.clock.Store(time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC).UnixMilli())
	p.git("init", "-q", "-b", "main")
	p.must(os.Mkdir(filepath.Join(p.dir, "findings"), 0o777))
	return p.reopen()
}

// reopen opens the workspace afresh, as a new process would.
func (p *project) reopen() *project {
	var err error
	p.ws, err = store.Open(store.Options{Dir: p.dir, Now: p.now})
	p.must(err)
	p.Cleanup(p.ws.Close)
	return p
}

// newProject has five candidates, an active record, and two that one commit has disturbed.
func newProject(tb testing.TB) *project {
	tb.Helper()
	p := emptyProject(tb)
	archive, err := txtar.ParseFile(filepath.Join("..", "testdata", "console.txtar"))
	p.must(err)
	for _, file := range archive.Files {
		p.write(file.Name, string(file.Data))
	}
	p.commit("Start the shop")
	for _, name := range []string{"retries", "locks", "euro"} {
		p.decide(name, model.Request{Verb: model.Promote})
	}
	p.commit("Approve the first findings")
	p.edit("pay/refund.go", "i < 3", "i < 5")
	p.commit("Raise the retry limit\n\nThree was too few during the outage.")
	return p
}

func (p *project) now() time.Time { return time.UnixMilli(p.clock.Load()).UTC() }

func (p *project) wait(d time.Duration) { p.clock.Add(d.Milliseconds()) }

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) git(args ...string) {
	p.Helper()
	cmd := exec.Command("git", append([]string{"-c", "maintenance.auto=false"}, args...)...)
	date := p.now().Format(time.RFC3339)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	if out, err := cmd.CombinedOutput(); err != nil {
		p.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func (p *project) commit(message string) {
	p.git("add", "-A")
	p.git("commit", "-q", "-m", message)
	p.wait(48 * time.Hour)
}

// write saves as editors do, by renaming.
func (p *project) write(name, text string) {
	name = filepath.Join(p.dir, name)
	temporary := filepath.Join(p.dir, ".git", "saving")
	p.must(os.MkdirAll(filepath.Dir(name), 0o777))
	p.must(os.WriteFile(temporary, []byte(text), 0o666))
	p.must(os.Rename(temporary, name))
}

func (p *project) read(name string) string {
	data, err := os.ReadFile(filepath.Join(p.dir, name))
	p.must(err)
	return string(data)
}

// pins returns the name of the pin file of a record's last decision.
func (p *project) pins(name string) string {
	history := model.Read(name, name, p.read(name)).History
	return history[len(history)-1].PinPath()
}

func (p *project) edit(name, old, replacement string) {
	p.Helper()
	p.holds(name, old)
	p.write(name, strings.Replace(p.read(name), old, replacement, 1))
}

func (p *project) holds(name string, texts ...string) {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(p.read(name), text) {
			p.Fatalf("%s lacks %q:\n%s", name, text, p.read(name))
		}
	}
}

func (p *project) lacks(name, text string) {
	p.Helper()
	if strings.Contains(p.read(name), text) {
		p.Fatalf("%s holds %q:\n%s", name, text, p.read(name))
	}
}

// decide is a colleague's decision, made elsewhere.
func (p *project) decide(name string, r model.Request) {
	p.Helper()
	r.Reviewer, r.Rationale = colleague, "Read the code."
	_, err := p.ws.Decide(p.Context(), store.Order{Targets: []store.Target{{Path: "findings/" + name + ".md", Request: r}}})
	p.must(err)
}

// watch keeps the workspace current, as the command does.
func (p *project) watch() *project {
	ctx, cancel := context.WithCancel(p.Context())
	var watching sync.WaitGroup
	watching.Go(func() { p.ws.Watch(ctx) })
	p.Cleanup(func() {
		cancel()
		watching.Wait()
	})
	return p
}

// session is a console with a stand-in for Bubble Tea's loop, which can tell when it is at rest.
type session struct {
	*project
	console *Console
	inbox   chan tea.Msg
	size    tea.WindowSizeMsg
}

// open loads the workspace afresh and starts a console on it.
func (p *project) open(width, height int, adjust ...func(*Options)) *session {
	p.Helper()
	_, err := p.ws.Load(p.Context())
	p.must(err)
	_, err = p.ws.Check(p.Context())
	p.must(err)
	return p.start(width, height, adjust...)
}

func (p *project) start(width, height int, adjust ...func(*Options)) *session {
	p.Helper()
	options := Options{Workspace: p.ws, Keys: keymap.Default(), Reviewer: maintainer}
	for _, change := range adjust {
		change(&options)
	}
	s := &session{project: p, console: New(p.Context(), options), inbox: make(chan tea.Msg, 1024)}
	p.Cleanup(s.console.Close)
	s.run(s.console.Init())
	return s.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func (s *session) run(cmd tea.Cmd) {
	if cmd != nil {
		go func() { s.inbox <- cmd() }()
	}
}

func (s *session) deliver(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.BatchMsg:
		for _, cmd := range msg {
			s.run(cmd)
		}
	default:
		if size, ok := msg.(tea.WindowSizeMsg); ok {
			s.size = size
		}
		_, cmd := s.console.Update(msg)
		s.run(cmd)
	}
}

// idle reports whether the screen is current, and no work is under way.
func (c *Console) idle() bool {
	return c.env.Snapshot == c.env.Workspace.Snapshot() && len(c.keyboard.waiting) == 0 && !c.catchingUp() &&
		!c.list.Busy() && !c.detail.Busy() && !c.code.Busy() && !c.comparer.running && (c.form == nil || !c.form.Busy()) &&
		(c.memory == nil || !c.memory.Busy())
}

func (s *session) until(what string, done func() bool) *session {
	s.Helper()
	for timeout := time.After(patience); !s.console.idle() || !done(); {
		select {
		case msg := <-s.inbox:
			s.deliver(msg)
		case <-timeout:
			s.Fatalf("gave up waiting for %s:\n%s", what, s.screen())
		}
	}
	return s
}

// send delivers messages as fast as they can come, and then lets the console come to rest.
func (s *session) send(msgs ...tea.Msg) *session {
	s.Helper()
	for _, msg := range msgs {
		s.deliver(msg)
	}
	return s.until("the console to come to rest", func() bool { return true })
}

// press waits for the screen after each word, as a person who is reading does.
func (s *session) press(words ...string) *session {
	s.Helper()
	for _, word := range words {
		s.send(panetest.Keys(word)...)
	}
	return s
}

// reads is sees by a person who stops typing to read.
func (s *session) reads(text string) *session {
	s.Helper()
	s.sees(text).wait(2 * time.Second)
	return s
}

func (s *session) goTo(words string) *session { return s.press("/", "ctrl+u", words, "enter") }

func (s *session) screen() string {
	lines := strings.Split(ansi.Strip(s.console.View().Content), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

func (s *session) sees(texts ...string) *session {
	s.Helper()
	for _, text := range texts {
		if !strings.Contains(s.screen(), text) {
			s.Fatalf("the screen lacks %q:\n%s", text, s.screen())
		}
	}
	return s
}

func (s *session) seesNo(text string) *session {
	s.Helper()
	if strings.Contains(s.screen(), text) {
		s.Fatalf("the screen shows %q:\n%s", text, s.screen())
	}
	return s
}

// awaits is for what arrives from outside: the disk, or a colleague.
func (s *session) awaits(text string) *session {
	s.Helper()
	return s.until(text, func() bool { return strings.Contains(s.screen(), text) })
}

func (p *project) mergeWithConflicts(branch string) {
	p.Helper()
	cmd := exec.Command("git", "merge", branch)
	if cmd.Dir = p.dir; cmd.Run() == nil {
		p.Fatal("the merge had no conflict")
	}
}
