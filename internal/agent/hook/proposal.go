package hook

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"suspec-review/internal/disk/deliverylog"
	"suspec-review/store"
)

// Conversation returns the id of the conversation from which this process was started, or
// "". Only some clients say; for the others, the hook sees the proposal's result.
func Conversation() string {
	for _, client := range Clients() {
		if id := os.Getenv(client.sessionVariable); id != "" {
			return id
		}
	}
	return ""
}

// proposalAge is the most that a proposal's file can be older than the end of the call that wrote it.
const proposalAge = 10 * time.Minute

var (
	// proposeTool matches the MCP tool's name, as any client spells it.
	proposeTool = regexp.MustCompile(`^mcp_+suspec.review_+propose$`)
	// receiptWord matches an escape in JSON, or else what could be an id.
	receiptWord = regexp.MustCompile(`\\.|[\pL\pM\pN_-]+`)
)

// receiptOf returns a call's result, as JSON, if the call proposed a note.
func (c Client) receiptOf(in *input, dir string) string {
	var call event
	if strings.Contains(in.ToolInput.Command, "propose") {
		call.dir = dir
		call.addToolInput(c.tools[in.Tool], in)
	}
	proposes := func(args []string) bool { return slices.Contains(args, "propose") }
	if !proposeTool.MatchString(in.Tool) && !slices.ContainsFunc(call.invocations, proposes) {
		return ""
	}
	return bothEnds(string(in.ToolResponse))
}

// logProposals ties to the conversation the new notes that a call's result names. It returns a line for the person if that fails.
func (x *exchange) logProposals(ctx context.Context, w *store.Workspace) string {
	if x.event.receipt == "" || x.event.SessionID == "" {
		return ""
	}
	snapshot, err := w.Load(ctx)
	if err != nil {
		return "" // then nothing was proposed
	}
	named := map[string]bool{}
	for _, word := range receiptWord.FindAllString(x.event.receipt, -1) {
		named[word] = true
	}
	for _, it := range snapshot.Items() {
		if !named[it.ID] || it.Approval != nil {
			continue
		}
		// The result also names a record that the proposal repeats or revises.
		if info, err := os.Stat(w.OnDisk(it.Path)); err != nil || time.Since(info.ModTime()) > proposalAge {
			continue
		}
		if err := deliverylog.In(x.root).AddProposal(ctx, x.event.reader(), x.client.route(), it.ID, it.Path); err != nil {
			return err.Error() + "."
		}
	}
	return ""
}
