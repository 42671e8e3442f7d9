package model

import "slices"

// Remarks returns what reviewers have said that the record's next reviewer should read, newest first: their notes,
// why it was once quarantined or rejected, and why each earlier approver of a record that needs several approved it.
// What was undone is left out, and so is the decision that withholds it now, which its state tells.
func (it *Item) Remarks() (remarks []*Decision) {
	for i := range slices.Backward(it.History) {
		d := &it.History[i]
		var isRemark bool
		switch d.Verb {
		case Note:
			isRemark = true
		case Quarantine, Reject:
			isRemark = d != it.Latest && (d != it.Hold || it.State != StateQuarantined)
		case Promote, Reverify:
			isCounted := slices.ContainsFunc(it.Approvers, func(name string) bool { return SamePerson(name, d.Reviewer) })
			saidLater := slices.ContainsFunc(remarks, func(later *Decision) bool { return later.Verb.IsApproval() && SamePerson(later.Reviewer, d.Reviewer) })
			isRemark = isCounted && !saidLater && slices.Contains(it.approvals, d) && it.Matches(d) &&
				(it.Queue == QueueCandidates || !SamePerson(d.Reviewer, it.Approval.Reviewer))
		}
		if isRemark && !it.Undone(i) {
			remarks = append(remarks, d)
		}
	}
	return remarks
}
