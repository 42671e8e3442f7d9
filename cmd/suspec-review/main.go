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
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
)

func main() { os.Exit(run()) }

func run() int {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		collectSeldom()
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

// collectSeldom suits the garbage collector to a heap of records, which live as long as the
// process. The first collection waits for about 64 MiB, which most commands never reach.
func collectSeldom() {
	debug.SetGCPercent(1600)
	debug.SetMemoryLimit(450 << 20)
	// Nothing refers to this object, so that collection calls back.
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, 300)
}
