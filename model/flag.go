package model

import (
	"cmp"
	"slices"
)

// Flag is something that a person should look at. It is computed, never stored.
type Flag struct {
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
	Line   int    `json:"line,omitempty"`  // in the record's file
	Other  string `json:"other,omitempty"` // the path of the other record of a pair
}

// Flags are a record's flags, gravest first.
type Flags []Flag

// Has reports whether any flag has one of the codes.
func (f Flags) Has(codes ...Code) bool {
	return f.any(func(c Code) bool { return slices.Contains(codes, c) })
}

// Codes returns the distinct codes, in order.
func (f Flags) Codes() []Code {
	var codes []Code
	for _, flag := range f {
		if !slices.Contains(codes, flag.Code) {
			codes = append(codes, flag.Code)
		}
	}
	return codes
}

// Screening returns the codes that an approval must acknowledge.
func (f Flags) Screening() []Code {
	return slices.DeleteFunc(f.Codes(), func(c Code) bool { return !c.IsScreening() })
}

// Reason returns the reason for a quarantine that fits the gravest flag.
func (f Flags) Reason() Reason {
	return cmp.Or(f.gravest(func(c Code) bool { return c.rule().reason != "" }).reason, ReasonSuspicious)
}

// gravest returns the rule of the gravest flag that passes a test, or an empty rule.
func (f Flags) gravest(test func(Code) bool) *flagRule {
	for i := range flagRules {
		if code := flagRules[i].code; f.Has(code) && test(code) {
			return &flagRules[i]
		}
	}
	return &flagRule{}
}

func (f Flags) any(test func(Code) bool) bool {
	return slices.ContainsFunc(f, func(flag Flag) bool { return test(flag.Code) })
}

func (f Flags) sort() {
	slices.SortStableFunc(f, func(a, b Flag) int { return b.Code.gravity() - a.Code.gravity() })
}
