package form_test

import (
	"strings"
	"testing"

	"suspec-review/model"
)

const tooLong = "The rationale is longer than 4000 bytes."

func TestARationaleIsWrittenWholeOrRefused(t *testing.T) {
	longest := strings.Repeat("word ", 799) + "done."
	r := newReviewer(t, "").opens(model.Promote, "retries").pastes(longest+"!").sees(tooLong, "done.!")
	r.types("enter").sees(tooLong).findsIn("retries", undecided)
	r.types("backspace").sees("not: "+tooLong).types("enter").findsIn("retries", longest+"\n")
}

func TestTypingPastTheLimitIsRefusedAtEnter(t *testing.T) {
	r := newReviewer(t, "").opens(model.Reject, "retries").pastes(strings.Repeat("é", 2000)).sees("not: " + tooLong)
	r.types("s", "enter").sees(tooLong).findsIn("retries", undecided)
}

func TestTheReasonStaysInSightWhereverTheCursorIs(t *testing.T) {
	r := newReviewer(t, "")
	r.height = 10
	r.opens(model.Promote, "retries").pastes("START"+strings.Repeat(" word", 1000)).sees(tooLong, "not: START")
	r.types("ctrl+a").sees(tooLong, "START", "lines 1–6 of")
	r.tabsTo("Condition").types("enter").sees(tooLong, "START")
}

func TestABatchIsToldOnceThatItsRationaleIsTooLong(t *testing.T) {
	r := newReviewer(t, "").opens(model.Reject, "retries", "ttl").pastes(strings.Repeat("word ", 1000)).types("enter")
	if lines, _ := r.view(); strings.Count(strings.Join(lines, "\n"), "longer than") != 1 {
		t.Errorf("the form shows:\n%s", strings.Join(lines, "\n"))
	}
}

func TestShorteningTheRationaleLeavesWhatElseIsWrong(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "mondays").pastes(strings.Repeat("word ", 1000)).types("enter").sees(tooLong)
	r.types("ctrl+u").sees("not: "+tooLong, "Origin *", "Source *")
}

func TestOtherFieldsAreNotCutEither(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "retries").types("Read it.")
	r.tabsTo("Claim").pastes(strings.Repeat(" and so on", 500)).types("enter").sees("The claim is longer than 2000 bytes.")

	origin := strings.Repeat("review ", 700) + "END"
	r.types("ctrl+u", "Stop at three.").tabsTo("Origin").types("ctrl+u").pastes(origin).types("enter").findsIn("retries", "review END")
}

func TestABlankRationaleIsAskedFor(t *testing.T) {
	r := newReviewer(t, "").opens(model.Promote, "retries").types("space").tabsTo("Claim").types("enter").sees("Say why")
	r.types("Read it.").sees("not: Say why").types("enter").findsIn("retries", ": Read it.\n")
}

func TestEarlierRationalesAreRecalledNewestFirst(t *testing.T) {
	r := newReviewer(t, "").opens(model.Reject, "ttl").types("Oldest.", "enter")
	r.opens(model.Reject, "mondays").types("Newest.", "enter")
	r.opens(model.Reject, "retries").types("Unfinished", "up").sees("Why        Newest.").types("up", "up").sees("Why        Oldest.")
	r.types("down", "down").sees("Why        Unfinished")
}
