package ui

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"suspec-review/ui/internal/pane"
)

// maxWaitingKeys bounds the keys that wait. Past it they are no longer typing.
const maxWaitingKeys = 4096

// keyboard keeps keys from landing where the reviewer did not mean them. It holds them
// while the screen catches up, and ignores the rest of a sentence that has no field to go in.
type keyboard struct {
	env        *pane.Env
	waiting    []tea.Msg
	overflowed bool // keys were dropped after those that wait

	ignored pane.Burst
	// noLetters has letters ignored even after a pause, since on an empty list they can mean little but a sentence.
	noLetters bool
	why       string // what the reviewer was told when the ignoring began
}

// push has a key or a paste wait its turn. Once one is dropped all are, so that what is kept has no gap.
func (k *keyboard) push(msg tea.Msg) {
	if k.overflowed = k.overflowed || len(k.waiting) == maxWaitingKeys; !k.overflowed {
		k.waiting = append(k.waiting, msg)
	}
}

// deliver gives the first waiting key to handle, unless it is to be ignored.
func (k *keyboard) deliver(handle func(tea.Msg) tea.Cmd) (cmd tea.Cmd) {
	msg, until := k.waiting[0], "pause"
	if k.noLetters {
		until = "press esc"
	}
	if k.waiting = k.waiting[1:]; k.ignores(msg) {
		k.env.Warn("%s Typing is ignored until you %s", k.why, until)
	} else {
		cmd = handle(msg)
	}
	if k.overflowed && len(k.waiting) == 0 {
		k.overflowed = false
		k.env.Warn("Keys came faster than the screen could follow, and the last were dropped")
		k.ignoreTyping()
	}
	return cmd
}

// discard drops the keys that wait.
func (k *keyboard) discard() { k.waiting, k.overflowed = nil, false }

// ignoreTyping ignores text, and the enter that ends it, until the reviewer has had
// a pause in which to read the present message. Any other key ends that at once.
func (k *keyboard) ignoreTyping() {
	k.why = k.env.Message.Text
	k.ignored.Extend(k.env.Workspace.Now())
}

func (k *keyboard) ignores(msg tea.Msg) bool {
	key, _ := msg.(tea.KeyPressMsg)
	now, text := k.env.Workspace.Now(), pane.TextOf(msg)
	if k.noLetters && strings.ContainsFunc(text, inSentence) {
		k.ignored.Extend(now)
	}
	early := k.ignored.Takes(now, key.IsRepeat)
	if early && (text != "" || key.Code == tea.KeyBackspace) {
		return true
	}
	k.ignored, k.noLetters = pane.Burst{}, false
	return early && key.Code == tea.KeyEnter
}

func inSentence(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune(" .,'", r) }
