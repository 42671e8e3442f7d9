//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"suspec-review/bench/speed/sample"
)

const (
	checkoutRecords     = 1000
	checkoutMemoryLimit = 300 // megabytes
)

// onCheckout measures on a real tree with a long history.
func (o options) onCheckout(ctx context.Context, scratch string) error {
	checkout, err := filepath.Abs(o.checkout)
	if err != nil {
		return err
	}
	tree, err := kept(o.keep, fmt.Sprintf("%s-seed-%d", filepath.Base(checkout), o.seed), func(dir string) (*sample.Tree, error) {
		return sample.OnHistory(ctx, checkout, dir, checkoutRecords, o.seed)
	})
	if err != nil {
		return err
	}
	c := &checkoutBench{name: tree.Name}
	for _, binary := range []string{o.binary, o.beside} {
		if binary == "" {
			continue
		}
		b := &bench{ctx: ctx, Workspace: &tree.Workspace}
		if b.binary, err = filepath.Abs(binary); err != nil {
			return err
		}
		if b.home, err = os.MkdirTemp(scratch, "home"); err != nil {
			return err
		}
		c.benches = append(c.benches, b)
	}
	measured, err := repeat(o.runs, c.round, slices.Clone(c.benches)...)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%.12s: %s files, %s commits, %s notes.\n\n%s",
		tree.Head, thousands(tree.Files), thousands(tree.Commits), thousands(measured[0].records), checkoutTable(measured[0], measured[1:]))
	return err
}

// checkoutBench measures one binary, or two that each have a cache of their own.
type checkoutBench struct {
	benches []*bench
	name    string // for git grep to find
}

// each has the binaries take a step in turn, so that a busy spell of the machine falls on both alike.
func (c *checkoutBench) each(step func(*bench) error) (err error) {
	for _, b := range c.benches {
		err = errors.Join(err, step(b))
	}
	return err
}

// round measures everything once, and leaves the clone as it was.
func (c *checkoutBench) round() error {
	slices.Reverse(c.benches) // neither binary always goes first
	clone := c.benches[0]
	shown := clone.Records[1].ID // a candidate among the oldest, whose names have had a year to go
	commands := []struct {
		warm, edited, committed figure
		args                    []string
		status                  int
		says                    string
	}{
		{checkWarm, checkEdited, checkCommitted, []string{"check"}, 1, "source-missing"},
		{listWarm, listEdited, listCommitted, []string{"list"}, 0, shown},
		{listJSON, uncounted, uncounted, []string{"list", "--json"}, 0, shown},
		{showWarm, showEdited, showCommitted, []string{"show", shown}, 0, "found"},
	}
	err := c.each(func(b *bench) error {
		b.peak = 0
		return errors.Join(b.dropCache(), b.coldConsole(), b.dropCache(), c.grep(b), b.time(checkCold, b.command(b.binary, "check"), 1, "source-missing"))
	})
	for _, command := range commands {
		measure := func(f figure) error {
			return c.each(func(b *bench) error {
				return errors.Join(c.grep(b), b.time(f, b.command(b.binary, command.args...), command.status, command.says))
			})
		}
		err = errors.Join(err, measure(uncounted), measure(command.warm))
		if command.edited != uncounted {
			err = errors.Join(err, clone.edit(), measure(command.edited),
				clone.edit(), clone.git("commit", "--all", "--message", "Add a line"), measure(command.committed),
				clone.git("reset", "--hard", "HEAD~"), measure(uncounted))
		}
	}
	edit, readErr := clone.longEdit()
	for range 10 {
		err = errors.Join(err, readErr, c.each(func(b *bench) error {
			return errors.Join(b.hookRound(), b.hook(hookLost, toolInput{Path: b.Shortened}), b.hook(hookEdit, edit))
		}))
	}
	return errors.Join(err, c.each(func(b *bench) error {
		b.samples[commandMemory] = append(b.samples[commandMemory], b.peak)
		return b.warmConsole()
	}))
}

func (c *checkoutBench) grep(b *bench) error {
	return b.time(gitGrep, b.command("git", "grep", "--count", "--fixed-strings", c.name), 0, b.Source)
}

// longEdit rewrites each of 200 lines of a cited file. A shorter file's lines are taken again.
func (b *bench) longEdit() (toolInput, error) {
	text, err := os.ReadFile(filepath.Join(b.Dir, b.Source))
	edit, lines := toolInput{Path: b.Source}, strings.Split(string(text), "\n")
	for i := range 200 {
		edit.Old += lines[i%len(lines)] + "\n"
		edit.New += fmt.Sprintf("%s // step%d\n", lines[i%len(lines)], i)
	}
	return edit, err
}

// edit adds a line that no version of a cited file has had.
func (b *bench) edit() error {
	file, err := os.OpenFile(filepath.Join(b.Dir, b.Source), os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "// editedAt%d\n", time.Now().UnixNano())
	return errors.Join(err, file.Close())
}

func (b *bench) git(args ...string) error {
	identity := []string{"-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.com", "-c", "maintenance.auto=false"}
	return b.command("git", append(identity, args...)...).Run()
}

// coldConsole starts the console with no cache, and leaves before anything is indexed.
func (b *bench) coldConsole() error {
	t, err := openTerminal(b.command(b.binary))
	if err != nil {
		return err
	}
	b.note(firstFrameCold, t.await(listedPattern).Sub(t.began))
	return t.close()
}

// warmConsole moves down the candidates, and waits each time for the record's evidence.
func (b *bench) warmConsole() error {
	t, err := openTerminal(b.command(b.binary))
	if err != nil {
		return err
	}
	b.note(firstFrame, t.await(listedPattern).Sub(t.began))
	t.await(checkedPattern)
	checkedNote, shown := regexp.MustCompile(`(?s)names: \d.*findings/(note-\d+)`), ""
	showsNext := func(screen string) bool {
		found := checkedNote.FindStringSubmatch(screen)
		if found == nil || found[1] == shown {
			return false
		}
		shown = found[1]
		return true
	}
	t.awaitScreen("the first record", showsNext)
	for range moves {
		t.rest()
		pause()
		began := time.Now()
		t.press("j", "")
		b.note(evidenceFrame, t.awaitScreen("the next record", showsNext).Sub(began))
	}
	err = t.close()
	b.samples[consoleMemory] = append(b.samples[consoleMemory], megabytes(t.cmd.ProcessState))
	return err
}

// checkoutTable has two more columns for a binary that was run beside the measured one.
func checkoutTable(c column, beside []column) string {
	var b strings.Builder
	b.WriteString("| | At most | Measured |" + strings.Repeat(" To the other binary | In processor time |", len(beside)) + "\n")
	b.WriteString(strings.Repeat("| --- ", 3+2*len(beside)) + "|\n")
	line := func(name string, f figure, target, text string) {
		fmt.Fprintf(&b, "| %s | %s | %s |", name, target, text)
		for _, other := range beside {
			fmt.Fprintf(&b, " %.2f× |", c.medians[f]/other.medians[f])
			if other.cpu[f] > 0 {
				fmt.Fprintf(&b, " %.2f×", c.cpu[f]/other.cpu[f])
			}
			b.WriteString(" |")
		}
		b.WriteString("\n")
	}
	against := func(name string, f, base figure, limit float64) {
		line(name, f, fmt.Sprintf("%g×", limit), marked(ratio(c.medians[f], c.medians[base], limit)))
	}
	plain := func(name string, f figure) { line(name, f, "", milliseconds(c.medians[f])) }
	memory := func(name string, f figure) {
		line(name, f, fmt.Sprint(checkoutMemoryLimit, " MB"), marked(fmt.Sprintf("%.0f MB", c.medians[f]), c.medians[f] > checkoutMemoryLimit))
	}
	plain("**`--version`**", version)
	against("the hook", hook, version, 2)
	against("the hook, when the cited file is gone", hookLost, version, 2)
	against("the hook, with an edit of 200 lines", hookEdit, version, 2)
	plain("**`git grep`**", gitGrep)
	against("`check`", checkWarm, gitGrep, 0.5)
	against("`list`", listWarm, gitGrep, 0.5)
	plain("`list --json`", listJSON)
	against("`show`", showWarm, gitGrep, 0.5)
	against("`check`, after an edit", checkEdited, gitGrep, 1)
	against("`list`, after an edit", listEdited, gitGrep, 1)
	against("`show`, after an edit", showEdited, gitGrep, 1)
	against("`check`, after a commit", checkCommitted, gitGrep, 1)
	against("`list`, after a commit", listCommitted, gitGrep, 1)
	against("`show`, after a commit", showCommitted, gitGrep, 1)
	against("`check`, no cache", checkCold, gitGrep, 6)
	against("a cursor move, until its evidence shows", evidenceFrame, gitGrep, 0.2)
	plain("the console's first frame", firstFrame)
	plain("the console's first frame, no cache", firstFrameCold)
	memory("peak memory, commands", commandMemory)
	memory("peak memory, console", consoleMemory)
	return b.String()
}
