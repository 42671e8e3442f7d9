package sshd

import (
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
)

func TestPeopleAreNamedByTheirKeys(t *testing.T) {
	f := serve(t, Limits{})
	lead, reviewer := f.join("lead"), f.join("reviewer") // both log in as "lead"
	f.must(reviewer.types("q").Wait())
	f.cleaned.await(t, "reviewer@example.com context canceled")
	f.logged.await(t, `"name":"reviewer@example.com"`)
	lead.types("w").sees("write: <nil> false")
}

// borrowedKey offers a public key whose private half it does not hold.
type borrowedKey struct {
	gossh.Signer
	public gossh.PublicKey
}

func (b borrowedKey) PublicKey() gossh.PublicKey { return b.public }

func TestStrangersAreRefused(t *testing.T) {
	f := serve(t, Limits{})
	for name, auth := range map[string]gossh.AuthMethod{
		"unknown key":  gossh.PublicKeys(signer("stranger")),
		"borrowed key": gossh.PublicKeys(borrowedKey{signer("reviewer"), signer("lead").PublicKey()}),
		"password":     gossh.Password("lead"),
	} {
		if _, err := f.tryDial("x\u009b\u202e", auth); err == nil {
			t.Errorf("%s was let in", name)
		}
	}
	f.logged.await(t, `"user":"x\\u009b\\u202e"`)
}

func TestEditsToTheKeysReachConnectedPeople(t *testing.T) {
	t.Parallel()
	f := serve(t, Limits{})
	lead, reviewer := f.join("lead"), f.join("reviewer")
	f.list(keyLine("lead") + "read-only " + keyLine("reviewer") + keyLine("guest"))
	reviewer.types("w").sees("write: your key is read-only true")
	guest := f.join("guest")

	f.list(keyLine("lead") + keyText("guest") + " other@example.com")
	reviewer.isDismissed("no longer authorized")
	guest.isDismissed("new name")
	lead.types("w").sees("write: <nil> false")
}

func TestABrokenKeysFileFailsClosed(t *testing.T) {
	t.Parallel()
	f := serve(t, Limits{})
	lead := f.join("lead")
	f.list(keyLine("lead") + "no-pty " + keyLine("reviewer"))
	if _, err := f.tryDial("lead", gossh.PublicKeys(signer("lead"))); err == nil {
		t.Error("a key was accepted from a broken file")
	}
	lead.isDismissed("cannot read its list of keys")
	if n := strings.Count(f.logged.String(), "keys:2: option"); n != 1 {
		t.Errorf("the fault was logged %d times", n)
	}
	f.list(keyLine("lead"))
	f.join("lead")
}

func TestNothingButTheConsoleIsOffered(t *testing.T) {
	f := serve(t, Limits{})
	v := f.dial("lead")
	f.must(v.Start("true"))
	v.isDismissed("runs no commands")
	v = f.dial("lead")
	f.must(v.Shell())
	v.isDismissed("ssh -t")

	v = f.dial("lead")
	_, local := v.conn.Dial("tcp", f.Addr().String())
	_, remote := v.conn.Listen("tcp", "127.0.0.1:0")
	_, second := v.conn.NewSession()
	for name, err := range map[string]error{"-L": local, "-R": remote, "a second session": second, "sftp": v.RequestSubsystem("sftp")} {
		if err == nil {
			t.Errorf("%s was allowed", name)
		}
	}
	f.join("lead").types("z").sees("still here").types("w").sees("write:")
}

func TestEachClientHasItsOwnColours(t *testing.T) {
	t.Setenv("COLORTERM", "truecolor")
	t.Setenv("NO_COLOR", "1")
	f := serve(t, Limits{})
	for _, c := range []struct{ term, name, value, want string }{
		{"xterm", "CLICOLOR_FORCE", "1", "ANSI>"},
		{"xterm-256color", "NO_COLOR", "", "ANSI256>"},
		{"xterm-256color", "COLORTERM", "truecolor", "TrueColor>"},
		{"xterm-256color", "NO_COLOR", "please", "Ascii>"},
	} {
		v := f.dial("lead")
		f.must(v.Setenv(c.name, c.value))
		v.start(c.term, 80, 24).sees(c.want)
	}
}

func TestWindowsAreBounded(t *testing.T) {
	f := serve(t, Limits{Width: 100, Height: 40})
	f.dial("lead").start("xterm", 0, 0).sees(" 80x24 ")
	v := f.dial("lead").start("xterm", 1<<30, 1<<30).sees(" 100x40 ")
	f.must(v.WindowChange(1, 1))
	v.sees(" 1x1 ")
	f.must(v.WindowChange(30, 5000))
	v.sees(" 100x30 ")

	early := f.dial("lead")
	f.must(early.RequestPty("xterm", 24, 80, nil))
	f.must(early.WindowChange(20, 60))
	f.must(early.Shell())
	early.sees(" 60x20 ")
}

func TestAPanicEndsOneConnection(t *testing.T) {
	f := serve(t, Limits{})
	bystander := f.join("lead")
	for _, key := range []string{"U", "V", "C"} {
		f.join("reviewer").types(key).isDismissed("crashed")
	}
	if n := strings.Count(f.cleaned.String(), "reviewer"); n != 3 {
		t.Errorf("%d of 3 consoles were cleaned up", n)
	}
	bystander.types("w").sees("write:")
}

// stopReading joins with a client that asks for a flood and takes none of it.
func (f *fixture) stopReading(name string) {
	v := f.dial(name)
	v.Stdout = nil
	_, err := v.StdoutPipe()
	f.must(err)
	v.start("xterm", 80, 24).types("f")
}

func TestAClientThatStopsReadingIsDropped(t *testing.T) {
	t.Parallel()
	f := serve(t, Limits{Stall: time.Second})
	f.stopReading("reviewer")
	lead := f.join("lead")
	f.logged.await(t, errStalled.Error())
	f.cleaned.await(t, "reviewer")
	lead.types("w").sees("write:")
}

func TestShutdownRestoresTerminalsAndWaitsForCleanup(t *testing.T) {
	t.Parallel()
	f := serve(t, Limits{Stall: time.Hour, Handshake: time.Hour})
	f.stopReading("reviewer")
	f.dial("lead") // never starts its session
	lead := f.join("lead")
	f.stop()
	if got := f.cleaned.String(); strings.Count(got, "\n") != 2 {
		t.Errorf("cleaned up before Serve returned: %q", got)
	}
	lead.isDismissed("the server is stopping")
}

func TestLimits(t *testing.T) {
	t.Parallel()
	t.Run("idle", func(t *testing.T) {
		serve(t, Limits{Idle: 200 * time.Millisecond}).dial("lead").start("xterm", 80, 24).isDismissed("no key was pressed")
	})
	t.Run("handshake", func(t *testing.T) {
		f := serve(t, Limits{Handshake: 50 * time.Millisecond})
		silent, err := net.Dial("tcp", f.Addr().String())
		f.must(err)
		f.logged.await(t, errSlowStart.Error())
		f.must(silent.Close())
	})
	t.Run("connections", func(t *testing.T) {
		f := serve(t, Limits{Connections: 1})
		lead := f.join("lead")
		if _, err := f.tryDial("lead", gossh.PublicKeys(signer("lead"))); err == nil {
			t.Error("a second connection was let in")
		}
		f.must(lead.conn.Close())
		f.logged.await(t, "connection closed")
		f.cleaned.await(t, "lead")
		f.join("reviewer")
	})
	t.Run("environment", func(t *testing.T) {
		f := serve(t, Limits{})
		v := f.dial("lead")
		for range 20 {
			_ = v.Setenv("LANG", strings.Repeat("x", 30_000)) // fails once dropped
		}
		f.logged.await(t, errSetupTooBig.Error())
	})
	t.Run("paste", func(t *testing.T) {
		v := serve(t, Limits{}).join("lead")
		_, _ = io.WriteString(v.keys, "\x1b[200~"+strings.Repeat("x", maxEventBytes+100_000)) // likewise
		v.isDismissed("1 MiB")
	})
}

func TestSigningThroughTheForwardedAgent(t *testing.T) {
	t.Parallel()
	f := serve(t, Limits{Agent: time.Second})
	f.join("lead").types("a").sees("ssh -A")

	keyring := agent.NewKeyring()
	f.must(keyring.Add(agent.AddedKey{PrivateKey: privateKey("reviewer")}))
	v := f.dial("reviewer")
	f.must(agent.ForwardToAgent(v.conn, keyring))
	f.must(agent.RequestAgentForwarding(v.Session))
	v.start("xterm", 80, 24).types("a").sees("signed: <nil>")

	mute := f.dial("lead")
	mute.conn.HandleChannelOpen("auth-agent@openssh.com") // and never answers
	f.must(agent.RequestAgentForwarding(mute.Session))
	mute.start("xterm", 80, 24).types("a").isDismissed("did not answer")
}

// BenchmarkConnections reports the live heap that a full screen costs, with the
// test's own client counted in, and what is left once everybody has gone.
func BenchmarkConnections(b *testing.B) {
	const clients = 50
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc+m.StackInuse) / 1e6
	}
	for _, size := range [][2]int{{120, 40}, {320, 100}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				f := serve(b, Limits{})
				before, goroutines := heap(), runtime.NumGoroutine()
				for range clients {
					f.dial("lead").start("xterm", size[0], size[1]).sees("###")
				}
				b.ReportMetric((heap()-before)/clients, "MB/conn")
				f.stop()
				time.Sleep(2 * lastOutputTime)
				b.ReportMetric(float64(runtime.NumGoroutine()-goroutines), "goroutines-left")
			}
		})
	}
}
