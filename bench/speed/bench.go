//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"suspec-review/bench/speed/sample"
	"suspec-review/internal/terminal/filter"
	"suspec-review/model"
)

// figure is something that is measured: in milliseconds, but for memory in megabytes.
type figure int

const (
	ripgrep figure = iota
	fzf
	version
	hook
	firstFrame
	gate
	gateLost
	packet
	listWarm
	checkWarm
	listCold
	checkCold
	filterAll
	filterFrame
	moveFrame
	moveCPU
	decideFrame
	decideCPU
	screening
	parsing
	commandMemory
	consoleMemory

	// These are measured only on a real checkout.
	gitGrep
	hookLost
	hookEdit
	listJSON
	showWarm
	checkEdited
	listEdited
	showEdited
	checkCommitted
	listCommitted
	showCommitted
	firstFrameCold
	evidenceFrame
	uncounted
)

const (
	question = "refund retry timeout"
	typed    = "stale refund"
)

// bench measures one workspace.
type bench struct {
	*sample.Workspace
	ctx          context.Context
	binary, home string

	samples map[figure][]float64
	cpu     map[figure][]float64 // of the commands, with the gits that they start
	peak    float64              // of the commands in this round
}

// column is the medians for one workspace and one binary.
type column struct {
	records      int
	medians, cpu map[figure]float64
}

// repeat runs a round that only warms the caches, and then those that count. It returns a column for each bench.
func repeat(runs int, round func() error, benches ...*bench) ([]column, error) {
	for i := range 1 + runs {
		for _, b := range benches {
			if i <= 1 {
				b.samples, b.cpu = map[figure][]float64{}, map[figure][]float64{}
			}
		}
		if err := round(); err != nil {
			return nil, err
		}
	}
	columns := make([]column, len(benches))
	for i, b := range benches {
		columns[i] = column{len(b.Records), medians(b.samples), medians(b.cpu)}
	}
	return columns, nil
}

func medians(samples map[figure][]float64) map[figure]float64 {
	middle := map[figure]float64{}
	for f, values := range samples {
		slices.Sort(values)
		middle[f] = (values[(len(values)-1)/2] + values[len(values)/2]) / 2
	}
	return middle
}

func (b *bench) note(f figure, d time.Duration) {
	b.samples[f] = append(b.samples[f], float64(d)/float64(time.Millisecond))
}

// round measures everything once, so that a busy spell of the machine falls on all alike.
func (b *bench) round() error {
	b.peak = 0
	for _, c := range []struct {
		figure figure
		args   []string
		status int
		says   string
	}{
		{checkCold, []string{"check"}, 1, "source-missing"},
		{listCold, []string{"list", "--json"}, 0, "source-missing"}, // last, since it fills more of the cache
		{listWarm, []string{"list", "--json"}, 0, "source-missing"},
		{checkWarm, []string{"check"}, 1, "source-missing"},
		{gate, []string{"gate", b.Source}, 0, "FINDING-"},
		{gateLost, []string{"gate", b.Shortened}, 0, "is gone"},
		{packet, []string{"packet", question}, 0, "FINDING-"},
	} {
		if c.figure == listCold || c.figure == checkCold {
			if err := b.dropCache(); err != nil {
				return err
			}
		}
		if err := b.time(ripgrep, b.command("rg", "-c", "^status:", "findings"), 0, ".md:1"); err != nil {
			return err
		}
		if err := b.time(c.figure, b.command(b.binary, c.args...), c.status, c.says); err != nil {
			return err
		}
	}
	b.samples[commandMemory] = append(b.samples[commandMemory], b.peak)
	if err := b.console(); err != nil {
		return err
	}
	if err := b.filter(); err != nil {
		return err
	}
	return b.screen()
}

func (b *bench) hookRound() error {
	if err := b.time(version, b.command(b.binary, "--version"), 0, "suspec-review"); err != nil {
		return err
	}
	return b.hook(hook, toolInput{Path: b.Source})
}

// hook starts a new conversation each time, so the hook always has records to deliver.
func (b *bench) hook(f figure, input toolInput) error {
	edit, err := json.Marshal(input)
	if err != nil {
		return err
	}
	cmd := b.command(b.binary, "gate", "--hook", "claude")
	cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"session_id": "%d", "cwd": %q, "tool_name": "Edit", "tool_input": %s}`, time.Now().UnixNano(), b.Dir, edit))
	return b.time(f, cmd, 0, "hookSpecificOutput")
}

// toolInput is an edit as Claude Code describes it.
type toolInput struct {
	Path string `json:"file_path"`
	Old  string `json:"old_string"`
	New  string `json:"new_string"`
}

func (b *bench) dropCache() error { return os.RemoveAll(filepath.Join(b.home, ".cache")) }

func (b *bench) command(name string, args ...string) *exec.Cmd {
	// Linux counts a parent's peak memory towards its child's, so bring ours down first.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // failing that, the figure errs upwards

	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Dir = b.Dir
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + b.home, "TERM=xterm-256color",
		"GIT_CONFIG_NOSYSTEM=1", "SUSPEC_REVIEWER=maintainer@example.com",
	}
	return cmd
}

// time runs a command with its output going to a file, and makes sure that it did its work.
func (b *bench) time(f figure, cmd *exec.Cmd, status int, says string) error {
	out, err := os.CreateTemp(b.home, "output")
	if err != nil {
		return err
	}
	defer func() { _, _ = out.Close(), os.Remove(out.Name()) }()
	cmd.Stdout, cmd.Stderr = out, out
	began := time.Now()
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	b.note(f, time.Since(began))
	b.cpu[f] = append(b.cpu[f], (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds())
	b.peak = max(b.peak, megabytes(cmd.ProcessState))
	said, err := os.ReadFile(out.Name())
	if err == nil && (cmd.ProcessState.ExitCode() != status || !bytes.Contains(said, []byte(says))) {
		err = fmt.Errorf("%v: want status %d and %q, got %v and %.300q", cmd.Args, status, says, cmd.ProcessState, said)
	}
	return err
}

func megabytes(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6
}

// filter gives the console's filter and fzf every record, for each keystroke of a query.
func (b *bench) filter() error {
	var titles bytes.Buffer
	for _, r := range b.Records {
		titles.WriteString(r.Title + "\n")
	}
	subject := func(i int, _ bool) filter.Subject {
		return filter.Subject{ID: b.Records[i].ID, Path: b.Records[i].Path, Title: b.Records[i].Title}
	}
	for n := range len(typed) {
		cmd := b.command("fzf", "--filter", typed[:n+1])
		cmd.Stdin = bytes.NewReader(titles.Bytes())
		if err := b.time(fzf, cmd, 0, "\n"); err != nil {
			return err
		}
		began := time.Now()
		if len(filter.Parse(typed[:n+1]).Run(b.ctx, len(b.Records), subject)) == 0 {
			return fmt.Errorf("no record matches %q", typed[:n+1])
		}
		b.note(filterAll, time.Since(began))
	}
	return nil
}

// screen times the screening of some records, and all of their reading, which includes it.
func (b *bench) screen() error {
	var screened, parsed time.Duration
	for _, r := range b.Records[:min(len(b.Records), 1000)] {
		began := time.Now()
		data, err := os.ReadFile(filepath.Join(b.Dir, r.Path))
		if err != nil {
			return err
		}
		doc := model.Read(r.Path, filepath.Base(r.Path), string(data))
		parsed += time.Since(began)
		text := doc.Content() // what decisions wrote is not screened
		began = time.Now()
		model.Screen(text)
		screened += time.Since(began)
	}
	b.note(screening, screened)
	b.note(parsing, parsed)
	return nil
}
