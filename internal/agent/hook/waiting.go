package hook

import (
	"context"

	"suspec-review/internal/text/phrase"
	"suspec-review/store"
)

// waitingLine tells the person, as a conversation starts, how many notes wait for review.
// It names none, since their text is unreviewed, and it checks no source, which could take seconds.
func (x *exchange) waitingLine(ctx context.Context, w *store.Workspace) string {
	if e := x.event; e.moment != onSessionStart || e.source == startCompacted || e.AgentID != "" || !w.Config().Enabled {
		return ""
	}
	snapshot, err := w.Load(ctx)
	if err != nil {
		return "" // the first answer will say what is wrong
	}
	waiting := 0
	for _, it := range snapshot.Items() {
		if it.AwaitsReview() {
			waiting++
		}
	}
	if waiting == 0 {
		return ""
	}
	return phrase.Count(waiting, "note") + " waiting for review; run `" + program + "` to open the console."
}
