// Package tools knows where other tools keep their notes, and which keys make
// them load one. It only reads names and headers.
package tools

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Tool is the name of a program that loads notes, as people write it.
type Tool string

// The tools.
const (
	Claude   Tool = "Claude Code"
	Cline    Tool = "Cline"
	Codex    Tool = "Codex"
	Copilot  Tool = "Copilot"
	Cursor   Tool = "Cursor"
	Gemini   Tool = "Gemini CLI"
	Kiro     Tool = "Kiro"
	Serena   Tool = "Serena"
	Windsurf Tool = "Windsurf"
)

// Kind is the sort of note that a place holds.
type Kind string

// The kinds of place.
const (
	Rules     Kind = "rules"
	Memory    Kind = "memory"
	Solutions Kind = "solved problems"
	Findings  Kind = "findings"
	Decisions Kind = "decision records"
)

// Place is a folder in which notes are usually kept.
type Place struct {
	Folder string // from the top of a project, with slashes
	Kind   Kind
	Tool   Tool   // empty if no tool loads the notes
	Suffix string // of the files that the tool loads
}

// Places lists the usual folders.
func Places() []Place {
	return []Place{
		{".claude/agent-memory", Memory, Claude, ".md"},
		{".claude/agent-memory-local", Memory, Claude, ".md"},
		{".claude/memory", Memory, Claude, ".md"},
		{".claude/rules", Rules, Claude, ".md"},
		{".clinerules", Rules, Cline, ".md"},
		{".cline/rules", Rules, Cline, ".md"},
		{".cursor/rules", Rules, Cursor, ".mdc"},
		{".github/instructions", Rules, Copilot, ".instructions.md"},
		{".kiro/steering", Rules, Kiro, ".md"},
		{".serena/memories", Memory, Serena, ".md"},
		{".windsurf/rules", Rules, Windsurf, ".md"},
		{Folder: "docs/solutions", Kind: Solutions},
		{Folder: "docs/findings", Kind: Findings},
		{Folder: "adr", Kind: Decisions},
		{Folder: "decisions", Kind: Decisions},
		{Folder: "doc/adr", Kind: Decisions},
		{Folder: "doc/architecture/decisions", Kind: Decisions},
		{Folder: "docs/adr", Kind: Decisions},
		{Folder: "docs/adrs", Kind: Decisions},
		{Folder: "docs/architecture/adr", Kind: Decisions},
		{Folder: "docs/architecture/decisions", Kind: Decisions},
		{Folder: "docs/decisions", Kind: Decisions},
	}
}

// PlaceOf returns the innermost usual folder that a file is in, at any depth and in
// any letter case. The file's path has slashes, and may be absolute.
func PlaceOf(file string) (Place, bool) {
	dir := "/" + strings.ToLower(path.Dir(file)) + "/"
	var found Place
	innermost := 0
	for _, place := range Places() {
		i := strings.LastIndex(dir, "/"+place.Folder+"/")
		// A tool loads all that is under its folder, even a folder named "decisions".
		if end := i + len(place.Folder); i >= 0 && (place.Tool != "" && found.Tool == "" || end > innermost && (place.Tool != "" || found.Tool == "")) {
			found, innermost = place, end
		}
	}
	// Claude Code keeps its own memory in ~/.claude/projects/PROJECT/memory.
	if _, rest, ok := strings.Cut(dir, "/.claude/projects/"); ok && found.Tool == "" {
		if _, rest, _ = strings.Cut(rest, "/"); strings.HasPrefix(rest, "memory/") {
			return Place{".claude/projects", Memory, Claude, ".md"}, true
		}
	}
	return found, found.Folder != ""
}

// AgentOf returns the Claude Code subagent in whose memory a file is, or "".
func AgentOf(file string) string {
	for _, memory := range []string{"/.claude/agent-memory/", "/.claude/agent-memory-local/"} {
		if _, rest, ok := strings.Cut("/"+path.Dir(file), memory); ok {
			agent, _, _ := strings.Cut(rest, "/")
			return agent
		}
	}
	return ""
}

// UnloadedSuffix ends the name of a note that none of the tools loads, even in its own folder.
const UnloadedSuffix = ".markdown"

// MemoryIndex is the file in which a memory folder summarises its notes. Claude Code loads its start.
const MemoryIndex = "MEMORY.md"

// Instructions is a single file that a tool loads at every start.
type Instructions struct {
	File string // from the top of a project, with slashes
	Tool Tool
}

// InstructionFiles lists the files that tools load at every start.
func InstructionFiles() []Instructions {
	return []Instructions{
		{"CLAUDE.md", Claude}, {".claude/CLAUDE.md", Claude}, {"CLAUDE.local.md", Claude},
		{"AGENTS.md", Codex}, {"GEMINI.md", Gemini}, {".github/copilot-instructions.md", Copilot},
		{".cursorrules", Cursor}, {".clinerules", Cline}, {".windsurfrules", Windsurf},
	}
}

// ListsLessons reports whether a file has a name that is usual for a list of many lessons.
func ListsLessons(file string) bool {
	name := path.Base(file)
	named := func(usual string) bool { return strings.EqualFold(name, usual) }
	return slices.ContainsFunc([]string{MemoryIndex, "LEARNINGS.md", "LESSONS.md", "LESSONS_LEARNED.md", "LESSONS-LEARNED.md"}, named) ||
		slices.ContainsFunc(InstructionFiles(), func(i Instructions) bool { return named(path.Base(i.File)) })
}

// Reads reports whether a tool may read a file's header: it is in a tool's folder, is part of a skill, or holds a tool's instructions.
func Reads(file string) bool {
	place, _ := PlaceOf(file)
	isSkill := strings.EqualFold(path.Base(file), "SKILL.md") || inSkillsFolder.MatchString("/"+file)
	isInstructions := slices.ContainsFunc(InstructionFiles(), func(i Instructions) bool { return path.Base(i.File) == path.Base(file) })
	return isSkill || isInstructions || (place.Tool != "" || inPromptFolder.MatchString("/"+file)) && path.Ext(file) != UnloadedSuffix
}

// inPromptFolder matches the folders in which tools keep rules, commands and agents, such as .claude/agents/ and .roo/rules-code/.
var inPromptFolder = regexp.MustCompile(`(?i)/\.\w[^/]*/(rules(-[^/]+)?|agents|commands|prompts|workflows|microagents|chatmodes)/`)

// inSkillsFolder matches .claude/skills/NAME/, and the same folder of any other tool.
var inSkillsFolder = regexp.MustCompile(`(?i)/\.\w[^/]*/skills/[^/]+/`)

// ReadPlaces lists the folders and files that tools read, from the top of a project.
func ReadPlaces() []string {
	places := []string{".agents/skills", ".claude/skills", ".codex/skills", ".cursor/skills", ".gemini/skills", ".github/skills"}
	for _, place := range Places() {
		if place.Tool != "" {
			places = append(places, place.Folder)
		}
	}
	for _, instructions := range InstructionFiles() {
		places = append(places, instructions.File)
	}
	return places
}
