//go:build unix

package store_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"suspec-review/model"
)

func TestAPipeIsNeverWaitedOn(t *testing.T) {
	c := committed(t).decide(model.Promote).remove(refundGo)
	c.ok(syscall.Mkfifo(c.path(refundGo), 0o600))
	c.ok(syscall.Mkfifo(c.path("findings/pipe.md"), 0o600))
	says(t, c.is("conflicts+ source-missing", "not a regular file").inspect().Sources[0].Remark, "not a regular file")
	says(t, c.try(orderOf(model.Quarantine, "findings/pipe.md")), "not a regular file")
}

func TestFileModes(t *testing.T) {
	c := withoutGit(t).write("findings/a.md", "# A\n")
	c.ok(os.Chmod(c.path(refunds), 0o440))
	for _, dryRun := range []bool{true, false} {
		order := orderOf(model.Quarantine, "findings/a.md", refunds)
		order.DryRun = dryRun
		says(t, c.try(order), "refunds.md is read-only")
	}
	c.ok(os.Chmod(c.path(refunds), 0o750))
	info, err := os.Stat(c.decide(model.Promote).path(refunds))
	if c.ok(err); info.Mode() != 0o750 || c.read("findings/a.md") != "# A\n" {
		t.Errorf("the mode is %v, and the other record %q", info.Mode(), c.read("findings/a.md"))
	}
}

// gitProcesses counts how often git is started while do runs.
func gitProcesses(t *testing.T, do func()) int {
	t.Helper()
	bin, path := emptyFolder(t), os.Getenv("PATH")
	git, err := exec.LookPath("git")
	bin.ok(err)
	bin.write("count", "").write("git", fmt.Sprintf("#!/bin/sh\necho >>%q\nexec %q \"$@\"\n", bin.path("count"), git))
	bin.ok(os.Chmod(bin.path("git"), 0o755))
	t.Setenv("PATH", bin.dir)
	do()
	t.Setenv("PATH", path)
	return strings.Count(bin.read("count"), "\n")
}

func TestCheckStartsABoundedNumberOfGitProcesses(t *testing.T) {
	const records = 240 // past the number of paths that are named to git
	c := emptyFolder(t).init()
	var paths []string
	for i := range records {
		paths = append(paths, fmt.Sprintf("findings/%d.md", i))
		c.write(fmt.Sprintf("pay/%d.go", i), refundCode).write(paths[i], finding(fmt.Sprint("Lesson", i), fmt.Sprintf("`pay/%d.go:4-11`", i)))
	}
	c.commit("Start")
	if n := gitProcesses(t, func() { c.ok(c.try(orderOf(model.Promote, paths...))) }); n == 0 || n > 8 {
		t.Errorf("promoting started git %d times", n)
	}
	for i := range records {
		c.edit(fmt.Sprintf("pay/%d.go", i), "range 3", "range 5")
	}
	c.commit("Retry more")
	n := gitProcesses(t, func() {
		if queue := c.check().Queue(model.QueueConflicts); len(queue) != records || !strings.HasSuffix(queue[records-1].Group.Title, "Retry more") {
			t.Errorf("%d conflicts were found", len(queue))
		}
	})
	if n == 0 || n > 7 {
		t.Errorf("checking started git %d times", n)
	}
}
