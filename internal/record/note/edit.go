package note

import (
	"path"
	"slices"
	"strings"

	"suspec-review/internal/record/frontmatter"
	"suspec-review/internal/record/frozen/outline"
	"suspec-review/internal/record/tools"
)

// ownPathsKey takes the place of `paths` where that key would change what another tool loads.
const ownPathsKey = "review_paths"

// Edit returns an editor of the keys that decisions write. file is the note's path,
// with slashes. The keys go in a key block if the note's header is not YAML, or if
// another tool reads the top of the file.
func (n *Note) Edit(file string) *frontmatter.Editor {
	block := n.Own()
	_, reviewed := block.Get("reviewed")
	switch {
	case n.keyBlock.Found, reviewed && n.HistoryEnd() >= 0: // earlier decisions have chosen
	case len(n.Headers) > 0 && (!n.Front.Found || belongsToTool(file, n.Front)):
		block = frontmatter.NewKeyBlock(n.Headers[len(n.Headers)-1].Close + 1)
	case !n.Front.Found && (belongsToTool(file, n.Front) || isDecisionRecord(file, n)):
		block = frontmatter.NewKeyBlock(belowTitle(n.Lines)) // adr-tools takes the first line for the title
	}
	return frontmatter.Edit(n.Text, n.Lines, block)
}

// PathsKey returns the key under which a decision writes where the note applies.
// Claude Code and Cline load a rule only for the files under its `paths`.
func (n *Note) PathsKey(file string) string {
	if _, written := n.Field(ownPathsKey); written || belongsToTool(file, n.Front) {
		return ownPathsKey
	}
	return "paths"
}

// belongsToTool also knows a tool's note by its keys, since its folder may be reached through a link.
func belongsToTool(file string, header frontmatter.Block) bool {
	place, _ := tools.PlaceOf(file)
	has := func(key string) bool { _, ok := header.Get(key); return ok }
	return place.Tool != "" && path.Ext(file) != tools.UnloadedSuffix || strings.EqualFold(path.Ext(file), ".mdc") ||
		slices.ContainsFunc(tools.GlobKeys(), has) || has("alwaysapply") || has("inclusion")
}

func isDecisionRecord(file string, n *Note) bool {
	place, _ := tools.PlaceOf(file)
	_, hasStatus := n.statusSection()
	_, decides := n.section("decision")
	return place.Kind == tools.Decisions || hasStatus && decides
}

// belowTitle returns the index of the line below a title on the first line, or else 0.
func belowTitle(lines []outline.Line) int {
	switch {
	case len(lines) == 0 || lines[0].Kind != outline.Heading || lines[0].Level != 1:
		return 0
	case strings.HasPrefix(strings.TrimSpace(lines[0].Text), "#"):
		return 1
	}
	return 2 // past its underline
}
