//go:build unix

package faults

import (
	"flag"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"suspec-review/model"

	"github.com/fsnotify/fsnotify"
)

var kills = flag.Int("kills", 12, "how many decisions to kill")

const batchSize = 5

// Where a kill fell, as told by what it left on disk.
const (
	beforeWrite = "before the first write"
	insideFile  = "inside a write, leaving a temporary file"
	insideBatch = "inside a batch, leaving only its journal"
	afterWrite  = "after the last write"
)

func TestAKillLeavesEveryFileOldOrNew(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	drills := []drill{
		preview(w, 1, "promote"),
		preview(w, 1, "quarantine", "--reason", "unsupported"),
		preview(w, batchSize, "promote"),
		preview(w, batchSize, "reject"),
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	fell := map[string]int{}
	for killed := 0; killed < *kills; {
		d := drills[random.IntN(len(drills))]
		d.reset()
		// A write is a small part of a run, so most kills wait for one to begin.
		aim := moment{changes: 1 + random.IntN(d.changes()), delay: time.Duration(random.IntN(300)) * time.Microsecond}
		if random.IntN(4) == 0 {
			aim = moment{delay: time.Duration(random.Float64() * float64(d.takes))}
		}
		if d.killAt(aim) {
			killed++
			fell[d.recoverFromKill()]++
		}
	}
	for _, where := range []string{beforeWrite, insideFile, insideBatch, afterWrite} {
		t.Logf("%5d %s", fell[where], where)
	}
	if inside := fell[insideFile] + fell[insideBatch]; *kills >= 100 && inside < *kills/10 {
		t.Errorf("only %d kills fell inside a write, which proves little", inside)
	}
}

// A drill is one decision, with what it writes when left alone.
type drill struct {
	workspace
	args, paths []string
	want        []string
	takes       time.Duration
}

func preview(w workspace, records int, verb ...string) drill {
	d := drill{workspace: w}
	for n := range records {
		d.paths = append(d.paths, recordPath(n))
	}
	d.args = slices.Concat(verb, d.paths, []string{"-m", "Read the loop."})
	d.reset()
	start := time.Now()
	w.succeed(d.args...)
	d.takes = time.Since(start)
	for _, path := range d.paths {
		d.want = append(d.want, timeless(w.read(path)))
	}
	return d
}

// changes is about how many notifications the decision causes. An approval writes two files for each record.
func (d drill) changes() int {
	if d.args[0] == "promote" {
		return 6 * len(d.paths)
	}
	return 3 * len(d.paths)
}

func (d drill) reset() {
	for n := range batchSize {
		d.write(recordPath(n), finding(n))
	}
	d.must(os.RemoveAll(d.path(".suspec-review")))
	d.must(os.MkdirAll(d.path(model.PinFolder), 0o777)) // so that it can be watched
}

// timeless blanks what differs between two runs of one decision.
func timeless(text string) string {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d(T[\d:]{8}Z)?|\b(id|by|batch)=[0-9a-f]{8}`).ReplaceAllString(text, "…")
}

// A moment is a delay after some number of changes among the records and their pin files.
type moment struct {
	changes int
	delay   time.Duration
}

// killAt reports whether the process was still there to be killed.
func (d drill) killAt(m moment) bool {
	watcher, err := fsnotify.NewWatcher()
	d.must(err)
	defer watcher.Close() //nolint:errcheck // it only read
	d.must(watcher.Add(d.path("findings")))
	d.must(watcher.Add(d.path(model.PinFolder)))

	cmd := d.command(d.Context(), d.args...)
	d.must(cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the status is read below
		close(ended)
	}()
	for range m.changes {
		select {
		case <-watcher.Events:
		case <-ended:
		}
	}
	time.Sleep(m.delay)
	_ = cmd.Process.Kill() // it may have ended
	<-ended
	if cmd.ProcessState.ExitCode() > 0 {
		d.Fatalf("%q: %v", d.args, cmd.ProcessState)
	}
	return !cmd.ProcessState.Exited()
}

// unwritten returns the records that are as they were. Any other must be whole and new.
func (d drill) unwritten() (paths []string) {
	for n, path := range d.paths {
		if text := d.read(path); text == finding(n) {
			paths = append(paths, path)
		} else if timeless(text) != d.want[n] {
			d.Fatalf("%s is neither old nor new:\n%s", path, text)
		}
	}
	return paths
}

type batchStep struct{ Path, Outcome string }

func (w workspace) batchSteps() []batchStep {
	w.Helper()
	return ask[struct{ Steps []batchStep }](w, "batch").Steps
}

// recoverFromKill finishes the decision as a user would, and says where the kill fell.
func (d drill) recoverFromKill() string {
	unwritten, steps, littered := d.unwritten(), d.batchSteps(), len(d.temporaries()) > 0
	if list := d.run("list", "flag:pins-missing", "--json"); list.status != 0 || list.says(`"pins-missing"`) {
		d.Fatalf("a record was written before its pins: %v", list)
	}
	var waiting []string
	for _, step := range steps {
		if step.Outcome != "written" {
			waiting = append(waiting, step.Path)
		}
	}
	fell := afterWrite
	switch {
	case len(steps) == 0 && len(unwritten) == len(d.paths):
		fell = beforeWrite
		d.succeed(d.args...)
	case !slices.Equal(waiting, unwritten):
		d.Fatalf("%q are unwritten, but batch shows %v", unwritten, steps)
	case len(steps) > 0:
		fell = insideBatch
		if list := d.run("list"); len(waiting) > 0 && !list.says("a batch was interrupted") {
			d.Fatalf("list does not mention the batch: %v", list)
		}
		d.succeed("batch", "--finish")
		steps = d.batchSteps()
	}
	if len(steps)+len(d.unwritten())+len(d.temporaries()) > 0 {
		d.Fatalf("recovery left steps %v, records %q and files %q", steps, d.unwritten(), d.temporaries())
	}
	if littered {
		return insideFile
	}
	return fell
}
