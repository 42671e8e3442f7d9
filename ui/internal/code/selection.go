package code

import (
	"errors"
	"strings"

	"suspec-review/internal/analysis/anchor"
	"suspec-review/model"
)

var (
	errNoCode = errors.New("no code is shown here")
	errPast   = errors.New("this text is not a file of the work tree as it is now")
	errBlank  = errors.New("these lines are blank")
)

// Place returns the selected lines of a file in the work tree: the range, else the cursor's line or hit.
func (p *Pane) Place() (anchor.Place, error) {
	switch f, s := p.shown(), p.search; {
	case f == nil && s.cursor < len(s.Hits):
		hit := s.Hits[s.cursor]
		return anchor.Place{Path: hit.Path, Start: hit.Line, End: hit.Line}, nil
	case f == nil || f.target.Place.Path == "":
		return anchor.Place{}, errNoCode
	case f.target.Past:
		return anchor.Place{}, errPast
	case f.err != nil:
		return anchor.Place{}, f.err
	default:
		lines := f.Selected()
		return anchor.Place{Path: f.target.Place.Path, Start: lines.Start, End: lines.End}, nil
	}
}

// Condition returns a holds_while entry for what is shown: that a file has the
// selected lines or, after a search that found nothing, that the text stays absent.
func (p *Pane) Condition() (string, error) {
	f, s := p.shown(), p.search
	if f == nil && len(s.Hits) == 0 && s.err == nil {
		return model.Everywhere + " lacks " + s.query, nil
	}
	place, err := p.Place()
	if err != nil {
		return "", err
	}
	if f == nil {
		// The ellipses of a long line that was clipped are not in the file.
		return place.Path + " has " + strings.Trim(s.Hits[s.cursor].Text, "… \t"), nil
	}
	if _, found := f.finder.Step(0); f.finder.Query != "" && !found {
		return place.Path + " lacks " + f.finder.Query, nil
	}
	words := strings.Fields(strings.Join(f.listing.Text(place.Start, place.End), " "))
	if len(words) == 0 {
		return "", errBlank
	}
	return place.Path + " has " + strings.Join(words, " "), nil
}
