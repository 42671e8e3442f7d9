package citation

import (
	"testing"

	"suspec-review/internal/record/note"
)

func TestAnArtifactOpensAtTheSectionThatIsMeant(t *testing.T) {
	n, err := note.Parse("---\nid: SPEC-pay\n---\nSee AC-2. <!-- AC-3 -->\n\n## AC-1\n\nRefund once.\n\n```sh\n# AC-2\n```\n\nAC-2\n----\n\nCharge once.\n\n")
	if err != nil {
		t.Fatal(err)
	}
	for term, want := range map[string][2]int{"AC-1": {6, 12}, "Refund": {6, 12}, "AC-2": {14, 17}, "See": {4, 4}, "AC-3": {}, "SPEC-pay": {}} {
		if got := sectionAbout("spec.md", n, "", term); [2]int{got.Start, got.End} != want {
			t.Errorf("%s: lines %d to %d, want %v", term, got.Start, got.End, want)
		}
	}
}
