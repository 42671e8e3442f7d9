package main

import (
	"github.com/spf13/cobra"

	"suspec-review/internal/agent/hook"
	"suspec-review/internal/agent/mcpserver"
	"suspec-review/store"
)

func (a *app) mcpCommand() *cobra.Command {
	var asker store.DeliveryRequest
	cmd := &cobra.Command{
		Use:     "mcp",
		GroupID: groupAgents,
		Short:   "Serve memory to an agent over MCP",
		Long: "Serve the tools packet, gate, get_record and propose over standard input and\n" +
			"output. The flags say who the agent is; no call can, and no tool decides anything.",
		Example: "  claude mcp add --scope project suspec-review -- suspec-review mcp\n" +
			"  suspec-review mcp --mode ephemeral --class reviewer",
		Args: takes(0, 0, ""),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkRequest(cmd, &asker); err != nil {
				return err
			}
			if asker.Run != "" { // a client would show only that every call fails
				w, err := a.open()
				if err != nil {
					return err
				}
				if _, err := w.Runs().Active(asker.Run); err != nil {
					return deliveryError(err)
				}
			}
			server := mcpserver.Server{
				Workspace: a.options(), Run: asker.Run, Audience: asker.Audience,
				Conversation: hook.Conversation(), Version: cmd.Root().Version,
			}
			return withHint(server.Serve(cmd.Context(), a.in, a.out), "this command is for an MCP client to start; docs/agents.md has the set-up lines")
		},
	}
	registerAsker(cmd, &asker)
	return cmd
}
