//go:build unix

package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"suspec-review/model"
)

var seed = flag.Uint64("seed", 1, "seed for the choice of decisions and moments")

const (
	binaryVariable = "SUSPEC_REVIEW_BINARY"
	configFile     = ".suspec-review.yaml"
	patience       = 30 * time.Second // only a hang takes this long
)

func TestMain(m *testing.M) {
	code, err := withBinary(m.Run)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(code)
}

// withBinary builds the command, unless the environment names one to test.
func withBinary(run func() int) (int, error) {
	if os.Getenv(binaryVariable) != "" {
		return run(), nil
	}
	dir, err := os.MkdirTemp("", "faults")
	if err != nil {
		return 2, err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // scratch
	binary := filepath.Join(dir, "suspec-review")
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "suspec-review/cmd/suspec-review").CombinedOutput(); err != nil {
		return 2, fmt.Errorf("go build: %w\n%s", err, out)
	}
	if err := os.Setenv(binaryVariable, binary); err != nil {
		return 2, err
	}
	return run(), nil
}

// A workspace is a git checkout with one source file, and a home of its own.
type workspace struct {
	*testing.T
	dir, home string
	ulimit    string // options of the shell's ulimit, for every command
}

func newWorkspace(t *testing.T) workspace {
	t.Helper()
	return workspaceIn(t, t.TempDir())
}

func workspaceIn(t *testing.T, dir string) workspace {
	t.Helper()
	w := workspace{T: t, dir: dir, home: t.TempDir()}
	w.write("pay/refund.go", "package pay\n\nconst attempts = 3\n")
	w.must(os.Mkdir(w.path("findings"), 0o777))
	w.must(w.program(t.Context(), "git", "init", "--quiet", "--template=").Run())
	return w
}

// finding is a complete candidate, whose claim is like no other number's.
func finding(n int) string {
	return fmt.Sprintf(`---
type: finding
id: FINDING-%03d
status: candidate
from: REVIEW-refunds
---

# Finding: Lesson %[1]d

## What we learned
%s

## Evidence
`+"`pay/refund.go:3`"+` caps the loop.

## Where it applies
- `+"`pay/**`"+`

## Where it does not apply
- `+"`pay/charge.go`\n", n, claim(n))
}

func claim(n int) string {
	word := strings.Map(func(digit rune) rune { return 'k' + digit - '0' }, fmt.Sprint(n))
	return fmt.Sprintf("Gate%[1]sa locks card%[1]sb after retry%[1]sc.", word)
}

func recordPath(n int) string { return fmt.Sprintf("findings/%03d.md", n) }

func (w workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) write(name, text string) {
	w.Helper()
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
	w.must(os.WriteFile(w.path(name), []byte(text), 0o666))
}

func (w workspace) read(name string) string {
	w.Helper()
	data, err := os.ReadFile(w.path(name))
	w.must(err)
	return string(data)
}

// temporaries lists what unfinished writes have left among the records.
func (w workspace) temporaries() []string {
	names, err := filepath.Glob(w.path("findings/.*.tmp"))
	w.must(err)
	pins, err := filepath.Glob(w.path(model.PinFolder + "/.*.tmp"))
	w.must(err)
	return append(names, pins...)
}

func (w workspace) program(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = w.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.home, "GIT_CONFIG_NOSYSTEM=1", "SUSPEC_REVIEWER=maintainer@example.com"}
	return cmd
}

func (w workspace) command(ctx context.Context, args ...string) *exec.Cmd {
	binary := os.Getenv(binaryVariable)
	if w.ulimit == "" {
		return w.program(ctx, binary, args...)
	}
	return w.program(ctx, "sh", append([]string{"-c", "ulimit " + w.ulimit + ` && exec "$@"`, "sh", binary}, args...)...)
}

// An outcome is how a command ended. Its status is -1 if it was killed, or never began.
type outcome struct {
	status         int
	stdout, stderr string
}

func (o outcome) says(words string) bool { return strings.Contains(o.stdout+o.stderr, words) }

func (o outcome) String() string {
	return fmt.Sprintf("status %d\n%.1500s%.1500s", o.status, o.stdout, o.stderr)
}

// run may be called from any goroutine.
func (w workspace) run(args ...string) outcome {
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := w.command(ctx, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() < 0 {
		fmt.Fprintln(&stderr, err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func (w workspace) succeed(args ...string) string {
	w.Helper()
	o := w.run(args...)
	if o.status != 0 {
		w.Fatalf("%q: %v", args, o)
	}
	return o.stdout
}

// ask runs a command that must succeed, and decodes its JSON.
func ask[T any](w workspace, args ...string) (answer T) {
	w.Helper()
	w.must(json.Unmarshal([]byte(w.succeed(append(args, "--json")...)), &answer))
	return answer
}

// A record is what list and show say of one.
type record struct {
	ID, Path, Title, Claim, Origin, Queue string
	Active                                bool
	Paths, Excludes                       []string
	Sources                               []struct{ Cite, Kind string }
	Flags                                 []struct{ Code, Detail string }
}

func (w workspace) records() []record {
	w.Helper()
	return ask[struct{ Records []record }](w, "list").Records
}
