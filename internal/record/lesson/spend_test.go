package lesson_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"suspec-review/internal/analysis/topic"
	"suspec-review/internal/record/lesson"
)

func offerOf(t *testing.T, text string) *lesson.Offer {
	t.Helper()
	return &lesson.Offer{Text: lesson.Read(parse(t, text), lesson.Choice{}, ""), Frame: 20, Limit: 1000, Main: true, Weight: 1}
}

// about returns an offer of only those paragraphs that are about a subject.
func about(t *testing.T, subject, text string) *lesson.Offer {
	t.Helper()
	o := offerOf(t, text)
	o.Subject, o.MatchesOnly = new(topic.NewRarity(nil).Profile(topic.Of(subject))), true
	return o
}

func TestEachMainLessonGetsItsRuleBeforeAnyGetsItsDetail(t *testing.T) {
	for budget := 150; budget < 1500; budget += 37 {
		var offers []*lesson.Offer
		for i := range 4 {
			offers = append(offers, offerOf(t, "## Story\n\n"+story(30)+fmt.Sprintf("## Solution\n\nFollow rule%d.\n", i)))
		}
		lesson.Spend(offers, budget)
		spent := 0
		for i, o := range offers {
			got := o.Text.Plan()
			if spent += o.Frame + got.Tokens; !o.Admitted || !strings.Contains(got.Text, fmt.Sprint("rule", i)) {
				t.Fatalf("budget %d, lesson %d:\n%s", budget, i, got.Text)
			}
		}
		if spent > budget || spent < budget*3/4 {
			t.Fatalf("%d tokens were spent of %d", spent, budget)
		}
	}
}

func TestShortNotesGoWhole(t *testing.T) {
	const text = "## Problem\n\nExports stalled.\n\n## Story\n\nIt took a day.\n\n**Fix:**\n\nFlush first."
	offers := []*lesson.Offer{offerOf(t, text), offerOf(t, text)}
	offers[1].Main = false
	lesson.Spend(offers, 500)
	for _, o := range offers {
		if got := o.Text.Plan(); got.Text != text || got.Excerpt {
			t.Errorf("got:\n%s", got.Text)
		}
	}
}

func TestAParagraphKeepsWhatChangesItsMeaning(t *testing.T) {
	for _, warning := range []string{"## What did not work", "**What did not work:**", "**Wrong:**", "Never do any of these:"} {
		o := about(t, "lockTimeout = 60", "## Story\n\n"+story(9)+warning+"\n\n- Restart the pool.\n- Raise `lockTimeout`.\n")
		lesson.Spend([]*lesson.Offer{o}, 500)
		o.Text.Drop(func(place int) bool { return place != slices.Max(o.Text.Chosen()) })
		if got := o.Text.Plan().Text; !strings.Contains(got, warning) || !strings.Contains(got, "Raise `lockTimeout`") || strings.Contains(got, "night shift") {
			t.Errorf("under %q:\n%s", warning, got)
		}
	}
}

func TestAMatchingProblemBringsItsFix(t *testing.T) {
	o := about(t, "closeAll()", "## Problem\n\n`closeAll` hung.\n\n## Story\n\n"+story(9)+"## Solution\n\nFlush first.\n")
	lesson.Spend([]*lesson.Offer{o}, 500)
	if got := o.Text.Plan().Text; !strings.Contains(got, "`closeAll` hung.") || !strings.Contains(got, "Flush first.") || strings.Contains(got, "night shift") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAWordOrTwoInCommonIsNoMatch(t *testing.T) {
	if best := about(t, "logs = rotate(night)", story(3)).BestMatch(); best != 0 {
		t.Errorf("the best paragraph scores %.2f", best)
	}
}
