package view

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"suspec-review/internal/disk/runs"
	"suspec-review/internal/text/phrase"
	"suspec-review/model"
)

// RunFact is one thing that is known of a run. Its text is not yet safe to print.
type RunFact struct{ Label, Text string }

// RunFacts says when a run ran, and what it stored and received. Its proposals are found among the items.
func RunFacts(run runs.Run, artifacts []runs.Artifact, deliveries []runs.Delivery, items []*model.Item) (facts []RunFact) {
	add := func(label, text string) {
		if text != "" {
			facts = append(facts, RunFact{label, text})
		}
	}
	add("started", run.Started.Local().Format(time.DateTime))
	if run.Sealed() {
		add("finished", run.Finished.Local().Format(time.DateTime))
	}
	add("resumes", run.Resume)
	add("provider", run.ProviderID)
	for _, artifact := range artifacts {
		add("artifact", ArtifactName(artifact))
	}
	for _, delivery := range deliveries {
		var ids []string
		for _, record := range delivery.Records {
			ids = append(ids, record.ID)
		}
		add("received", fmt.Sprintf("%s by %s at %s", cmp.Or(strings.Join(ids, ", "), "nothing"), delivery.Route, delivery.At.Local().Format(time.TimeOnly)))
	}
	for _, it := range items {
		if it.Run == run.ID {
			add("proposed", fmt.Sprintf("%s (%s)", it.ID, it.State))
		}
	}
	return facts
}

// ArtifactName words an artifact with its size. It is not yet safe to print.
func ArtifactName(artifact runs.Artifact) string {
	return artifact.Name + " (" + phrase.Count(int(artifact.Bytes), "byte") + ")"
}
