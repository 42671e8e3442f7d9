package drift

import "context"

// Outdated returns the records that Drift would judge again.
func (j Judge) Outdated(ctx context.Context, all []Watched) (records []string) {
	_, outdated := j.recall(ctx, all)
	for _, i := range outdated {
		records = append(records, all[i].Record)
	}
	return records
}
