package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"suspec-review/internal/disk/runs"
	"suspec-review/internal/record/audience"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/termtext"
)

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run",
		GroupID: groupAgents,
		Short:   "Start, finish and read the runs of a workflow",
		Long: "A run reads memory by its mode and writes only its own artifacts. What it is given\n" +
			"under --run is logged, so that a bad record can be traced. Runs stay on this\n" +
			"machine, and become memory only through propose, add or attach.",
		Example: `  RUN=$(suspec-review run start --mode inherit_fresh --agent builder)
  suspec-review packet --run "$RUN" refunds
  suspec-review run add "$RUN" test.log
  suspec-review run finish "$RUN"`,
		Args: takes(0, 0, ""),
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.runStartCommand(), a.runAddCommand(), a.runFinishCommand(), a.runListCommand(), a.runShowCommand())
	return cmd
}

// onRuns makes a command of a function on the workspace's runs. hint goes with a refusal.
func (a *app) onRuns(hint string, do func(*cobra.Command, runs.Folder, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		w, err := a.open()
		if err != nil {
			return err
		}
		err = do(cmd, w.Runs(), args)
		if _, ok := errors.AsType[*runs.RefusedError](err); ok {
			return refused(err, hint)
		}
		return err
	}
}

const seeRunList = "nothing was written; `suspec-review run list` shows every run"

func (a *app) runStartCommand() *cobra.Command {
	var reader audience.Reader
	cmd := &cobra.Command{
		Use:   "start --mode MODE",
		Short: "Start a run and print its id",
		Long: "  ephemeral       reads common and class memory\n" +
			"  inherit_fresh   also reads its agent's memory, and never changes it\n" +
			"  inherit_resume  reads none: it continues its agent's provider conversation,\n" +
			"                  whose id --json prints as \"resume\"",
		Example: `  suspec-review run start --mode ephemeral --class reviewer
  suspec-review run start --mode inherit_resume --agent builder --json`,
		Args: takes(0, 0, ""),
		RunE: a.onRuns("nothing was written; see `suspec-review run start --help`", func(_ *cobra.Command, folder runs.Folder, _ []string) error {
			run, err := folder.Start(reader)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(run)
			}
			if run.Resume != "" {
				a.notice("the conversation to resume is " + run.Resume)
			} else if run.Mode == audience.InheritResume {
				a.notice(run.Agent + " has no conversation to resume yet; `run finish --resume` leaves one")
			}
			return a.printLines(run.ID)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&reader.Mode), "mode", "", "`MODE` is ephemeral, inherit_fresh or inherit_resume")
	flags.StringVar(&reader.Class, "class", "", "the `NAME` of the agent's class")
	flags.StringVar(&reader.Agent, "agent", "", "the `NAME` of the agent")
	completeFlag(cmd, "mode", audience.Ephemeral, audience.InheritFresh, audience.InheritResume)
	return cmd
}

func (a *app) runAddCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "add ID FILE…",
		Short:             "Store files as a run's artifacts",
		Long:              "Each file is copied under its own name. All are stored or none, and none is replaced.",
		Example:           `  suspec-review run add "$RUN" test.log plan.md`,
		Args:              takes(2, noLimit, "the id of a run and a file"),
		ValidArgsFunction: a.completeRunFirst,
		RunE: a.onRuns(seeRunList, func(cmd *cobra.Command, folder runs.Folder, args []string) error {
			var files []string
			for _, name := range args[1:] {
				files = append(files, a.fromDir(name))
			}
			added, err := folder.Add(cmd.Context(), args[0], files...)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(map[string][]runs.Artifact{"artifacts": added})
			}
			var lines []string
			for _, artifact := range added {
				lines = append(lines, "stored "+termtext.Line(view.ArtifactName(artifact)))
			}
			return a.printLines(lines...)
		}),
	}
}

func (a *app) runFinishCommand() *cobra.Command {
	var providerID string
	cmd := &cobra.Command{
		Use:               "finish ID",
		Short:             "Seal a run",
		Long:              "A finished run receives, stores and proposes nothing more.",
		Example:           `  suspec-review run finish "$RUN" --resume "$CONVERSATION"`,
		Args:              takes(1, 1, "the id of a run"),
		ValidArgsFunction: a.completeRunFirst,
		RunE: a.onRuns(seeRunList, func(cmd *cobra.Command, folder runs.Folder, args []string) error {
			run, err := folder.Finish(cmd.Context(), args[0], providerID)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(run)
			}
			if providerID != "" && run.Mode != audience.InheritResume {
				a.notice(fmt.Sprintf("the provider's id is kept with the run only: mode %s never sets an agent's resume id", run.Mode))
			}
			return a.printLines("finished " + termtext.Line(run.ID))
		}),
	}
	cmd.Flags().StringVar(&providerID, "resume", "", "the provider's `ID` of the conversation; an inherit_resume run leaves it to its agent")
	return cmd
}

// completeRuns has the shell offer the ids of runs, newest first.
func (a *app) completeRuns(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var offers []cobra.Completion
	if w, err := a.open(); err == nil {
		all, _ := w.Runs().List() // with no list there is nothing to offer
		for _, run := range all {
			if strings.HasPrefix(run.ID, typed) && isPlainWord(run.ID) {
				offers = append(offers, cobra.CompletionWithDesc(run.ID, termtext.Line(run.About())))
			}
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func (a *app) completeRunFirst(cmd *cobra.Command, given []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(given) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return a.completeRuns(cmd, given, typed)
}
