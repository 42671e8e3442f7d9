// Command suspec-review is a console in which people decide what their coding
// agents may remember, with the commands around it.
//
// Each command has one file here (the decisions share verbs.go), which turns flags
// into a call on the store and the answer into text or JSON.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

func main() { os.Exit(run()) }

func run() int {
	// Most of the heap is records, which live as long as the process, so collecting often would free little.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(450 << 20)
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	cobra.EnableCommandSorting = false // the help lists commands in the order of their use
	a := &app{in: os.Stdin, out: os.Stdout, errOut: os.Stderr}
	defer a.close()
	return a.report(a.spareHook(a.root().ExecuteContext(ctx), os.Args))
}
