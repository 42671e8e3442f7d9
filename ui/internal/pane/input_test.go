package pane

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
)

func TestAnInputTakesATextWholeOrNotAtAll(t *testing.T) {
	in := NewInput("")
	nearlyFull := strings.Repeat("é", inputCapacity-1)
	for _, step := range []struct {
		what    string
		msg     tea.Msg
		want    string
		refused bool
	}{
		{"a paste that fits", tea.PasteMsg{Content: nearlyFull}, nearlyFull, false},
		{"a paste of which a part fits", tea.PasteMsg{Content: "ab"}, nearlyFull, true},
		{"the last letter that fits", tea.KeyPressMsg{Code: 'a', Text: "a"}, nearlyFull + "a", false},
		{"one letter more", tea.KeyPressMsg{Code: 'b', Text: "b"}, nearlyFull + "a", true},
		{"a deletion", tea.KeyPressMsg{Code: tea.KeyBackspace}, nearlyFull, false},
	} {
		if err := in.Update(step.msg); (err != nil) != step.refused || in.Value() != step.want {
			t.Fatalf("after %s: error %v and %d bytes, want %d", step.what, err, len(in.Value()), len(step.want))
		}
	}
}

func TestAValueFromARecordIsKeptWholeAndCanBeShortened(t *testing.T) {
	value := strings.Repeat("a", 2*inputCapacity)
	in := NewInput(value)
	if err := in.Update(tea.KeyPressMsg{Code: tea.KeyBackspace}); err != nil || in.Value() != value[1:] {
		t.Errorf("got error %v and %d bytes, want %d", err, len(in.Value()), len(value)-1)
	}
}

func TestWrappingHidesNothingAndFollowsTheCursor(t *testing.T) {
	for _, test := range []struct {
		text   string
		width  int
		lines  []string
		cursor tea.Position
	}{
		{"", 10, []string{""}, tea.Position{}},
		{"wrapped between words", 12, []string{"wrapped ", "between ", "words"}, tea.Position{X: 5, Y: 2}},
		{"unbroken", 4, []string{"unb", "rok", "en"}, tea.Position{X: 2, Y: 2}},
		{"缓存键", 2, []string{"缓", "存", "键"}, tea.Position{X: 2, Y: 2}},
		{"a\u200bb", 20, []string{"a<U+200B>b"}, tea.Position{X: 10}},
	} {
		in := NewInput(test.text)
		if lines, cursor := in.Paint(lipgloss.NewStyle(), test.width); !slices.Equal(lines, test.lines) || cursor != test.cursor {
			t.Errorf("%q is painted as %q with the cursor at %v, want %q and %v", test.text, lines, cursor, test.lines, test.cursor)
		}
	}
}
