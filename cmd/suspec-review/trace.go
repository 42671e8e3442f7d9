package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"suspec-review/internal/disk/runs"
	"suspec-review/internal/terminal/view"
	"suspec-review/internal/text/termtext"
	"suspec-review/model"
	"suspec-review/store"
)

func (a *app) traceCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "trace ID",
		GroupID: groupRead,
		Short:   "Show who was given a record, and what followed",
		Long: "An agent that was given a bad record may have acted on it or passed it on. This\n" +
			"lists the runs and conversations on this machine that received any version of\n" +
			"it, and the commits since then to the files that it was given for. It also lists\n" +
			"what each proposed, and prints the command that quarantines those as one batch.",
		Example:           "  suspec-review trace FINDING-refund-retry-limit",
		Args:              takes(1, 1, "the id or path of a record"),
		ValidArgsFunction: a.completeRecords(everyRecord),
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := a.check(cmd.Context()); err != nil {
				return err
			}
			it, err := a.find(args[0])
			if err != nil {
				return err
			}
			trace, err := a.workspace.Trace(cmd.Context(), it.Path)
			if err != nil {
				return err
			}
			if a.notice(trace.Notice); a.json {
				return a.printJSON(newTraceJSON(it, trace))
			}
			return a.printLines(a.traceLines(it, trace)...)
		},
	}
}

type (
	traceJSON struct {
		Record        recordJSON               `json:"record"`
		Runs          []tracedRunJSON          `json:"runs"`
		Conversations []tracedConversationJSON `json:"conversations"`
		Commits       []store.TracedCommit     `json:"commits"`
		MoreCommits   bool                     `json:"more_commits"`
		Covers        string                   `json:"covers"`
		LogBegins     time.Time                `json:"log_begins,omitzero"`
		Complete      bool                     `json:"complete"` // every log, and git's history, could be read
	}
	tracedConversationJSON struct {
		ID         string                 `json:"id"`
		Deliveries []store.TracedDelivery `json:"deliveries"`
		Withdrawn  bool                   `json:"withdrawn"`
		Proposed   []recordJSON           `json:"proposed"`
	}
	tracedRunJSON struct {
		runs.Run
		Proposed []recordJSON `json:"proposed"`
	}
)

func newTraceJSON(it *model.Item, trace store.Trace) traceJSON {
	return traceJSON{
		Record: newRecordJSON(it), Commits: neverNull(trace.Commits), MoreCommits: trace.MoreCommits,
		Covers: "this machine only", LogBegins: trace.LogBegins, Complete: trace.Notice == "",
		Runs: mapJSON(trace.Runs, func(run store.TracedRun) tracedRunJSON { return tracedRunJSON{run.Run, newRecordsJSON(run.Proposed)} }),
		Conversations: mapJSON(trace.Conversations, func(c store.TracedConversation) tracedConversationJSON {
			return tracedConversationJSON{c.ID, c.Deliveries, c.Withdrawn(), newRecordsJSON(c.Proposed)}
		}),
	}
}

func (a *app) traceLines(it *model.Item, trace store.Trace) []string {
	t := a.theme()
	lines := []string{t.Title.Render(termtext.Line(it.ID)) + " reached " + view.Reach(trace)}
	for _, run := range trace.Runs {
		lines = append(lines, "", runLine(t, run.Run))
		for _, proposed := range run.Proposed {
			lines = append(lines, fmt.Sprintf("  %s %s (%s)", t.Muted.Render("proposed"), termtext.Line(proposed.ID), proposed.State))
		}
		if len(run.Proposed) == 0 {
			lines = append(lines, t.Muted.Render("  proposed nothing else"))
		}
	}
	lines = append(append(lines, ""), a.painter().Conversations(it, trace)...)
	var names []string
	for _, suspect := range trace.Suspects() {
		name := suspect.ID
		if !isPlainWord(name) || suspect.Flags.Has(model.DuplicateID) {
			name = shellWord(a.workspace.OnDisk(suspect.Path))
		}
		names = append(names, name)
	}
	if names == nil {
		return lines
	}
	who := "run"
	if slices.ContainsFunc(trace.Conversations, func(c store.TracedConversation) bool { return len(c.Proposed) > 0 }) {
		who = "proposer"
	}
	command := "suspec-review quarantine " + strings.Join(names, " ") + " --reason suspicious -m " + shellWord("Its "+who+" had received "+it.ID+".")
	return append(lines, "", "To quarantine these as one batch:", "  "+termtext.Line(command))
}
