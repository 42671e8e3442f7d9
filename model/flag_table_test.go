package model

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryCodeHasOneRow(t *testing.T) {
	source, err := os.ReadFile("flag_table.go")
	if err != nil {
		t.Fatal(err)
	}
	declared := regexp.MustCompile(`Code = "(.+)"`).FindAllStringSubmatch(string(source), -1)
	if rows := len(flagRules) + len(changeRules); rows != len(declared) {
		t.Errorf("there are %d rows for %d codes", rows, len(declared))
	}
	for _, match := range declared {
		code := Code(match[1])
		switch rule := code.rule(); {
		case rule.code != code:
			t.Errorf("%s has no row", code)
		case (code.IsConflict() || code.IsWarning()) && (rule.meaning == "" || rule.remedy == ""):
			t.Errorf("check reports %s, but cannot say what it means or what to do", code)
		case code.IsConflict() != (rule.group.place != 0):
			t.Errorf("%s must have a group if, and only if, it is a conflict", code)
		}
	}
}

func TestTheManualSaysWhatEachFlagDoes(t *testing.T) {
	manual, err := os.ReadFile("../docs/reviewing.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(manual), "| Flag | Means | Conflict | Delivered |")
	rows := strings.Split(table, "\n")
	for _, code := range Codes() {
		i := slices.IndexFunc(rows, func(row string) bool {
			return strings.HasPrefix(row, "|") && strings.Contains(row, "`"+string(code)+"`")
		})
		if i < 0 {
			t.Errorf("%s is not in the table", code)
			continue
		}
		cells := strings.Split(strings.ReplaceAll(rows[i], " ", ""), "|")
		if (cells[3] == "yes") != code.IsConflict() || (cells[4] == "no") != code.withholds() {
			t.Errorf("%s is a conflict: %t, and withholds: %t; but the manual says %s", code, code.IsConflict(), code.withholds(), rows[i])
		}
	}
}
