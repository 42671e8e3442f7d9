package ui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"suspec-review/ui/internal/pane"
)

const wheelLines = 3

// bodyOffset is where the text of a pane begins, from its corner.
func bodyOffset() image.Point { return image.Pt(pane.FrameWidth/2, pane.FrameHeight/2) }

func (c *Console) click(mouse tea.Mouse) {
	c.list.Touch()
	at, areas := image.Pt(mouse.X, mouse.Y), c.layout()
	if mouse.Button != tea.MouseLeft || c.help != nil || c.runs != nil || c.catchingUp() {
		return
	}
	c.peers.following, c.browser.seen = 0, lastSeen{}
	typing := c.form != nil || c.browser.filtering || c.reader.prompt != nil
	switch {
	case areas.showDetail && at.In(areas.detail):
		if name, ok := c.detail.ViewAt(at.X); ok && at.Y == areas.detail.Min.Y {
			c.detail.Show(name)
			return
		}
		if cell := at.Sub(areas.detail.Min.Add(bodyOffset())); c.detail.Cursor.Click(cell.X, cell.Y) {
			c.code.CloseSearch()
		}
		if !typing && c.list.Current() != nil {
			c.reader.focus = onNote
		}
	case c.form != nil, c.reader.prompt != nil:
	case areas.showCode && at.In(areas.code):
		c.reader.focus = onCode
		c.code.Click(at.Sub(areas.code.Min.Add(bodyOffset())).Y)
	case at.Y == 0:
		if queue, ok := (tabBar{c.env, c.list.Queue()}).queueAt(at.X); ok {
			c.browser.showQueue(queue)
		}
	case areas.showList && at.In(areas.list):
		// A click on the record under the cursor opens it.
		if was := c.list.Current(); c.list.Click(at.Y-areas.list.Min.Y-1) && was == c.list.Current() && !typing {
			c.reader.open()
		}
	}
}

func (c *Console) wheel(mouse tea.Mouse) {
	c.list.Touch()
	step := map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[mouse.Button]
	c.peers.following, c.browser.seen = 0, lastSeen{}
	switch areas := c.layout(); {
	case c.help != nil:
		c.help.scroll(step*wheelLines, areas.list.Dy())
	case c.runs != nil && c.form == nil:
		c.runs.move(step)
	case areas.showCode && image.Pt(mouse.X, mouse.Y).In(areas.code):
		c.code.Move(step * wheelLines)
	case c.form != nil || areas.showDetail && image.Pt(mouse.X, mouse.Y).In(areas.detail):
		c.detail.Cursor.Scroll(step * wheelLines)
	default:
		c.list.Move(step)
	}
}
