package form

import (
	"slices"
	"strings"
	"unicode/utf8"

	"suspec-review/internal/text/glob"
	"suspec-review/model"
	"suspec-review/store"
)

// pathHelper steps the paths field through wider and wider answers, and completes what is typed in it.
type pathHelper struct {
	files []string // of the workspace; nil until the first preview has listed them
	steps []model.PathStep
	step  int

	choices    []string     // what the last typed path can go on to
	completion string       // the letters that they all go on with
	matched    *pathMatches // as of the last preview
}

// pathMatches says how some globs fit the workspace's files.
type pathMatches struct {
	globs    []string
	files    []string // those that match, in order
	warnings []string
}

func matchPaths(globs, files []string) *pathMatches {
	m := &pathMatches{globs: globs}
	if len(globs) == 0 {
		return m
	}
	for _, file := range files {
		if model.Matches(globs, file) {
			m.files = append(m.files, file)
		}
	}
	m.warnings = model.PathWarnings(globs, files)
	return m
}

// outside returns the files that a record fits, and that the globs keep it from.
func (m *pathMatches) outside(fitting *store.Fitting) []string {
	if fitting == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(fitting.Files), func(file string) bool {
		_, inside := slices.BinarySearch(m.files, file)
		return inside
	})
}

// widen puts the next answer in the field. After the widest comes what was there at first.
// An empty field starts from the suggested globs.
func (h *pathHelper) widen(paths *field, suggested []string) {
	current := glob.Split(paths.value())
	if h.stepName(paths) == "" {
		from := current
		if len(current) == 0 {
			from = suggested
		}
		h.steps = model.PathSteps(from)
		if h.step = slices.IndexFunc(h.steps, func(s model.PathStep) bool { return slices.Equal(s.Paths, current) }); h.step < 0 {
			h.steps, h.step = slices.Insert(h.steps, 0, model.PathStep{Name: "as it was", Paths: current}), 0
		}
	}
	h.step = (h.step + 1) % len(h.steps)
	paths.set(strings.Join(h.steps[h.step].Paths, ", "))
	h.choices, h.completion = nil, ""
}

// stepName names the answer that the field holds, or gives "" if it was typed.
func (h *pathHelper) stepName(paths *field) string {
	if h.step < len(h.steps) && strings.Join(h.steps[h.step].Paths, ", ") == paths.value() {
		return h.steps[h.step].Name
	}
	return ""
}

// suggest finds how the last path in the field can go on.
func (h *pathHelper) suggest(paths *field) {
	h.choices, h.completion = nil, ""
	value := paths.value()
	typed := strings.TrimSpace(value[strings.LastIndexByte(value, ',')+1:])
	if typed == "" || !paths.text.AtEnd() {
		return
	}
	if h.choices = model.CompletePath(typed, h.files); len(h.choices) == 0 || h.choices[0] == typed {
		h.choices = nil
		return
	}
	// The choices are in order, so what the first and the last share, all do.
	common, last := h.choices[0], h.choices[len(h.choices)-1]
	for !strings.HasPrefix(last, common) || !utf8.ValidString(common) {
		common = common[:len(common)-1]
	}
	h.completion = strings.TrimPrefix(common, typed)
}

func (h *pathHelper) complete(paths *field) {
	paths.set(paths.value() + h.completion)
	h.suggest(paths)
}

// listed names the choices by their last parts.
func (h *pathHelper) listed() string {
	const shown = 30
	var names []string
	for _, choice := range h.choices[:min(len(h.choices), shown)] {
		names = append(names, choice[strings.LastIndexByte(strings.TrimSuffix(choice, "/"), '/')+1:])
	}
	return strings.Join(names, "  ")
}
