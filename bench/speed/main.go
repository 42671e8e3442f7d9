//go:build linux

// Speed measures the real binary on generated workspaces, beside ripgrep and fzf,
// or on a real checkout, beside git grep. It prints a Markdown table. It needs Linux.
//
//	go run ./bench/speed [-sizes 1000,10000,100000] [-runs N] [-seed N] [-keep DIR]
//	go run ./bench/speed -checkout DIR [-beside FILE] [-runs N] [-seed N] [-keep DIR]
//
// bench/README.md describes the method.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"suspec-review/bench/speed/sample"
)

// hookRecords is the size at which the hook is measured, and the least that the console's keys need.
const hookRecords = 100

type options struct {
	sizes    []int
	runs     int
	seed     uint64
	keep     string
	checkout string
	binary   string
	beside   string
}

func main() {
	o := options{sizes: []int{1000, 10000, 100000}}
	flag.Func("sizes", "`numbers` of records, with commas (default 1000,10000,100000)", o.setSizes)
	flag.IntVar(&o.runs, "runs", 5, "how often each thing is measured")
	flag.Uint64Var(&o.seed, "seed", 1, "seed of the workspaces")
	flag.StringVar(&o.keep, "keep", "", "keep the workspaces in `DIR`, and reuse those that are there")
	flag.StringVar(&o.checkout, "checkout", "", "measure on a clone of the real checkout in `DIR`, with notes added")
	flag.StringVar(&o.binary, "binary", "", "measure this `FILE`, and not a fresh build")
	flag.StringVar(&o.beside, "beside", "", "on a checkout, run this other `FILE` in turn with the binary, and compare them")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "speed:", err)
		os.Exit(2)
	}
}

func (o *options) setSizes(list string) error {
	o.sizes = nil
	for word := range strings.SplitSeq(list, ",") {
		size, err := strconv.Atoi(word)
		if err != nil || size < hookRecords {
			return fmt.Errorf("%q is not a number of at least %d", word, hookRecords)
		}
		o.sizes = append(o.sizes, size)
	}
	slices.Sort(o.sizes)
	return nil
}

func run(o options) error {
	if o.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if o.beside != "" && o.checkout == "" {
		return errors.New("-beside needs -checkout")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "suspec-speed-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if o.keep == "" {
		o.keep = scratch
	}
	if o.binary == "" {
		o.binary = filepath.Join(scratch, "suspec-review")
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", o.binary, "suspec-review/cmd/suspec-review").CombinedOutput(); err != nil {
			return fmt.Errorf("go build: %w: %s", err, out)
		}
	}
	if o.binary, err = filepath.Abs(o.binary); err != nil {
		return err
	}
	// The notes are approved by this process, whose cache is of no use afterwards.
	if err := os.Setenv("SUSPEC_REVIEW_CACHE_DIR", filepath.Join(scratch, "generating")); err != nil {
		return err
	}
	if o.checkout != "" {
		return o.onCheckout(ctx, scratch)
	}
	return o.onSizes(ctx, scratch)
}

func (o options) onSizes(ctx context.Context, scratch string) error {
	for _, program := range []string{"git", "rg", "fzf"} {
		if _, err := exec.LookPath(program); err != nil {
			return err
		}
	}
	measure := func(size, runs int, round func(*bench) error) (column, error) {
		w, err := kept(o.keep, fmt.Sprintf("records-%d-seed-%d", size, o.seed), func(dir string) (*sample.Workspace, error) {
			return sample.Generate(ctx, dir, size, o.seed)
		})
		if err != nil {
			return column{}, err
		}
		fmt.Fprintf(os.Stderr, "measuring %d records\n", size)
		b := &bench{ctx: ctx, Workspace: w, binary: o.binary, home: scratch}
		columns, err := repeat(runs, func() error { return round(b) }, b)
		if err != nil {
			return column{}, err
		}
		return columns[0], nil
	}
	hook, err := measure(hookRecords, 10*o.runs, (*bench).hookRound)
	if err != nil {
		return err
	}
	columns := make([]column, len(o.sizes))
	for i, size := range o.sizes {
		if columns[i], err = measure(size, o.runs, (*bench).round); err != nil {
			return err
		}
	}
	_, err = fmt.Print(table(columns, hook))
	return err
}

// kept generates a workspace in a folder, unless an earlier run has left it there with its description.
func kept[T any](folder, name string, generate func(dir string) (*T, error)) (*T, error) {
	dir, err := filepath.Abs(filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	if data, err := os.ReadFile(dir + ".json"); err == nil {
		w := new(T)
		return w, json.Unmarshal(data, w)
	}
	fmt.Fprintln(os.Stderr, "generating", name)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	w, err := generate(dir)
	if err != nil {
		return nil, err
	}
	syscall.Sync() // or the writing would go on during the measurements
	data, err := json.Marshal(w)
	return w, errors.Join(err, os.WriteFile(dir+".json", data, 0o666))
}
