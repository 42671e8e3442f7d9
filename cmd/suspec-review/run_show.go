package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"suspec-review/internal/disk/runs"
	"suspec-review/internal/terminal/render"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
)

func (a *app) runListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the runs on this machine, newest first",
		Example: "  suspec-review run list --json",
		Args:    takes(0, 0, ""),
		RunE: a.onRuns("docs/runs.md describes the folder of runs", func(_ *cobra.Command, folder runs.Folder, _ []string) error {
			all, err := folder.List()
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(map[string][]runs.Run{"runs": neverNull(all)})
			}
			if len(all) == 0 {
				a.notice("there are no runs; `suspec-review run start` makes one")
			}
			t, lines := a.theme(), make([]string, len(all))
			for i, run := range all {
				lines[i] = runLine(t, run)
			}
			return a.printLines(lines...)
		}),
	}
}

func (a *app) runShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show ID [ARTIFACT]",
		Short: "Show what a run stored, received and proposed",
		Long:  "With the name of an artifact, print that with the line numbers that --lines takes.",
		Example: `  suspec-review run show "$RUN"
  suspec-review run show "$RUN" test.log`,
		Args:              takes(1, 2, "the id of a run"),
		ValidArgsFunction: a.completeRunFirst,
		RunE: a.onRuns("`suspec-review run list` shows every run, and `run show ID` its artifacts", func(cmd *cobra.Command, folder runs.Folder, args []string) error {
			if len(args) == 2 {
				return a.showArtifact(folder, args[0], args[1])
			}
			return a.showRun(cmd.Context(), folder, args[0])
		}),
	}
}

// shownRun is all that is known of a run.
type shownRun struct {
	runs.Run
	Artifacts  []runs.Artifact `json:"artifacts"`
	Deliveries []runs.Delivery `json:"deliveries"`
	Proposed   []recordJSON    `json:"proposed"`
}

func (a *app) showRun(ctx context.Context, folder runs.Folder, id string) (err error) {
	var shown shownRun
	if shown.Run, err = folder.Get(id); err != nil {
		return err
	}
	if shown.Artifacts, err = folder.Artifacts(id); err != nil {
		return err
	}
	deliveries, err := folder.Deliveries(id)
	shown.Deliveries = neverNull(deliveries)
	if err != nil {
		a.notice("some deliveries cannot be shown: " + err.Error())
	}
	snapshot, err := a.check(ctx)
	if err != nil {
		return err
	}
	shown.Proposed = newRecordsJSON(slices.DeleteFunc(slices.Clone(snapshot.Items()), func(it *model.Item) bool { return it.Run != id }))
	if a.json {
		return a.printJSON(shown)
	}
	t := a.theme()
	lines := []string{runLine(t, shown.Run)}
	for _, fact := range view.RunFacts(shown.Run, shown.Artifacts, deliveries, snapshot.Items()) {
		lines = append(lines, "  "+t.Muted.Render(fmt.Sprintf("%-10s", fact.Label))+termtext.Line(fact.Text))
	}
	return a.printLines(lines...)
}

func (a *app) showArtifact(folder runs.Folder, id, name string) error {
	content, err := folder.ReadArtifact(id, name)
	if err != nil {
		return err
	}
	if bytes.IndexByte(content, 0) >= 0 {
		return refused(fmt.Errorf("the artifact %s is binary, so it is not shown", name), "open it from the run's folder, under artifacts/")
	}
	text := termtext.Block(string(content))
	if a.json {
		return a.printJSON(map[string]string{"name": name, "text": text})
	}
	t := a.theme()
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, t.Muted.Render(fmt.Sprintf("%5d", len(lines)+1))+"  "+strings.TrimSuffix(line, "\n"))
	}
	return a.printLines(lines...)
}

func runLine(t render.Theme, run runs.Run) string {
	state := t.Good.Render("running ")
	if run.Broken != "" {
		state = t.Warn.Render("broken  ")
	} else if run.Sealed() {
		state = t.Muted.Render("finished")
	}
	return t.Title.Render(termtext.Line(run.ID)) + "  " + state + "  " + termtext.Line(run.About())
}
