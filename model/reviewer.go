package model

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"suspec-review/internal/record/frozen"
)

// Screener is the reviewer of a quarantine that screening made. It is no person,
// and can decide nothing else.
const Screener = "screening"

const maxReviewer = 100

// CheckReviewer reports why name cannot stand for a person in a history.
func CheckReviewer(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("no reviewer is named: set git's user.email or SUSPEC_REVIEWER")
	case len(name) > maxReviewer:
		return fmt.Errorf("the reviewer's name is longer than %d bytes", maxReviewer)
	case strings.EqualFold(name, Screener):
		return fmt.Errorf("the name %q is kept for screening", name)
	case !utf8.ValidString(name) || name != strings.TrimSpace(name) || strings.Contains(name+" ", ": ") || strings.Contains(" "+name+" ", frozen.Dash),
		strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }):
		return fmt.Errorf("the reviewer's name %q holds a colon, a long dash or an invisible character", name)
	}
	return nil
}

// SamePerson compares two names, ignoring case, and by address if they have one.
func SamePerson(a, b string) bool {
	return a != "" && strings.EqualFold(Principal(a), Principal(b))
}

// Principal returns the name by which a signers file knows a reviewer: of "Name <address>", the address.
func Principal(name string) string {
	if _, address, ok := strings.Cut(name, "<"); ok && strings.HasSuffix(address, ">") {
		return strings.TrimSuffix(address, ">")
	}
	return strings.TrimSpace(name)
}
