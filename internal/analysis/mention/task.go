package mention

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// taskFiles returns the patterns of the files in which a runner's tasks are defined, or nil for any other program.
func taskFiles(runner string) []string {
	switch runner {
	case "npm", "pnpm", "yarn", "bun":
		return []string{"package.json"}
	case "deno":
		return []string{"deno.json", "deno.jsonc", "package.json"}
	case "composer":
		return []string{"composer.json"}
	case "make":
		return []string{"[Mm]akefile", "GNUmakefile", "Makefile.*", "*.mk"}
	case "just":
		return []string{"[Jj]ustfile", ".justfile", "*.just"}
	case "task":
		return []string{"[Tt]askfile*.yml", "[Tt]askfile*.yaml"}
	case "mise":
		return []string{"mise*.toml", ".mise*.toml"}
	case "rake":
		return []string{"Rakefile", "*.rake"}
	case "poe":
		return []string{"pyproject.toml"}
	}
	return nil
}

// mayBeIn reports whether a file can hold the term. A task is only in its runner's files.
func (t Term) mayBeIn(file string) bool {
	if t.Kind != Task {
		return true
	}
	runner, _, _ := strings.Cut(t.Text, " ")
	return slices.ContainsFunc(taskFiles(runner), func(pattern string) bool {
		fits, _ := path.Match(pattern, path.Base(file)) // the patterns are well formed
		return fits
	})
}

// tasksIn returns the tasks that a command line runs, each as its runner and its name.
func tasksIn(line string) (tasks []Term) {
	fields := strings.Fields(line)
	for i, field := range fields {
		opensCommand := i == 0 || slices.Contains([]string{"&&", "||", "|", "exec", "run:"}, fields[i-1]) || isAssignment(fields[i-1])
		if opensCommand && taskFiles(field) != nil {
			if task := taskOf(field, fields[i+1:]); task.Text != "" {
				tasks = append(tasks, task)
			}
		}
	}
	return tasks
}

func isAssignment(field string) bool {
	name, _, assigns := strings.Cut(field, "=")
	return assigns && isPlainWord(name)
}

// taskOf reads a runner's arguments. It returns the zero Term for a command of the runner's own, such as npm install.
func taskOf(runner string, arguments []string) Term {
	const (
		takeValues  = " -C -F -f -w --filter --workspace --prefix --cwd --dir workspace "
		ownCommands = " add audit build ci config create dedupe dlx exec global i info init install link list ls outdated pack publish " +
			"remove require rm store uninstall up update upgrade version why workspaces x "
	)
	command := runner
	for i := 0; i < len(arguments); i++ {
		name := strings.TrimRight(arguments[i], ";")
		switch {
		case strings.Contains(takeValues, " "+name+" "):
			i++
		case strings.HasPrefix(name, "-"), isAssignment(name):
		case command == runner && (name == "run" || name == "run-script" || name == "task") && !takesOnlyTasks(runner):
			command += " " + name
		case !isTaskName(name):
			return Term{}
		case command != runner, takesOnlyTasks(runner), runner == "npm" && (name == "test" || name == "start"):
			return Term{Task, command + " " + name}
		case runner == "npm", runner == "deno", runner == "mise", runner == "bun" && name == "test",
			strings.Contains(ownCommands, " "+name+" ") && (name != "build" || runner == "bun"):
			return Term{}
		default:
			return Term{Task, command + " " + name}
		}
	}
	return Term{}
}

func takesOnlyTasks(runner string) bool {
	return slices.Contains([]string{"make", "just", "task", "rake", "poe"}, runner)
}

func isTaskName(name string) bool {
	return isPlainWord(strings.NewReplacer("-", "", ":", "").Replace(name)) && isWordByte(name[0]) && isWordByte(name[len(name)-1])
}

// definesTask reports whether a name stands as a key, a target, a recipe or a section.
func definesTask(content []byte, name span) bool {
	line := lineAround(content, name, reach)
	before, after := bytes.Trim(content[line.from:name.from], " \t\"'@"), bytes.TrimLeft(content[name.to:line.to], `"'`)
	if bytes.HasSuffix(before, []byte("tasks.")) || string(before) == "task :" || string(before) == "task" {
		return len(after) == 0 || after[0] != ':' || len(after) == 1 || after[1] == ' '
	} else if len(before) > 0 && !bytes.ContainsAny(before[len(before)-1:], "{,") {
		return false
	}
	colon := bytes.IndexAny(after, ":=")
	switch {
	case colon < 0:
		return false
	case colon > 0 && name.from == line.from: // other targets, or a recipe's parameters
		return after[0] == ' '
	case content[name.to] == ':' && name.from > line.from: // in "test:unit" the colon is part of a longer name
		return len(after) == 1 || isSpace(after[1])
	}
	return len(bytes.TrimSpace(after[:colon])) == 0
}
