package main

import (
	"errors"

	"github.com/spf13/cobra"

	"suspec-review/model"
	"suspec-review/store"
)

func (a *app) gateCommand() *cobra.Command {
	request := store.DeliveryRequest{Route: "gate", Inquiry: model.Inquiry{Action: model.ActionEdit}}
	var hook hookFlags
	cmd := &cobra.Command{
		Use:     "gate PATH…",
		GroupID: groupAgents,
		Short:   "Print what to check before a risky step",
		Long: "List the active records that apply to some paths, with those most about their\n" +
			"text first. Before an edit, fragile-file records lead; before a retry,\n" +
			"failure-pattern records; a wide change is grouped by subsystem. The gate\n" +
			"advises and never blocks.",
		Example: "  suspec-review gate pay/refund.go\n" +
			"  suspec-review gate --action retry --subsystem pay\n" +
			"  suspec-review gate --action change --staged",
		RunE: func(cmd *cobra.Command, args []string) error {
			request.Paths = args
			if hook.given(cmd) {
				a.answerHook(cmd, hook, request)
				return nil
			}
			return a.runGate(cmd, request)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Subsystem, "subsystem", "", "add the records of the subsystem `NAME`")
	choiceFlag(cmd, &request.Action, "action", "the `ACTION` about to be taken", model.Actions()...)
	flags.BoolVar(&request.Staged, "staged", false, "add the paths that are staged in git")
	flags.IntVar(&request.Budget, "budget", 0, "at most `N` estimated tokens (default: packet.budget)")
	hook.register(cmd)
	registerAsker(cmd, &request)
	return cmd
}

func (a *app) runGate(cmd *cobra.Command, request store.DeliveryRequest) error {
	if len(request.Paths) == 0 && request.Subsystem == "" && !request.Staged && request.Action != model.ActionRetry {
		return withHint(errors.New("gate needs something to check"), "name paths, or give --subsystem or --staged")
	}
	if err := checkRequest(cmd, &request); err != nil {
		return err
	}
	packet, err := store.Gate(cmd.Context(), a.options(), request)
	if err != nil {
		return deliveryError(err)
	}
	return a.printPacket(packet)
}
