package approval

import (
	"fmt"
	"strings"

	"suspec-review/internal/evidence/citation"
	"suspec-review/internal/record/cite"
	"suspec-review/model"
)

// choices are what a reviewer has said to watch or to drop, now or at the last approval.
type choices struct {
	request model.Request
	dropped []string        // by the last approval
	used    map[string]bool // the request's names that stand for something
}

// names reports whether any of some of the request's names fits.
func (c choices) names(given []string, fits func(string) bool) (named bool) {
	for _, name := range given {
		if fits(name) {
			c.used[name], named = true, true
		}
	}
	return named
}

// drops applies the reviewer's choice or, if they made none, that of the last approval.
func (c choices) drops(fits func(string) bool, droppedBefore bool) bool {
	unwatch, watch := c.names(c.request.Unwatch, fits), c.names(c.request.Watch, fits)
	return unwatch || droppedBefore && !watch
}

func (c choices) widens(e citation.Source) bool { return c.names(c.request.Whole, namesOf(e)) }

func (c choices) dropsSource(e citation.Source) bool {
	return c.drops(namesOf(e), e.Unwatched && !c.widens(e))
}

// namesOf returns a test of whether a name is the source's citation, file or place.
func namesOf(e citation.Source) func(string) bool {
	return func(name string) bool {
		name = strings.TrimPrefix(name, "./")
		return name == strings.TrimPrefix(e.Cite, "./") || e.Place.Path != "" && (name == e.Place.Path || name == e.Place.String())
	}
}

// refuseUnused objects to each name in the request that stood for nothing.
func (c choices) refuseUnused() (objections []model.Objection) {
	refuse := func(given []string, field model.Field, among string) {
		for _, name := range given {
			if !c.used[name] {
				objections = append(objections, field.Objection(name+" is not among "+among))
			}
		}
	}
	refuse(c.request.Unwatch, model.FieldUnwatch, "its sources, mentions or conditions")
	refuse(c.request.Watch, model.FieldWatch, "its sources, mentions or conditions")
	refuse(c.request.Whole, model.FieldWhole, "its sources")
	return objections
}

// refuseMistyped keeps a mistyped path from passing as the reviewer's own observation.
func refuseMistyped(opened []citation.Source, supplied []string) []model.Objection {
	var objections []model.Objection
	for _, text := range supplied {
		cited, isPath := cite.Parse(text)
		if !isPath || strings.Contains(text, " ") || cite.Entry(text)[0].Kind != cite.File {
			continue
		}
		problem := "names no file among the sources"
		for _, e := range opened {
			switch {
			case e.Cite != text && !strings.HasSuffix("/"+e.Path, "/"+strings.TrimPrefix(cited.Path, "./")):
			case e.Kind == model.SourceAmbiguous:
				problem = "fits several files: " + strings.Join(e.Choices[:min(5, len(e.Choices))], ", ")
			case e.Kind == model.SourceOutside:
				problem = "is outside the sources"
			case e.Kind != model.SourceGone:
				problem = ""
			}
		}
		if problem != "" {
			objections = append(objections, model.FieldSource.Objection(fmt.Sprintf("the source %s %s", text, problem)))
		}
	}
	return objections
}
