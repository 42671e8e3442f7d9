package backend

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"
	"mvdan.cc/sh/v3/shell"

	"suspec-review/model"
)

// Edited says that the editor has ended.
type Edited struct{ Err error }

// Edit returns the command that hands the terminal to the user's editor, on a
// file of the workspace. A line of 0 leaves the place to the editor.
func (b *Backend) Edit(path string, line int) tea.Cmd {
	return func() tea.Msg { return edit(b.ws.OnDisk(path), line) }
}

// EditSource is Edit for a source, and refuses a file that a citation could not show.
func (b *Backend) EditSource(path string, line int) tea.Cmd {
	return func() tea.Msg {
		file, err := b.ws.OpenFile(b.ctx, path)
		if err != nil {
			return Edited{err}
		}
		return edit(file.OnDisk, line)
	}
}

// EditLoaded is Edit for the first place from which another tool still loads one of the records.
func (b *Backend) EditLoaded(items ...*model.Item) tea.Cmd {
	return func() tea.Msg {
		if places := b.LoadedElsewhere(items); len(places) > 0 {
			return edit(places[0].OnDisk, places[0].Line)
		}
		return Edited{errors.New("no other tool loads it any more")}
	}
}

// edit takes an absolute path, so that no file name can pass for an option.
func edit(file string, line int) tea.Msg {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), fallback)
	words, err := shell.Fields(editor, nil)
	if _, lookErr := exec.LookPath(editor); lookErr == nil { // a path with spaces or backslashes
		words, err = []string{editor}, nil
	}
	if err != nil || len(words) == 0 {
		return Edited{errors.New("$EDITOR is not a command")}
	}
	cmd := exec.Command(words[0], append(words[1:], editorArguments(words[0], file, line)...)...)
	return tea.ExecProcess(cmd, func(err error) tea.Msg { return Edited{err} })()
}

// editorArguments open a file at a line. Most editors take +LINE, as vi does.
func editorArguments(editor, file string, line int) []string {
	name, number := strings.TrimSuffix(filepath.Base(editor), filepath.Ext(editor)), strconv.Itoa(line)
	if line == 0 {
		return []string{file}
	}
	switch strings.ToLower(name) {
	case "notepad", "open":
		return []string{file}
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return []string{"--goto", file + ":" + number}
	case "subl", "zed", "hx", "helix":
		return []string{file + ":" + number}
	case "idea", "goland", "pycharm", "webstorm", "kate", "mate":
		return []string{"--line", number, file}
	}
	return []string{"+" + number, file}
}
