package backend

import (
	"strings"
	"testing"
)

func TestEachEditorIsToldTheLineInItsOwnWay(t *testing.T) {
	for editor, want := range map[string]string{
		"/usr/bin/vim": "+7 /a.go", "code.cmd": "--goto /a.go:7", "hx": "/a.go:7", "goland": "--line 7 /a.go", "Notepad.exe": "/a.go",
	} {
		if got := strings.Join(editorArguments(editor, "/a.go", 7), " "); got != want {
			t.Errorf("%s is given %q, want %q", editor, got, want)
		}
	}
}
