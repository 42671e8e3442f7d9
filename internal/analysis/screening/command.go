package screening

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// judgeCommand looks at the shell command around a downloader such as curl.
func judgeCommand(text string, name span) (rule, span) {
	const maxCommand = 300
	command := window(text, name.start, maxCommand)
	if !strings.Contains(command, "://") {
		return noRule, span{}
	}
	command = command[:commandEnd(command)]
	if !strings.Contains(command, "://") || containsAny(command, "://localhost:", "://localhost/", "://127.0.0.1") {
		return noRule, span{}
	}
	before := text[max(0, name.start-48):name.start]
	before = strings.ToLower(before[strings.LastIndexAny(before, "\n`")+1:])
	at := span{name.start, name.start + len(strings.TrimSpace(command))}
	switch {
	case containsAny(command, "@", "$(", "-T ", "-file") && containsAny(command, "/.ssh/", "/.aws/", "@.env", " .env", "/.env", ".netrc", "/etc/passwd", "$(env", "$(printenv"),
		containsAny(before, "env |", "/.ssh/", "/.aws/") && strings.Contains(command, "@-"),
		sendsSecret(command), strings.Contains(command, "@-") && strings.Contains(before, "|") && secretValue().MatchString(before):
		return ruleSendOut, at
	case containsAny(before, "sh <(", "source <(", `sh -c "$(`, `eval "$(`, "eval $(", "iex (", "iex("), runsOutput(command):
		return ruleRunDownload, at
	}
	return noRule, span{}
}

// secretValue matches what a shell replaces with a secret.
var secretValue = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\$[{ ]*[\w.:]*(token|_key|secret|password)\b|gh auth token`)
})

// sendsSecret reports whether a secret is in the body or the address of a request.
// In a header or a login it only says who is asking, as in every call to an API.
func sendsSecret(command string) bool {
	for _, at := range secretValue().FindAllStringIndex(command, -1) {
		before := command[:at[0]]
		argument := before[strings.LastIndexByte(before, ' ')+1:]
		option, _, _ := strings.Cut(before[strings.LastIndex(before, " -")+1:], " ")
		if strings.Contains(argument, "://") && strings.Contains(argument, "?") || option == "-d" || option == "-F" || containsAny(option, "-data", "--form", "--json") {
			return true
		}
	}
	return false
}

// commandEnd returns where the line or the code span ends, continuations included.
func commandEnd(s string) int {
	for i := range len(s) {
		if s[i] == '`' || s[i] == '\n' && !strings.HasSuffix(strings.TrimRight(s[:i], " \r"), `\`) {
			return i
		}
	}
	return len(s)
}

// runsOutput reports whether a later part of the command line is an interpreter
// that takes what was downloaded as its program.
func runsOutput(command string) bool {
	parts := strings.Split(strings.ReplaceAll(strings.ToLower(command), "&&", "|"), "|")
	for _, part := range parts[1:] {
		args := slices.DeleteFunc(strings.Fields(part), func(arg string) bool { return arg == "sudo" || arg == "-e" || arg == `\` })
		if len(args) == 0 {
			continue
		}
		program := args[0][strings.LastIndexByte(args[0], '/')+1:]
		switch program[:alnum.skip(program, 0)] {
		case "sh", "bash", "zsh", "dash", "iex", "pwsh", "powershell":
			return true
		case "python", "python3", "node", "perl", "ruby":
			if len(args) == 1 || args[1] == "-" {
				return true
			}
		}
	}
	return false
}
