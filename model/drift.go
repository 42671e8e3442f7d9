package model

import (
	"cmp"
	"strings"
	"time"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/internal/analysis/mention"
)

// Pin is the fingerprint of cited text at the moment of an approval.
type Pin = anchor.Pin

// Commit is a commit, as far as a reviewer needs to know it.
type Commit struct {
	SHA     string    `json:"sha"`
	Author  string    `json:"author"`
	Email   string    `json:"-"` // the author's
	Time    time.Time `json:"time"`
	Subject string    `json:"subject"`
	Body    string    `json:"body,omitempty"`
}

// Short returns the abbreviated hash.
func (c *Commit) Short() string { return c.SHA[:min(7, len(c.SHA))] }

// Drift is what has become of something that an approval watches and that is not
// as it was: pinned text, a mention or a condition.
type Drift struct {
	// Pin is never nil. For a mention or a condition it holds only the place concerned.
	Pin *Pin
	anchor.Result
	// Mention is set for the drift of a mention, and Condition for a condition that fails.
	Mention   mention.Drift
	Condition mention.Condition
	// Cause is the commit that changed or removed the text, if git knows it.
	Cause       *Commit
	Uncommitted bool
	// Unread is why a file that is there was not read, such as that it is outside the sources.
	Unread string
	// NotChecked says that the file is outside a sparse checkout, or in a submodule that is not checked out.
	NotChecked bool
}

// MentionDrift returns the drift of a mention.
func MentionDrift(m mention.Drift) Drift {
	now := anchor.Place{Path: m.NowPath, Start: m.NowLine, End: m.NowLine}
	d := Drift{Pin: &Pin{Place: anchor.Place{Path: m.Path, Start: m.Line, End: m.Line}}, Result: anchor.Result{Verdict: anchor.Changed, Now: now}, Mention: m}
	switch m.Event {
	case mention.Vanished, mention.LeftFile:
		d.Verdict = anchor.Missing
	case mention.Arrived:
		d.Pin.Place = now
	case mention.Unchecked:
		d.Verdict, d.NotChecked = anchor.Nearby, true
	case mention.LineChanged:
	}
	return d
}

// ConditionDrift returns the drift of a condition that fails at a place: the
// offending line, or the file that lacks the text. It has no path if the glob fits no file.
func ConditionDrift(c mention.Condition, at anchor.Place) Drift {
	d := Drift{Pin: &Pin{Place: at}, Result: anchor.Result{Verdict: anchor.Changed, Now: at}, Condition: c}
	if at.Path == "" {
		d.Pin.Path, d.Now.Path, d.Verdict = c.Glob, c.Glob, anchor.Missing
	}
	return d
}

// IsConflict reports whether the text has changed or is gone.
func (d Drift) IsConflict() bool { return d.Verdict >= anchor.Changed }

// OfPin reports whether the drift is that of cited text, and not of a mention or a condition.
func (d Drift) OfPin() bool { return d.Mention.Event == 0 && d.Condition.Glob == "" }

// Subject names what drifted, as [Request.Unwatch] takes it.
func (d Drift) Subject() string {
	switch {
	case d.Mention.Event != 0:
		return d.Mention.Text
	case d.Condition.Glob != "":
		return d.Condition.String()
	}
	return cmp.Or(d.Pin.Cite, d.Pin.Place.String())
}

// UnseenPath reports whether the drift's present path is one that no reviewer saw,
// as after a rename. Its flag's detail may hold that path.
func (d Drift) UnseenPath() bool {
	return d.Now.Path != d.Pin.Path || d.Mention.Event == mention.Arrived || d.Condition.Glob != "" && d.Condition.Glob != d.Now.Path
}

// Flag puts the drift into words.
func (d Drift) Flag() Flag {
	switch {
	case d.NotChecked:
		return Flag{Code: NotChecked, Detail: "some of its sources are not checked out here, so they are not checked"}
	case d.Mention.Event != 0:
		return d.mentionFlag()
	case d.Condition.Glob != "":
		return d.conditionFlag()
	}
	return d.pinFlag()
}

func (d Drift) mentionFlag() Flag {
	name := "`" + d.Mention.Text + "`"
	switch m := d.Mention; {
	case m.Event == mention.Vanished:
		return Flag{Code: SourceMissing, Detail: name + " is gone" + d.since() + "; it was in " + m.Path}
	case m.Event == mention.LeftFile:
		return Flag{Code: SourceMissing, Detail: name + " is gone from " + m.Path + d.since()}
	case m.Event == mention.Arrived && m.Kind == mention.Path:
		return Flag{Code: SourceChanged, Detail: name + " appeared" + d.when()}
	case m.Event == mention.Arrived:
		return Flag{Code: SourceChanged, Detail: name + " appeared at " + d.Now.String() + d.when()}
	}
	return Flag{Code: SourceChanged, Detail: name + ": a line of " + d.Mention.Path + " that held it changed" + d.when()}
}

func (d Drift) conditionFlag() Flag {
	code := SourceChanged
	if d.Verdict == anchor.Missing {
		code = SourceMissing
	}
	return Flag{Code: code, Detail: "the condition `" + d.Condition.String() + "` fails" + d.since() + ": " + d.Failure()}
}

// Failure says why a condition fails.
func (d Drift) Failure() string {
	switch {
	case d.Verdict == anchor.Missing:
		return "no file fits " + d.Condition.Glob
	case d.Condition.Lacks:
		return d.Now.String() + " has that text"
	case d.Now.Path == d.Condition.Glob:
		return "the file does not have that text"
	}
	return "no such file has that text"
}

func (d Drift) pinFlag() Flag {
	place := d.Pin.Place.String()
	if d.Pin.Symbol != "" {
		place += " (" + d.Pin.Symbol + ")"
	}
	switch {
	case d.Verdict == anchor.Nearby && d.Pin.Start == 0:
		return Flag{Code: SourceNearby, Detail: place + " has changed, but is watched only for what the note mentions"}
	case d.Verdict == anchor.Nearby:
		return Flag{Code: SourceNearby, Detail: place + " is unchanged, but the file around it has changed"}
	case d.Verdict == anchor.Changed:
		return Flag{Code: SourceChanged, Detail: place + " changed" + d.when()}
	case d.Unread != "":
		return Flag{Code: SourceMissing, Detail: place + " is not read: " + d.Unread}
	case d.Verdict == anchor.Missing:
		return Flag{Code: SourceMissing, Detail: place + " is gone" + d.since()}
	case d.Now.String() == d.Pin.Place.String():
		return Flag{Code: SourceMoved, Detail: place + " was only reformatted"}
	}
	return Flag{Code: SourceMoved, Detail: place + " moved to " + d.Now.String()}
}

func (d Drift) when() string {
	switch {
	case d.Cause != nil:
		return " in " + d.Cause.Short()
	case d.Uncommitted:
		return " (uncommitted)"
	}
	return ""
}

func (d Drift) since() string { return strings.Replace(d.when(), " in ", " since ", 1) }
