package model

import "slices"

// Files returns those of the inquiry's paths that the lesson was given for, for a log.
func (l *Lesson) Files() []string {
	return slices.DeleteFunc(slices.Clone(l.asked), func(path string) bool {
		if l.fitsBest == nil { // no path brought it
			return true
		}
		covered := Matches(l.record.Paths, path) && !Matches(l.record.Excludes, path)
		return path != l.fitsBest.path && !covered && !slices.Contains(l.record.Anchors.Cited, path)
	})
}
